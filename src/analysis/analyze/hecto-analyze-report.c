/* Runs a report script of `analyze` over one period: selects, sorts and sums the items, and
 * divides their time among buckets. */

#include "config.h"

#include "analysis/analyze/hecto-analyze-report.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/hecto-compare.h"
#include "base/hecto-error.h"
#include "base/hecto-text.h"

/* Returns the last name that @thread had been given by the end of the period, or NULL. */
static const HectoThreadName *
find_last_name (const HectoAnalyzeReport *self, const HectoItem *thread)
{
  const HectoThreadName *name = thread != NULL ? thread->last_name : NULL;

  while (name != NULL && name->time > self->range.to)
    name = name->previous;

  return name;
}

/* @item is NULL if the log does not know @key. */
static char *
name_item (const HectoAnalyzeReport *self, const HectoItemKey *key, const HectoItem *item)
{
  g_autoptr (GString) name = NULL;

  if (key->kind != HECTO_ITEM_THREAD)
    return hecto_text_dup_safe (key->kind == HECTO_ITEM_GC ? "GC" : key->label);

  name = g_string_new (NULL);
  for (const HectoThreadName *own = find_last_name (self, item); own != NULL; own = own->previous)
    g_string_append_c (g_string_append (name, own->text), ':');
  hecto_text_append_decimal (name, (guint64) key->number);

  return hecto_text_dup_safe (name->str);
}

static gboolean
search (const GRegex *pattern, const char *text, GError **error)
{
  return *error == NULL
         && g_regex_match_full (pattern, text, -1, 0, G_REGEX_MATCH_DEFAULT, NULL, error);
}

static gboolean
matches_thread (const HectoAnalyzeReport *self, const HectoTerm *term, const HectoItem *thread,
                GError **error)
{
  char number[sizeof "4294967295"];
  gboolean is_found;

  if (term->pattern == NULL)
    return TRUE;

  g_snprintf (number, sizeof number, "%u", (guint) thread->key.number);
  is_found = search (term->pattern, number, error);
  for (const HectoThreadName *name = find_last_name (self, thread); name != NULL && !is_found;
       name = name->previous)
    is_found = search (term->pattern, name->text, error);

  return is_found ? !term->is_negated : term->is_negated;
}

static int
compare_key_to_entry (gconstpointer key, gconstpointer entry)
{
  return hecto_item_key_compare (key, &((const HectoEntry *) entry)->item->key);
}

static void
select_term (const HectoAnalyzeReport *self, const GArray *entries, const HectoTerm *term,
             GHashTable *chosen, GError **error)
{
  if (term->kind == HECTO_TERM_ITEM && entries->len > 0)
    {
      HectoEntry *entry = bsearch (&term->item, entries->data, entries->len, sizeof (HectoEntry),
                                   compare_key_to_entry);

      if (entry != NULL)
        g_hash_table_add (chosen, entry);
      return;
    }

  for (guint i = 0; i < entries->len && *error == NULL; i++)
    {
      HectoEntry *entry = &g_array_index (entries, HectoEntry, i);
      HectoItemKind kind = entry->item->key.kind;

      if (term->kind == HECTO_TERM_LABELS
              ? kind == HECTO_ITEM_LABEL
              : kind == HECTO_ITEM_THREAD && matches_thread (self, term, entry->item, error))
        g_hash_table_add (chosen, entry);
    }
}

typedef struct
{
  HectoRowOrder order;
  HectoTime from;
} Sorting;

/* The entries of a period are stored in the order of their names, so their addresses break ties. */
static int
compare_entries (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const HectoEntry *a = *(HectoEntry *const *) first;
  const HectoEntry *b = *(HectoEntry *const *) second;
  const Sorting *sorting = user_data;
  HectoTime a_start = MAX (a->spans->from, sorting->from);
  HectoTime b_start = MAX (b->spans->from, sorting->from);

  if (sorting->order == HECTO_ROWS_BY_TOTAL && a->total != b->total)
    return a->total > b->total ? -1 : 1;
  if (sorting->order == HECTO_ROWS_BY_START && a_start != b_start)
    return a_start < b_start ? -1 : 1;

  return HECTO_COMPARE (a, b);
}

/* Appends the entries that @statement selects to the report's members. */
static gboolean
select_members (HectoAnalyzeReport *self, const HectoPeriod *period,
                const HectoStatement *statement, GError **error)
{
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GError) failure = NULL;
  g_autofree gpointer *entries = NULL;
  guint n_entries;

  for (guint i = 0; i < statement->terms->len; i++)
    select_term (self, period->entries, &g_array_index (statement->terms, HectoTerm, i), chosen,
                 &failure);

  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  entries = g_hash_table_get_keys_as_array (chosen, &n_entries);
  g_qsort_with_data (entries, (int) n_entries, sizeof *entries, compare_entries,
                     &(Sorting){ statement->order, self->range.from });
  for (guint i = 0; i < n_entries; i++)
    g_ptr_array_add (self->members, entries[i]);

  return TRUE;
}

/* Takes ownership of @name. */
static HectoAnalyzeReportRow *
add_row (HectoAnalyzeReport *self, char *name, guint first_member, guint n_members)
{
  HectoAnalyzeReportRow row = { .name = name,
                                .first_member = first_member,
                                .n_members = n_members };
  HectoRange life = { HECTO_TIME_MAX, 0 };

  for (guint i = 0; i < n_members; i++)
    {
      const HectoEntry *entry = self->members->pdata[first_member + i];

      if (i == 0)
        row.kind = entry->item->key.kind;
      if (!g_uint64_checked_add (&row.total, row.total, entry->total))
        row.total = G_MAXUINT64;
      life.from = MIN (life.from, entry->item->life.from);
      life.to = MAX (life.to, entry->item->life.to);
    }

  /* Threads sort last, so if the first member is a thread, all are. */
  if (row.kind == HECTO_ITEM_THREAD)
    row.life = hecto_range_intersect (life, self->range);

  hecto_series_append (&self->rows, HectoAnalyzeReportRow, row);
  return &hecto_series_index (&self->rows, HectoAnalyzeReportRow, self->rows.length - 1);
}

/* The row gets the thread's lifetime even if it has no entry, because a thread may be alive in a
 * period without running in it. */
static void
add_item_row (HectoAnalyzeReport *self, const HectoStatement *statement, guint first_member)
{
  const HectoItemKey *key = &g_array_index (statement->terms, HectoTerm, 0).item;
  const HectoItem *item = hecto_analyze_index_find (self->analyze_index, key);
  char *name = statement->title != NULL ? hecto_text_dup_safe (statement->title)
                                        : name_item (self, key, item);
  HectoAnalyzeReportRow *row =
      add_row (self, name, first_member, self->members->len - first_member);

  if (item != NULL && key->kind == HECTO_ITEM_THREAD)
    row->life = hecto_range_intersect (item->life, self->range);
}

static void
add_rows (HectoAnalyzeReport *self, const HectoStatement *statement, guint first_member)
{
  switch (statement->kind)
    {
    case HECTO_STATEMENT_SECTION:
      add_row (self, hecto_text_dup_safe (statement->title), first_member, 0)->is_section = TRUE;
      break;

    case HECTO_STATEMENT_ITEM:
      add_item_row (self, statement, first_member);
      break;

    case HECTO_STATEMENT_SUM:
      add_row (self, hecto_text_dup_safe (statement->title != NULL ? statement->title : "TOTAL"),
               first_member, self->members->len - first_member);
      break;

    case HECTO_STATEMENT_ALL:
      for (guint i = first_member; i < self->members->len; i++)
        {
          const HectoEntry *entry = self->members->pdata[i];

          add_row (self, name_item (self, &entry->item->key, entry->item), i, 1);
        }
      break;
    }
}

static gboolean
check_size (const HectoAnalyzeReport *self, guint n_buckets, GError **error)
{
  if (self->members->len > HECTO_ANALYZE_REPORT_MAX_MEMBERS)
    g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                 _ ("A report may list or add up at most %d million items."),
                 HECTO_ANALYZE_REPORT_MAX_MEMBERS / 1000000);
  else if ((guint64) self->rows.length * n_buckets > HECTO_ANALYZE_REPORT_MAX_CELLS)
    g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                 _ ("A timed report may have at most %d million cells. Use fewer --buckets, or a "
                    "script that sums rows."),
                 HECTO_ANALYZE_REPORT_MAX_CELLS / 1000000);
  else
    return TRUE;

  return FALSE;
}

HectoAnalyzeReport *
hecto_analyze_report_new (const HectoAnalyzeIndex *analyze_index, const HectoPeriod *period,
                          const HectoScript *script, guint n_buckets, GError **error)
{
  g_autoptr (HectoAnalyzeReport) self = g_new (HectoAnalyzeReport, 1);

  *self = (HectoAnalyzeReport){
    .rows = HECTO_LARGE_SERIES_OF (HectoAnalyzeReportRow),
    .range = period->range,
    .bucket_size = MAX (1, hecto_range_length (period->range) / MAX (1, n_buckets)),
    .analyze_index = analyze_index,
    .members = g_ptr_array_new (),
  };
  self->n_columns = hecto_analyze_report_find_column (self, self->range.to) + 1;

  for (guint i = 0; i < script->statements->len; i++)
    {
      const HectoStatement *statement = &g_array_index (script->statements, HectoStatement, i);
      guint first_member = self->members->len;

      if (!select_members (self, period, statement, error))
        return NULL;

      add_rows (self, statement, first_member);
      if (!check_size (self, n_buckets, error))
        return NULL;
    }

  return g_steal_pointer (&self);
}

void
hecto_analyze_report_free (HectoAnalyzeReport *self)
{
  for (gsize i = 0; i < self->rows.length; i++)
    g_free (hecto_series_index (&self->rows, HectoAnalyzeReportRow, i).name);
  hecto_series_clear (&self->rows);
  g_ptr_array_unref (self->members);
  g_free (self);
}

gsize
hecto_analyze_report_find_column (const HectoAnalyzeReport *self, HectoTime time)
{
  return (time - self->range.from) / self->bucket_size;
}

static void
add_span (const HectoAnalyzeReport *self, const HectoItem *item, HectoRange span, double *cells)
{
  for (gsize column = hecto_analyze_report_find_column (self, span.from); span.from < span.to;
       column++)
    {
      HectoTime end = MIN (span.to, self->range.from + (column + 1) * self->bucket_size);

      cells[column] += (double) hecto_analyze_index_measure (self->analyze_index, item,
                                                             (HectoRange){ span.from, end });
      span.from = end;
    }
}

gsize
hecto_analyze_report_fill_cells (const HectoAnalyzeReport *self, const HectoAnalyzeReportRow *row,
                                 double *cells)
{
  gsize n_cells = 0;

  for (guint i = 0; i < row->n_members; i++)
    {
      const HectoEntry *entry = self->members->pdata[row->first_member + i];
      HectoTime end = MIN (entry->spans[entry->n_spans - 1].to, self->range.to);

      for (gsize last = hecto_analyze_report_find_column (self, end); n_cells <= last; n_cells++)
        cells[n_cells] = 0;
      for (gsize j = 0; j < entry->n_spans; j++)
        add_span (self, entry->item, hecto_range_intersect (entry->spans[j], self->range), cells);
    }

  return n_cells;
}
