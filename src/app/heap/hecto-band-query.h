#pragma once

#include "analysis/heap/hecto-bands.h"
#include "app/export/hecto-file-export.h"
#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

/* The rows of the Heap tab: a question, to which a worker adds the answer. After that it never
 * changes. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoGrouping grouping; /* falls back to single bands if the log does not allow it */
  HectoBandOrder order;
  gboolean reverse;
  char *search;

  HectoBandTable *table;
  GPtrArray *rows; /* of const HectoBandRow */
  gboolean is_possible[HECTO_N_GROUPINGS];
  gboolean has_modules;
  gboolean has_types;
  gboolean has_locations;
} HectoBandQuery;

/* It shares the figures of @earlier, which may be NULL, if only the order or the search differs. */
HectoBandQuery *hecto_band_query_new (const HectoTableQuestion *question, HectoGrouping grouping,
                                      const HectoBandQuery *earlier);
HectoBandQuery *hecto_band_query_ref (HectoBandQuery *self);
void hecto_band_query_unref (gpointer self);

/* The run() of a HectoJobClass. */
gboolean hecto_band_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                               GError **error);

/* The smallest row that has all of @bands, an ascending GArray of ids; or HECTO_NO_DATA_ROW. */
guint hecto_band_query_find (const HectoBandQuery *self, GArray *bands);

char *hecto_band_query_to_text (const HectoBandQuery *self);
HectoFileExport hecto_band_query_to_csv (HectoBandQuery *self);

G_END_DECLS
