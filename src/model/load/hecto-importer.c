/* Lists the formats that can be opened, and finds the format of a file. */

#include "model/load/hecto-importer.h"

#include "model/hecto-trace-private.h"

/* Each X (name) registers the hecto_name_importer that another file defines. They are asked in this
 * order. */
#define OTHER_FORMATS(X) X (hp) X (prof)

#define DECLARE(name) extern const HectoImporter hecto_##name##_importer;
#define ADDRESS(name) &hecto_##name##_importer,

OTHER_FORMATS (DECLARE)

const HectoImporter *const hecto_importers[] = { &hecto_eventlog_importer,
                                                 OTHER_FORMATS (ADDRESS) NULL };

const HectoImporter *
hecto_importer_find (const HectoSource *source)
{
  for (const HectoImporter *const *importer = hecto_importers; *importer != NULL; importer++)
    if ((*importer)->sniff != NULL && (*importer)->sniff (source))
      return *importer;

  return &hecto_eventlog_importer;
}

const HectoImporter *
hecto_trace_get_importer (HectoTrace *trace)
{
  return trace->importer != NULL ? trace->importer : &hecto_eventlog_importer;
}
