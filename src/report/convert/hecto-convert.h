/* Writes a log in the format of another tool, for the command line and the window alike. */

#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/profile/hecto-profile.h"

typedef struct _HectoConverter HectoConverter;

typedef struct
{
  const char *name;
  const char *suffix;
  void (*convert) (HectoConverter *converter);
  gboolean needs_profile;  /* The format holds only a time profile. */
  gboolean has_event_text; /* The format can hold the program's environment. */
} HectoConvertFormat;

/* The formats, ended by one without a name. */
extern const HectoConvertFormat hecto_convert_formats[];

/* Returns the format called @name or, if that is NULL, the one that suits @file_name. Returns NULL
 * if there is none. */
const HectoConvertFormat *hecto_convert_format_find (const char *name, const char *file_name);

/* Says what to convert. It borrows all its pointers. */
typedef struct
{
  const HectoConvertFormat *format;
  HectoTrace *trace;
  HectoRange range;
  HectoPrefixes prefixes;
  gboolean with_environment;
  HectoProfileFlags measure; /* for a format that holds a time profile */
} HectoConversion;

/* The HectoWriteFunc for a HectoConversion. Its memory does not grow with the output. */
gboolean hecto_conversion_write (GOutputStream *stream, gpointer conversion,
                                 HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);
