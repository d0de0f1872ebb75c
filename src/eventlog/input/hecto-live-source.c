/* Watches a log that is still being written. It polls the size of a file, or copies a stream to a
 * temporary file, the spool, and it notices when the program is run again. */

#include "config.h"

#include "eventlog/input/hecto-live-source.h"

#include "base/hecto-platform.h"
#include "eventlog/input/hecto-input.h"
#include "eventlog/input/hecto-pipe-drainer.h"
#include "eventlog/input/hecto-source-private.h"

#define READ_SIZE ((gsize) 256 << 10)
#define POLL_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

/* A pipe is polled at this interval for its next writer, because no event announces one. */
#define NEXT_WRITER_MSEC 50
#define RECONNECT_MSEC 1000

/* A file may be written by opening it again and again, as a copy from another machine is. So its
 * writer counts as gone only if it had kept the file open for some polls, or has been away long. */
#define STEADY_WRITER_POLLS 5
#define ABANDONED_SECONDS 60

struct _HectoLiveSource
{
  HectoInput *input;
  HectoSource *source; /* of the run that polls report; NULL if it could not be opened */
  gboolean is_closed;  /* as the last poll reported */
  guint n_polls_with_writer;

  gboolean is_stream;
  pthread_t thread;
  GCancellable *cancellable;
  _Atomic gboolean is_discarding;

  pthread_mutex_t lock; /* guards run_closed, open_run, later_runs and error */
  pthread_cond_t run_closed;
  HectoSource *open_run; /* borrowed: the spool that is being filled, or NULL */
  GQueue later_runs;
  GError *error;
};

static void
close_run (HectoLiveSource *self, GError **error)
{
  pthread_mutex_lock (&self->lock);
  self->open_run = NULL;
  if (self->error == NULL)
    self->error = g_steal_pointer (error);
  pthread_cond_signal (&self->run_closed);
  pthread_mutex_unlock (&self->lock);
}

static HectoSource *
begin_later_run (HectoLiveSource *self, GError **error)
{
  HectoSource *run = hecto_source_new_spool (self->input, error);

  if (run == NULL)
    return NULL;

  pthread_mutex_lock (&self->lock);
  g_queue_push_tail (&self->later_runs, hecto_source_ref (run));
  self->open_run = run;
  pthread_mutex_unlock (&self->lock);
  return run;
}

/* Copies @stream into @first_run until the writer leaves. If @first_run is NULL, the first bytes
 * start a new run. Returns FALSE if reading fails. */
static gboolean
copy_run (HectoLiveSource *self, GInputStream *stream, guint8 *buffer, HectoSource *first_run)
{
  g_autoptr (HectoSource) run = first_run != NULL ? hecto_source_ref (first_run) : NULL;
  g_autoptr (GError) read_error = NULL;
  g_autoptr (HectoPipeDrainer) pipe_drainer = NULL;
  gboolean has_writer = FALSE;
  gssize size;

  while ((size = g_input_stream_read (stream, buffer, READ_SIZE, self->cancellable, &read_error))
         > 0)
    {
      g_autoptr (GError) error = NULL;

      if (!has_writer)
        pipe_drainer = hecto_pipe_drainer_new (self->input);
      has_writer = TRUE;

      if (self->is_discarding)
        continue;

      if (run == NULL)
        run = begin_later_run (self, &error);
      if (run == NULL || !hecto_source_append (run, buffer, (gsize) size, &error))
        {
          self->is_discarding = TRUE;
          close_run (self, &error);
        }
    }

  if (pipe_drainer != NULL && size == 0)
    hecto_pipe_drainer_dismiss (pipe_drainer);
  if (run != NULL || size < 0)
    close_run (self, &read_error);

  return size == 0;
}

/* Tries until the program listens again. Returns FALSE once nobody wants its log any more. */
static gboolean
reconnect (HectoLiveSource *self, GInputStream **stream)
{
  g_clear_object (stream);
  for (guint i = 1;
       *stream == NULL && !self->is_discarding && !g_cancellable_is_cancelled (self->cancellable);
       i++)
    if (i % (RECONNECT_MSEC / NEXT_WRITER_MSEC) == 0)
      *stream = hecto_input_read (self->input, self->cancellable, NULL);
    else
      g_usleep (NEXT_WRITER_MSEC * G_TIME_SPAN_MILLISECOND);

  return *stream != NULL;
}

static gpointer
spool (gpointer data)
{
  HectoLiveSource *self = data;
  gboolean can_rerun = hecto_input_is_pipe (self->input);
  g_autofree guint8 *buffer = g_malloc (READ_SIZE);
  g_autoptr (GError) error = NULL;
  g_autoptr (GInputStream) stream = hecto_input_read (self->input, self->cancellable, &error);
  HectoSource *run = self->open_run;

  if (stream == NULL)
    {
      close_run (self, &error);
      return NULL;
    }

  while (copy_run (self, stream, buffer, g_steal_pointer (&run))
         && (can_rerun || (hecto_input_is_socket (self->input) && reconnect (self, &stream))))
    g_usleep (NEXT_WRITER_MSEC * G_TIME_SPAN_MILLISECOND);

  return NULL;
}

static HectoSource *
open_live (HectoInput *input, GError **error)
{
  HectoSource *source = hecto_source_begin (input, error);

  if (source != NULL && source->is_regular_file)
    {
      source->is_live = TRUE;
      source->size = 0;
      hecto_source_measure (source);
    }

  return source;
}

HectoLiveSource *
hecto_live_source_new (HectoInput *input, GCancellable *cancellable)
{
  HectoLiveSource *self = g_new0 (HectoLiveSource, 1);

  self->input = g_object_ref (input);
  self->source = self->open_run = open_live (input, &self->error);
  self->is_closed = self->source == NULL;
  self->is_discarding = self->is_closed;
  self->is_stream =
      self->source != NULL ? !self->source->is_regular_file : hecto_input_is_stream (input);
  self->cancellable = g_object_ref (cancellable);
  pthread_mutex_init (&self->lock, NULL);
  pthread_cond_init (&self->run_closed, NULL);

  if (self->is_stream && pthread_create (&self->thread, NULL, spool, self) != 0)
    g_error ("Cannot start a thread");

  return self;
}

void
hecto_live_source_free (HectoLiveSource *self)
{
  self->is_discarding = TRUE;
  if (self->is_stream)
    pthread_join (self->thread, NULL);

  g_clear_error (&self->error);
  g_queue_clear_full (&self->later_runs, (GDestroyNotify) hecto_source_unref);
  pthread_cond_destroy (&self->run_closed);
  pthread_mutex_destroy (&self->lock);
  g_object_unref (self->cancellable);
  g_clear_pointer (&self->source, hecto_source_unref);
  g_object_unref (self->input);
  g_free (self);
}

static void
switch_run (HectoLiveSource *self, HectoSource *source)
{
  hecto_source_unref (self->source);
  self->source = source;
}

static gboolean
is_abandoned (HectoLiveSource *self)
{
  HectoWriters writers = hecto_platform_find_writers (self->source->fd);
  struct stat status;

  if (writers == HECTO_WRITERS_NONE && self->n_polls_with_writer < STEADY_WRITER_POLLS)
    self->n_polls_with_writer = 0;
  self->n_polls_with_writer += writers == HECTO_WRITERS_SOME;

  return writers == HECTO_WRITERS_NONE && fstat (self->source->fd, &status) == 0
         && status.st_size > 0
         && (self->n_polls_with_writer > 0 || time (NULL) - status.st_mtime > ABANDONED_SECONDS);
}

/* A deleted file is read on, since its writer may still have it open. */
static gboolean
poll_file (HectoLiveSource *self, GError **error)
{
  guint64 size = self->source->size;
  gboolean has_no_writer = self->is_closed || is_abandoned (self);
  HectoSource *source;

  /* What was taken for the end cannot be continued, so a file that grows after all is read anew. */
  if (!hecto_source_is_replaced (self->source) && hecto_source_measure (self->source)
      && !(self->is_closed && self->source->size != size))
    {
      self->is_closed = has_no_writer;
      return TRUE;
    }

  self->is_closed = FALSE;
  self->n_polls_with_writer = 0;
  source = open_live (self->input, error);
  if (source != NULL)
    switch_run (self, source);

  return source != NULL;
}

static gboolean
poll_stream (HectoLiveSource *self, GError **error)
{
  gboolean has_failed = FALSE;

  pthread_mutex_lock (&self->lock);
  if (self->is_closed && self->later_runs.length > 0)
    switch_run (self, g_queue_pop_head (&self->later_runs));
  else if (self->is_closed && (has_failed = self->error != NULL))
    g_propagate_error (error, g_error_copy (self->error));
  self->is_closed = self->source != self->open_run;
  pthread_mutex_unlock (&self->lock);

  return !has_failed;
}

gboolean
hecto_live_source_poll (HectoLiveSource *self, HectoLiveStatus *live_status, GError **error)
{
  if (!(self->is_stream || self->source == NULL ? poll_stream (self, error)
                                                : poll_file (self, error)))
    return FALSE;

  *live_status =
      (HectoLiveStatus){ self->source, self->source->size, self->is_stream, self->is_closed };
  return TRUE;
}

void
hecto_live_source_wait (HectoLiveSource *self)
{
  pthread_mutex_lock (&self->lock);
  if (!self->is_stream || self->is_closed || self->source == self->open_run)
    hecto_platform_cond_wait_for (&self->run_closed, &self->lock, POLL_INTERVAL);
  pthread_mutex_unlock (&self->lock);
}

gboolean
hecto_live_source_has_failed (HectoLiveSource *self)
{
  gboolean has_failed;

  pthread_mutex_lock (&self->lock);
  has_failed = self->is_closed && self->later_runs.length == 0 && self->error != NULL;
  pthread_mutex_unlock (&self->lock);

  return has_failed;
}
