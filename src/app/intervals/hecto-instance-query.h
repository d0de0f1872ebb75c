#pragma once

#include "app/table/hecto-data-source.h"
#include "render/canvas/hecto-legend.h"
#include "render/timeline/hecto-view-options.h"
#include "report/table/hecto-table.h"

G_BEGIN_DECLS

/* The two lists beside the labels of the Intervals tab: a question, to which a worker adds the
 * answer. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoViewOptions *view_options;

  const HectoIntervals *intervals;
  GArray *slowest; /* of HectoInterval: those of the chosen label, or else of all */
  HectoIntervalSplit splits[HECTO_MAX_SLOWEST];
  const HectoLooseEnd *ends;
  guint n_ends;
} HectoInstanceQuery;

HectoInstanceQuery *hecto_instance_query_new (HectoTrace *trace, HectoRange range,
                                              const HectoViewOptions *view_options);
HectoInstanceQuery *hecto_instance_query_ref (HectoInstanceQuery *self);
void hecto_instance_query_unref (gpointer self);

/* The run() of a HectoJobClass. */
gboolean hecto_instance_query_run (gpointer data, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);

/* The owner of each is the address of a pointer to a listing. */
extern const HectoDataSource hecto_slowest_source;
extern const HectoDataSource hecto_loose_end_source;

/* The parts that the bars of the slowest have. @self may be NULL. */
void hecto_instance_query_fill_legend (const HectoInstanceQuery *self, const HectoPalette *palette,
                                       GArray *legend);

HectoTable *hecto_instance_query_to_table (const HectoInstanceQuery *self);

G_END_DECLS
