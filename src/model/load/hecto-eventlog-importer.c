/* Imports a whole GHC eventlog. This importer has no sniff function, because it takes every file
 * that no other importer recognizes. */

#include "config.h"

#include <glib/gi18n.h>

#include "model/load/hecto-importer.h"
#include "model/load/hecto-pipeline.h"

static HectoTrace *
load (HectoSource *source, const HectoLoadJob *job, GError **error)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  guint64 whole = hecto_source_get_size (source);
  guint64 step = job->preview_step;
  gboolean is_in_steps = job->preview != NULL && whole > 2 * step;

  if (job->leaves_out_lanes)
    hecto_pipeline_leave_out_lanes (pipeline);

  hecto_progress_start (job->progress, whole);
  for (guint64 size = step; is_in_steps && size + step < whole; size += step)
    {
      if (!hecto_pipeline_feed (pipeline, size, FALSE, NULL, job->cancellable, error))
        return NULL;

      g_autoptr (HectoTrace) preview = hecto_pipeline_snapshot (pipeline);

      hecto_progress_advance (job->progress, step);
      if (preview != NULL)
        job->preview (preview, job->user_data);
    }

  if (!hecto_pipeline_feed (pipeline, whole, TRUE, is_in_steps ? NULL : job->progress,
                            job->cancellable, error))
    return NULL;

  return hecto_pipeline_snapshot (pipeline);
}

const HectoImporter hecto_eventlog_importer = {
  .name = N_ ("Eventlogs"),
  .suffixes = (const char *const[]){ ".eventlog", NULL },
  .load = load,
};
