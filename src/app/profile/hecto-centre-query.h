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

  HectoFlames *flames;
  GArray *rows; /* of HectoCentreFigures */
  guint64 n_samples;
} HectoCentreListing;

/* It reuses what it can of @earlier, which may be NULL. */
HectoCentreListing *hecto_centre_listing_new (const HectoTableQuestion *question,
                                              HectoProfileFlags flags,
                                              const HectoCentreListing *earlier);
HectoCentreListing *hecto_centre_listing_ref (HectoCentreListing *self);
void hecto_centre_listing_unref (gpointer self);

gboolean hecto_centre_listing_run (gpointer data, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);

guint32 hecto_centre_listing_get_centre (const HectoCentreListing *self, guint row);

/* HECTO_NO_DATA_ROW if it is not listed. */
guint hecto_centre_listing_find (const HectoCentreListing *self, guint32 cost_centre);

void hecto_centre_listing_fill (const HectoCentreListing *self, guint row,
                                const HectoPalette *palette, HectoRowContent *content);

char *hecto_centre_listing_to_text (const HectoCentreListing *self);
HectoDocument hecto_centre_listing_to_csv (HectoCentreListing *self);

G_END_DECLS
