/* Makes the names under which the window shows files and inputs, and suggests names for outputs. */

#include "app/export/hecto-file-name.h"

#include "eventlog/format/hecto-event-text.h"
#include "model/load/hecto-importer.h"

gboolean
hecto_input_is_bundled (HectoInput *input)
{
  GFile *file = hecto_input_get_file (input);

  return file != NULL && g_file_has_uri_scheme (file, "resource");
}

GFile *
hecto_input_get_user_file (HectoInput *input)
{
  return input != NULL && !hecto_input_is_bundled (input) ? hecto_input_get_file (input) : NULL;
}

gboolean
hecto_file_is_from_portal (GFile *file)
{
  g_autoptr (GFile) documents = g_file_new_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return g_file_has_prefix (file, documents);
}

char *
hecto_input_dup_title (HectoInput *input)
{
  g_autofree char *name = hecto_input_dup_name (input);

  return hecto_text_dup_safe (name);
}

char *
hecto_file_dup_name (GFile *file)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);

  return hecto_input_dup_title (input);
}

char *
hecto_file_dup_folder (GFile *file)
{
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *name = NULL;

  if (folder == NULL || hecto_file_is_from_portal (file))
    return NULL;

  name = g_file_get_parse_name (folder);
  return hecto_text_dup_safe (name);
}

/* The extension need not end the name, as in "app.eventlog.xz". */
static const char *
find_log_extension (const char *name)
{
  const char *found = NULL;

  for (const HectoImporter *const *importer = hecto_importers; *importer != NULL; importer++)
    for (const char *const *suffix = (*importer)->suffixes; *suffix != NULL && found == NULL;
         suffix++)
      found = g_strrstr (name, *suffix);

  return found;
}

char *
hecto_file_suggest_name (HectoInput *log, const char *suffix)
{
  g_autofree char *stem = hecto_input_dup_title (log);
  g_autofree char *lower = g_ascii_strdown (stem, -1);
  const char *extension = find_log_extension (lower);

  if (extension != NULL && extension != lower)
    stem[extension - lower] = '\0';

  return g_strconcat (stem, suffix, NULL);
}
