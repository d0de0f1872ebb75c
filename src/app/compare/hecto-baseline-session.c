/* Creates the second session of a comparison, which the baseline's timeline shows, and keeps it
 * in step with the main session. Times are mapped between the two through their alignment. */

#include "app/compare/hecto-baseline-session.h"

/* These options are not shared, because the id of a band, a cost centre or a thread means
 * something else in another run. */
static const char *const own_view_options[] = {
  "isolated-bands",
  "highlighted-bands",
  "highlighted-centre",
  "chosen-thread",
  "pinned-threads",
  "open-families",
  "lanes-range",
  "path",
  NULL,
};

static void
copy_traces (HectoSession *before, HectoSession *after)
{
  HectoTrace *trace = hecto_session_get_trace (after);
  HectoTrace *baseline = trace != NULL ? hecto_session_get_baseline (after) : NULL;

  if (baseline != hecto_session_get_trace (before))
    {
      for (const char *const *name = own_view_options; *name != NULL; name++)
        hecto_view_options_reset (hecto_session_get_view_options (before), *name, NULL);
      hecto_session_update_trace (before, baseline);
    }

  hecto_session_compare (before, baseline != NULL ? trace : NULL,
                         hecto_session_get_aligned_at (after));
}

static void
copy_view (HectoSession *to, HectoSession *from)
{
  HectoBaseline other = hecto_session_describe_baseline (from);
  HectoRange selection;
  HectoTime cursor;

  if (other.trace == NULL)
    return;

  if (hecto_session_get_cursor (from, &cursor))
    hecto_session_set_cursor (to, hecto_alignment_map_time (&other.alignment, other.side, cursor));
  else
    hecto_session_clear_cursor (to);

  hecto_session_get_selection (from, &selection);
  hecto_session_set_selection (to,
                               hecto_alignment_map_range (&other.alignment, other.side, selection));
  hecto_session_set_visible_range (
      to, hecto_alignment_map_range (&other.alignment, other.side,
                                     hecto_session_get_visible_range (from)));
}

static void
sync_from (HectoSession *to, GParamSpec *pspec, HectoSession *from)
{
  g_signal_handlers_block_by_func (to, sync_from, from);
  g_object_freeze_notify (G_OBJECT (to));

  if (hecto_session_describe_baseline (from).side == HECTO_AFTER)
    copy_traces (to, from);
  copy_view (to, from);

  g_object_thaw_notify (G_OBJECT (to));
  g_signal_handlers_unblock_by_func (to, sync_from, from);
}

/* The baseline takes its colours from what the passes find in the main trace, so its views must
 * redraw when one of those passes ends. */
static void
prepared_cb (HectoSession *before)
{
  if (hecto_session_get_trace (before) != NULL)
    g_signal_emit_by_name (before, "prepared");
}

static void
share_view_options (HectoViewOptions *after, HectoViewOptions *before)
{
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (after), NULL);

  for (GParamSpec **property = properties; *property != NULL; property++)
    if (!g_strv_contains (own_view_options, (*property)->name))
      g_object_bind_property (after, (*property)->name, before, (*property)->name,
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

HectoSession *
hecto_baseline_session_new (HectoSession *after)
{
  HectoSession *before = hecto_session_new_for_side (HECTO_BEFORE);

  share_view_options (hecto_session_get_view_options (after),
                      hecto_session_get_view_options (before));
  g_signal_connect_object (after, "notify", G_CALLBACK (sync_from), before, G_CONNECT_SWAPPED);
  g_signal_connect_object (before, "notify", G_CALLBACK (sync_from), after, G_CONNECT_SWAPPED);
  g_signal_connect_object (after, "prepared", G_CALLBACK (prepared_cb), before, G_CONNECT_SWAPPED);
  sync_from (before, NULL, after);

  return before;
}
