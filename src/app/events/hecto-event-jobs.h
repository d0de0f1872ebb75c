#pragma once

#include "app/events/hecto-event-view.h"
#include "app/session/hecto-latest-task.h"
#include "app/table/hecto-long-list.h"

G_BEGIN_DECLS

/* The input and result of a job of the event sidebar. Each function below is the run() of a
 * HectoJobClass. */
typedef struct
{
  HectoEventList *list;
  HectoEventList *later; /* the same list after the log has grown */
  HectoListPosition position;
  HectoEventFilter filter;
  HectoEventPlace place;
  guint64 row;
  guint64 n_rows;
  int direction;
  HectoRange range;
  GArray *times;
  GArray *lines;
  GString *text;
} HectoEventJob;

HectoEventJob *hecto_event_job_new (HectoEventList *list);
void hecto_event_job_free (gpointer data);

/* Replaces the list with one of the events of its trace that pass the filter. */
gboolean hecto_event_job_filter (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Extends the list to the trace of the later one, and then locates the place in it. */
gboolean hecto_event_job_extend (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Replaces the list with the later one, and converts the row numbers in position to those of the
 * same events there; a first row of HECTO_NO_ROW is kept. It then reads n_rows around the first
 * row. */
gboolean hecto_event_job_carry (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                GError **error);

/* Reads n_rows, beginning at row, into lines as HectoEventLines. */
gboolean hecto_event_job_read (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                               GError **error);

/* Reads n_rows, beginning at row, into text as `show` prints them. */
gboolean hecto_event_job_print (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                GError **error);

/* Sets row to the first row at or after the place. */
gboolean hecto_event_job_locate (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Sets row to the first row that follows what the runtime says of itself as it starts. */
gboolean hecto_event_job_skip_preamble (gpointer data, HectoProgress *progress,
                                        GCancellable *cancellable, GError **error);

/* Sets times to those of enough events in range to mark all of them on the timeline. */
gboolean hecto_event_job_sample (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Sets row and place to the event after the place (for a direction of 1), before it (-1), or at
 * or after it (0). The search wraps around at the ends of the list, which must not be empty. */
gboolean hecto_event_job_step (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                               GError **error);

G_END_DECLS
