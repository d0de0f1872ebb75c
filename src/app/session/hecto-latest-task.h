#pragma once

#include <gio/gio.h>

#include "base/hecto-progress.h"

G_BEGIN_DECLS

/* A kind of work. The job is the caller's own struct: it carries the question to the thread and
 * the answer back. */
typedef struct
{
  /* On a thread. */
  gboolean (*run) (gpointer job, HectoProgress *progress, GCancellable *cancellable,
                   GError **error);

  /* On the GTK thread, unless the job was cancelled or replaced. @error is NULL on success. */
  void (*done) (gpointer owner, gpointer job, const GError *error);

  GDestroyNotify free;
} HectoJobClass;

/* Keeps slow work off the GTK thread, for a view that wants only the answer to its latest
 * question. One job runs at a time, so a flood of questions cannot flood the cores. */
typedef struct _HectoLatestTask HectoLatestTask;

HectoLatestTask *hecto_latest_task_new (gpointer owner);

/* Cancels, and does not wait. */
void hecto_latest_task_free (HectoLatestTask *self);

/* Takes @job, and cancels the one before it. */
void hecto_latest_task_submit (HectoLatestTask *self, const HectoJobClass *class, gpointer job);
void hecto_latest_task_cancel (HectoLatestTask *self);

/* Whether an answer is still to come, and from 0 to 1 how near it is. */
gboolean hecto_latest_task_is_busy (const HectoLatestTask *self);
double hecto_latest_task_get_fraction (const HectoLatestTask *self);

/* Whether any worker of @owner is. */
gboolean hecto_latest_tasks_are_busy (gconstpointer owner);

G_END_DECLS
