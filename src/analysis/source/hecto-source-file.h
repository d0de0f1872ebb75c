/* The text of one source file, by lines. It never changes, so threads may share it. */

#pragma once

#include <glib.h>

/* A larger file is not read. */
#define HECTO_MAX_SOURCE_BYTES (16 << 20)

typedef struct
{
  char *path;
  char *module;    /* as its header names it; "Main" without a header */
  gint64 modified; /* in seconds since 1970 */
  GStrv lines;     /* valid UTF-8, without their line breaks */
  guint n_lines;
} HectoSourceFile;

/* Returns NULL unless @path is a regular file that can be read. It does not follow a link. */
HectoSourceFile *hecto_source_file_read (const char *path);
HectoSourceFile *hecto_source_file_ref (HectoSourceFile *self);
void hecto_source_file_unref (gpointer self);

/* Lines count from 1. Returns NULL past the end. */
const char *hecto_source_file_get_line (const HectoSourceFile *self, guint line);

/* Returns how many characters of @line lie before GHC's column @column. */
guint hecto_source_line_find_column (const char *line, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSourceFile, hecto_source_file_unref)
