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
} HectoThreadListing;

/* It shares the figures of @earlier, which may be NULL, if only the order or the search differs. */
HectoThreadListing *hecto_thread_listing_new (const HectoTableQuestion *question,
                                              const HectoThreadListing *earlier);
HectoThreadListing *hecto_thread_listing_ref (HectoThreadListing *self);
void hecto_thread_listing_unref (gpointer self);

/* The run() of a HectoJobClass. */
gboolean hecto_thread_listing_run (gpointer data, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);

/* Only so many rows as suit a clipboard. */
char *hecto_thread_listing_to_text (const HectoThreadListing *self);
HectoDocument hecto_thread_listing_to_csv (HectoThreadListing *self);

G_END_DECLS
