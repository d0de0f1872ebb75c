/* The Threads group: a row for each family of threads, which opens into a lane for each thread. */

#include "config.h"

#include "render/threads/hecto-thread-tracks.h"

#include <glib/gi18n.h>

#include "render/threads/hecto-thread-lane.h"
#include "report/hecto-units.h"
#include "report/threads/hecto-thread-names.h"

/* A thread */

typedef struct
{
  HectoTrack track;
  HectoThreadId thread;
  gboolean is_indented;
} ThreadTrack;

static gpointer
thread_track_query (const HectoTrack *track, const HectoDrawContext *context)
{
  return hecto_thread_lane_query (((const ThreadTrack *) track)->thread, context);
}

static void
thread_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const ThreadTrack *self = (const ThreadTrack *) track;

  hecto_thread_lane_draw (self->thread, context->answer, context, plot, self->is_indented);
  if (self->thread == context->view_options->chosen_thread)
    hecto_wait_track_mark_lane (context, plot);
}

static HectoTip *
thread_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                      double y)
{
  return hecto_thread_lane_explain (((const ThreadTrack *) track)->thread, context, x);
}

static gboolean
thread_track_activate (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                       double y, gboolean adds, HectoViewOptions *view_options)
{
  return hecto_thread_lane_activate (((const ThreadTrack *) track)->thread, context, x,
                                     view_options);
}

static HectoBox
thread_track_get_lane (const HectoTrack *track, const HectoDrawContext *context, HectoBox plot,
                       HectoThreadId *thread)
{
  *thread = ((const ThreadTrack *) track)->thread;
  return hecto_thread_lane_get_bar (plot);
}

static char *
thread_track_dup_name (const HectoTrack *track, HectoTrace *trace)
{
  return g_strdup (hecto_trace_get_thread_label (trace, ((const ThreadTrack *) track)->thread));
}

static const HectoTrackClass thread_track_class = {
  .min_height = HECTO_THREAD_LANE_MIN_HEIGHT,
  .natural_height = HECTO_THREAD_LANE_HEIGHT,
  .max_height = HECTO_THREAD_LANE_MAX_HEIGHT,
  .query = thread_track_query,
  .draw = thread_track_draw,
  .explain = thread_track_explain,
  .activate = thread_track_activate,
  .get_lane = thread_track_get_lane,
  .dup_name = thread_track_dup_name,
  .follows_focus_time = TRUE,
  .free = g_free,
};

/* A family */

typedef struct
{
  HectoTrack track;
  HectoThreadSet set;
  gboolean is_open;
} FamilyTrack;

static char *
count_threads (gsize n_threads)
{
  g_autofree char *count = hecto_format_count (n_threads);

  return g_strdup_printf (ngettext ("%s thread", "%s threads", n_threads), count);
}

static gpointer
family_track_query (const HectoTrack *track, const HectoDrawContext *context)
{
  return hecto_thread_states_query (((const FamilyTrack *) track)->set, context);
}

static void
family_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const FamilyTrack *self = (const FamilyTrack *) track;
  const HectoCanvas *canvas = &context->canvas;
  g_autofree char *count = count_threads (self->set.family->n_threads);
  HectoBox line = hecto_draw_context_get_gutter (context, plot);
  gboolean has_two_lines = plot.height >= canvas->em * 2;

  hecto_thread_states_draw (context->answer, context, hecto_thread_lane_get_bar (plot));

  if (has_two_lines)
    {
      line.height = round (canvas->em * 1.05);
      line.y += round (plot.height / 2);
      hecto_canvas_text (canvas, line, HECTO_ALIGN_START, HECTO_FONT_SMALL,
                         canvas->palette->dim_text, count);
      line.y -= line.height;
    }

  hecto_canvas_text (canvas, line, HECTO_ALIGN_START, HECTO_FONT_NAME, canvas->palette->text,
                     hecto_family_get_title (self->set.family));
  if (plot.height >= canvas->em)
    hecto_canvas_expander (canvas, line.x * 0.55, line.y + line.height / 2, !self->is_open);
}

static HectoTip *
family_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                      double y)
{
  const FamilyTrack *self = (const FamilyTrack *) track;
  g_autofree char *count = count_threads (self->set.family->n_threads);
  HectoTip *tip = hecto_tip_new (_ ("%s, %s"), hecto_family_get_title (self->set.family), count);

  hecto_thread_states_explain (tip, self->set, hecto_draw_context_get_range_at (context, x));
  if (x < plot.x)
    hecto_tip_add_fold_hint (tip, !self->is_open);

  return tip;
}

void
hecto_thread_tracks_toggle_family (const HectoFamily *family, HectoViewOptions *view_options)
{
  hecto_view_options_toggle_id (view_options, "open-families", family->first_thread);
}

static gboolean
family_track_activate (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                       double y, gboolean adds, HectoViewOptions *view_options)
{
  if (x < plot.x)
    hecto_thread_tracks_toggle_family (((const FamilyTrack *) track)->set.family, view_options);

  return x < plot.x;
}

static char *
family_track_dup_name (const HectoTrack *track, HectoTrace *trace)
{
  return g_strdup (hecto_family_get_title (((const FamilyTrack *) track)->set.family));
}

static const HectoTrackClass family_track_class = {
  .min_height = 2.4,
  .natural_height = 2.8,
  .max_height = 5,
  .query = family_track_query,
  .draw = family_track_draw,
  .explain = family_track_explain,
  .activate = family_track_activate,
  .dup_name = family_track_dup_name,
  .free = g_free,
};

/* The group */

static void
add_thread (GPtrArray *tracks, HectoThreadId thread, gboolean is_indented)
{
  ThreadTrack track = { { &thread_track_class, HECTO_NO_CAP }, thread, is_indented };

  g_ptr_array_add (tracks, g_memdup2 (&track, sizeof track));
}

/* Takes ownership of @title. */
static void
add_omission (GPtrArray *tracks, char *title)
{
  g_ptr_array_add (
      tracks, hecto_note_track_new (title, _ ("Zoom in, or choose any thread to give it a lane: "
                                              "click one of its runs, or use the Threads tab")));
  g_free (title);
}

/* The threads that an open family has lanes for. */
typedef struct
{
  HectoThreadId threads[HECTO_MAX_FAMILY_LANES];
  gsize n_threads;
  gsize n_omitted; /* are in view too, but find no room */
} Lanes;

static Lanes
choose_lanes (const HectoThreadIndex *thread_index, const HectoFamily *family, HectoRange range)
{
  Lanes lanes;
  gsize count = hecto_thread_index_list_living (thread_index, family, range, lanes.threads,
                                                HECTO_MAX_FAMILY_LANES);

  lanes.n_threads = MIN (count, HECTO_MAX_FAMILY_LANES);
  lanes.n_omitted = count - lanes.n_threads;
  return lanes;
}

static void
add_family (GPtrArray *tracks, HectoTrace *trace, const HectoFamily *family,
            const HectoViewOptions *view_options)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (trace);
  FamilyTrack track = { { &family_track_class, HECTO_NO_CAP },
                        { thread_index, family, HECTO_NO_THREAD, hecto_family_sums_peek (trace) },
                        hecto_id_set_contains (view_options->open_families, family->first_thread) };

  g_ptr_array_add (tracks, g_memdup2 (&track, sizeof track));
  if (!track.is_open)
    return;

  Lanes lanes = choose_lanes (thread_index, family, view_options->lanes_range);
  gsize n_omitted = lanes.n_omitted;

  for (gsize i = 0; i < lanes.n_threads; i++)
    add_thread (tracks, lanes.threads[i], TRUE);

  if (n_omitted > 0)
    {
      g_autofree char *count = hecto_format_count (n_omitted);

      add_omission (tracks, g_strdup_printf (ngettext ("%s more thread has no lane",
                                                       "%s more threads have no lane", n_omitted),
                                             count));
    }
}

static void
add_families (GPtrArray *tracks, HectoTrace *trace, const HectoViewOptions *view_options)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (trace);
  gsize n_families;
  const HectoFamily *const *families = hecto_thread_index_rank_families (thread_index, &n_families);
  gsize n_omitted = hecto_thread_index_count_families (thread_index) - n_families;

  for (gsize i = 0; i < n_families; i++)
    if (families[i]->n_threads == 1)
      add_thread (tracks, families[i]->first_thread, FALSE);
    else
      add_family (tracks, trace, families[i], view_options);

  if (n_omitted > 0)
    {
      g_autofree char *count = hecto_format_count (n_omitted);

      add_omission (tracks, g_strdup_printf (ngettext ("%s more family has no row",
                                                       "%s more families have no row", n_omitted),
                                             count));
    }
}

/* The pass reads the file, so it fails once that has been overwritten. */
static HectoTrack *
create_waiting_note (HectoTrace *trace)
{
  HectoTrack *note =
      hecto_trace_is_stale (trace)
          ? hecto_note_track_new (_ ("The file has changed"), _ ("Reload it to see its threads"))
          : hecto_note_track_new (_ ("Working…"), _ ("Following each thread through the log"));

  note->is_only_on_screen = TRUE;
  return note;
}

static void
add_tracks (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks)
{
  const HectoIdSet *pinned = view_options->pinned_threads;

  if (!hecto_thread_index_is_recorded (trace))
    return;

  if (hecto_family_sums_peek (trace) == NULL)
    {
      g_ptr_array_add (tracks, create_waiting_note (trace));
      return;
    }

  g_ptr_array_add (tracks, hecto_wait_track_new (view_options));
  for (guint i = 0; i < pinned->len; i++)
    add_thread (tracks, g_array_index (pinned, HectoThreadId, i), FALSE);
  add_families (tracks, trace, view_options);
}

HectoThreadId
hecto_thread_tracks_step (const HectoThreadIndex *thread_index, HectoRange range,
                          HectoThreadId thread, gboolean forward)
{
  gsize n_families;
  const HectoFamily *const *families = hecto_thread_index_rank_families (thread_index, &n_families);
  const HectoFamily *family = hecto_thread_index_find_family (thread_index, thread);
  Lanes lanes;

  if (n_families == 0)
    return HECTO_NO_THREAD;

  /* From a family without a row, the step leads to the first row or the last. */
  gsize row = forward ? n_families - 1 : 0;

  if (family != NULL)
    {
      for (gsize i = 0; i < n_families; i++)
        row = families[i] == family ? i : row;

      lanes = choose_lanes (thread_index, family, range);
      for (gsize i = 0; i < lanes.n_threads; i++)
        {
          HectoThreadId other = lanes.threads[forward ? i : lanes.n_threads - 1 - i];

          if (forward ? other > thread : other < thread)
            return other;
        }
    }

  family = families[(row + (forward ? 1 : n_families - 1)) % n_families];
  lanes = choose_lanes (thread_index, family, range);
  if (lanes.n_threads == 0)
    return family->first_thread;

  return lanes.threads[forward ? 0 : lanes.n_threads - 1];
}

static char *
describe (HectoTrace *trace)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (trace);

  return thread_index != NULL ? hecto_format_count (hecto_thread_index_count_threads (thread_index))
                              : NULL;
}

static gboolean
prepare (HectoTrace *trace, const HectoViewOptions *view_options, HectoProgress *progress,
         GCancellable *cancellable, GError **error)
{
  return !hecto_thread_index_is_recorded (trace)
         || hecto_family_sums_get (trace, progress, cancellable, error) != NULL;
}

/* The capabilities' lanes highlight the chosen thread. */
static gboolean
is_needed_elsewhere (const HectoViewOptions *view_options)
{
  return view_options->chosen_thread != HECTO_NO_THREAD;
}

const HectoGroupType hecto_group_threads = {
  .id = "threads",
  .title = N_ ("Threads"),
  .starts_folded = TRUE,
  .describe = describe,
  .prepare = prepare,
  .is_needed_elsewhere = is_needed_elsewhere,
  .add_tracks = add_tracks,
  .fill_legend = hecto_thread_states_fill_legend,
};
