/* The tables of interval labels and of unmatched ends. In each, the result's context is the
 * HectoIntervals, or NULL if the log has no messages. */

#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "report/table/hecto-table-registry.h"

typedef struct
{
  HectoPrefixes prefixes; /* NULL stands for the default prefix. */
} HectoIntervalOptions;

/* The entries for --start and --stop, in a table whose options begin with that struct. */
#define HECTO_PREFIX_OPTION_ENTRIES                                                                \
  { "start",                                                                                       \
    0,                                                                                             \
    0,                                                                                             \
    G_OPTION_ARG_FILENAME,                                                                         \
    HECTO_TABLE_OPTION (HectoIntervalOptions, prefixes.start),                                     \
    N_ ("How a starting message begins; “START ” by default"),                                     \
    N_ ("PREFIX") },                                                                               \
  {                                                                                                \
    "stop", 0, 0, G_OPTION_ARG_FILENAME, HECTO_TABLE_OPTION (HectoIntervalOptions, prefixes.stop), \
        N_ ("How a stopping message begins; “STOP ” by default"), N_ ("PREFIX")                    \
  }

HectoPrefixes hecto_interval_options_get_prefixes (const HectoIntervalOptions *options);
gboolean hecto_interval_options_check (gconstpointer options, GError **error);

/* The rows of hecto_intervals_table are HectoLabelFigures. Those of this one are HectoLooseEnds, in
 * order of time. */
extern const HectoTableType hecto_unmatched_ends_table;

/* Returns @prefixes with texts that last for ever, as the options of a query need them. */
static inline HectoPrefixes
hecto_prefixes_intern (HectoPrefixes prefixes)
{
  return (HectoPrefixes){ g_intern_string (prefixes.start), g_intern_string (prefixes.stop) };
}

/* Says what would record intervals. */
char *hecto_intervals_dup_advice (HectoPrefixes prefixes);

/* Sets the context of @result, unless it has one. Both tables begin their measuring with it.
 */
gboolean hecto_intervals_table_load (HectoTableResult *result, HectoProgress *progress,
                                     GCancellable *cancellable, GError **error);
