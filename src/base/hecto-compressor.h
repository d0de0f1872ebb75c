/* A stream that compresses what is written to it, in the format that a file's name asks for. */

#pragma once

#include <gio/gio.h>

#define HECTO_TYPE_COMPRESSOR (hecto_compressor_get_type ())
G_DECLARE_FINAL_TYPE (HectoCompressor, hecto_compressor, HECTO, COMPRESSOR, GOutputStream)

/* The ".gz", ".xz", ".zst" or ".bz2" at the end of @name, in either case, as a pointer into
 * @name. NULL if there is none. */
const char *hecto_compressor_find_suffix (const char *name);

/* @name must have such a suffix. Closing the stream writes the rest, and leaves @base open. */
GOutputStream *hecto_compressor_new (GOutputStream *base, const char *name, GError **error);
