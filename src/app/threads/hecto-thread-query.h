#pragma once

#include "analysis/threads/hecto-thread-index.h"
#include "app/export/hecto-file-export.h"
#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

/* The rows of the Threads tab: a question, to which a worker adds the answer. After that it never
 * changes. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoThreadOrder order;
  gboolean reverse;
  char *search;

  GArray *all; /* both of HectoThreadFigures */
  GArray *rows;
  GArray *threads; /* of the rows again, packed, so that a million are quickly looked through */
  gboolean occurs[HECTO_N_THREAD_STATES]; /* anywhere in the log */
} HectoThreadQuery;

/* It shares the figures of @earlier, which may be NULL, if only the order or the search differs. */
HectoThreadQuery *hecto_thread_query_new (const HectoTableQuestion *question,
                                          const HectoThreadQuery *earlier);
HectoThreadQuery *hecto_thread_query_ref (HectoThreadQuery *self);
void hecto_thread_query_unref (gpointer self);

/* The run() of a HectoJobClass. */
gboolean hecto_thread_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* Only so many rows as suit a clipboard. */
char *hecto_thread_query_to_text (const HectoThreadQuery *self);
HectoFileExport hecto_thread_query_to_csv (HectoThreadQuery *self);

G_END_DECLS
