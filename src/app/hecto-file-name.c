#include "app/hecto-file-name.h"

#include "eventlog/hecto-event-text.h"

gboolean
hecto_file_is_bundled (GFile *file)
{
  return g_file_has_uri_scheme (file, "resource");
}

gboolean
hecto_file_is_from_portal (GFile *file)
{
  g_autoptr (GFile) documents = g_file_new_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return g_file_has_prefix (file, documents);
}

char *
hecto_file_dup_name (GFile *file)
{
  g_autofree char *basename = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (basename != NULL ? basename : "");

  return hecto_text_dup_safe (name);
}

char *
hecto_file_dup_folder (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = NULL;

  if (folder == NULL || hecto_file_is_bundled (file) || hecto_file_is_from_portal (file))
    return NULL;

  name = g_file_get_parse_name (folder);
  return hecto_text_dup_safe (name);
}

char *
hecto_file_suggest_name (GFile *log, const char *suffix)
{
  g_autofree char *stem = hecto_file_dup_name (log);
  char *extension = g_strrstr (stem, ".eventlog");

  if (extension == NULL)
    extension = g_strrstr (stem, ".hp");
  if (extension != NULL && extension != stem)
    *extension = '\0';

  return g_strconcat (stem, suffix, NULL);
}
