/* Lists the source files under some folders, and picks the one that best fits a place. */

#include "analysis/source/hecto-source-finder.h"

#include <glib/gstdio.h>

/* Clocks and file systems differ by less than this many seconds. */
#define TIME_SLACK 2

static const char *const source_suffixes[] = { ".hs", ".lhs", ".hsc", ".hs-boot", ".chs",
                                               ".x",  ".y",   ".cmm", NULL };

/* Like hidden folders, these hold what a build makes. */
static const char *const skipped_folders[] = { "dist", "dist-newstyle", "node_modules", NULL };

struct _HectoSourceFinder
{
  char *log; /* its path, or NULL */
  GStrv folders;
  gint64 log_modified;

  GHashTable *paths; /* a GPtrArray for each name of a file; NULL until they are listed */
  GHashTable *files; /* by path; NULL stands for one that cannot be read */
};

HectoSourceFinder *
hecto_source_finder_new (HectoTrace *trace, const char *const *folders)
{
  HectoSourceFinder *self = g_new (HectoSourceFinder, 1);

  *self = (HectoSourceFinder){ g_strdup (hecto_input_get_path (hecto_trace_get_input (trace))),
                               g_strdupv ((GStrv) folders), G_MAXINT64 - TIME_SLACK };
  self->files = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
hecto_source_finder_free (HectoSourceFinder *self)
{
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->files);
  for (gpointer file; g_hash_table_iter_next (&iter, NULL, &file);)
    g_clear_pointer (&file, hecto_source_file_unref);

  g_hash_table_unref (self->files);
  g_clear_pointer (&self->paths, g_hash_table_unref);
  g_strfreev (self->folders);
  g_free (self->log);
  g_free (self);
}

/* Listing */

static gboolean
has_entry (const char *folder, const char *pattern)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_pattern_match_simple (pattern, name))
      return TRUE;

  return FALSE;
}

/* Returns the nearest project of several packages around @start, or else the nearest package, or
 * NULL. The pattern for a package does not match ~/.cabal. */
static char *
find_project (const char *start)
{
  g_autofree char *package = NULL;

  for (g_autoptr (GFile) at = g_file_new_for_path (start); at != NULL;)
    {
      const char *folder = g_file_peek_path (at);
      g_autoptr (GFile) below = NULL;

      if (has_entry (folder, "cabal.project") || has_entry (folder, "stack.yaml"))
        return g_strdup (folder);
      if (package == NULL && (has_entry (folder, "?*.cabal") || has_entry (folder, "package.yaml")))
        package = g_strdup (folder);

      below = at;
      at = g_file_get_parent (below);
    }

  return g_steal_pointer (&package);
}

static gboolean
is_source (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL && g_strv_contains (source_suffixes, dot);
}

static void
add_entry (HectoSourceFinder *self, GPtrArray *queue, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  GPtrArray *paths;
  GStatBuf status;

  if (name[0] == '.' || g_strv_contains (skipped_folders, name) || g_lstat (path, &status) != 0)
    return;
  if (S_ISDIR (status.st_mode))
    g_ptr_array_add (queue, g_steal_pointer (&path));
  if (!S_ISREG (status.st_mode) || !is_source (name))
    return;

  paths = g_hash_table_lookup (self->paths, name);
  if (paths == NULL)
    g_hash_table_insert (self->paths, g_strdup (name),
                         paths = g_ptr_array_new_with_free_func (g_free));
  g_ptr_array_add (paths, g_steal_pointer (&path));
}

static void
list_files (HectoSourceFinder *self, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_names = 0;
  GStatBuf status;

  self->paths =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (char **folder = self->folders; folder != NULL && *folder != NULL; folder++)
    g_ptr_array_add (queue, g_canonicalize_filename (*folder, NULL));

  if (self->log != NULL && g_stat (self->log, &status) == 0 && S_ISREG (status.st_mode))
    {
      char *folder = g_path_get_dirname (self->log);
      char *project = find_project (folder);

      self->log_modified = status.st_mtime;
      g_ptr_array_add (queue, folder);
      if (project != NULL)
        g_ptr_array_add (queue, project);
    }

  for (guint i = 0; i < queue->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *folder = queue->pdata[i];
      g_autoptr (GDir) dir =
          n_names < HECTO_MAX_SEARCHED_NAMES && g_hash_table_add (seen, (gpointer) folder)
              ? g_dir_open (folder, 0, NULL)
              : NULL;

      for (const char *name; dir != NULL && n_names++ < HECTO_MAX_SEARCHED_NAMES
                             && (name = g_dir_read_name (dir)) != NULL;)
        add_entry (self, queue, folder, name);
    }
}

/* Choosing */

static HectoSourceFile *
get_file (HectoSourceFinder *self, char *path)
{
  gpointer file;

  if (!g_hash_table_lookup_extended (self->files, path, NULL, &file))
    g_hash_table_insert (self->files, path, file = hecto_source_file_read (path));

  return file;
}

/* Returns how many folders and names @a and @b have in common at their ends. */
static guint
count_shared_parts (const char *a, const char *b)
{
  const char *a_end = a + strlen (a);
  const char *b_end = b + strlen (b);
  guint count = 0;

  for (; a_end > a && b_end > b && a_end[-1] == b_end[-1]; a_end--, b_end--)
    count += a_end[-1] == '/';

  return count + ((a_end == a && a[0] != '/') && (b_end == b || b_end[-1] == '/'));
}

/* The label of a local binding begins with that of the one around it, as in "main.loop". */
static gboolean
has_name (const HectoSourceFile *file, const HectoSourceSpan *span, const char *name)
{
  const char *line = hecto_source_file_get_line (file, span->line);
  const char *dot = name != NULL ? strrchr (name, '.') : NULL;

  return line != NULL && name != NULL && strstr (line, dot != NULL ? dot + 1 : name) != NULL;
}

/* A higher score is a better fit, and 0 is none. The module counts most, and then the path. */
static guint
score (const HectoSourceFile *file, HectoPlace place, const char *path, const HectoSourceSpan *span)
{
  g_autofree char *suffix = g_strconcat (path[0] == '/' ? "" : "/", path, NULL);
  gboolean knows_module = place.module != NULL && place.module[0] != '\0';
  gboolean is_module = knows_module && g_str_equal (file->module, place.module);

  if (!is_module
      && ((knows_module && !place.is_estimate) || !g_str_has_suffix (file->path, suffix)))
    return 0;

  return (guint) is_module << 24 | count_shared_parts (path, file->path) << 1
         | (guint) has_name (file, span, place.name);
}

static gboolean
seems_changed (const HectoSourceFinder *self, const HectoSourceMatch *match)
{
  return match->file->modified > self->log_modified + TIME_SLACK
         || match->span.last_line > match->file->n_lines;
}

HectoSourceMatch
hecto_source_finder_find (HectoSourceFinder *self, HectoPlace place, GCancellable *cancellable)
{
  HectoSourceMatch match = { HECTO_SOURCE_MISSING };
  guint best = 0;

  if (!hecto_source_span_parse (place.location, &match.span))
    return match;
  if (self->paths == NULL)
    list_files (self, cancellable);

  g_autofree char *named =
      g_strdelimit (g_strndup (place.location, match.span.path_length), "\\", '/');
  const char *path = g_str_has_prefix (named, "./") ? named + 2 : named;
  g_autofree char *name = g_path_get_basename (path);
  const GPtrArray *paths = g_hash_table_lookup (self->paths, name);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      HectoSourceFile *file = get_file (self, paths->pdata[i]);
      guint fit = file != NULL ? score (file, place, path, &match.span) : 0;

      if (fit > best)
        match = (HectoSourceMatch){ HECTO_SOURCE_FOUND, file, match.span };
      else if (fit == best && fit > 0
               && !g_strv_equal ((const char *const *) file->lines,
                                 (const char *const *) match.file->lines))
        match.state = HECTO_SOURCE_AMBIGUOUS;
      best = MAX (best, fit);
    }

  if (match.state == HECTO_SOURCE_FOUND && seems_changed (self, &match))
    match.state = HECTO_SOURCE_CHANGED;

  return match;
}
