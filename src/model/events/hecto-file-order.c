#include "model/events/hecto-file-order.h"

#include <stdlib.h>

#include "model/hecto-trace-private.h"

typedef struct
{
  guint64 offset; /* the key */
  const HectoChunkRun *chunk_run;
  const HectoChunk *chunk;
} Place;

static HectoSeries
list_chunks (HectoTrace *trace, HectoTrace *earlier)
{
  HectoSeries places = HECTO_SERIES_OF (Place);

  for (guint i = 0; i < trace->index.chunk_runs->len; i++)
    {
      const HectoChunkRun *chunk_run = hecto_event_index_get_chunk_run (&trace->index, i);
      gboolean is_old = earlier != NULL && i < earlier->index.chunk_runs->len;

      for (gsize j = is_old ? hecto_event_index_get_chunk_run (&earlier->index, i)->chunks.length
                            : 0;
           j < chunk_run->chunks.length; j++)
        {
          const HectoChunk *chunk = hecto_chunk_run_get_chunk (chunk_run, j);

          hecto_series_append (&places, Place, (Place){ chunk->offset, chunk_run, chunk });
        }
    }

  hecto_series_sort (&places, NULL);
  return places;
}

static int
compare_offsets (const void *first, const void *second)
{
  const HectoEvent *a = first;
  const HectoEvent *b = second;

  return (a->offset > b->offset) - (a->offset < b->offset);
}

gboolean
hecto_walk_in_file_order (HectoTrace *trace, HectoTrace *earlier, HectoEventFunc func,
                          gpointer user_data, GError **error)
{
  g_autoptr (HectoChunkBuffer) buffer = hecto_chunk_buffer_new ();
  HectoSeries places = list_chunks (trace, earlier);
  gboolean goes_on = TRUE;

  for (gsize i = 0; goes_on && i < places.length; i++)
    {
      const Place *place = &hecto_series_index (&places, Place, i);

      goes_on = hecto_event_index_read (&trace->index, place->chunk_run, place->chunk,
                                        &(HectoEventFilter){ 0 }, buffer, error);
      qsort (buffer->events, buffer->n_events, sizeof (HectoEvent), compare_offsets);
      for (guint j = 0; goes_on && j < buffer->n_events; j++)
        goes_on = func (&buffer->events[j], user_data, error);
    }

  hecto_series_clear (&places);
  return goes_on;
}
