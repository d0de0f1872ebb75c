/* Sets up the locale and gettext. */

#include "config.h"

#include "base/hecto-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

void
hecto_locale_init (void)
{
  /* `meson devenv` and the tests set this, so that a build uses its own translations. */
  const char *folder = g_getenv ("HECTOGRAPH_LOCALEDIR");

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : HECTO_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
