/* What the formats share. Each format is one function and one row in hecto-convert.c. */

#pragma once

#include "base/hecto-json-writer.h"
#include "report/convert/hecto-convert.h"

/* The state of a conversion that is running. */
struct _HectoConverter
{
  HectoTrace *trace;
  HectoRange range; /* It ends no later than the log. */
  HectoPrefixes prefixes;
  gboolean with_environment;
  HectoProfileFlags measure;

  GOutputStream *stream;
  HectoJsonWriter *json; /* A format that writes JSON creates this, and the caller finishes it. */
  HectoProgress *progress;
  GCancellable *cancellable;
  GError *error;
};

/* Returns FALSE once anything has failed or the user has cancelled. Call it for each record. */
gboolean hecto_converter_can_continue (HectoConverter *self);

/* Shows as progress how far @time is into the range. */
void hecto_converter_report_time (HectoConverter *self, HectoTime time);

void hecto_convert_to_chrome (HectoConverter *self);
void hecto_convert_to_speedscope (HectoConverter *self);
void hecto_convert_to_json_lines (HectoConverter *self);
void hecto_convert_to_csv (HectoConverter *self);
