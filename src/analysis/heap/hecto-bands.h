#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Figures for the bands of a heap profile. Between two censuses a band changes linearly; before
 * the first and after the last, nothing is known. */

/* Returns a GArray of the HectoBandIds that are not 0 throughout @range, ordered by their size
 * integrated over it, largest first. If the profile has no length there, as with a single
 * census, they are ordered by size. Only the first @n_wanted are returned, and *@n_all is set to
 * how many there are. This is quick enough to call for every frame, whatever the size of the
 * profile. */
GArray *hecto_bands_rank (HectoTrace *trace, HectoRange range, guint n_wanted, guint *n_all);

/* Makes the index that the first ranking would otherwise stop for. */
void hecto_bands_prepare (HectoTrace *trace);

/* Returns a name for a band that stays the same from one build to the next, because it has no
 * package, source location, number or address. Several bands may have the same name. */
char *hecto_band_dup_lasting_name (const HectoBand *band);

/* The part of @label after the package that -hT puts before a constructor. */
const char *hecto_band_shorten_label (const char *label);

typedef enum
{
  HECTO_GROUP_BY_BAND,
  HECTO_GROUP_BY_MODULE,
  HECTO_GROUP_BY_TYPE,
  HECTO_GROUP_BY_COST_CENTRE, /* the innermost */
  HECTO_GROUP_BY_STACK,       /* a tree from MAIN, in which a row includes those below it */
  HECTO_N_GROUPINGS,
} HectoGrouping;

/* Whether the log has the information that @grouping needs. */
gboolean hecto_grouping_is_possible (HectoGrouping grouping, HectoTrace *trace);

/* The word for the command line, such as "cost-centre". */
const char *hecto_grouping_get_name (HectoGrouping grouping);

typedef enum
{
  HECTO_BAND_ORDER_SIZE, /* these five put the largest first */
  HECTO_BAND_ORDER_PEAK,
  HECTO_BAND_ORDER_STDDEV,
  HECTO_BAND_ORDER_GROWTH,
  HECTO_BAND_ORDER_STEADINESS,
  HECTO_BAND_ORDER_LEAK, /* steady growers first, however small */
  HECTO_BAND_ORDER_NAME, /* numbers in it go by their value, as suits eras */
  HECTO_BAND_ORDER_MODULE,
  HECTO_BAND_ORDER_TYPE,
  HECTO_BAND_ORDER_LOCATION,
  HECTO_N_BAND_ORDERS,
} HectoBandOrder;

const char *hecto_band_order_get_name (HectoBandOrder order);

#define HECTO_SPARKLINE_LENGTH 48

/* One band, or the sum of a group of them. */
typedef struct
{
  HectoBand about; /* for a group, its name and what all of its members share */
  const HectoBandId *members;
  guint n_members;
  guint depth; /* in a tree */

  guint64 peak_bytes;
  double byte_seconds;
  double stddev_bytes;
  double bytes_per_second; /* by least squares over all censuses of the range, 0 where absent */
  double steadiness;       /* from 0 to 1, how steadily the band grows; 0 if it does not */
  gboolean is_likely_leak;
  guint8 sparkline[HECTO_SPARKLINE_LENGTH]; /* the maximum in each part of the range; 255 is the
                                               peak */
} HectoBandRow;

/* The rows of all bands or groups for one range. A table never changes, and keeps its trace
 * alive. */
typedef struct _HectoBandTable HectoBandTable;

/* This is slow, so call it on a worker. Rows that are 0 throughout @range are left out. */
HectoBandTable *hecto_band_table_new (HectoTrace *trace, HectoRange range, HectoGrouping grouping,
                                      GCancellable *cancellable, GError **error);
void hecto_band_table_unref (HectoBandTable *self);

/* The `const HectoBandRow *` that have @search, which may be NULL, in any of their texts and in
 * either case. A tree comes depth first with siblings in order, and keeps the rows above a match.
 */
GPtrArray *hecto_band_table_list (const HectoBandTable *self, HectoBandOrder order,
                                  gboolean reverse, const char *search);

/* Lists the @n_wanted largest rows, or the first ones in @order if that is a measure of growth.
 * A tree also keeps the ancestors of those rows. */
GPtrArray *hecto_band_table_list_top (const HectoBandTable *self, HectoBandOrder order,
                                      gboolean reverse, guint n_wanted);

/* Returns a table whose only row, "OTHER", sums the bands that none of @rows includes. The table
 * may be empty. This is slow, so call it on a worker. */
HectoBandTable *hecto_band_table_new_rest (const HectoBandTable *self, const GPtrArray *rows,
                                           GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoBandTable, hecto_band_table_unref)
