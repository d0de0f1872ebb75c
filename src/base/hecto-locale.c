#include "config.h"

#include "base/hecto-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

/* In its build folder, a program is src/LAYER/PROGRAM. */
char *
hecto_find_data (const char *built, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *build = g_canonicalize_filename ("../../..", program);
  g_autofree char *manifest = g_build_filename (build, "build.ninja", NULL);

  if (program != NULL && g_file_test (manifest, G_FILE_TEST_EXISTS))
    return g_build_filename (build, built, NULL);

  return g_strdup (installed);
}

void
hecto_locale_init (void)
{
  g_autofree char *translations = hecto_find_data ("po", HECTO_LOCALEDIR);

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
