/* Follows the labels and the ends of threads, from blocks that are not in time order. */

#include "record/hecto-old-labels.h"

#include "eventlog/format/hecto-block-marker.h"
#include "eventlog/format/hecto-reader.h"

/* The block with a thread's end may come before the one with its label. So the ends of at least
 * this many threads are remembered. */
#define N_RECENT_ENDS 65536

typedef struct
{
  HectoTime time;
  guint16 size;
  guint8 payload[];
} Label;

struct _HectoOldLabels
{
  GHashTable *labels; /* by thread */
  GHashTable *ended;
  GHashTable *ended_earlier;
};

HectoOldLabels *
hecto_old_labels_new (void)
{
  HectoOldLabels *self = g_new (HectoOldLabels, 1);

  *self = (HectoOldLabels){ g_hash_table_new_full (NULL, NULL, NULL, g_free),
                            g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };
  return self;
}

void
hecto_old_labels_free (HectoOldLabels *self)
{
  g_hash_table_unref (self->labels);
  g_hash_table_unref (self->ended);
  g_hash_table_unref (self->ended_earlier);
  g_free (self);
}

static void
add_label (HectoOldLabels *self, const HectoEvent *event)
{
  gpointer thread = GUINT_TO_POINTER (hecto_event_get_thread (event));
  const Label *old = g_hash_table_lookup (self->labels, thread);

  if ((old != NULL && old->time > event->time) || g_hash_table_contains (self->ended, thread)
      || g_hash_table_contains (self->ended_earlier, thread))
    return;

  Label *label = g_malloc (sizeof *label + event->size);

  *label = (Label){ event->time, (guint16) event->size };
  memcpy (label->payload, event->payload, event->size);
  g_hash_table_insert (self->labels, thread, label);
}

static void
end_thread (HectoOldLabels *self, gpointer thread)
{
  if (g_hash_table_size (self->ended) == N_RECENT_ENDS)
    {
      g_hash_table_unref (self->ended_earlier);
      self->ended_earlier = self->ended;
      self->ended = g_hash_table_new (NULL, NULL);
    }

  g_hash_table_add (self->ended, thread);
  g_hash_table_remove (self->labels, thread);
}

void
hecto_old_labels_read_block (HectoOldLabels *self, const HectoHeader *header, GBytes *block)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (block, &size);
  HectoReader reader = hecto_reader_make (header, data + HECTO_BLOCK_MARKER_SIZE,
                                          size - HECTO_BLOCK_MARKER_SIZE, 0, HECTO_NO_CAP);

  for (HectoEvent event; hecto_reader_next (&reader, &event) != NULL;)
    if (event.tag == HECTO_EVENT_THREAD_LABEL)
      add_label (self, &event);
    else if (event.tag == HECTO_EVENT_STOP_THREAD
             && hecto_event_get_stop_status (&event) == HECTO_STOP_FINISHED)
      end_thread (self, GUINT_TO_POINTER (hecto_event_get_thread (&event)));
}

GBytes *
hecto_old_labels_make_block (const HectoOldLabels *self)
{
  if (g_hash_table_size (self->labels) == 0)
    return NULL;

  GByteArray *block = g_byte_array_set_size (g_byte_array_new (), HECTO_BLOCK_MARKER_SIZE);
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->labels);
  for (const Label *label; g_hash_table_iter_next (&iter, NULL, (gpointer *) &label);)
    {
      hecto_append_number (block, HECTO_EVENT_THREAD_LABEL, HECTO_ID_SIZE);
      hecto_append_number (block, 0, sizeof (HectoTime));
      hecto_append_number (block, label->size, sizeof label->size);
      g_byte_array_append (block, label->payload, label->size);
    }

  hecto_block_marker_write ((HectoBlockMarker){ .size = block->len, .cap = HECTO_NO_CAP },
                            block->data);
  return g_byte_array_free_to_bytes (block);
}
