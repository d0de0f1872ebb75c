/* The jobs that read the file for the event sidebar on a worker: filtering, reading rows, and
 * finding an event's row. */

#include "app/events/hecto-event-jobs.h"

#include "app/events/hecto-event-row.h"
#include "eventlog/input/hecto-source.h"

typedef void (*Visit) (HectoEventJob *self, const HectoEvent *event);

/* A mark on the timeline is two pixels wide, so this many leave no gaps on a wide screen. */
#define N_SAMPLED_COLUMNS 1500

HectoEventJob *
hecto_event_job_new (HectoEventList *list)
{
  HectoEventJob *self = g_new0 (HectoEventJob, 1);

  self->list = hecto_event_list_ref (list);
  self->lines = g_array_new (FALSE, FALSE, sizeof (HectoEventLine));
  g_array_set_clear_func (self->lines, (GDestroyNotify) hecto_event_line_clear);
  self->text = g_string_new (NULL);
  return self;
}

void
hecto_event_job_free (gpointer data)
{
  HectoEventJob *self = data;

  g_clear_pointer (&self->list, hecto_event_list_unref);
  g_clear_pointer (&self->later, hecto_event_list_unref);
  hecto_event_filter_clear (&self->filter);
  g_clear_pointer (&self->lines, g_array_unref);
  g_clear_pointer (&self->times, g_array_unref);
  g_string_free (self->text, TRUE);
  g_free (self);
}

gboolean
hecto_event_job_filter (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  HectoEventJob *self = data;
  g_autoptr (HectoEventList) source = self->list;

  self->list = hecto_event_list_new (hecto_event_list_get_trace (source), &self->filter, progress,
                                     cancellable, error);
  return self->list != NULL;
}

static gboolean
visit_rows (HectoEventJob *self, Visit visit, GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_list_read_from (self->list, self->row, error);
  guint64 end = MIN (self->row + self->n_rows, hecto_event_list_get_n_rows (self->list));

  if (cursor == NULL)
    return FALSE;

  for (guint64 row = self->row; row < end; row++)
    {
      const HectoEvent *event;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      /* The list has this row, so only a file that has changed can fail to give it. */
      event = hecto_event_cursor_next (cursor, NULL);
      if (event == NULL)
        {
          hecto_source_set_changed_error (error);
          return FALSE;
        }

      visit (self, event);
    }

  return TRUE;
}

static void
add_line (HectoEventJob *self, const HectoEvent *event)
{
  HectoEventLine line = hecto_event_line_make (hecto_event_list_get_trace (self->list), event);

  g_array_append_val (self->lines, line);
}

gboolean
hecto_event_job_read (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                      GError **error)
{
  return visit_rows (data, add_line, cancellable, error);
}

static void
add_text (HectoEventJob *self, const HectoEvent *event)
{
  hecto_event_append_line (event, self->text, HECTO_TEXT_DEFAULT);
}

gboolean
hecto_event_job_print (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  return visit_rows (data, add_text, cancellable, error);
}

gboolean
hecto_event_job_locate (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  HectoEventJob *self = data;

  return hecto_event_list_find_row (self->list, self->place.time, self->place.offset, &self->row,
                                    error);
}

static void
take_place (HectoEventJob *self, const HectoEvent *event)
{
  self->place = (HectoEventPlace){ event->time, event->offset };
}

gboolean
hecto_event_job_step (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                      GError **error)
{
  HectoEventJob *self = data;
  guint64 n_rows = hecto_event_list_get_n_rows (self->list);

  self->place.offset += self->direction > 0;
  if (!hecto_event_job_locate (self, progress, cancellable, error))
    return FALSE;

  self->row = (self->row + n_rows - (self->direction < 0)) % n_rows;
  self->n_rows = 1;
  return visit_rows (self, take_place, cancellable, error);
}

gboolean
hecto_event_job_extend (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  HectoEventJob *self = data;
  g_autoptr (HectoEventList) earlier = self->list;

  self->list = hecto_event_list_extend (earlier, hecto_event_list_get_trace (self->later), progress,
                                        cancellable, error);
  return self->list != NULL && hecto_event_job_locate (self, progress, cancellable, error);
}

static gboolean
carry_row (HectoEventJob *self, guint64 *row, GError **error)
{
  if (*row == HECTO_NO_ROW)
    return TRUE;

  self->row = *row;
  self->n_rows = 1;
  return visit_rows (self, take_place, NULL, error)
         && hecto_event_list_find_row (self->later, self->place.time, self->place.offset, row,
                                       error);
}

gboolean
hecto_event_job_carry (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  HectoEventJob *self = data;
  HectoListPosition *position = &self->position;
  guint64 n_rows = self->n_rows;

  if (!carry_row (self, &position->first, error) || !carry_row (self, &position->current, error)
      || !carry_row (self, &position->anchor, error))
    return FALSE;

  hecto_event_list_unref (self->list);
  self->list = g_steal_pointer (&self->later);

  guint64 middle = MIN (position->first, hecto_event_list_get_n_rows (self->list));

  self->row = middle - MIN (middle, n_rows / 2);
  self->n_rows = n_rows;
  return hecto_event_job_read (self, progress, cancellable, error);
}

gboolean
hecto_event_job_skip_preamble (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                               GError **error)
{
  HectoEventJob *self = data;
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CREATE_THREAD, HECTO_EVENT_RUN_THREAD,
                               HECTO_EVENT_GC_START, HECTO_EVENT_USER_MSG, HECTO_EVENT_USER_MARKER);

  g_autoptr (HectoEventCursor) cursor =
      hecto_event_cursor_new (hecto_event_list_get_trace (self->list), &filter, HECTO_RANGE_ALL);
  const HectoEvent *first = hecto_event_cursor_next (cursor, NULL);

  if (first != NULL)
    self->place = (HectoEventPlace){ first->time, first->offset };
  return hecto_event_job_locate (data, progress, cancellable, error);
}

gboolean
hecto_event_job_sample (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  HectoEventJob *self = data;

  self->times = hecto_event_list_sample_times (self->list, self->range, N_SAMPLED_COLUMNS,
                                               cancellable, error);
  return self->times != NULL;
}
