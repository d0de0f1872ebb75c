/* Lists the groups of tracks, runs their passes, and creates the tracks that the view options
 * ask for. */

#include "config.h"

#include "render/timeline/hecto-track.h"

#include <glib/gi18n.h>

#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

const HectoGroupType *const hecto_group_types[] = {
  &hecto_group_activity,
  &hecto_group_capabilities,
  &hecto_group_stacks,
  &hecto_group_nonmoving,
  &hecto_group_sparks,
  &hecto_group_sparks_by_capability,
  &hecto_group_memory,
  &hecto_group_perf,
  &hecto_group_heap,
  &hecto_group_intervals,
  &hecto_group_intervals_by_thread,
  &hecto_group_counters,
  &hecto_group_threads,
  NULL,
};

G_STATIC_ASSERT (G_N_ELEMENTS (hecto_group_types) <= 8 * sizeof (HectoGroupSet));

HectoGroupSet
hecto_groups_find_needed (const HectoViewOptions *view_options, HectoGroupSet folded)
{
  HectoGroupSet needed = 0;

  for (guint i = 0; hecto_group_types[i] != NULL; i++)
    {
      const HectoGroupType *type = hecto_group_types[i];
      gboolean is_shown =
          !(folded & 1U << i) && !hecto_view_options_is_hidden (view_options, type->id);

      if (type->prepare != NULL
          && (is_shown
              || (type->is_needed_elsewhere != NULL && type->is_needed_elsewhere (view_options))))
        needed |= 1U << i;
    }

  return needed;
}

void
hecto_groups_prepare (HectoGroupSet groups, HectoTrace *trace, const HectoViewOptions *view_options,
                      HectoDerivedScope *scope, GCancellable *cancellable)
{
  HectoDerivedScope *outer = hecto_derived_scope_enter (scope);

  for (guint i = 0; hecto_group_types[i] != NULL; i++)
    if (groups & 1U << i)
      hecto_group_types[i]->prepare (trace, view_options, NULL, cancellable, NULL);

  hecto_derived_scope_enter (outer);
}

gboolean
hecto_track_only_heap_shows (HectoTrace *trace)
{
  return !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace))
         && hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) == 0
         && hecto_trace_count_events (trace, HECTO_EVENT_GC_START) == 0;
}

HectoTrack *
hecto_track_new (const HectoTrackClass *class, HectoCap cap)
{
  HectoTrack *self = g_new (HectoTrack, 1);

  *self = (HectoTrack){ class, cap };
  return self;
}

void
hecto_track_free (HectoTrack *self)
{
  self->class->free (self);
}

HectoTip *
hecto_track_begin_tip (const HectoTrack *self, const HectoDrawContext *context, HectoRange range)
{
  const char *title = _ (self->class->title);
  g_autofree char *when = hecto_format_range (range);
  const HectoRange *gap = hecto_gaps_find (context->trace, self->cap, range);
  HectoTip *tip = self->cap == HECTO_NO_CAP
                      ? hecto_tip_new ("%s", title)
                      /* Translators: such as "Spark pool on capability 3" */
                      : hecto_tip_new (_ ("%s on capability %u"), title, self->cap);

  hecto_tip_add (tip, "%s", when);
  if (gap != NULL)
    hecto_tip_add (tip, "%s",
                   hecto_gaps_is_pending (context->trace, *gap)
                       ? _ ("Some events of this time are not yet known")
                       : _ ("The log lacks events in this time"));

  return tip;
}

static gboolean
is_chosen (const HectoTrack *track, const HectoViewOptions *view_options)
{
  const HectoTrackClass *class = track->class;

  return (track->cap == HECTO_NO_CAP
          || hecto_cap_set_contains (&view_options->capabilities, track->cap))
         && (class->id == NULL || !hecto_view_options_is_hidden (view_options, class->id))
         && (class->is_wanted == NULL || class->is_wanted (view_options));
}

GPtrArray *
hecto_group_create_tracks (const HectoGroupType *type, HectoTrace *trace,
                           const HectoViewOptions *view_options)
{
  GPtrArray *tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_track_free);

  if (view_options == NULL)
    {
      g_autoptr (HectoViewOptions) defaults = hecto_view_options_new ();

      type->add_tracks (trace, defaults, tracks);
    }
  else if (!hecto_view_options_is_hidden (view_options, type->id))
    {
      type->add_tracks (trace, view_options, tracks);
      for (guint i = tracks->len; i-- > 0;)
        if (!is_chosen (tracks->pdata[i], view_options))
          g_ptr_array_remove_index (tracks, i);
    }

  return tracks;
}

GArray *
hecto_track_list_offers (HectoTrace *trace)
{
  GArray *offers = g_array_new (FALSE, FALSE, sizeof (HectoTrackOffer));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (const HectoGroupType *const *type = hecto_group_types; *type != NULL; type++)
    {
      g_autoptr (GPtrArray) tracks = hecto_group_create_tracks (*type, trace, NULL);

      if (tracks->len > 0)
        g_array_append_vals (offers, &(HectoTrackOffer){ (*type)->id, _ ((*type)->title), TRUE },
                             1);

      for (guint i = 0; i < tracks->len; i++)
        {
          const HectoTrackClass *class = ((const HectoTrack *) tracks->pdata[i])->class;

          if (class->id != NULL && g_hash_table_add (seen, (gpointer) class->id))
            g_array_append_vals (offers, &(HectoTrackOffer){ class->id, _ (class->title) }, 1);
        }
    }

  return offers;
}

GStrv
hecto_track_list_ids (void)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (const HectoGroupType *const *type = hecto_group_types; *type != NULL; type++)
    {
      g_strv_builder_add (ids, (*type)->id);
      if ((*type)->track_ids != NULL)
        g_strv_builder_addv (ids, (const char **) (*type)->track_ids);
    }

  return g_strv_builder_end (ids);
}
