/* Checks that the parts of a log belong to one run, and finds logs that begin in mid-run.
 *
 * A runtime that restarts its log, as it does for each connection to a socket, writes the header
 * and the facts of the process again. It keeps its clock and its running totals, and does not
 * create its capabilities again. */

#include "config.h"

#include "model/load/hecto-continuity.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "model/hecto-trace-private.h"

/* The runtime takes up to this long to start, so a log that begins by then has missed next to
 * nothing. */
#define START_UP_TIME (HECTO_SECOND / 100)

/* The runtime has a buffer of events for each capability, and one that is global. */
typedef struct
{
  HectoTime first; /* HECTO_TIME_MAX until it has an event */
  HectoTime last;
  guint64 header_offset; /* of the header before its last event */
  gboolean was_created;
} Buffer;

struct _HectoContinuity
{
  GArray *buffers; /* the global one comes first */
  guint64 header_offset;
  gboolean has_events;
  gboolean has_restarted; /* after some events */

  guint64 pid; /* 0 until it is known */
  HectoTime pid_time;
  guint64 pid_header_offset;
  gboolean has_created_cap;
  gboolean is_forked_child; /* and holds no other process */
};

HectoContinuity *
hecto_continuity_new (void)
{
  HectoContinuity *self = g_new0 (HectoContinuity, 1);

  self->buffers = g_array_new (FALSE, FALSE, sizeof (Buffer));
  return self;
}

void
hecto_continuity_free (HectoContinuity *self)
{
  g_array_unref (self->buffers);
  g_free (self);
}

static Buffer *
ensure_buffer (HectoContinuity *self, guint64 cap)
{
  guint index = cap < HECTO_MAX_CAPS ? (guint) cap + 1 : 0;

  while (self->buffers->len <= index)
    g_array_append_vals (self->buffers, &(Buffer){ .first = HECTO_TIME_MAX }, 1);

  return &g_array_index (self->buffers, Buffer, index);
}

/* Returns FALSE if the clock went back at a header. Buffers are flushed at different times, so
 * each is compared only with itself. */
static gboolean
add_times (HectoContinuity *self, const HectoBlockSummary *block_summary)
{
  Buffer *buffer = ensure_buffer (self, block_summary->piece.cap);

  if (buffer->header_offset != self->header_offset && block_summary->span.from < buffer->last)
    return FALSE;

  buffer->first = MIN (buffer->first, block_summary->span.from);
  buffer->last = MAX (buffer->last, block_summary->span.to);
  buffer->header_offset = self->header_offset;
  self->has_events = TRUE;
  return TRUE;
}

/* Returns FALSE if the process changed at a header. A merged log has several under one header. */
static gboolean
add_pid (HectoContinuity *self, const HectoEvent *event)
{
  guint64 pid = hecto_event_get_number (event, "pid");

  if (self->pid != 0 && self->pid != pid && self->pid_header_offset != self->header_offset)
    return FALSE;

  self->is_forked_child &= self->pid == pid;
  self->pid = pid;
  self->pid_time = event->time;
  self->pid_header_offset = self->header_offset;
  return TRUE;
}

/* The child of a fork creates no capabilities, and its clock does not start at 0. But it begins
 * with a task for its first OS thread, whose id on Linux is that of the process. */
static gboolean
begins_forked_child (const HectoContinuity *self, const HectoEvent *event)
{
  return !self->has_restarted && !self->has_created_cap && self->pid != 0
         && hecto_event_get_number (event, "tid") == self->pid
         && event->time < self->pid_time + START_UP_TIME;
}

/* Returns FALSE if @event cannot belong to the log so far. */
static gboolean
add_event (HectoContinuity *self, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_CAP_CREATE:
      ensure_buffer (self, hecto_event_get_number (event, "cap"))->was_created = TRUE;
      self->has_created_cap = TRUE;
      return TRUE;
    case HECTO_EVENT_TASK_CREATE:
      self->is_forked_child |= begins_forked_child (self, event);
      return TRUE;
    case HECTO_EVENT_OSPROCESS_PID:
      return add_pid (self, event);
    case HECTO_EVENT_LOG_MSG:
      /* A slice counts its totals from its own start, so it continues no other log. */
      return !self->has_restarted || !hecto_event_starts_slice (event);
    default:
      return TRUE;
    }
}

gboolean
hecto_continuity_add (HectoContinuity *self, const HectoBlockSummary *block_summary, GError **error)
{
  gboolean continues;

  if (block_summary->piece.type == HECTO_PIECE_HEADER)
    {
      self->header_offset = block_summary->piece.offset;
      self->has_restarted = self->has_events;
    }

  continues = block_summary->chunks.length == 0 || add_times (self, block_summary);
  for (gsize i = 0; continues && i < block_summary->notable_events.length; i++)
    continues =
        add_event (self, &hecto_series_index (&block_summary->notable_events, HectoEvent, i));

  if (!continues)
    {
      g_autofree char *offset = g_strdup_printf ("%" G_GUINT64_FORMAT, self->header_offset);

      g_set_error (error, HECTO_ERROR, HECTO_ERROR_JOINED,
                   _ ("Another log begins at byte %s, as when files are joined with “cat”. Join "
                      "them with “hectograph-cli merge” instead."),
                   offset);
    }

  return continues;
}

/* A creation may be missing from a log that does begin with the run: up to GHC 9.0 the global
 * buffer is written last, and is lost if the program is killed. The log of a forked child
 * covers its whole life, and its totals are those of its `+RTS -s`. */
gboolean
hecto_continuity_begins_in_mid_run (const HectoContinuity *self, HectoCap cap)
{
  const Buffer *buffer;

  if (self->is_forked_child || cap + 1U >= self->buffers->len)
    return FALSE;

  buffer = &g_array_index (self->buffers, Buffer, cap + 1);
  return !buffer->was_created && buffer->first >= START_UP_TIME;
}
