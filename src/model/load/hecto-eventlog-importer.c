/* Imports a whole GHC eventlog. This importer has no sniff function, because it takes every file
 * that no other importer recognizes. */

#include "config.h"

#include <glib/gi18n.h>

#include "model/load/hecto-importer.h"
#include "model/load/hecto-pipeline.h"

static HectoTrace *
load (HectoSource *source, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);

  if (!hecto_pipeline_feed (pipeline, hecto_source_get_size (source), TRUE, progress, cancellable,
                            error))
    return NULL;

  return hecto_pipeline_snapshot (pipeline);
}

const HectoImporter hecto_eventlog_importer = {
  .name = N_ ("Eventlogs"),
  .suffixes = (const char *const[]){ ".eventlog", NULL },
  .load = load,
};
