/* Makes the picture of each view that `export --view` and the report can show. */

#include "config.h"

#include "render/export/hecto-export-views.h"

#include <glib/gi18n.h>

#include "render/export/hecto-note-picture.h"
#include "render/export/hecto-picture-pair.h"
#include "render/heap/hecto-heap-text.h"
#include "render/memory/hecto-memory-track.h"
#include "render/profile/hecto-flame-graph.h"
#include "render/scaling/hecto-scaling-chart.h"
#include "render/slowest/hecto-tail-chart.h"
#include "render/threads/hecto-thread-tracks.h"
#include "render/timeline/hecto-timeline.h"
#include "render/timeline/hecto-track.h"
#include "report/heap/hecto-no-census.h"
#include "report/hecto-units.h"
#include "report/intervals/hecto-intervals-table.h"
#include "report/path/hecto-path-table.h"
#include "report/profile/hecto-profile-text.h"
#include "report/scaling/hecto-scaling-table.h"
#include "report/slowest/hecto-slowest-table.h"
#include "report/sparks/hecto-sparks.h"

static const HectoPalette *
get_palette (const HectoExportOptions *options)
{
  if (options->greyscale)
    return hecto_palette_get (HECTO_PALETTE_GREY);

  return hecto_palette_get (options->dark ? HECTO_PALETTE_DARK : HECTO_PALETTE_LIGHT);
}

static gboolean
misses_log (HectoTrace *trace, HectoRange range)
{
  HectoRange span = hecto_trace_get_span (trace);

  return range.from > span.to || range.to <= span.from;
}

static HectoPicture *
refuse_range (HectoTrace *trace, GError **error)
{
  g_autofree char *span = hecto_format_range (hecto_trace_get_span (trace));

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("Nothing lies between --from and --to: the log covers %s"), span);
  return NULL;
}

static gboolean
prepare_groups (const char *const *ids, HectoTrace *trace, const HectoExportOptions *options,
                GError **error)
{
  for (const HectoGroupType *const *type = hecto_group_types; *type != NULL; type++)
    if ((*type)->prepare != NULL && g_strv_contains (ids, (*type)->id)
        && !(*type)->prepare (trace, options->view_options, options->progress, options->cancellable,
                              error))
      return FALSE;

  return TRUE;
}

static HectoPicture *
create_timeline (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                 GError **error)
{
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);

  hecto_timeline_set_baseline (timeline, &options->baseline);

  HectoViewport viewport = {
    .visible = hecto_range_intersect (options->range, hecto_timeline_get_extent (timeline)),
    .width = options->width,
    .palette = get_palette (options),
  };

  if (hecto_range_length (viewport.visible) == 0)
    return refuse_range (trace, error);

  if (hecto_marker_filter_is_set (&options->markers))
    {
      HectoRange range = { viewport.visible.from, viewport.visible.to + 1 };
      g_autoptr (GArray) markers =
          hecto_marker_filter_apply (&options->markers, trace, range, error);

      if (markers == NULL)
        return NULL;
      hecto_timeline_set_markers (timeline, markers);
    }

  if (options->bookmarks != NULL)
    hecto_timeline_set_bookmarks (timeline, options->bookmarks);

  hecto_timeline_set_view_options (timeline, options->view_options);
  if (self->groups != NULL)
    {
      if (!prepare_groups (self->groups, trace, options, error))
        return NULL;

      hecto_timeline_keep_groups (timeline, self->groups);
      for (guint i = 0; i < hecto_timeline_get_n_groups (timeline); i++)
        hecto_timeline_set_group_folded (timeline, i, FALSE);
    }

  return hecto_timeline_to_picture (timeline, &viewport, NULL, options->height);
}

static HectoPicture *
create_sparks (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
               GError **error)
{
  if (hecto_sparks_has_any (trace))
    return create_timeline (self, trace, options, error);

  return hecto_note_picture_new (trace, get_palette (options),
                                 hecto_sparks_describe_absence (trace), hecto_sparks_get_advice (),
                                 options->width, options->height);
}

static const char *const spark_groups[] = { "sparks", "sparks-by-capability", NULL };

static HectoPicture *
create_memory (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
               GError **error)
{
  if (hecto_memory_is_recorded (trace))
    return create_timeline (self, trace, options, error);

  return hecto_note_picture_new (trace, get_palette (options), hecto_memory_describe_absence (),
                                 hecto_memory_get_advice (), options->width, options->height);
}

static const char *const memory_groups[] = { "memory", NULL };

static HectoPicture *
create_heap (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
             GError **error)
{
  HectoExportOptions taller = *options;

  if (hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    return hecto_note_picture_new (trace, get_palette (options),
                                   hecto_heap_describe_absence (trace),
                                   hecto_heap_get_advice (trace), options->width, options->height);

  if (taller.height == 0)
    taller.height = HECTO_HEAP_PICTURE_HEIGHT;
  return create_timeline (self, trace, &taller, error);
}

static const char *const heap_groups[] = { "heap", NULL };

static HectoPicture *
create_intervals (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                  GError **error)
{
  HectoPrefixes prefixes = hecto_view_options_get_prefixes (options->view_options);
  g_autofree char *advice = hecto_intervals_dup_advice (prefixes);

  if (!prepare_groups (self->groups, trace, options, error))
    return NULL;

  if (hecto_intervals_get_n_labels (hecto_intervals_peek (trace, prefixes)) > 0)
    return create_timeline (self, trace, options, error);

  return hecto_note_picture_new (trace, get_palette (options), _ ("This log has no intervals"),
                                 advice, options->width, options->height);
}

static const char *const interval_groups[] = { "intervals", NULL };
static const char *const span_groups[] = { "intervals-by-thread", "counters", NULL };

/* Nobody can click in a picture, so its families are open if all their lanes fit. */
static void
open_few_families (const HectoThreadIndex *thread_index, HectoViewOptions *view_options)
{
  gsize n_threads = hecto_thread_index_count_threads (thread_index);
  gsize n_families;
  const HectoFamily *const *families = hecto_thread_index_rank_families (thread_index, &n_families);

  for (gsize i = 0; n_threads <= HECTO_MAX_FAMILY_LANES && i < n_families; i++)
    hecto_thread_tracks_toggle_family (families[i], view_options);
}

static gboolean
check_pins (const HectoThreadIndex *thread_index, const HectoViewOptions *view_options,
            GError **error)
{
  const HectoIdSet *pinned = view_options->pinned_threads;

  for (guint i = 0; i < pinned->len; i++)
    {
      HectoThreadId thread = g_array_index (pinned, HectoThreadId, i);

      if (hecto_thread_index_find_family (thread_index, thread) == NULL)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("This log has no thread %u."),
                       thread);
          return FALSE;
        }
    }

  return TRUE;
}

static HectoPicture *
create_threads (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                GError **error)
{
  if (!hecto_thread_index_is_recorded (trace))
    return hecto_note_picture_new (trace, get_palette (options),
                                   _ ("This log has no scheduler events"),
                                   _ ("Run the program with +RTS -l, or -ls, to record them"),
                                   options->width, options->height);

  if (!prepare_groups (self->groups, trace, options, error)
      || !check_pins (hecto_thread_index_peek (trace), options->view_options, error))
    return NULL;

  g_autoptr (HectoViewOptions) view_options = hecto_view_options_copy (options->view_options);
  HectoExportOptions opened = *options;

  opened.view_options = view_options;
  hecto_view_options_set_lanes_range (view_options, options->range);
  open_few_families (hecto_thread_index_peek (trace), view_options);
  return create_timeline (self, trace, &opened, error);
}

static const char *const thread_groups[] = { "threads", NULL };

static HectoPicture *
create_histogram (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                  GError **error)
{
  HectoDurationKind kind =
      options->kind_name != NULL ? options->kind : hecto_histogram_chart_get_default_kind (trace);
  HectoDurationSource source = { kind, hecto_view_options_get_prefixes (options->view_options),
                                 options->label };
  g_autofree HectoHistogram *histogram = NULL;
  g_autoptr (HectoDiagram) chart = NULL;

  if (misses_log (trace, options->range))
    return refuse_range (trace, error);

  histogram = hecto_histogram_new (trace, source, options->range, options->progress,
                                   options->cancellable, error);
  if (histogram == NULL)
    return NULL;

  chart = hecto_histogram_chart_new (histogram, options->measure, trace, options->range);
  return hecto_diagram_to_picture (chart, get_palette (options), NULL, options->width,
                                   options->height);
}

static HectoPicture *
create_no_profile (HectoTrace *trace, const HectoExportOptions *options)
{
  return hecto_note_picture_new (trace, get_palette (options), hecto_profile_describe_absence (),
                                 hecto_profile_get_advice (), options->width, options->height);
}

static HectoPicture *
create_profile (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                GError **error)
{
  HectoProfileFlags flags = (options->inverts ? HECTO_PROFILE_INVERT : 0)
                            | (options->hides_runtime ? HECTO_PROFILE_HIDE_RUNTIME : 0)
                            | options->profile_measure;

  if (!hecto_profile_is_recorded (trace))
    return create_no_profile (trace, options);
  if (misses_log (trace, options->range))
    return refuse_range (trace, error);

  const HectoProfile *profile =
      hecto_profile_get (trace, options->progress, options->cancellable, error);

  if (profile == NULL || !hecto_profile_check_measure (profile, flags, error))
    return NULL;

  g_autoptr (HectoCallTree) call_tree =
      hecto_call_tree_new (trace, profile, (HectoProfileQuery){ options->range, flags },
                           options->search != NULL ? options->search : "");
  g_autoptr (HectoDiagram) graph = hecto_flame_graph_new (call_tree, HECTO_ROOT_NODE);

  return hecto_diagram_to_picture (graph, get_palette (options), NULL, options->width,
                                   options->height);
}

static HectoPicture *
create_stacks (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
               GError **error)
{
  return hecto_profile_is_recorded (trace) ? create_timeline (self, trace, options, error)
                                           : create_no_profile (trace, options);
}

static const char *const stack_groups[] = { "stacks", NULL };

/* Queries a table. If that has no rows, *@note becomes a picture that says why. */
static HectoTableResult *
run_table (const HectoTableType *type, gconstpointer table_options, HectoTrace *trace,
           const HectoExportOptions *options, HectoPicture **note, GError **error)
{
  g_autoptr (HectoTableResult) result = hecto_table_result_new (
      type, &(HectoTableQuery){ trace, .range = options->range, .options = table_options });

  *note = NULL;
  if (!hecto_table_result_run (result, NULL, options->progress, options->cancellable, error))
    return NULL;
  if (result->rows->len > 0)
    return g_steal_pointer (&result);

  *note = hecto_note_picture_new (trace, get_palette (options), result->if_empty,
                                  result->note != NULL ? result->note : "", options->width,
                                  options->height);
  return NULL;
}

static HectoPicture *
create_slowest (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                GError **error)
{
  HectoSlowestOptions own = { { hecto_view_options_get_prefixes (options->view_options) },
                              options->label,
                              options->share };
  HectoPicture *note;
  g_autoptr (HectoTableResult) result =
      run_table (&hecto_slowest_table, &own, trace, options, &note, error);
  g_autoptr (HectoDiagram) chart =
      result != NULL ? hecto_tail_chart_new (result->context, trace, options->range) : NULL;

  return chart != NULL ? hecto_diagram_to_picture (chart, get_palette (options), NULL,
                                                   options->width, options->height)
                       : note;
}

static HectoPicture *
create_path (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
             GError **error)
{
  HectoPicture *note;
  g_autoptr (HectoTableResult) result = run_table (
      &hecto_path_table, &(HectoPathOptions){ options->thread }, trace, options, &note, error);

  if (result == NULL)
    return note;

  g_object_set (options->view_options, "path", result->context, NULL);
  return create_threads (self, trace, options, error);
}

static const char *const path_groups[] = { "capabilities", "threads", NULL };

static HectoPicture *
create_scaling (const HectoExportView *self, HectoTrace *trace, const HectoExportOptions *options,
                GError **error)
{
  HectoPicture *note;
  g_autoptr (HectoTableResult) result =
      run_table (&hecto_scaling_table, NULL, trace, options, &note, error);

  if (result == NULL)
    return note;

  g_autofree char *name = hecto_scaling_dup_name (result, result->rows->pdata[0]);
  g_autoptr (HectoDiagram) chart = hecto_scaling_chart_new (result->rows->pdata[0], name, trace);

  return hecto_diagram_to_picture (chart, get_palette (options), NULL, options->width,
                                   options->height);
}

/* The first is the default. */
static const HectoExportView views[] = {
  { "timeline", create_timeline, NULL, HECTO_TAKES_MARKERS | HECTO_TAKES_HEAP },
  { "sparks", create_sparks, spark_groups, HECTO_TAKES_MARKERS },
  { "memory", create_memory, memory_groups, HECTO_TAKES_MARKERS },
  { "heap", create_heap, heap_groups, HECTO_TAKES_MARKERS | HECTO_TAKES_HEAP },
  { "intervals", create_intervals, interval_groups, HECTO_TAKES_MARKERS },
  { "spans", create_intervals, span_groups, HECTO_TAKES_MARKERS },
  { "threads", create_threads, thread_groups, HECTO_TAKES_MARKERS | HECTO_TAKES_PINS },
  { "histogram", create_histogram, NULL, HECTO_TAKES_DURATIONS },
  { "profile", create_profile, NULL, HECTO_TAKES_PROFILE },
  { "stacks", create_stacks, stack_groups, HECTO_TAKES_MARKERS },
  { "slowest", create_slowest, NULL, HECTO_TAKES_SHARE },
  { "path", create_path, path_groups, HECTO_TAKES_MARKERS | HECTO_TAKES_PINS | HECTO_TAKES_THREAD },
  { "scaling", create_scaling },
};

static HectoPicture *
create_half (const HectoExportView *self, HectoTrace *const traces[HECTO_N_SIDES], HectoSide side,
             HectoExportOptions options, GError **error)
{
  options.baseline.side = side;
  options.baseline.trace = traces[hecto_side_get_other (side)];
  options.height = (options.height + (side == HECTO_AFTER)) / 2;
  if (side == HECTO_BEFORE)
    {
      options.range =
          hecto_alignment_map_range (&options.baseline.alignment, HECTO_AFTER, options.range);
      options.bookmarks = NULL;
    }

  return self->create (self, traces[side], &options, error);
}

HectoPicture *
hecto_export_view_compare (const HectoExportView *self, HectoTrace *const traces[HECTO_N_SIDES],
                           const HectoExportOptions *options, GError **error)
{
  HectoExportOptions aligned = *options;
  g_autoptr (HectoPicture) after = NULL;
  HectoPicture *before = NULL;

  if (!hecto_alignment_init (&aligned.baseline.alignment, traces, options->aligned_at))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("The marker “%s” is not in both logs"), options->aligned_at);
      return NULL;
    }

  after = create_half (self, traces, HECTO_AFTER, aligned, error);
  if (after != NULL)
    before = create_half (self, traces, HECTO_BEFORE, aligned, error);

  return before != NULL ? hecto_picture_pair_new (before, g_steal_pointer (&after)) : NULL;
}

char *
hecto_export_views_dup_names (void)
{
  GString *names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", views[i].name);

  return g_string_free (names, FALSE);
}

const HectoExportView *
hecto_export_view_find (const char *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    if (name == NULL || g_str_equal (name, views[i].name))
      return &views[i];

  g_autofree char *names = hecto_export_views_dup_names ();

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               /* Translators: what was given, then a list of names */
               _ ("There is no view “%s”; the views are: %s"), name, names);
  return NULL;
}
