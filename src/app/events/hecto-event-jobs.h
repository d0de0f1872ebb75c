#pragma once

#include "app/events/hecto-event-view.h"
#include "app/session/hecto-latest-task.h"
#include "app/table/hecto-long-list.h"

G_BEGIN_DECLS

/* The questions that the sidebar asks of the file. Each function is a HectoJobClass's run. */
typedef struct
{
  HectoEventList *list;
  HectoEventList *later; /* of the same log, when that has grown */
  HectoListPosition position;
  HectoEventFilter filter;
  HectoEventPlace place;
  guint64 row;
  guint64 n_rows;
  int direction;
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

/* Replaces the list with the later one, and the rows of position with those of the same events
 * there. A first row of HECTO_NO_ROW stays that. Then reads n_rows around the first. */
gboolean hecto_event_job_carry (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                GError **error);

/* Gives n_rows from row on, as HectoEventLines in lines. */
gboolean hecto_event_job_read (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                               GError **error);

/* Gives the same rows in text, as `show` prints them. */
gboolean hecto_event_job_print (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                GError **error);

/* Gives the first row at or after the place. */
gboolean hecto_event_job_locate (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Gives row and place of the event after the place (a direction of 1), before it (-1), or at or
 * after it (0). It wraps around at the ends of the list, which must not be empty. */
gboolean hecto_event_job_step (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                               GError **error);

G_END_DECLS
