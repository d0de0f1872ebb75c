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
  HectoChoices *choices;
  HectoLabelOrder order;
  gboolean reverse;
  char *search;

  const HectoIntervals *intervals;
  GArray *all; /* both of HectoLabelFigures */
  GArray *rows;
} HectoLabelListing;

/* It shares the figures of @earlier, which may be NULL, if only the order or the search differs. */
HectoLabelListing *hecto_label_listing_new (const HectoTableQuestion *question,
                                            const HectoChoices *choices,
                                            const HectoLabelListing *earlier);
HectoLabelListing *hecto_label_listing_ref (HectoLabelListing *self);
void hecto_label_listing_unref (gpointer self);

/* The run() of a HectoJobClass. */
gboolean hecto_label_listing_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                  GError **error);

HectoDocument hecto_label_listing_to_csv (HectoLabelListing *self);

G_END_DECLS
