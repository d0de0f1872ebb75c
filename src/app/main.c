/* The entry point of the graphical program. It sets up the process and runs HectoApplication. */

#include "config.h"

#include "app/hecto-application.h"
#include "base/hecto-locale.h"
#include "base/hecto-output.h"
#include "base/hecto-platform.h"
#include "report/hecto-units.h"

int
main (int argc, char **argv)
{
  g_autoptr (HectoApplication) application = NULL;

  hecto_platform_tune_malloc ();
  hecto_locale_init ();
  hecto_units_always_group_digits ();

  /* The locale is set, and setting it again would race with a load that has begun early. */
  gtk_disable_setlocale ();
  hecto_output_init ();
  g_set_application_name ("Hectograph");

  application = hecto_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
