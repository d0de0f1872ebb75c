#include "config.h"

#include "model/events/hecto-event-index.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "eventlog/format/hecto-reader.h"

static void
clear_strand (gpointer data)
{
  hecto_series_clear (&((HectoStrand *) data)->chunks);
}

static HectoEventIndex
make_index (HectoSource *source)
{
  GArray *strands = g_array_new (FALSE, FALSE, sizeof (HectoStrand));

  g_array_set_clear_func (strands, clear_strand);
  return (HectoEventIndex){ hecto_source_ref (source), strands };
}

void
hecto_event_index_init (HectoEventIndex *self, HectoSource *source)
{
  *self = make_index (source);
  self->current = g_hash_table_new (NULL, NULL);
}

void
hecto_event_index_clear (HectoEventIndex *self)
{
  g_clear_pointer (&self->source, hecto_source_unref);
  g_clear_pointer (&self->strands, g_array_unref);
  g_clear_pointer (&self->current, g_hash_table_unref);
}

HectoEventIndex
hecto_event_index_snapshot (const HectoEventIndex *self)
{
  HectoEventIndex snapshot = make_index (self->source);

  for (guint i = 0; i < self->strands->len; i++)
    {
      const HectoStrand *strand = hecto_event_index_get_strand (self, i);
      HectoStrand copy = { hecto_series_snapshot (&strand->chunks), strand->cap };

      g_array_append_val (snapshot.strands, copy);
    }

  return snapshot;
}

static const HectoChunk *
get_last_chunk (const HectoStrand *strand)
{
  return hecto_strand_get_chunk (strand, strand->chunks.length - 1);
}

gboolean
hecto_event_index_add (HectoEventIndex *self, HectoCap cap, HectoChunk chunk, GError **error)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->current, GUINT_TO_POINTER (cap)));
  HectoStrand *strand = number > 0 ? &g_array_index (self->strands, HectoStrand, number - 1) : NULL;

  if (strand != NULL && chunk.min_time >= get_last_chunk (strand)->min_time)
    {
      chunk.max_time = MAX (chunk.max_time, get_last_chunk (strand)->max_time);
      chunk.n_before = hecto_strand_count_events (strand, strand->chunks.length);
    }
  else if (self->strands->len < HECTO_MAX_STRANDS)
    {
      HectoStrand fresh = { HECTO_SERIES_OF (HectoChunk), cap };

      g_array_append_val (self->strands, fresh);
      number = self->strands->len;
      strand = &g_array_index (self->strands, HectoStrand, number - 1);
      g_hash_table_insert (self->current, GUINT_TO_POINTER (cap), GUINT_TO_POINTER (number));
    }
  else
    {
      g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                   ngettext ("The log’s clock jumps back too often: the limit is %d time.",
                             "The log’s clock jumps back too often: the limit is %d times.",
                             HECTO_MAX_STRANDS),
                   HECTO_MAX_STRANDS);
      return FALSE;
    }

  hecto_series_append (&strand->chunks, HectoChunk, chunk);
  return TRUE;
}

gsize
hecto_strand_find (const HectoStrand *self, HectoTime time)
{
  gsize low = 0;
  gsize high = self->chunks.length;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (hecto_strand_get_chunk (self, middle)->max_time < time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

guint64
hecto_strand_count_events (const HectoStrand *self, gsize n_chunks)
{
  const HectoChunk *last;

  if (n_chunks == 0)
    return 0;

  last = hecto_strand_get_chunk (self, n_chunks - 1);
  return last->n_before + last->n_events;
}

guint64
hecto_event_index_estimate (const HectoEventIndex *self, HectoCap cap, HectoRange range)
{
  guint64 count = 0;

  for (guint i = 0; i < self->strands->len; i++)
    {
      const HectoStrand *strand = hecto_event_index_get_strand (self, i);

      if (strand->cap == cap)
        {
          gsize first = hecto_strand_find (strand, range.from);
          gsize end = hecto_series_rank_from (&strand->chunks, range.to, first);

          count +=
              hecto_strand_count_events (strand, end) - hecto_strand_count_events (strand, first);
        }
    }

  return count;
}

HectoTime
hecto_event_index_find_first_news (const HectoEventIndex *self, const HectoEventIndex *earlier)
{
  HectoTime first = HECTO_TIME_MAX;

  for (guint i = 0; i < self->strands->len; i++)
    {
      const HectoStrand *strand = hecto_event_index_get_strand (self, i);
      gsize n_old = hecto_event_index_count_chunks (earlier, i);

      if (n_old < strand->chunks.length)
        first = MIN (first, hecto_strand_get_chunk (strand, n_old)->min_time);
    }

  return first;
}

gboolean
hecto_strand_may_match (const HectoStrand *self, const HectoChunk *chunk,
                        const HectoEventFilter *filter)
{
  return (!filter->by_cap || filter->cap == self->cap)
         && (filter->kinds == 0 || (filter->kinds & chunk->kinds) != 0);
}

HectoChunkBuffer *
hecto_chunk_buffer_new (void)
{
  HectoChunkBuffer *self = g_new (HectoChunkBuffer, 1);

  self->n_events = 0;
  self->bytes = NULL;
  self->capacity = 0;
  self->verdicts = hecto_verdicts_new ();
  return self;
}

void
hecto_chunk_buffer_free (HectoChunkBuffer *self)
{
  hecto_verdicts_free (self->verdicts);
  g_free (self->bytes);
  g_free (self);
}

/* An insertion sort, because only the end of a collection is ever out of place. */
static void
settle (HectoEvent *events, guint last)
{
  HectoEvent event = events[last];

  for (; last > 0 && events[last - 1].time > event.time; last--)
    events[last] = events[last - 1];

  events[last] = event;
}

gboolean
hecto_event_index_read (const HectoEventIndex *self, const HectoStrand *strand,
                        const HectoChunk *chunk, const HectoEventFilter *filter,
                        HectoChunkBuffer *buffer, GError **error)
{
  gboolean keeps_all = !hecto_event_filter_needs_event (filter);
  HectoEvent *events = buffer->events;
  HectoReader reader;
  guint64 time_sum = 0;
  guint n_read = 0;
  guint n_kept = 0;

  buffer->n_events = 0;
  if (buffer->capacity < chunk->size)
    {
      buffer->capacity = 2 * (gsize) chunk->size;
      buffer->bytes = g_realloc (buffer->bytes, buffer->capacity);
    }

  if (!hecto_source_read (self->source, chunk->offset, buffer->bytes, chunk->size, error))
    return FALSE;

  reader =
      hecto_reader_make (chunk->header, buffer->bytes, chunk->size, chunk->offset, strand->cap);
  reader.running = chunk->running;

  for (; n_read < chunk->n_events && hecto_reader_next (&reader, &events[n_kept]); n_read++)
    {
      time_sum += events[n_kept].time;
      if (!keeps_all
          && (!hecto_event_filter_allows_tag (filter, events[n_kept].tag)
              || !hecto_event_filter_matches (filter, &events[n_kept], buffer->verdicts)))
        continue;

      if (G_UNLIKELY (n_kept > 0 && events[n_kept - 1].time > events[n_kept].time))
        settle (events, n_kept);
      n_kept++;
    }

  if (n_read != chunk->n_events || time_sum != chunk->time_sum)
    {
      hecto_source_set_changed_error (error);
      return FALSE;
    }

  buffer->n_events = n_kept;
  return TRUE;
}
