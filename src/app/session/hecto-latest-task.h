#pragma once

#include <gio/gio.h>

#include "base/hecto-progress.h"

G_BEGIN_DECLS

/* The functions of one kind of job. A job is the caller's own struct, which carries the input to
 * the worker and the result back. */
typedef struct
{
  /* Does the work, on a worker thread. */
  gboolean (*run) (gpointer job, HectoProgress *progress, GCancellable *cancellable,
                   GError **error);

  /* Receives the result on the GTK thread, unless the job was cancelled or replaced. @error is
   * NULL on success. */
  void (*done) (gpointer owner, gpointer job, const GError *error);

  GDestroyNotify free;

  /* Receives what the job gives to hecto_latest_task_post(), on the same terms as done(). These two
   * are NULL for a job that posts nothing. */
  void (*take_part) (gpointer owner, gpointer job, gpointer part);
  GDestroyNotify free_part;
} HectoJobClass;

/* Keeps slow work off the GTK thread, for a view that wants only the result of its latest
 * request. One job runs at a time, so many quick requests cannot occupy all the cores. The
 * derived data that a job gets stays until the next job that succeeds has been delivered. */
typedef struct _HectoLatestTask HectoLatestTask;

HectoLatestTask *hecto_latest_task_new (gpointer owner);

/* Cancels the running job without waiting for it, and frees @self. */
void hecto_latest_task_free (HectoLatestTask *self);

/* Takes ownership of @job, and cancels the previous job. */
void hecto_latest_task_submit (HectoLatestTask *self, const HectoJobClass *class, gpointer job);
void hecto_latest_task_cancel (HectoLatestTask *self);

/* Lets the job that runs on this thread hand over a part of its result early. take_part() becomes
 * the owner of @part, unless a later part overtakes it. */
void hecto_latest_task_post (gpointer part);

/* Returns whether a result is still to come. */
gboolean hecto_latest_task_is_busy (const HectoLatestTask *self);

/* Returns the progress of the latest job, from 0 to 1. */
double hecto_latest_task_get_fraction (const HectoLatestTask *self);

/* Returns whether any HectoLatestTask that was created for @owner is busy. */
gboolean hecto_latest_tasks_are_busy (gconstpointer owner);

/* Cancels the jobs of every HectoLatestTask of @owner, and releases the derived data they hold. */
void hecto_latest_tasks_reset (gconstpointer owner);

G_END_DECLS
