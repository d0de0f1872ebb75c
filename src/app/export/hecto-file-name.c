#include "app/export/hecto-file-name.h"

#include "eventlog/format/hecto-event-text.h"
#include "eventlog/input/hecto-location.h"

GFile *
hecto_file_new_for_argument (const char *argument)
{
  g_autoptr (GFile) location = hecto_location_new (argument, NULL);

  return hecto_file_is_address (location) ? g_steal_pointer (&location)
                                          : g_file_new_for_commandline_arg (argument);
}

gboolean
hecto_file_is_address (GFile *file)
{
  return hecto_location_get_type (file) != HECTO_LOCATION_FILE;
}

gboolean
hecto_file_is_socket (GFile *file)
{
  return hecto_file_is_address (file) && hecto_location_get_type (file) != HECTO_LOCATION_STDIN;
}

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
  g_autofree char *name = hecto_location_dup_name (file);

  return hecto_text_dup_safe (name);
}

char *
hecto_file_dup_folder (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = NULL;

  if (folder == NULL || hecto_file_is_address (file) || hecto_file_is_bundled (file)
      || hecto_file_is_from_portal (file))
    return NULL;

  name = g_file_get_parse_name (folder);
  return hecto_text_dup_safe (name);
}

char *
hecto_file_suggest_name (GFile *log, const char *suffix)
{
  g_autofree char *stem = hecto_file_dup_name (log);
  g_autofree char *lower = g_ascii_strdown (stem, -1);
  const char *extension = g_strrstr (lower, ".eventlog");

  if (extension == NULL)
    extension = g_strrstr (lower, ".hp");
  if (extension != NULL && extension != lower)
    stem[extension - lower] = '\0';

  return g_strconcat (stem, suffix, NULL);
}
