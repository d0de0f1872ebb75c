/* Cuts a stream into its blocks, and drops those that have grown old. */

#include "config.h"

#include "record/hecto-log-ring.h"

#include <glib/gi18n.h>
#include <pthread.h>

#include "eventlog/format/hecto-block-marker.h"
#include "eventlog/input/hecto-pipe-drainer.h"
#include "model/load/hecto-loader.h"
#include "record/hecto-old-labels.h"

#define READ_SIZE ((guint) 256 << 10)
#define MAX_BLOCK_SIZE ((guint32) 64 << 20)

#define END_OF_DATA "\xff\xff"

struct _HectoLogRing
{
  HectoInput *input;
  HectoTime length;
  GCancellable *stop;
  GThread *thread;
  GError *error;
  _Atomic gboolean has_ended;
  _Atomic guint64 n_blocks;

  pthread_mutex_t lock; /* guards what follows */
  HectoHeader *header;
  GBytes *
      preamble; /* the first block of no capability, which names the program and its cost centres */
  GQueue blocks;
  HectoOldLabels *old_labels;
  HectoTime newest;
  HectoTime dropped_until;
  GArray *kept;
  gboolean has_end_marker; /* after the last block */
};

static HectoTime
get_end (GBytes *block)
{
  return hecto_block_marker_read (g_bytes_get_data (block, NULL)).times.to;
}

/* Reading */

/* Notes that @block has come, or else that it is dropped. */
static void
update_kept (HectoLogRing *self, GBytes *block, gboolean has_come)
{
  HectoBlockMarker marker = hecto_block_marker_read (g_bytes_get_data (block, NULL));
  HectoTime end = MIN (marker.times.to, HECTO_TIME_MAX) + 1;

  if (marker.cap >= HECTO_MAX_CAPS)
    return;

  g_array_set_size (self->kept, MAX (self->kept->len, marker.cap + 1U));

  HectoRange *kept = &g_array_index (self->kept, HectoRange, marker.cap);

  if (has_come)
    {
      kept->to = end;
      return;
    }

  kept->from = end;
  self->dropped_until = MAX (self->dropped_until, end);
}

static void
add_block (HectoLogRing *self, const guint8 *data, guint32 size)
{
  GBytes *block = g_bytes_new (data, size);

  pthread_mutex_lock (&self->lock);
  self->newest = MAX (self->newest, MIN (get_end (block), HECTO_TIME_MAX));
  self->has_end_marker = FALSE;
  update_kept (self, block, TRUE);
  if (self->preamble == NULL && hecto_block_marker_read (data).cap == HECTO_NO_CAP)
    self->preamble = block;
  else
    g_queue_push_tail (&self->blocks, block);

  while (self->blocks.length > 1
         && MIN (get_end (self->blocks.head->data), HECTO_TIME_MAX) + self->length < self->newest)
    {
      g_autoptr (GBytes) old = g_queue_pop_head (&self->blocks);

      update_kept (self, old, FALSE);
      hecto_old_labels_read_block (self->old_labels, self->header, old);
    }
  pthread_mutex_unlock (&self->lock);
  self->n_blocks++;
}

/* Takes the header, the block or the end marker at @data. Returns its size, or 0 if more must come,
 * or -1 with @error. A program that restarts its log repeats the same header. */
static gssize
take_piece (HectoLogRing *self, const guint8 *data, gsize size, GError **error)
{
  g_autoptr (GError) fault = NULL;

  if (size >= 2 && memcmp (data, END_OF_DATA, 2) == 0 && self->header != NULL)
    {
      pthread_mutex_lock (&self->lock);
      self->has_end_marker = TRUE;
      pthread_mutex_unlock (&self->lock);
      return 2;
    }
  if (size < HECTO_BLOCK_MARKER_SIZE)
    return 0;

  if (self->header != NULL && hecto_read_u16 (data) == HECTO_EVENT_BLOCK_MARKER)
    {
      guint32 block_size = hecto_block_marker_read (data).size;

      if (block_size == 0 || block_size > MAX_BLOCK_SIZE)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                               _ ("A block of the stream has no usable size."));
          return -1;
        }
      if (block_size <= size)
        add_block (self, data, block_size);
      return block_size <= size ? block_size : 0;
    }

  g_autoptr (HectoHeader) header = hecto_header_parse (data, size, 0, &fault);

  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    return 0;
  if (header == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return -1;
    }

  if (self->header == NULL)
    self->header = hecto_header_ref (header);
  return (gssize) g_bytes_get_size (header->bytes);
}

static gpointer
read_stream (gpointer data)
{
  HectoLogRing *self = data;
  g_autoptr (GInputStream) stream = hecto_input_read (self->input, self->stop, &self->error);
  g_autoptr (HectoPipeDrainer) drainer = NULL;
  g_autoptr (GByteArray) pending = g_byte_array_new ();
  g_autofree guint8 *buffer = g_malloc (READ_SIZE);
  gssize size = -1;

  while (self->error == NULL
         && (size = g_input_stream_read (stream, buffer, READ_SIZE, self->stop, &self->error)) > 0)
    {
      guint used = 0;

      if (self->header == NULL && pending->len == 0)
        drainer = hecto_pipe_drainer_new (self->input);

      g_byte_array_append (pending, buffer, (guint) size);
      for (gssize taken;
           (taken = take_piece (self, pending->data + used, pending->len - used, &self->error))
           > 0;)
        used += (guint) taken;
      g_byte_array_remove_range (pending, 0, used);
    }

  if (drainer != NULL && size == 0)
    hecto_pipe_drainer_dismiss (drainer);
  self->has_ended = TRUE;
  return NULL;
}

HectoLogRing *
hecto_log_ring_new (HectoInput *input, HectoTime length, GCancellable *stop)
{
  HectoLogRing *self = g_new (HectoLogRing, 1);

  *self =
      (HectoLogRing){ g_object_ref (input), length, g_object_ref (stop),
                      .lock = PTHREAD_MUTEX_INITIALIZER, .old_labels = hecto_old_labels_new () };
  self->kept = g_array_new (FALSE, TRUE, sizeof (HectoRange));
  self->thread = g_thread_new ("log-ring", read_stream, self);
  return self;
}

gboolean
hecto_log_ring_finish (HectoLogRing *self, GError **error)
{
  g_clear_pointer (&self->thread, g_thread_join);
  if (self->error == NULL || g_error_matches (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return TRUE;

  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

void
hecto_log_ring_free (HectoLogRing *self)
{
  g_cancellable_cancel (self->stop);
  hecto_log_ring_finish (self, NULL);

  g_object_unref (self->input);
  g_object_unref (self->stop);
  g_clear_error (&self->error);
  g_clear_pointer (&self->header, hecto_header_unref);
  g_clear_pointer (&self->preamble, g_bytes_unref);
  g_queue_clear_full (&self->blocks, (GDestroyNotify) g_bytes_unref);
  g_array_unref (self->kept);
  hecto_old_labels_free (self->old_labels);
  g_free (self);
}

gboolean
hecto_log_ring_has_ended (const HectoLogRing *self)
{
  return self->has_ended;
}

guint64
hecto_log_ring_count_blocks (const HectoLogRing *self)
{
  return self->n_blocks;
}

/* Loading */

/* The blocks are only referred to, so the reader is not held up while they are written out. */
static GInputStream *
take_snapshot (HectoLogRing *self, HectoRingContents *contents)
{
  GMemoryInputStream *stream = G_MEMORY_INPUT_STREAM (g_memory_input_stream_new ());

  pthread_mutex_lock (&self->lock);

  g_autoptr (GBytes) labels = hecto_old_labels_make_block (self->old_labels);

  g_memory_input_stream_add_bytes (stream, self->header->bytes);
  if (labels != NULL)
    g_memory_input_stream_add_bytes (stream, labels);
  if (self->preamble != NULL)
    g_memory_input_stream_add_bytes (stream, self->preamble);
  for (const GList *link = self->blocks.head; link != NULL; link = link->next)
    g_memory_input_stream_add_bytes (stream, link->data);
  *contents = (HectoRingContents){ NULL, self->newest, self->dropped_until, self->has_end_marker,
                                   g_array_copy (self->kept) };
  pthread_mutex_unlock (&self->lock);

  return G_INPUT_STREAM (stream);
}

gboolean
hecto_log_ring_load (HectoLogRing *self, HectoRingContents *contents, GError **error)
{
  g_autoptr (GInputStream) snapshot = take_snapshot (self, contents);
  g_autoptr (GFileIOStream) io = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("hectograph-XXXXXX", &io, error);

  if (file == NULL)
    return FALSE;

  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);

  g_memory_input_stream_add_data (G_MEMORY_INPUT_STREAM (snapshot), END_OF_DATA, 2, NULL);
  if (g_output_stream_splice (g_io_stream_get_output_stream (G_IO_STREAM (io)), snapshot, 0, NULL,
                              error)
      >= 0)
    contents->trace = hecto_loader_load (loader, NULL, error);

  /* The trace keeps the file open. */
  g_file_delete (file, NULL, NULL);
  return contents->trace != NULL;
}

void
hecto_ring_contents_clear (HectoRingContents *self)
{
  g_clear_object (&self->trace);
  g_clear_pointer (&self->kept, g_array_unref);
}
