/* A place in a program's source, as a log names it. */

#pragma once

#include "model/hecto-trace.h"

/* It borrows its texts, any of which may be NULL or empty. */
typedef struct
{
  const char *location; /* such as "src/Main.hs:12:3-9" */
  const char *module;
  const char *name; /* of the code or the data there */

  /* The location is that of an IPE entry. It is only near the code, and after inlining it can lie
   * in the file of another module. */
  gboolean is_estimate;
} HectoPlace;

/* Lines and columns count from 1, and the last ones belong to the span. A tab moves to the next of
 * the columns 9, 17, 25 and so on. */
typedef struct
{
  gsize path_length; /* the path is that many bytes at the start of the location */
  guint line;
  guint column;
  guint last_line;
  guint last_column;
} HectoSourceSpan;

/* Returns FALSE if @location is NULL or names no line, as "<no location info>" does. */
gboolean hecto_source_span_parse (const char *location, HectoSourceSpan *span);

HectoPlace hecto_band_get_place (const HectoBand *band);
HectoPlace hecto_profile_find_place (HectoTrace *trace, guint32 cost_centre);
