/* Draws and explains what capabilities did, for both the Activity track and the lanes. */

#include "config.h"

#include "render/capabilities/hecto-activities.h"

#include <glib/gi18n.h>

#include "model/hecto-cap-set.h"
#include "render/canvas/hecto-stacked-area.h"
#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

static const struct
{
  const char *name;
  const char *meaning;
} activities[] = {
  [HECTO_ACTIVITY_RUNNING] = { N_ ("Running"), N_ ("a Haskell thread runs") },
  /* Translators: GC is garbage collection */
  [HECTO_ACTIVITY_GC_WORK] = { N_ ("GC work"), N_ ("the garbage collector copies live data") },
  [HECTO_ACTIVITY_GC_WAIT] = { N_ ("GC wait"),
                               N_ ("stopped for a collection, with nothing to copy") },
  [HECTO_ACTIVITY_CENSUS] = { N_ ("Heap census"),
                              N_ ("a collection that the heap profiler forced") },
  /* Translators: said of a capability */
  [HECTO_ACTIVITY_DISABLED] = { N_ ("Disabled"),
                                N_ ("not yet created, or switched off by setNumCapabilities") },
  [HECTO_ACTIVITY_IDLE] = { N_ ("Idle"), NULL },
};

static void
get_colors (const HectoPalette *palette, HectoColor colors[HECTO_N_SHARES])
{
  colors[HECTO_ACTIVITY_RUNNING] = palette->running;
  colors[HECTO_ACTIVITY_GC_WORK] = palette->gc_work;
  colors[HECTO_ACTIVITY_GC_WAIT] = palette->gc_wait;
  colors[HECTO_ACTIVITY_CENSUS] = palette->census;
  colors[HECTO_ACTIVITY_DISABLED] = palette->disabled;
}

/* Disabled time is drawn from the top down, so that the room below it stands for the enabled
 * capabilities. */
static void
draw_disabled (const HectoDrawContext *context, const float *shares, guint n_caps, HectoBox box)
{
  const HectoCanvas *canvas = &context->canvas;
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  double factor = box.height * canvas->scale / n_caps;
  gsize first = 0;
  long depth = 0;

  for (gsize i = 0; i <= n_columns; i++)
    {
      float share = i < n_columns ? shares[i * HECTO_N_SHARES + HECTO_ACTIVITY_DISABLED] : 0;
      long next = (long) (share * factor + 0.5);

      if (next == depth)
        continue;

      if (depth > 0)
        hecto_canvas_fill (canvas,
                           (HectoBox){ box.x + (double) first / canvas->scale, box.y,
                                       (double) (i - first) / canvas->scale,
                                       MIN ((double) depth / canvas->scale, box.height) },
                           canvas->palette->disabled);
      first = i;
      depth = next;
    }
}

/* Whether disabled time is wide enough to be seen. All capabilities have a little at the start. */
static gboolean
shows_disabled (const HectoDrawContext *context)
{
  HectoTime pixel = hecto_range_length (context->axis.range)
                    / MAX (hecto_draw_context_get_n_columns (context), 1);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    if (hecto_lane_sum (hecto_trace_get_lane (context->trace, (HectoCap) cap), context->axis.range)
            .disabled
        > pixel)
      return TRUE;

  return FALSE;
}

void
hecto_activities_draw (const HectoDrawContext *context, const float *shares, guint n_caps,
                       HectoBox box)
{
  HectoColor colors[HECTO_N_SHARES];
  HectoStackedArea stack = {
    .n_columns = hecto_draw_context_get_n_columns (context),
    .n_layers = HECTO_N_SHARES,
    .colors = colors,
    .values = shares,
    .maximum = n_caps,
    .show_slivers = TRUE,
  };

  get_colors (context->canvas.palette, colors);
  colors[HECTO_ACTIVITY_DISABLED] = (HectoColor){ 0 };
  draw_disabled (context, shares, n_caps, box);
  hecto_stacked_area_draw (&stack, &context->canvas, box);
}

void
hecto_activities_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const gboolean is_left_out[HECTO_N_SHARES] = {
    [HECTO_ACTIVITY_CENSUS] = hecto_heap_profile_is_empty (hecto_trace_get_heap (context->trace)),
    [HECTO_ACTIVITY_DISABLED] = !shows_disabled (context),
  };
  HectoColor colors[HECTO_N_SHARES];

  get_colors (context->canvas.palette, colors);
  for (guint i = 0; i < HECTO_N_SHARES; i++)
    if (!is_left_out[i])
      hecto_legend_add (legend,
                        (HectoLegendEntry){ HECTO_SWATCH_FILL, colors[i], _ (activities[i].name),
                                            _ (activities[i].meaning) });
  hecto_gaps_fill_legend (context, legend);
}

void
hecto_activities_explain (HectoTip *tip, HectoTrace *trace, HectoCap first_cap, guint n_caps,
                          HectoRange range)
{
  HectoTime length = hecto_range_length (range);
  double times[G_N_ELEMENTS (activities)] = { 0 };
  double pending = 0;
  gboolean has_gap = FALSE;

  for (guint cap = first_cap; cap < first_cap + n_caps; cap++)
    {
      HectoDurations sum = hecto_lane_sum (hecto_trace_get_lane (trace, (HectoCap) cap), range);
      HectoTime unknown = hecto_range_length (
          hecto_range_intersect (range, hecto_trace_get_pending (trace, (HectoCap) cap)));
      const HectoRange *gap = hecto_gaps_find (trace, (HectoCap) cap, range);

      times[HECTO_ACTIVITY_RUNNING] += (double) sum.running;
      times[HECTO_ACTIVITY_GC_WORK] += (double) sum.gc_work;
      times[HECTO_ACTIVITY_GC_WAIT] += (double) sum.gc_wait;
      times[HECTO_ACTIVITY_CENSUS] += (double) sum.census;
      times[HECTO_ACTIVITY_DISABLED] += (double) sum.disabled;
      times[HECTO_ACTIVITY_IDLE] += (double) (length - unknown - hecto_durations_get_total (sum));
      pending += (double) unknown;
      has_gap |= gap != NULL && !hecto_gaps_is_pending (trace, *gap);
    }

  for (guint i = 0; i < G_N_ELEMENTS (activities); i++)
    {
      g_autofree char *share = hecto_format_percent (times[i] / ((double) length * n_caps));
      const char *name = i == HECTO_ACTIVITY_IDLE && has_gap ? _ ("Idle or missing from the log")
                                                             : _ (activities[i].name);

      if (times[i] > 0)
        /* Translators: a name and its value or meaning, such as "Running: 78%" */
        hecto_tip_add (tip, _ ("%s: %s"), name, share);
    }

  if (pending > 0)
    {
      g_autofree char *share = hecto_format_percent (pending / ((double) length * n_caps));

      hecto_tip_add (tip, _ ("%s: %s"), _ ("Not yet known"), share);
    }
}

typedef struct
{
  HectoCapSet caps;
  guint count;
} Party;

static void
explain_participants (HectoTip *tip, HectoTrace *trace, const HectoCollection *collection)
{
  guint n_caps = hecto_trace_get_n_caps (trace);
  Party workers = { 0 };
  Party waiters = { 0 };
  g_autofree char *worked = NULL;
  g_autofree char *waited = NULL;

  for (guint cap = 0; cap < n_caps; cap++)
    {
      const HectoLane *lane = hecto_trace_get_lane (trace, (HectoCap) cap);
      HectoDurations sum = hecto_lane_sum (lane, collection->pause);
      Party *party = hecto_lane_sum_collecting (lane, collection->pause) > 0 ? &workers : &waiters;

      if (sum.gc_work + sum.gc_wait + sum.census == 0)
        continue;

      hecto_cap_set_put (&party->caps, (HectoCap) cap, TRUE);
      party->count++;
    }

  worked = hecto_cap_set_format (&workers.caps, n_caps);
  waited = hecto_cap_set_format (&waiters.caps, n_caps);

  hecto_tip_add (tip, _ ("Led by capability %u"), collection->leader);
  if (workers.count > 0)
    /* Translators: the second value lists them, such as "0–3, 7" */
    hecto_tip_add (
        /* Translators: how many, then a list of their numbers */
        tip, ngettext ("%u capability worked: %s", "%u capabilities worked: %s", workers.count),
        workers.count, worked);
  if (waiters.count > 0)
    hecto_tip_add (tip,
                   /* Translators: how many, then a list of their numbers */
                   ngettext ("%u capability only waited: %s", "%u capabilities only waited: %s",
                             waiters.count),
                   waiters.count, waited);
}

static void
explain_collection (HectoTip *tip, HectoTrace *trace, const HectoCollection *collection)
{
  g_autofree char *pause = hecto_format_duration (hecto_range_length (collection->pause));
  g_autofree char *copied = hecto_format_bytes (collection->copied_bytes);
  g_autofree char *sync = hecto_format_duration (collection->sync);

  hecto_tip_add (tip,
                 hecto_trace_is_major (trace, collection)
                     /* Translators: a generation's number, then a length of time */
                     ? _ ("Major collection (generation %u), a pause of %s")
                     /* Translators: a generation's number, then a length of time */
                     : _ ("Minor collection (generation %u), a pause of %s"),
                 collection->generation, pause);
  if (hecto_trace_took_census (trace, collection))
    hecto_tip_add (tip, "%s", _ ("The heap profiler forced it, to take a census"));
  /* Translators: %s is a size, such as "184 MiB" */
  hecto_tip_add (tip, _ ("Copied %s"), copied);
  if (collection->sync > 0)
    hecto_tip_add (tip, _ ("Waited %s for all capabilities to stop"), sync);
  if (hecto_trace_get_n_caps (trace) > 1)
    explain_participants (tip, trace, collection);
}

void
hecto_activities_explain_collections (HectoTip *tip, HectoTrace *trace, HectoRange range)
{
  const HectoCollection *before = hecto_trace_find_collection (trace, range.from);
  const HectoCollection *collections;
  const HectoCollection *longest;
  gsize n_collections;

  if (before != NULL && before->pause.to > range.from)
    range.from = before->pause.from;

  collections = hecto_trace_get_collections (trace, range, &n_collections);
  if (n_collections == 0)
    return;

  longest = collections;
  for (gsize i = 1; i < n_collections; i++)
    if (hecto_range_length (collections[i].pause) > hecto_range_length (longest->pause))
      longest = &collections[i];

  if (n_collections > 1)
    {
      g_autofree char *count = hecto_format_count (n_collections);

      hecto_tip_add (
          tip,
          ngettext ("%s collection; the longest:", "%s collections; the longest:", n_collections),
          count);
    }
  explain_collection (tip, trace, longest);
}
