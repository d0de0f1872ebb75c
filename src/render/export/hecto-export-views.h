#pragma once

#include "analysis/events/hecto-marker-filter.h"
#include "analysis/profile/hecto-profile.h"
#include "render/durations/hecto-histogram-chart.h"
#include "render/export/hecto-export.h"
#include "render/timeline/hecto-baseline.h"
#include "render/timeline/hecto-view-options.h"

/* What the export command or the report asks of a view. */
typedef struct
{
  char *output;
  char *view;
  int width;
  int height; /* 0 for what the view needs */
  double scale;
  gboolean dark;
  gboolean greyscale;
  HectoRange range;
  HectoProgress *progress;
  GCancellable *cancellable; /* or NULL */

  /* These fields are for a comparison. The baseline is the other run of the half that is being
   * drawn. */
  char *before;
  char *aligned_at;
  HectoBaseline baseline;

  /* For a histogram. */
  char *kind_name;
  char *measure_name;
  HectoDurationKind kind; /* if there is a kind_name */
  HectoMeasure measure;

  /* For intervals. */
  char *label;
  char *start;
  char *stop;
  char *share;

  char *thread; /* on which the critical path ends */

  /* For a time profile. */
  HectoProfileFlags profile_measure; /* from the measure_name */
  gboolean inverts;
  gboolean hides_runtime;
  char *search;

  /* These fields are for a timeline. The view options are made from the others. */
  gboolean labels;
  char *caps;
  char *hidden;
  char *pinned;
  char *form;
  char *bands;
  char *y_axis;
  HectoMarkerFilter markers;
  GArray *bookmarks; /* or NULL */
  HectoViewOptions *view_options;
} HectoExportOptions;

/* The sets of options that only some views take. */
typedef enum
{
  HECTO_TAKES_DURATIONS = 1 << 0,
  HECTO_TAKES_MARKERS = 1 << 1,
  HECTO_TAKES_HEAP = 1 << 2,
  HECTO_TAKES_PINS = 1 << 3,
  HECTO_TAKES_PROFILE = 1 << 4,
  HECTO_TAKES_SHARE = 1 << 5,
  HECTO_TAKES_THREAD = 1 << 6,
} HectoExportTakes;

typedef struct _HectoExportView HectoExportView;

/* A value of --view. Each is a row of the table in hecto-export-views.c. */
struct _HectoExportView
{
  const char *name;
  HectoPicture *(*create) (const HectoExportView *self, HectoTrace *trace,
                           const HectoExportOptions *options, GError **error);
  const char *const *groups; /* for a timeline: those to keep and unfold, or NULL for all */
  HectoExportTakes takes;
};

/* Draws the view of both @traces, one above the other. The range of @options is on the clock of
 * the later run. */
HectoPicture *hecto_export_view_compare (const HectoExportView *self,
                                         HectoTrace *const traces[HECTO_N_SIDES],
                                         const HectoExportOptions *options, GError **error);

/* Returns the names of all views, between commas, with the default first. */
char *hecto_export_views_dup_names (void);

/* Returns the default view if @name is NULL. */
const HectoExportView *hecto_export_view_find (const char *name, GError **error);
