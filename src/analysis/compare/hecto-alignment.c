/* Maps times between two compared runs, which are aligned at their starts or at a marker. */

#include "analysis/compare/hecto-alignment.h"

static const HectoMarker *
find_marker (HectoTrace *trace, const char *text)
{
  gsize n_markers;
  const HectoMarker *markers = hecto_trace_get_markers (trace, HECTO_RANGE_ALL, &n_markers);

  for (gsize i = 0; text != NULL && i < n_markers; i++)
    if (g_str_equal (markers[i].text, text))
      return &markers[i];

  return NULL;
}

gboolean
hecto_alignment_init (HectoAlignment *self, HectoTrace *const traces[HECTO_N_SIDES],
                      const char *marker)
{
  const HectoMarker *found[] = { find_marker (traces[HECTO_BEFORE], marker),
                                 find_marker (traces[HECTO_AFTER], marker) };
  gboolean both_have_it = found[HECTO_BEFORE] != NULL && found[HECTO_AFTER] != NULL;

  *self = (HectoAlignment){ .lead = HECTO_TIME_MAX };
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      HectoRange span = hecto_trace_get_span (traces[side]);
      HectoTime anchor = both_have_it ? CLAMP (found[side]->time, span.from, span.to) : span.from;

      self->anchors[side] = anchor;
      self->lead = MIN (self->lead, anchor - span.from);
      self->tail = MAX (self->tail, span.to - anchor);
    }

  self->tail = MIN (self->tail, HECTO_TIME_MAX - MAX (self->anchors[0], self->anchors[1]));
  return both_have_it || marker == NULL;
}

HectoRange
hecto_alignment_get_bounds (const HectoAlignment *self, HectoSide side)
{
  return (HectoRange){ self->anchors[side] - self->lead, self->anchors[side] + self->tail };
}

HectoTime
hecto_alignment_map_time (const HectoAlignment *self, HectoSide side, HectoTime time)
{
  HectoTime here = self->anchors[side];
  HectoTime there = self->anchors[hecto_side_get_other (side)];

  return time < here ? there - MIN (there, here - time)
                     : there + MIN (HECTO_TIME_MAX - there, time - here);
}

HectoRange
hecto_alignment_map_range (const HectoAlignment *self, HectoSide side, HectoRange range)
{
  if (hecto_range_equal (range, HECTO_RANGE_ALL))
    return range;

  return (HectoRange){ hecto_alignment_map_time (self, side, range.from),
                       hecto_alignment_map_time (self, side, range.to) };
}

GPtrArray *
hecto_alignment_list_markers (HectoTrace *const traces[HECTO_N_SIDES], guint limit)
{
  g_autoptr (GHashTable) unlisted = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *texts = g_ptr_array_new ();
  gsize n_markers;
  const HectoMarker *markers =
      hecto_trace_get_markers (traces[HECTO_BEFORE], HECTO_RANGE_ALL, &n_markers);

  for (gsize i = 0; i < n_markers; i++)
    g_hash_table_add (unlisted, (gpointer) markers[i].text);

  markers = hecto_trace_get_markers (traces[HECTO_AFTER], HECTO_RANGE_ALL, &n_markers);
  for (gsize i = 0; i < n_markers && texts->len < limit; i++)
    if (g_hash_table_remove (unlisted, markers[i].text))
      g_ptr_array_add (texts, (gpointer) markers[i].text);

  return texts;
}
