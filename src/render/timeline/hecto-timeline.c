/* The state of a timeline: its trace, its options, and the groups of tracks that follow from them.
 * The other hecto-timeline-*.c files lay it out and draw it. */

#include "config.h"

#include <glib/gi18n.h>

#include "bookmarks/hecto-bookmark.h"
#include "render/threads/hecto-thread-highlight.h"
#include "render/timeline/hecto-timeline-private.h"

G_DEFINE_FINAL_TYPE (HectoTimeline, hecto_timeline, G_TYPE_OBJECT)

static HectoGroup *
get_group (HectoTimeline *self, guint group)
{
  g_assert (group < self->groups->len);

  return &g_array_index (self->groups, HectoGroup, group);
}

static void
clear_group (gpointer data)
{
  HectoGroup *group = data;

  g_clear_pointer (&group->tracks, g_ptr_array_unref);
  g_clear_pointer (&group->scope, hecto_derived_scope_unref);
}

/* Creates the tracks of @group anew, and returns whether it has any. A folded group drops them at
 * once, so that it holds no derived data. */
static gboolean
fill_group (HectoTimeline *self, HectoGroup *group)
{
  HectoDerivedScope *outer;
  gboolean has_tracks;

  clear_group (group);
  group->folded = (self->folded & group->bit) != 0;
  group->scope = hecto_derived_scope_new ();
  outer = hecto_derived_scope_enter (group->scope);
  group->tracks = hecto_group_create_tracks (group->type, self->trace, self->view_options);
  hecto_derived_scope_enter (outer);

  for (guint i = group->tracks->len; !self->is_on_screen && i-- > 0;)
    if (((const HectoTrack *) group->tracks->pdata[i])->is_only_on_screen)
      g_ptr_array_remove_index (group->tracks, i);

  has_tracks = group->tracks->len > 0;
  if (group->folded)
    {
      g_ptr_array_set_size (group->tracks, 0);
      g_clear_pointer (&group->scope, hecto_derived_scope_unref);
    }

  return has_tracks;
}

static void
set_folds (HectoTimeline *self, HectoGroupSet folded)
{
  HectoGroupSet changed = self->folded ^ folded;

  self->folded = folded;
  for (guint i = 0; i < self->groups->len; i++)
    if (changed & get_group (self, i)->bit)
      fill_group (self, get_group (self, i));
  hecto_timeline_lay_out (self);
  hecto_timeline_measure_names (self);
}

static HectoGroupSet
get_present_groups (HectoTimeline *self)
{
  HectoGroupSet present = 0;

  for (guint i = 0; i < self->groups->len; i++)
    present |= get_group (self, i)->bit;

  return present;
}

HectoGroupSet
hecto_timeline_get_folded_groups (HectoTimeline *self)
{
  HectoGroupSet counted = get_present_groups (self);

  /* Such a group may get its heading only from another's pass, and must not run its own till then.
   */
  for (guint i = 0; hecto_group_types[i] != NULL; i++)
    counted |= hecto_group_types[i]->starts_folded ? 1U << i : 0;

  return counted & self->folded;
}

static void
create_groups (HectoTimeline *self)
{
  HectoGroupSet headings = self->is_on_screen ? hecto_timeline_get_folded_groups (self) : 0;

  /* The previous groups hold their derived data until the new ones do. */
  g_autoptr (GArray) previous = self->groups;

  self->groups = g_array_new (FALSE, FALSE, sizeof (HectoGroup));
  g_array_set_clear_func (self->groups, clear_group);

  for (guint i = 0; hecto_group_types[i] != NULL; i++)
    {
      HectoGroup group = { hecto_group_types[i], 1U << i };

      if (self->kept_groups != NULL
          && !g_strv_contains ((const char *const *) self->kept_groups, group.type->id))
        continue;

      /* The passes of a folded group do not run, so it keeps its heading without their result. */
      if (fill_group (self, &group)
          || ((headings & group.bit) && group.type->prepare != NULL && !group.type->starts_folded
              && !hecto_view_options_is_hidden (self->view_options, group.type->id)))
        g_array_append_val (self->groups, group);
      else
        clear_group (&group);
    }

  hecto_timeline_lay_out (self);
  hecto_timeline_measure_names (self);
}

static void
hecto_timeline_finalize (GObject *object)
{
  HectoTimeline *self = HECTO_TIMELINE (object);

  g_array_unref (self->rows);
  g_array_unref (self->groups);
  hecto_activity_cache_free (self->shares);
  hecto_activity_cache_free (self->overview_shares);
  hecto_event_cache_free (self->event_cache);
  hecto_thread_highlight_free (self->thread_highlight);
  hecto_typesetter_free (self->typesetter);
  g_strfreev (self->kept_groups);
  g_object_unref (self->view_options);
  g_array_unref (self->bookmarks);
  g_clear_pointer (&self->markers, g_array_unref);
  g_clear_object (&self->baseline.trace);
  g_object_unref (self->trace);

  G_OBJECT_CLASS (hecto_timeline_parent_class)->finalize (object);
}

static void
hecto_timeline_class_init (HectoTimelineClass *class)
{
  G_OBJECT_CLASS (class)->finalize = hecto_timeline_finalize;

  g_signal_new ("events-read", HECTO_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
hecto_timeline_init (HectoTimeline *self)
{
  self->bookmarks = hecto_bookmarks_new ();
  self->typesetter = hecto_typesetter_new (NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (HectoRow));
  self->view_options = hecto_view_options_new ();
  self->event_cache = hecto_event_cache_new ();
  self->thread_highlight = hecto_thread_highlight_new ();
  self->focus_time = HECTO_NO_FOCUS_TIME;
  self->groups = g_array_new (FALSE, FALSE, sizeof (HectoGroup));
  for (guint i = 0; hecto_group_types[i] != NULL; i++)
    self->folded |= hecto_group_types[i]->starts_folded ? 1U << i : 0;
}

HectoTimeline *
hecto_timeline_new (HectoTrace *trace)
{
  HectoTimeline *self;

  g_return_val_if_fail (HECTO_IS_TRACE (trace), NULL);

  self = g_object_new (HECTO_TYPE_TIMELINE, NULL);
  hecto_timeline_set_trace (self, trace);
  return self;
}

gboolean
hecto_timeline_set_view_options (HectoTimeline *self, const HectoViewOptions *view_options)
{
  g_autoptr (HectoViewOptions) old = self->view_options;

  self->view_options = hecto_view_options_copy (view_options);
  if (hecto_view_options_leave_same_tracks (old, view_options))
    return FALSE;

  create_groups (self);
  return TRUE;
}

void
hecto_timeline_set_trace (HectoTimeline *self, HectoTrace *trace)
{
  /* The old tracks may point into it until they are freed. */
  g_autoptr (HectoTrace) old = self->trace;

  g_clear_pointer (&self->shares, hecto_activity_cache_free);
  g_clear_pointer (&self->overview_shares, hecto_activity_cache_free);
  hecto_event_cache_keep_only (self->event_cache, old);
  self->trace = g_object_ref (trace);
  self->shares = hecto_activity_cache_new (trace);
  self->overview_shares = hecto_activity_cache_new (trace);
  create_groups (self);
}

void
hecto_timeline_refresh (HectoTimeline *self)
{
  create_groups (self);
}

gboolean
hecto_timeline_set_selection (HectoTimeline *self, HectoRange selection)
{
  if (hecto_range_equal (selection, self->selection))
    return FALSE;

  self->selection = selection;
  for (guint i = 0; i < self->rows->len; i++)
    if (g_array_index (self->rows, HectoRow, i).track->class->follows_selection)
      return TRUE;

  return FALSE;
}

gboolean
hecto_timeline_set_focus_time (HectoTimeline *self, HectoTime focus_time)
{
  if (focus_time == self->focus_time)
    return FALSE;

  self->focus_time = focus_time;
  for (guint i = 0; i < self->rows->len; i++)
    if (g_array_index (self->rows, HectoRow, i).track->class->follows_focus_time)
      return TRUE;

  return FALSE;
}

static void
events_read_cb (gpointer self)
{
  g_signal_emit_by_name (self, "events-read");
}

void
hecto_timeline_put_on_screen (HectoTimeline *self)
{
  hecto_event_cache_read_in_background (self->event_cache, events_read_cb, self);
  self->is_on_screen = TRUE;
  create_groups (self);
}

void
hecto_timeline_set_markers (HectoTimeline *self, GArray *markers)
{
  g_autoptr (GArray) old = self->markers;

  self->markers = markers != NULL ? g_array_ref (markers) : NULL;
}

HectoTrace *
hecto_timeline_get_trace (HectoTimeline *self)
{
  return self->trace;
}

void
hecto_timeline_set_font (HectoTimeline *self, const PangoFontDescription *font)
{
  g_autoptr (HectoTypesetter) old = self->typesetter;

  self->typesetter = hecto_typesetter_new (font);
  hecto_timeline_lay_out (self);
  hecto_timeline_measure_names (self);
}

void
hecto_timeline_set_bookmarks (HectoTimeline *self, GArray *bookmarks)
{
  g_autoptr (GArray) old = self->bookmarks;

  self->bookmarks = g_array_ref (bookmarks);
}

void
hecto_timeline_set_baseline (HectoTimeline *self, const HectoBaseline *baseline)
{
  if (self->baseline.trace == NULL && baseline->trace == NULL)
    return;

  g_set_object (&self->baseline.trace, baseline->trace);
  self->baseline = *baseline;

  /* Tracks may keep what they last drew. */
  create_groups (self);
}

static HectoRange
at_least_an_instant (HectoRange range)
{
  return (HectoRange){ range.from, MAX (range.to, range.from + 1) };
}

HectoRange
hecto_timeline_get_extent (HectoTimeline *self)
{
  const HectoBaseline *baseline = &self->baseline;

  return at_least_an_instant (
      baseline->trace != NULL ? hecto_alignment_get_bounds (&baseline->alignment, baseline->side)
                              : hecto_trace_get_span (self->trace));
}

guint
hecto_timeline_get_n_groups (HectoTimeline *self)
{
  return self->groups->len;
}

const char *
hecto_timeline_get_group_id (HectoTimeline *self, guint group)
{
  return get_group (self, group)->type->id;
}

const char *
hecto_timeline_get_group_title (HectoTimeline *self, guint group)
{
  return _ (get_group (self, group)->type->title);
}

gboolean
hecto_timeline_get_group_folded (HectoTimeline *self, guint group)
{
  return get_group (self, group)->folded;
}

void
hecto_timeline_set_group_folded (HectoTimeline *self, guint group, gboolean folded)
{
  HectoGroupSet bit = get_group (self, group)->bit;

  set_folds (self, folded ? self->folded | bit : self->folded & ~bit);
}

void
hecto_timeline_get_group_heading (HectoTimeline *self, guint group, int *y, int *height)
{
  *y = get_group (self, group)->y;
  *height = hecto_timeline_get_heading_height (self);
}

void
hecto_timeline_make_room_for_heap (HectoTimeline *self)
{
  if (hecto_heap_profile_is_empty (hecto_trace_get_heap (self->trace)))
    return;

  for (guint i = 0; i < self->groups->len; i++)
    if (get_group (self, i)->type->folds_for_heap)
      hecto_timeline_set_group_folded (self, i, TRUE);
}

void
hecto_timeline_keep_groups (HectoTimeline *self, const char *const *ids)
{
  g_strfreev (self->kept_groups);
  self->kept_groups = g_strdupv ((char **) ids);
  create_groups (self);
}

void
hecto_timeline_copy_view_options (HectoTimeline *self, HectoTimeline *other)
{
  g_set_object (&self->view_options, other->view_options);
  self->pointed = other->pointed;
  hecto_timeline_keep_groups (self, (const char *const *) other->kept_groups);
  hecto_timeline_copy_folds (self, other);
}

void
hecto_timeline_copy_folds (HectoTimeline *self, HectoTimeline *other)
{
  HectoGroupSet theirs = get_present_groups (other);

  set_folds (self, (self->folded & ~theirs) | (other->folded & theirs));
}

static int
get_group_height (HectoTimeline *self, guint group)
{
  return (group + 1 < self->groups->len ? get_group (self, group + 1)->y : self->body_height)
         - get_group (self, group)->y;
}

int
hecto_timeline_match_y (HectoTimeline *self, HectoTimeline *other, int y)
{
  for (guint theirs = other->groups->len; theirs-- > 0;)
    for (guint i = 0; i < self->groups->len && get_group (other, theirs)->y <= y; i++)
      if (get_group (self, i)->type == get_group (other, theirs)->type)
        {
          double share =
              (double) (y - get_group (other, theirs)->y) / get_group_height (other, theirs);

          return get_group (self, i)->y
                 + (int) round (fmin (share, 1) * get_group_height (self, i));
        }

  return 0;
}

int
hecto_timeline_get_body_height (HectoTimeline *self)
{
  return self->body_height;
}

void
hecto_timeline_set_room (HectoTimeline *self, int height)
{
  self->room = MAX (height, 0);
  hecto_timeline_lay_out (self);
}

HectoDrawContext
hecto_timeline_make_draw_context (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport)
{
  int x;
  int width;

  hecto_timeline_get_plot (self, viewport->width, &x, &width);

  return (HectoDrawContext){
    .trace = self->trace,
    .baseline = self->baseline,
    .view_options = self->view_options,
    .selection = self->selection,
    .focus_time = self->focus_time,
    .is_on_screen = self->is_on_screen,
    .markers = self->markers,
    .canvas = hecto_canvas_make (cr, viewport->palette, self->typesetter, viewport->scale),
    .axis = { at_least_an_instant (viewport->visible), x, width },
    .width = viewport->width,
    .shares = self->shares,
    .event_cache = self->event_cache,
    .thread_highlight = self->thread_highlight,
  };
}

double
hecto_timeline_time_to_x (HectoTimeline *self, const HectoViewport *viewport, HectoTime time)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);

  return hecto_time_axis_to_x (&context.axis, time);
}

HectoTime
hecto_timeline_x_to_time (HectoTimeline *self, const HectoViewport *viewport, double x)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);

  return hecto_time_axis_to_time (&context.axis, x);
}

HectoHit
hecto_timeline_hit_test (HectoTimeline *self, const HectoViewport *viewport, HectoTimelinePart part,
                         double x, double y)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);

  return part == HECTO_TIMELINE_HEAD ? hecto_timeline_hit_head (self, &context, x, y)
                                     : hecto_timeline_hit_body (self, &context, x, y);
}

HectoTip *
hecto_timeline_explain (HectoTimeline *self, const HectoViewport *viewport, HectoTimelinePart part,
                        double x, double y)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);

  return part == HECTO_TIMELINE_HEAD ? hecto_timeline_explain_head (self, &context, x, y)
                                     : hecto_timeline_explain_body (self, &context, x, y);
}
