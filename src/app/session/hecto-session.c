/* Holds the state that all views of a window share: the trace, the baseline, the visible range,
 * the cursor and the selection. Setters keep these within the bounds of the log, and notify only
 * of real changes. Zooming and panning are in hecto-session-navigation.c. */

#include "app/session/hecto-session.h"

#include "bookmarks/hecto-bookmark.h"
#include "render/timeline/hecto-draw-context.h"

#define NO_CURSOR G_MAXUINT64
#define NO_SELECTION ((HectoRange){ 0, 0 })

struct _HectoSession
{
  GObject parent_instance;

  HectoTrace *trace;
  HectoSide side;
  HectoTrace *baseline;
  char *aligned_at;
  HectoAlignment alignment;
  HectoViewOptions *view_options;
  HectoGroupSet folded_groups;
  HectoRange visible;
  HectoTime cursor;
  HectoRange selection;
  GArray *bookmarks;
  GArray *matches;
  gboolean has_grown;
  gboolean keeps_to_end;
};

typedef enum
{
  PROP_TRACE = 1,
  PROP_BASELINE,
  PROP_ALIGNED_AT,
  PROP_BOOKMARKS,
  PROP_VISIBLE_RANGE,
  PROP_KEEPS_TO_END,
  PROP_CURSOR,
  PROP_SELECTION,
} SessionProperty;

static GParamSpec *properties[PROP_SELECTION + 1];

G_DEFINE_FINAL_TYPE (HectoSession, hecto_session, G_TYPE_OBJECT)

static void
hecto_session_dispose (GObject *object)
{
  g_clear_object (&HECTO_SESSION (object)->trace);
  g_clear_object (&HECTO_SESSION (object)->baseline);
  g_clear_pointer (&HECTO_SESSION (object)->aligned_at, g_free);
  g_clear_object (&HECTO_SESSION (object)->view_options);
  g_clear_pointer (&HECTO_SESSION (object)->bookmarks, g_array_unref);
  g_clear_pointer (&HECTO_SESSION (object)->matches, g_array_unref);

  G_OBJECT_CLASS (hecto_session_parent_class)->dispose (object);
}

static void
hecto_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HectoSession *self = HECTO_SESSION (object);

  switch ((SessionProperty) id)
    {
    case PROP_TRACE:
      g_value_set_object (value, self->trace);
      break;
    case PROP_BASELINE:
      g_value_set_object (value, self->baseline);
      break;
    case PROP_ALIGNED_AT:
      g_value_set_string (value, self->aligned_at);
      break;
    case PROP_BOOKMARKS:
      g_value_set_boxed (value, self->bookmarks);
      break;
    case PROP_VISIBLE_RANGE:
      g_value_set_variant (value, g_variant_new ("(tt)", self->visible.from, self->visible.to));
      break;
    case PROP_KEEPS_TO_END:
      g_value_set_boolean (value, self->keeps_to_end);
      break;
    case PROP_CURSOR:
      g_value_set_variant (value, g_variant_new ("mt", self->cursor != NO_CURSOR, self->cursor));
      break;
    case PROP_SELECTION:
      g_value_set_variant (value, g_variant_new ("(tt)", self->selection.from, self->selection.to));
      break;
    }
}

static GParamSpec *
variant_property (const char *name, const char *type)
{
  return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE (type), NULL,
                               G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
}

static void
hecto_session_class_init (HectoSessionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = hecto_session_dispose;
  object_class->get_property = hecto_session_get_property;

  properties[PROP_TRACE] = g_param_spec_object ("trace", NULL, NULL, HECTO_TYPE_TRACE,
                                                G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_BASELINE] = g_param_spec_object ("baseline", NULL, NULL, HECTO_TYPE_TRACE,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_ALIGNED_AT] = g_param_spec_string ("aligned-at", NULL, NULL, NULL,
                                                     G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_BOOKMARKS] = g_param_spec_boxed ("bookmarks", NULL, NULL, G_TYPE_ARRAY,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_VISIBLE_RANGE] = variant_property ("visible-range", "(tt)");
  properties[PROP_KEEPS_TO_END] = g_param_spec_boolean ("keeps-to-end", NULL, NULL, TRUE,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_CURSOR] = variant_property ("cursor", "mt");
  properties[PROP_SELECTION] = variant_property ("selection", "(tt)");
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  g_signal_new ("group-wanted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("source-wanted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("folds-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("matches-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                NULL, G_TYPE_NONE, 0);
  g_signal_new ("prepared", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
hecto_session_init (HectoSession *self)
{
  self->side = HECTO_AFTER;
  self->view_options = hecto_view_options_new ();
  self->visible = hecto_session_get_bounds (self);
  self->keeps_to_end = TRUE;
  self->cursor = NO_CURSOR;
  self->bookmarks = hecto_bookmarks_new ();
}

HectoSession *
hecto_session_new (void)
{
  return g_object_new (HECTO_TYPE_SESSION, NULL);
}

HectoSession *
hecto_session_new_for_side (HectoSide side)
{
  HectoSession *self = hecto_session_new ();

  self->side = side;
  return self;
}

static void
store_range (HectoSession *self, SessionProperty property, HectoRange *field, HectoRange range)
{
  if (hecto_range_equal (*field, range))
    return;

  *field = range;
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
store_keeps_to_end (HectoSession *self, gboolean keeps_to_end)
{
  if (self->keeps_to_end == keeps_to_end)
    return;

  self->keeps_to_end = keeps_to_end;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_KEEPS_TO_END]);
}

static gboolean
shows_all (HectoSession *self)
{
  return hecto_range_equal (self->visible, hecto_session_get_bounds (self));
}

/* Stops the view from scrolling as the log grows, so that what the user has just pointed at
 * stays on screen. */
static void
stop_scrolling (HectoSession *self)
{
  if (!shows_all (self))
    store_keeps_to_end (self, FALSE);
}

static void
store_cursor (HectoSession *self, HectoTime cursor)
{
  if (self->cursor == cursor)
    return;

  self->cursor = cursor;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CURSOR]);
}

static gboolean
is_comparing (HectoSession *self)
{
  return self->trace != NULL && self->baseline != NULL;
}

static void
align (HectoSession *self, const char *marker)
{
  HectoTrace *traces[] = { self->baseline, self->baseline };

  traces[self->side] = self->trace;
  if (!is_comparing (self) || !hecto_alignment_init (&self->alignment, traces, marker))
    marker = NULL;
  if (g_strcmp0 (self->aligned_at, marker) == 0)
    return;

  g_free (self->aligned_at);
  self->aligned_at = g_strdup (marker);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ALIGNED_AT]);
}

/* Brings the visible range, the selection and the cursor inside bounds that have changed. */
static void
keep_within_bounds (HectoSession *self, gboolean showed_all)
{
  HectoRange bounds = hecto_session_get_bounds (self);

  hecto_session_set_visible_range (self, showed_all ? HECTO_RANGE_ALL : self->visible);
  hecto_session_set_selection (self, self->selection);
  if (self->cursor < bounds.from || self->cursor > bounds.to)
    store_cursor (self, NO_CURSOR);
}

static void
store_trace (HectoSession *self, HectoTrace *trace, gboolean has_grown)
{
  self->has_grown = has_grown;
  if (g_set_object (&self->trace, trace))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TRACE]);
  align (self, self->aligned_at);
}

HectoViewOptions *
hecto_session_get_view_options (HectoSession *self)
{
  g_return_val_if_fail (HECTO_IS_SESSION (self), NULL);

  return self->view_options;
}

HectoTrace *
hecto_session_get_trace (HectoSession *self)
{
  g_return_val_if_fail (HECTO_IS_SESSION (self), NULL);

  return self->trace;
}

void
hecto_session_open_trace (HectoSession *self, HectoTrace *trace)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  /* Notifications are held back, so that no view sees one log with the times of another. */
  g_object_freeze_notify (G_OBJECT (self));
  store_trace (self, trace, FALSE);
  hecto_view_options_reset (self->view_options, "capabilities", "highlighted-bands",
                            "pinned-threads", "open-families", "chosen-label", NULL);
  hecto_view_options_restore (self->view_options);
  hecto_session_set_visible_range (self, HECTO_RANGE_ALL);
  hecto_session_clear (self);
  g_object_thaw_notify (G_OBJECT (self));
}

void
hecto_session_update_trace (HectoSession *self, HectoTrace *trace)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  gboolean showed_all = shows_all (self);

  g_object_freeze_notify (G_OBJECT (self));
  store_trace (self, trace, FALSE);
  keep_within_bounds (self, showed_all);
  g_object_thaw_notify (G_OBJECT (self));
}

void
hecto_session_grow_trace (HectoSession *self, HectoTrace *trace)
{
  g_return_if_fail (HECTO_IS_SESSION (self) && self->trace != NULL);

  gboolean showed_all = shows_all (self);

  g_object_freeze_notify (G_OBJECT (self));
  store_trace (self, trace, TRUE);

  HectoTime end = hecto_session_get_bounds (self).to;
  HectoRange last = { end - MIN (end, hecto_range_length (self->visible)), end };

  if (self->keeps_to_end)
    hecto_session_set_visible_range (self, showed_all ? HECTO_RANGE_ALL : last);
  g_object_thaw_notify (G_OBJECT (self));
}

gboolean
hecto_session_has_grown (HectoSession *self)
{
  return self->has_grown;
}

gboolean
hecto_session_keeps_to_end (HectoSession *self)
{
  return self->keeps_to_end;
}

HectoTrace *
hecto_session_get_baseline (HectoSession *self)
{
  g_return_val_if_fail (HECTO_IS_SESSION (self), NULL);

  return self->baseline;
}

void
hecto_session_compare (HectoSession *self, HectoTrace *baseline, const char *marker)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  if (baseline == self->baseline && g_strcmp0 (marker, self->aligned_at) == 0)
    return;

  gboolean showed_all = shows_all (self);

  g_object_freeze_notify (G_OBJECT (self));
  if (g_set_object (&self->baseline, baseline))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BASELINE]);
  align (self, marker);
  keep_within_bounds (self, showed_all);
  g_object_thaw_notify (G_OBJECT (self));
}

void
hecto_session_set_baseline (HectoSession *self, HectoTrace *baseline)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  hecto_session_compare (self, baseline, self->aligned_at);
}

const char *
hecto_session_get_aligned_at (HectoSession *self)
{
  return self->aligned_at;
}

HectoBaseline
hecto_session_describe_baseline (HectoSession *self)
{
  return (HectoBaseline){ self->side, is_comparing (self) ? self->baseline : NULL,
                          self->alignment };
}

HectoPair
hecto_session_get_pair (HectoSession *self, HectoRange range)
{
  return (HectoPair){
    .traces = { [HECTO_BEFORE] = self->baseline, [HECTO_AFTER] = self->trace },
    .ranges = { [HECTO_BEFORE] = hecto_alignment_map_range (&self->alignment, HECTO_AFTER, range),
                [HECTO_AFTER] = range },
    .prefixes = hecto_view_options_get_prefixes (self->view_options),
  };
}

HectoRange
hecto_session_get_bounds (HectoSession *self)
{
  HectoRange span = self->trace != NULL ? hecto_trace_get_span (self->trace) : (HectoRange){ 0 };

  if (is_comparing (self))
    span = hecto_alignment_get_bounds (&self->alignment, self->side);

  return (HectoRange){ span.from, MAX (span.to, span.from + HECTO_MIN_VISIBLE_LENGTH) };
}

HectoRange
hecto_session_get_visible_range (HectoSession *self)
{
  return self->visible;
}

void
hecto_session_set_visible_range (HectoSession *self, HectoRange range)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  HectoRange bounds = hecto_session_get_bounds (self);
  HectoTime length =
      CLAMP (hecto_range_length (range), HECTO_MIN_VISIBLE_LENGTH, hecto_range_length (bounds));
  HectoTime from = CLAMP (range.from, bounds.from, bounds.to - length);

  store_range (self, PROP_VISIBLE_RANGE, &self->visible, (HectoRange){ from, from + length });
  store_keeps_to_end (self, from + length == bounds.to);
}

gboolean
hecto_session_get_cursor (HectoSession *self, HectoTime *time)
{
  g_return_val_if_fail (HECTO_IS_SESSION (self), FALSE);

  if (time != NULL && self->cursor != NO_CURSOR)
    *time = self->cursor;
  return self->cursor != NO_CURSOR;
}

void
hecto_session_set_cursor (HectoSession *self, HectoTime time)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  HectoRange bounds = hecto_session_get_bounds (self);

  store_cursor (self, CLAMP (time, bounds.from, bounds.to));
  stop_scrolling (self);
}

void
hecto_session_clear_cursor (HectoSession *self)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  store_cursor (self, NO_CURSOR);
}

gboolean
hecto_session_get_selection (HectoSession *self, HectoRange *range)
{
  g_return_val_if_fail (HECTO_IS_SESSION (self), FALSE);

  if (range != NULL)
    *range = self->selection;
  return hecto_range_length (self->selection) > 0;
}

void
hecto_session_set_selection (HectoSession *self, HectoRange range)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  range = hecto_range_intersect (range, hecto_session_get_bounds (self));
  store_range (self, PROP_SELECTION, &self->selection,
               hecto_range_length (range) > 0 ? range : NO_SELECTION);
  if (hecto_range_length (range) > 0)
    stop_scrolling (self);
}

void
hecto_session_clear (HectoSession *self)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  g_object_freeze_notify (G_OBJECT (self));
  store_cursor (self, NO_CURSOR);
  hecto_session_set_selection (self, NO_SELECTION);
  g_object_thaw_notify (G_OBJECT (self));
}

void
hecto_session_set_folded_groups (HectoSession *self, HectoGroupSet folded)
{
  if (folded == self->folded_groups)
    return;

  self->folded_groups = folded;
  g_signal_emit_by_name (self, "folds-changed");
}

HectoGroupSet
hecto_session_get_needed_groups (HectoSession *self)
{
  return hecto_groups_find_needed (self->view_options, self->folded_groups);
}

void
hecto_session_reveal_group (HectoSession *self, const char *id)
{
  hecto_view_options_set_hidden (self->view_options, id, FALSE);
  g_signal_emit_by_name (self, "group-wanted", id);
}

void
hecto_session_show_source (HectoSession *self, HectoPlace place)
{
  if (self->trace != NULL && hecto_source_span_parse (place.location, &(HectoSourceSpan){ 0 }))
    g_signal_emit_by_name (self, "source-wanted", &place);
}

gboolean
hecto_session_get_place (HectoSession *self, HectoRange *place)
{
  if (hecto_session_get_selection (self, place))
    return TRUE;

  *place = (HectoRange){ self->cursor, self->cursor };
  return self->cursor != NO_CURSOR;
}

HectoTime
hecto_session_get_focus_time (HectoSession *self)
{
  if (self->cursor != NO_CURSOR)
    return self->cursor;

  return hecto_session_get_selection (self, NULL) ? self->selection.to - 1 : HECTO_NO_FOCUS_TIME;
}

GArray *
hecto_session_get_bookmarks (HectoSession *self)
{
  g_return_val_if_fail (HECTO_IS_SESSION (self), NULL);

  return self->bookmarks;
}

void
hecto_session_set_bookmarks (HectoSession *self, GArray *bookmarks)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  if (hecto_bookmarks_equal (self->bookmarks, bookmarks))
    return;

  g_array_unref (self->bookmarks);
  self->bookmarks = g_array_ref (bookmarks);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BOOKMARKS]);
}

const GArray *
hecto_session_get_matches (HectoSession *self)
{
  return self->matches;
}

void
hecto_session_set_matches (HectoSession *self, GArray *times)
{
  g_autoptr (GArray) old = self->matches;

  self->matches = times != NULL ? g_array_ref (times) : NULL;
  if (times != old)
    g_signal_emit_by_name (self, "matches-changed");
}
