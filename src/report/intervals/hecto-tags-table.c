/* The table that groups spans and phases by their tags. It is a tree: each key, its values, and the
 * labels that have each value. For a log of GHC itself that gives the modules by their phases. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-span-details.h"
#include "base/hecto-compare.h"
#include "base/hecto-text.h"
#include "report/table/hecto-table-registry.h"
#include "report/table/hecto-table-result.h"

enum
{
  KEY,
  VALUE,
  LABEL,
  N_LEVELS,
};

typedef struct
{
  const char *names[N_LEVELS]; /* NULL below its own level */
  guint32 path[N_LEVELS];      /* the indexes of the rows from the key's down to this one */
  guint32 depth;
  guint64 count;
  HectoTime self_time;
  guint64 alloc_bytes;
  gboolean has_allocation;
} Row;

typedef struct
{
  const char *key;
} Options;

static HectoTableValue
get_name (const HectoTableResult *result, gconstpointer data)
{
  const Row *row = data;

  return hecto_table_text (row->names[row->depth]);
}

static char *
format_indented (const HectoTableResult *result, gconstpointer data)
{
  const Row *row = data;
  g_autofree char *name = hecto_text_dup_safe (row->names[row->depth]);

  return g_strdup_printf ("%*s%s", 2 * (int) row->depth, "", name);
}

static HectoTableValue
get_allocation (const HectoTableResult *result, gconstpointer data)
{
  const Row *row = data;

  return row->has_allocation ? hecto_table_number (row->alloc_bytes) : HECTO_NO_TABLE_VALUE;
}

#define FIELD(member) HECTO_TABLE_FIELD (Row, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { NULL, N_ ("Tag, Value and Label"), NULL, HECTO_COLUMN_WORDS, "name", .not_in = HECTO_OUTPUT_TEXT,
    .get = get_name, .width = 16, .stretch = 1 },
  { "key", .field = FIELD (names[KEY]) },
  { "value", .field = FIELD (names[VALUE]) },
  { "label", .field = FIELD (names[LABEL]) },
  { "count", N_ ("Count"), N_ ("How many instances start in this range"),
    HECTO_COLUMN_COUNT, "count", .field = FIELD (count), .width = 7, .drop_order = 1 },
  { "self_ns", N_ ("Self"), N_ ("The total, less the intervals inside them on the same thread"),
    HECTO_COLUMN_DURATION, "self", .field = FIELD (self_time), .width = 7 },
  { "alloc_bytes", N_ ("Allocated"), N_ ("What they allocated, less the phases inside them"),
    HECTO_COLUMN_BYTES, "allocation", .get = get_allocation, .width = 9 },
  { NULL, N_ ("Tag, Value and Label"), .not_in = HECTO_OUTPUT_TAB,
    .get = get_name, .format = format_indented },
};
/* clang-format on */

static const GOptionEntry option_entries[] = {
  { "key", 0, 0, G_OPTION_ARG_STRING, HECTO_TABLE_OPTION (Options, key),
    N_ ("Group by this tag only, such as “module”"), N_ ("KEY") },
  G_OPTION_ENTRY_NULL,
};

static Row *
row_at (const HectoTableResult *result, guint32 index)
{
  return &g_array_index (result->measured, Row, index);
}

/* Measuring */

/* Equal texts are one pointer, so the bytes of the names identify a row. */
static void
add_instance (HectoTableResult *result, GHashTable *indexes, const char *const *names,
              const HectoInterval *instance, const HectoPhaseAllocation *allocation)
{
  Row blank = { 0 };

  for (; blank.depth < N_LEVELS; blank.depth++)
    {
      g_autoptr (GBytes) key = g_bytes_new (names, (blank.depth + 1) * sizeof *names);
      gpointer index;
      gboolean is_known = g_hash_table_lookup_extended (indexes, key, NULL, &index);

      index = is_known ? index : GUINT_TO_POINTER (result->measured->len);
      blank.names[blank.depth] = names[blank.depth];
      blank.path[blank.depth] = GPOINTER_TO_UINT (index);
      if (!is_known)
        {
          g_hash_table_insert (indexes, g_steal_pointer (&key), index);
          g_array_append_val (result->measured, blank);
        }

      Row *row = row_at (result, GPOINTER_TO_UINT (index));

      row->count++;
      row->self_time = hecto_time_add_capped (row->self_time, instance->self_time);
      row->alloc_bytes += allocation != NULL ? allocation->self_bytes : 0;
      row->has_allocation |= allocation != NULL;
    }
}

static void
add_label (HectoTableResult *result, GHashTable *indexes, HectoLabelId label,
           GCancellable *cancellable)
{
  const HectoIntervals *intervals = result->context;
  const HectoSpanDetails *details = hecto_intervals_get_details (intervals);
  const char *wanted = ((const Options *) result->query.options)->key;
  guint64 end = hecto_intervals_rank (intervals, label, result->query.range.to);
  HectoInterval batch[256];

  for (guint64 next = hecto_intervals_rank (intervals, label, result->query.range.from);
       next < end && !g_cancellable_is_cancelled (cancellable);)
    {
      gsize count = hecto_intervals_get_instances (intervals, label, next, batch,
                                                   MIN (G_N_ELEMENTS (batch), end - next));

      for (const HectoInterval *instance = batch; instance < batch + count; instance++)
        for (const HectoTag *tag = NULL;
             (tag = hecto_span_details_get_next_tag (details, instance, tag)) != NULL;)
          if (!tag->is_event && (wanted == NULL || g_str_equal (wanted, tag->key)))
            add_instance (result, indexes,
                          (const char *const[]){ tag->key, tag->value,
                                                 hecto_intervals_get_label (intervals, label) },
                          instance, hecto_span_details_get_allocation (details, instance));
      next += count;
    }
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (GHashTable) indexes =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  const HectoIntervals *intervals = hecto_intervals_get (
      result->query.trace, HECTO_DEFAULT_PREFIXES, progress, cancellable, error);

  if (intervals == NULL)
    return FALSE;
  if (!hecto_span_details_has_tags (hecto_intervals_get_details (intervals)))
    return hecto_table_result_set_absent (result, _ ("This log has no spans with tags"),
                                          _ ("The library opentelemetry writes them. So does GHC, "
                                             "if it runs with -ddump-timings +RTS -l."));

  result->context = (gpointer) intervals;
  for (HectoLabelId label = 0; label < hecto_intervals_get_n_labels (intervals); label++)
    add_label (result, indexes, label, cancellable);
  if (hecto_trace_count_messages (result->query.trace).compiler_markers == 0)
    hecto_table_result_hide_column (result, "alloc_bytes");

  return TRUE;
}

/* Listing */

static int
compare_siblings (const HectoTableResult *result, const Row *a, const Row *b)
{
  const HectoTableColumn *column =
      hecto_table_type_find_sort_column (result->type, result->query.sort_key);
  guint64 first = hecto_table_result_get_value (result, a, column).number;
  guint64 second = hecto_table_result_get_value (result, b, column).number;
  int order = column->kind != HECTO_COLUMN_WORDS ? HECTO_COMPARE (second, first) : 0;

  order = order != 0 ? order : strcmp (a->names[a->depth], b->names[b->depth]);
  return result->query.reverse ? -order : order;
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer result)
{
  const Row *a = *(const Row *const *) first;
  const Row *b = *(const Row *const *) second;

  for (guint level = 0; level <= MIN (a->depth, b->depth); level++)
    if (a->path[level] != b->path[level])
      return compare_siblings (result, row_at (result, a->path[level]),
                               row_at (result, b->path[level]));

  return (int) a->depth - (int) b->depth;
}

/* A search keeps the rows above and below those that it finds. The limit is on the values of each
 * key, and on the labels of each value. */
static GPtrArray *
list (HectoTableResult *result)
{
  g_autoptr (HectoSearch) search = hecto_search_new (result->query.search);
  g_autofree guint8 *is_kept = g_new0 (guint8, result->measured->len);
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  GPtrArray *rows = g_ptr_array_new ();
  guint ranks[N_LEVELS + 1] = { 0 };

  for (guint32 i = 0; i < result->measured->len; i++)
    {
      const Row *row = row_at (result, i);

      if (row->depth == LABEL
          && (result->query.search[0] == '\0' || hecto_search_finds (search, row->names[KEY])
              || hecto_search_finds (search, row->names[VALUE])
              || hecto_search_finds (search, row->names[LABEL])))
        is_kept[row->path[KEY]] = is_kept[row->path[VALUE]] = is_kept[i] = TRUE;
    }
  for (guint32 i = 0; i < result->measured->len; i++)
    if (is_kept[i])
      g_ptr_array_add (sorted, row_at (result, i));
  g_ptr_array_sort_with_data (sorted, compare_rows, result);

  for (guint i = 0; i < sorted->len; i++)
    {
      Row *row = sorted->pdata[i];

      ranks[row->depth]++;
      memset (ranks + row->depth + 1, 0, (N_LEVELS - row->depth) * sizeof *ranks);
      if (result->query.limit == 0 || MAX (ranks[VALUE], ranks[LABEL]) <= result->query.limit)
        g_ptr_array_add (rows, row);
    }

  return rows;
}

static guint
get_depth (gconstpointer row)
{
  return ((const Row *) row)->depth;
}

static guint64
get_id (gconstpointer data)
{
  const Row *row = data;
  guint64 id = 0;

  for (guint level = 0; level <= row->depth; level++)
    id = id * 1000000007 + g_str_hash (row->names[level]);

  return id;
}

static gboolean
comes_first (HectoTrace *trace)
{
  return hecto_trace_count_messages (trace).compiler_markers > 0;
}

static gboolean
may_have_rows (HectoTrace *trace)
{
  return comes_first (trace) || hecto_trace_count_messages (trace).binary_spans > 0;
}

const HectoTableType hecto_tags_table = {
  .name = "tags",
  .title = N_ ("Spans by Tag"),
  .if_empty = N_ ("No span with such a tag starts in this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (Row),
  .measure = measure,
  .default_sort_key = "self",
  .tab_title = N_ ("Tags"),
  .search_hint = N_ ("Search tags"),
  .comes_first = comes_first,
  .may_have_rows = may_have_rows,
  .summary = N_ ("Print spans by their tags, or the modules of a build by their phases"),
  .json_key = "groups",
  .needs_no_lanes = TRUE,
  .text_limit = 10,
  .options_size = sizeof (Options),
  .option_entries = option_entries,
  .get_id = get_id,
  .get_depth = get_depth,
  .list = list,
};
