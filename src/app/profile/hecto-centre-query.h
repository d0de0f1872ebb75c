#pragma once

#include "analysis/profile/hecto-call-tree.h"
#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_N_CENTRE_COLUMNS 7

extern const HectoDataColumn hecto_centre_columns[HECTO_N_CENTRE_COLUMNS];

/* What the Profile tab shows: a job for its worker, which never changes once it has run. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoProfileFlags flags;
  const char *sort_key;
  gboolean reverse;
  char *search;

  HectoCallTree *call_tree;
  GArray *rows; /* of HectoCentreFigures */
  guint64 n_samples;
} HectoCentreQuery;

/* It reuses what it can of @earlier, which may be NULL. */
HectoCentreQuery *hecto_centre_query_new (const HectoTableQuestion *question,
                                          HectoProfileFlags flags, const HectoCentreQuery *earlier);
HectoCentreQuery *hecto_centre_query_ref (HectoCentreQuery *self);
void hecto_centre_query_unref (gpointer self);

gboolean hecto_centre_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

guint32 hecto_centre_query_get_centre (const HectoCentreQuery *self, guint row);

/* HECTO_NO_DATA_ROW if it is not listed. */
guint hecto_centre_query_find (const HectoCentreQuery *self, guint32 cost_centre);

void hecto_centre_query_fill (const HectoCentreQuery *self, guint row, const HectoPalette *palette,
                              HectoRowContent *content);

char *hecto_centre_query_to_text (const HectoCentreQuery *self);
HectoFileExport hecto_centre_query_to_csv (HectoCentreQuery *self);

G_END_DECLS
