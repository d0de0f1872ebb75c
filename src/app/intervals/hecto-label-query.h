#pragma once

#include "app/export/hecto-file-export.h"
#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

/* The rows of the Intervals tab: a question, to which a worker adds the answer. After that it
 * never changes. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoViewOptions *view_options;
  HectoLabelOrder order;
  gboolean reverse;
  char *search;

  const HectoIntervals *intervals;
  GArray *all; /* both of HectoLabelFigures */
  GArray *rows;
} HectoLabelQuery;

/* It shares the figures of @earlier, which may be NULL, if only the order or the search differs. */
HectoLabelQuery *hecto_label_query_new (const HectoTableQuestion *question,
                                        const HectoViewOptions *view_options,
                                        const HectoLabelQuery *earlier);
HectoLabelQuery *hecto_label_query_ref (HectoLabelQuery *self);
void hecto_label_query_unref (gpointer self);

/* The run() of a HectoJobClass. */
gboolean hecto_label_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                GError **error);

HectoFileExport hecto_label_query_to_csv (HectoLabelQuery *self);

G_END_DECLS
