/* Shows the progress of long work on a terminal. */

#include <stdio.h>
#include <unistd.h>

#include "cli/hecto-cli.h"

/* This is also the delay before the first report, so quick work shows no progress. */
#define INTERVAL_USEC (250 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

struct _HectoCliMeter
{
  const char *label;
  const HectoProgress *progress;
  GAsyncQueue *stop;
  GThread *thread;
};

static gpointer
report (gpointer data)
{
  HectoCliMeter *self = data;
  gboolean was_shown = FALSE;

  for (; g_async_queue_timeout_pop (self->stop, INTERVAL_USEC) == NULL; was_shown = TRUE)
    (void) fprintf (stderr, ERASE_LINE "%s… %.0f%%", self->label,
                    100 * hecto_progress_get_fraction (self->progress));

  if (was_shown)
    (void) fputs (ERASE_LINE, stderr);

  return NULL;
}

HectoCliMeter *
hecto_cli_meter_new (const char *label, const HectoProgress *progress)
{
  HectoCliMeter *self = g_new (HectoCliMeter, 1);

  *self = (HectoCliMeter){ label, progress, g_async_queue_new () };
  if (isatty (STDERR_FILENO))
    self->thread = g_thread_new ("meter", report, self);

  return self;
}

void
hecto_cli_meter_free (HectoCliMeter *self)
{
  g_async_queue_push (self->stop, self);
  g_clear_pointer (&self->thread, g_thread_join);
  g_async_queue_unref (self->stop);
  g_free (self);
}
