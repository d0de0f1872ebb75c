#pragma once

#include "analysis/intervals/hecto-intervals.h"

/* One run of the convert command. A format appends to @text, and calls hecto_conversion_go_on()
 * after each record, so that memory does not grow with the log. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoPrefixes prefixes;
  gboolean with_environment;
  HectoProgress *progress;

  GString *text;
  GOutputStream *stream; /* or NULL for standard output */
  GError *error;
} HectoConversion;

/* FALSE once anything has failed. */
gboolean hecto_conversion_go_on (HectoConversion *self);

/* Shows how far @time is into the range. */
void hecto_conversion_reach (HectoConversion *self, HectoTime time);

/* The formats, each in a file of its own. */
void hecto_convert_to_chrome (HectoConversion *self);
void hecto_convert_to_speedscope (HectoConversion *self);
void hecto_convert_to_json_lines (HectoConversion *self);
void hecto_convert_to_csv (HectoConversion *self);
