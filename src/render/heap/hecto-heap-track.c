/* The heap profile track, in which bands can be pointed at, highlighted and isolated. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/heap/hecto-bands.h"
#include "render/heap/hecto-heap-chart.h"
#include "render/heap/hecto-heap-legend.h"
#include "render/heap/hecto-heap-text.h"
#include "render/timeline/hecto-chart.h"
#include "render/timeline/hecto-track.h"
#include "report/heap/hecto-heap-description.h"

/* The track keeps what it last drew, because every move of the pointer asks about that. */
typedef struct
{
  HectoTrack track;

  HectoViewOptions *view_options; /* a timeline's copy, which never changes */
  HectoTimeAxis axis;
  HectoRange selection;
  HectoHeapLayers *layers;
  HectoHeapSamples *samples;
  double other_peak; /* of the run that it is compared with */
  /* for the compared run's bands with the isolated names; NULL until needed */
  GBytes *other_slots;
} HeapTrack;

static gboolean
draws_lines (const HectoViewOptions *view_options)
{
  return view_options->heap_form == HECTO_HEAP_LINES;
}

/* With bands left out, the axis fits the rest. */
static double
find_other_peak (HeapTrack *self, const HectoDrawContext *context)
{
  HectoDrawContext other;

  if ((self->layers->n_skipped > 0 && !self->layers->is_isolating)
      || !hecto_draw_context_get_other (context, HECTO_NO_CAP, &other)
      || hecto_heap_profile_is_empty (hecto_trace_get_heap (other.trace)))
    return 0;

  if (self->layers->is_isolating && self->other_slots == NULL)
    self->other_slots =
        hecto_heap_layers_slot_same_names (context, hecto_trace_get_heap (other.trace));

  return hecto_heap_chart_find_total_peak (&other, self->other_slots);
}

static void
update (HeapTrack *self, const HectoDrawContext *context)
{
  gboolean same_axis =
      self->layers != NULL && hecto_range_equal (self->axis.range, context->axis.range)
      && self->axis.x == context->axis.x && self->axis.width == context->axis.width;
  HectoHeapLayers *layers;

  if (same_axis && self->view_options == context->view_options
      && hecto_range_equal (self->selection, context->selection))
    return;

  layers = hecto_heap_layers_new (context);
  if (!same_axis || draws_lines (self->view_options) != draws_lines (context->view_options)
      || layers->stack->len != self->samples->n_slots
      || !g_bytes_equal (layers->slots, self->layers->slots))
    {
      g_clear_pointer (&self->samples, hecto_heap_samples_free);
      self->samples = hecto_heap_samples_new (context, layers->slots, layers->stack->len,
                                              draws_lines (context->view_options));
    }

  g_clear_pointer (&self->layers, hecto_heap_layers_free);
  self->layers = layers;
  if (self->view_options != NULL
      && !hecto_id_set_equal (self->view_options->isolated_bands,
                              context->view_options->isolated_bands))
    g_clear_pointer (&self->other_slots, g_bytes_unref);
  self->other_peak = find_other_peak (self, context);
  self->axis = context->axis;
  self->selection = context->selection;
  g_set_object (&self->view_options, (HectoViewOptions *) context->view_options);
}

typedef struct
{
  GArray *legend;
  HectoHeapChart *chart;
} Layout;

static Layout
lay_out (HeapTrack *self, const HectoDrawContext *context, HectoBox plot)
{
  Layout layout;
  double legend_height;

  update (self, context);
  layout.legend = hecto_heap_legend_lay_out (self->layers, &context->canvas, plot, &legend_height);
  plot.height -= legend_height;
  layout.chart = hecto_heap_chart_new (self->layers, self->samples, context->view_options,
                                       self->other_peak, hecto_chart_get_box (context, plot));
  return layout;
}

static void
clear_layout (Layout *layout)
{
  g_array_unref (layout->legend);
  hecto_heap_chart_free (layout->chart);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, clear_layout)

static void
heap_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  g_auto (Layout) layout = lay_out ((HeapTrack *) track, context, plot);
  double top = layout.chart->box.y + layout.chart->box.height + 1;
  double bottom = plot.y + plot.height + round (context->canvas.em * HECTO_GROUP_PADDING);

  /* The lines of the grid and the markers would cross out the legend. */
  hecto_canvas_fill (&context->canvas, (HectoBox){ plot.x, top, plot.width + 1, bottom - top },
                     context->canvas.palette->background);
  hecto_heap_chart_draw (layout.chart, context);
  hecto_heap_legend_draw (layout.legend, &context->canvas);
}

typedef struct
{
  const HectoHeapLayer *layer; /* or NULL */
  const HectoHeapPoint *point; /* the nearest, in the chart; or NULL */
} Target;

static Target
find_target (HeapTrack *self, const HectoDrawContext *context, HectoBox plot, double x, double y)
{
  g_auto (Layout) layout = lay_out (self, context, plot);
  HectoHeapSlot slot = hecto_heap_chart_find (layout.chart, x, y);
  Target target = { hecto_heap_legend_find (layout.legend, x, y) };
  double share;
  gsize point;

  if (target.layer != NULL
      || (slot == HECTO_NO_SLOT && !hecto_box_contains (layout.chart->box, x, y))
      || !hecto_heap_samples_locate (self->samples, x, &point, &share))
    return target;

  return (Target){ slot != HECTO_NO_SLOT ? self->layers->stack->pdata[slot] : NULL,
                   hecto_heap_samples_get_point (self->samples, point + (share > 0.5)) };
}

static HectoTip *
explain_legend (HeapTrack *self, const HectoDrawContext *context, HectoBox plot, double x, double y)
{
  g_auto (Layout) layout = lay_out (self, context, plot);

  return hecto_heap_legend_explain_omitted (layout.legend, x, y);
}

static HectoTip *
heap_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  HeapTrack *self = (HeapTrack *) track;
  Target target = find_target (self, context, plot, x, y);

  if (target.layer != NULL || target.point != NULL)
    return hecto_heap_explain (context->trace, self->layers, target.layer, target.point);

  return x < plot.x ? hecto_heap_explain_form (context)
                    : explain_legend (self, context, plot, x, y);
}

static void
isolate (HectoViewOptions *view_options, HectoBandId band, gboolean adds)
{
  const HectoIdSet *isolated = view_options->isolated_bands;

  if (adds || (isolated->len == 1 && hecto_id_set_contains (isolated, band)))
    hecto_view_options_toggle_id (view_options, "isolated-bands", band);
  else
    hecto_view_options_set_ids (view_options, "isolated-bands", &band, 1);
}

static gboolean
heap_track_activate (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                     double y, gboolean adds, HectoViewOptions *view_options)
{
  HeapTrack *self = (HeapTrack *) track;
  Target target = find_target (self, context, plot, x, y);
  const HectoHeapLayer *layer = target.layer;
  guint page_size = hecto_heap_layers_get_page_size (view_options);
  guint n_skipped = self->layers->n_skipped;

  /* An isolated band has moved, so a second click in the same place may well miss it. */
  if (layer == NULL && target.point != NULL && self->layers->is_isolating && !adds)
    hecto_view_options_set_ids (view_options, "isolated-bands", NULL, 0);
  else if (layer == NULL)
    return FALSE;
  else if (layer->band != HECTO_NO_BAND)
    isolate (view_options, layer->band, adds);
  else if (layer->kind == HECTO_LAYER_LARGER)
    g_object_set (view_options, "heap-skipped", n_skipped - MIN (n_skipped, page_size), NULL);
  else if (layer->n_bands > 0 && !self->layers->is_isolating)
    g_object_set (view_options, "heap-skipped", n_skipped + page_size, NULL);

  return TRUE;
}

static void
heap_track_leave (HectoViewOptions *view_options)
{
  hecto_view_options_set_ids (view_options, "highlighted-bands", NULL, 0);
}

static void
heap_track_point (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                  double y, HectoViewOptions *view_options)
{
  const HectoHeapLayer *layer = find_target ((HeapTrack *) track, context, plot, x, y).layer;

  if (layer != NULL && layer->band != HECTO_NO_BAND)
    hecto_view_options_set_ids (view_options, "highlighted-bands", &layer->band, 1);
  else
    heap_track_leave (view_options);
}

/* The parts are the entries of the legend. A band is located in the chart instead where it has a
 * size there. */
static void
heap_track_list_parts (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                       GArray *points)
{
  HeapTrack *self = (HeapTrack *) track;
  g_auto (Layout) layout = lay_out (self, context, plot);

  for (guint i = 0; i < layout.legend->len; i++)
    {
      HectoPoint point = hecto_heap_legend_locate (layout.legend, i);
      const HectoHeapLayer *layer = hecto_heap_legend_find (layout.legend, point.x, point.y);
      guint slot;
      double y;

      if (g_ptr_array_find (self->layers->stack, layer, &slot)
          && hecto_heap_chart_locate (layout.chart, (HectoHeapSlot) slot, x, &y))
        point = (HectoPoint){ x, y };
      g_array_append_val (points, point);
    }
}

static void
heap_track_free (gpointer data)
{
  HeapTrack *self = data;

  g_clear_pointer (&self->samples, hecto_heap_samples_free);
  g_clear_pointer (&self->layers, hecto_heap_layers_free);
  g_clear_pointer (&self->other_slots, g_bytes_unref);
  g_clear_object (&self->view_options);
  g_free (self);
}

static const HectoTrackClass heap_track_class = {
  .min_height = 9,
  .natural_height = 18,
  .max_height = INFINITY,
  .draw = heap_track_draw,
  .explain = heap_track_explain,
  .activate = heap_track_activate,
  .point = heap_track_point,
  .leave = heap_track_leave,
  .list_parts = heap_track_list_parts,
  .follows_selection = TRUE,
  .is_never_cut = TRUE,
  .free = heap_track_free,
};

static gboolean
prepare (HectoTrace *trace, const HectoViewOptions *view_options, HectoProgress *progress,
         GCancellable *cancellable, GError **error)
{
  hecto_bands_prepare (trace);
  hecto_band_color_map_prepare (trace);
  return TRUE;
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  HeapTrack track = { { &heap_track_class, HECTO_NO_CAP } };

  if (!hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    g_ptr_array_add (tracks, g_memdup2 (&track, sizeof track));
}

const HectoGroupType hecto_group_heap = {
  .id = "heap",
  .title = N_ ("Heap Profile"),
  .has_options = TRUE,
  .describe = hecto_heap_describe,
  .prepare = prepare,
  .add_tracks = add_tracks,
};
