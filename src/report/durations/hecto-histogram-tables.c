/* Puts a histogram of durations into words: its title, its percentiles and its buckets. */

#include "config.h"

#include "report/durations/hecto-histogram-tables.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

static const struct
{
  const char *title;
  const char *hint;
} words[HECTO_N_DURATION_KINDS] = {
  [HECTO_DURATIONS_SPARKS] = { N_ ("Spark Durations"),
                               N_ ("+RTS -lf records single sparks, in a program linked with "
                                   "-threaded.") },
  [HECTO_DURATIONS_GC] = { N_ ("GC Pauses"),
                           N_ ("+RTS -lg records collections, from GHC 7.6 on.") },
  /* Translators: a run is one stretch for which a thread runs without stopping */
  [HECTO_DURATIONS_RUNS] = { N_ ("Thread Runs"), N_ ("+RTS -ls records when threads run.") },
  [HECTO_DURATIONS_INTERVALS] = { N_ ("Intervals"), N_ ("traceEvent \"START x\" and \"STOP x\" "
                                                        "record intervals, with +RTS -l.") },
};

const char *
hecto_duration_kind_get_title (HectoDurationKind kind)
{
  return _ (words[kind].title);
}

char *
hecto_histogram_dup_title (const HectoHistogram *histogram)
{
  if (histogram->label != NULL)
    /* Translators: %s is a label that the program gave its intervals */
    return g_strdup_printf (_ ("Intervals of “%s”"), histogram->label);

  return g_strdup (histogram->census_total > 0 ? _ ("GC Pauses and Heap Censuses")
                                               : _ (words[histogram->kind].title));
}

const char *
hecto_duration_kind_get_hint (HectoDurationKind kind)
{
  return _ (words[kind].hint);
}

char *
hecto_bucket_describe (const HectoBucket *bucket)
{
  g_autofree char *from = hecto_format_duration (bucket->from);
  g_autofree char *to = hecto_format_duration (2 * bucket->from);

  return bucket->from > 0 ? g_strdup_printf (_ ("%s to %s"), from, to) : g_steal_pointer (&from);
}

static HectoTable *
make_figures (const HectoHistogram *histogram, HectoTrace *trace)
{
  g_autofree char *title = hecto_histogram_dup_title (histogram);
  HectoTable *table = hecto_table_new (title);

  if (!hecto_duration_kind_is_recorded (histogram->kind, trace))
    {
      table->note = g_strdup (hecto_duration_kind_get_hint (histogram->kind));
      return table;
    }

  hecto_table_add (table, _ ("Count"), hecto_format_count (histogram->count), NULL);
  if (histogram->count == 0)
    return table;

  hecto_table_add (table, _ ("Total"), hecto_format_duration (histogram->total), NULL);
  if (histogram->census_total > 0)
    hecto_table_add (table, _ ("In heap censuses"), hecto_format_duration (histogram->census_total),
                     NULL);
  hecto_table_add (table, _ ("Median"), hecto_format_duration (histogram->median), NULL);
  hecto_table_add (table, _ ("90th percentile"), hecto_format_duration (histogram->p90), NULL);
  hecto_table_add (table, _ ("99th percentile"), hecto_format_duration (histogram->p99), NULL);
  hecto_table_add (table, _ ("Maximum"), hecto_format_duration (histogram->max), NULL);
  return table;
}

static char *
format_share (guint64 part, guint64 whole)
{
  return hecto_format_percent (whole > 0 ? (double) part / (double) whole : 0);
}

static HectoTable *
make_buckets (const HectoHistogram *histogram)
{
  HectoTable *table = hecto_table_new (_ ("By Duration"));

  table->text_columns = 0;
  /* Translators: "From" and "Below" are the bounds of a class of durations */
  hecto_table_add_heading (table, _ ("From"), _ ("Below"), _ ("Count"), _ ("Of count"), _ ("Total"),
                           _ ("Of total"), NULL);

  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    {
      const HectoBucket *bucket = &histogram->buckets[i];
      g_autofree char *from = hecto_format_duration (bucket->from);

      if (bucket->count > 0)
        hecto_table_add (table, from, hecto_format_duration (MAX (1, 2 * bucket->from)),
                         hecto_format_count (bucket->count),
                         format_share (bucket->count, histogram->count),
                         hecto_format_duration (bucket->total),
                         format_share (bucket->total, histogram->total), NULL);
    }

  return table;
}

GPtrArray *
hecto_histogram_to_tables (const HectoHistogram *histogram, HectoTrace *trace)
{
  GPtrArray *tables = hecto_tables_new ();

  g_ptr_array_add (tables, make_figures (histogram, trace));
  if (histogram->count > 0)
    g_ptr_array_add (tables, make_buckets (histogram));

  return tables;
}
