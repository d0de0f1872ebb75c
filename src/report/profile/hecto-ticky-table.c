/* The table of ticky counters: how often each closure was entered, and what it allocated. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/profile/hecto-ticky.h"
#include "report/table/hecto-table-registry.h"

#define FIELD(member) HECTO_TABLE_FIELD (HectoTickyRow, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "id", .field = FIELD (id), .not_in = HECTO_OUTPUT_CSV },
  { "name", N_ ("Name"), N_ ("The function, thunk or constructor, as the compiler names it"),
    HECTO_COLUMN_WORDS, "name", HECTO_COLUMN_SEARCHED | HECTO_COLUMN_BREAKS_TIES,
    .field = FIELD (name), .width = 16, .stretch = 4 },
  { "entries", N_ ("Entries"), N_ ("How often its code was entered"),
    HECTO_COLUMN_COUNT, "entries", .field = FIELD (entries), .width = 12 },
  { "allocated_bytes", N_ ("Allocated"), N_ ("What its code allocated"),
    HECTO_COLUMN_BYTES, "allocated", .field = FIELD (allocated_bytes), .width = 10 },
  { "own_bytes", N_ ("Own closures"), N_ ("What was allocated for closures of it"),
    HECTO_COLUMN_BYTES, "own", .field = FIELD (own_bytes), .width = 10, .drop_order = 2 },
  { "arguments", .field = FIELD (arguments) },
  { "type", N_ ("Type"), N_ ("Its Haskell type"),
    HECTO_COLUMN_WORDS, .flags = HECTO_COLUMN_SEARCHED,
    .field = FIELD (type), .width = 12, .stretch = 1, .drop_order = 3 },
  { "module", .field = FIELD (module) },
  { "location", N_ ("Location"), N_ ("Where it is in the source"),
    HECTO_COLUMN_WORDS, "location", HECTO_COLUMN_SEARCHED,
    .field = FIELD (location), .width = 18, .stretch = 1, .drop_order = 1 },
};
/* clang-format on */

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  HectoTrace *trace = result->query.trace;
  gboolean has_locations = FALSE;

  if (!hecto_ticky_is_recorded (trace))
    return hecto_table_result_set_absent (
        result, _ ("This log has no ticky counters"),
        _ ("Compile with -ticky -ticky-allocd and run with +RTS -lT, from GHC 9.2 on. "
           "-finfo-table-map adds source locations."));

  g_autoptr (GArray) rows =
      hecto_ticky_measure (trace, result->query.range, progress, cancellable, error);

  if (rows == NULL)
    return FALSE;

  for (guint i = 0; i < rows->len; i++)
    has_locations |= g_array_index (rows, HectoTickyRow, i).location != NULL;
  if (!has_locations)
    {
      hecto_table_result_hide_column (result, "type");
      hecto_table_result_hide_column (result, "location");
    }

  return hecto_table_result_take_rows (result, g_steal_pointer (&rows));
}

static HectoPlace
get_place (const HectoTableResult *result, gconstpointer data)
{
  const HectoTickyRow *row = data;

  return (HectoPlace){ row->location, row->module, row->name, TRUE };
}

const HectoTableType hecto_ticky_table = {
  .name = "ticky",
  .title = N_ ("Ticky Counters"),
  .if_empty = N_ ("No sample was taken in this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoTickyRow),
  .measure = measure,
  .default_sort_key = "allocated",
  .tab_title = N_ ("Ticky"),
  .search_hint = N_ ("Search counters"),
  .comes_first = hecto_ticky_is_recorded,
  .may_have_rows = hecto_ticky_is_recorded,
  .summary = N_ ("Print the entries and allocation that ticky counters saw"),
  .json_key = "counters",
  .get_place = get_place,
};
