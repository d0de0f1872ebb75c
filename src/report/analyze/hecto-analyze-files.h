#pragma once

#include <gio/gio.h>

#include "analysis/analyze/hecto-analyze-report.h"

/* The three reports of `analyze`. Programs read them, so none depends on the locale. */

typedef struct
{
  double bucket_width;
  double bucket_height;
  double border_width;
  int tick_every; /* in buckets */
  gboolean in_milliseconds;
} HectoHeatMapStyle;

gboolean hecto_analyze_report_write_totals (const HectoAnalyzeReport *self, GOutputStream *stream,
                                            GError **error);
gboolean hecto_analyze_report_write_cells (const HectoAnalyzeReport *self, GOutputStream *stream,
                                           GError **error);

/* Writes the heat map as SVG. */
gboolean hecto_analyze_report_write_heat_map (const HectoAnalyzeReport *self,
                                              const HectoHeatMapStyle *style, GOutputStream *stream,
                                              GError **error);

/* Writes @text to @stream and empties it, once it is long enough to be worth a write or if it
 * @is_last. */
gboolean hecto_analyze_report_drain (GString *text, gboolean is_last, GOutputStream *stream,
                                     GError **error);
