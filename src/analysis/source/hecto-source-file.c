/* Reads a source file, splits it into lines, and finds its module. */

#include "analysis/source/hecto-source-file.h"

#include <glib/gstdio.h>

#define TAB_WIDTH 8
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The header may follow the "> " of a literate file. */
static char *
find_module (const char *text)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("^>? ?module\\s+(\\p{Lu}[\\w.']*)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : g_strdup ("Main");
}

HectoSourceFile *
hecto_source_file_read (const char *path)
{
  g_autofree char *bytes = NULL;
  GStatBuf status;
  gsize size;

  if (g_lstat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > HECTO_MAX_SOURCE_BYTES
      || !g_file_get_contents (path, &bytes, &size, NULL))
    return NULL;

  gsize skipped = g_str_has_prefix (bytes, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  g_autofree char *text = g_utf8_make_valid (bytes + skipped, (gssize) (size - skipped));
  HectoSourceFile *self = g_atomic_rc_box_new (HectoSourceFile);

  *self = (HectoSourceFile){ g_strdup (path), find_module (text), status.st_mtime,
                             g_strsplit (text, "\n", -1) };
  self->n_lines = g_strv_length (self->lines) - g_str_has_suffix (text, "\n");
  for (guint i = 0; i < self->n_lines; i++)
    g_strchomp (self->lines[i]);

  return self;
}

HectoSourceFile *
hecto_source_file_ref (HectoSourceFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoSourceFile *self = data;

  g_free (self->path);
  g_free (self->module);
  g_strfreev (self->lines);
}

void
hecto_source_file_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

const char *
hecto_source_file_get_line (const HectoSourceFile *self, guint line)
{
  return line >= 1 && line <= self->n_lines ? self->lines[line - 1] : NULL;
}

guint
hecto_source_line_find_column (const char *line, guint column)
{
  guint n_characters = 0;

  for (guint at = 1; *line != '\0' && at < column; line = g_utf8_next_char (line), n_characters++)
    at += *line == '\t' ? TAB_WIDTH - (at - 1) % TAB_WIDTH : 1;

  return n_characters;
}
