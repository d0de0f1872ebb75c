#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/hecto-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (HectoApplication) application = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, HECTO_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name ("Hectograph");

  application = hecto_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
