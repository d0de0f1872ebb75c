/* A stream that compresses what is written to it, in the format that a file's name asks for. */

#pragma once

#include <gio/gio.h>

#define HECTO_TYPE_COMPRESSOR (hecto_compressor_get_type ())
G_DECLARE_FINAL_TYPE (HectoCompressor, hecto_compressor, HECTO, COMPRESSOR, GOutputStream)

/* Returns a pointer to the ".gz", ".xz", ".zst" or ".bz2" at the end of @name, ignoring case, or
 * NULL if there is none. */
const char *hecto_compressor_find_suffix (const char *name);

/* @name must end in a suffix that hecto_compressor_find_suffix() knows. Closing the stream writes
 * the rest, and leaves @base open. */
GOutputStream *hecto_compressor_new (GOutputStream *base, const char *name, GError **error);
