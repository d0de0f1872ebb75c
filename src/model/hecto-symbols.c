/* Stores the cost centres and info tables that a log defines, and looks them up by id or
 * address. */

#include "model/hecto-symbols-private.h"

#include <string.h>

#define N_INFO_TEXTS 6

/* An info table in compact form, because a large program has a million and few are ever looked
 * at. */
typedef struct
{
  guint64 address;
  const char *texts; /* one after the other, each with its NUL */
} PackedInfoTable;

/* clang-format off */
static const char *const closure_types[] = {
  "INVALID_OBJECT",
  "CONSTR", "CONSTR_1_0", "CONSTR_0_1", "CONSTR_2_0", "CONSTR_1_1", "CONSTR_0_2", "CONSTR_NOCAF",
  "FUN", "FUN_1_0", "FUN_0_1", "FUN_2_0", "FUN_1_1", "FUN_0_2", "FUN_STATIC",
  "THUNK", "THUNK_1_0", "THUNK_0_1", "THUNK_2_0", "THUNK_1_1", "THUNK_0_2", "THUNK_STATIC",
  "THUNK_SELECTOR", "BCO", "AP", "PAP", "AP_STACK", "IND", "IND_STATIC",
  "RET_BCO", "RET_SMALL", "RET_BIG", "RET_FUN",
  "UPDATE_FRAME", "CATCH_FRAME", "UNDERFLOW_FRAME", "STOP_FRAME",
  "BLOCKING_QUEUE", "BLACKHOLE", "MVAR_CLEAN", "MVAR_DIRTY", "TVAR", "ARR_WORDS",
  "MUT_ARR_PTRS_CLEAN", "MUT_ARR_PTRS_DIRTY",
  "MUT_ARR_PTRS_FROZEN_DIRTY", "MUT_ARR_PTRS_FROZEN_CLEAN",
  "MUT_VAR_CLEAN", "MUT_VAR_DIRTY", "WEAK", "PRIM", "MUT_PRIM", "TSO", "STACK", "TREC_CHUNK",
  "ATOMICALLY_FRAME", "CATCH_RETRY_FRAME", "CATCH_STM_FRAME", "WHITEHOLE",
  "SMALL_MUT_ARR_PTRS_CLEAN", "SMALL_MUT_ARR_PTRS_DIRTY",
  "SMALL_MUT_ARR_PTRS_FROZEN_DIRTY", "SMALL_MUT_ARR_PTRS_FROZEN_CLEAN",
  "COMPACT_NFDATA", "CONTINUATION", "ANN_FRAME",
};
/* clang-format on */

void
hecto_symbols_init (HectoSymbols *self)
{
  *self =
      (HectoSymbols){ HECTO_SERIES_OF (HectoCostCentre), HECTO_LARGE_SERIES_OF (PackedInfoTable) };
}

void
hecto_symbols_clear (HectoSymbols *self)
{
  hecto_series_clear (&self->cost_centres);
  hecto_series_clear (&self->info_tables);
}

static gboolean
is_blank (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);

  return *text == '\0';
}

/* A blank label would leave a row, a frame or a band without a name. */
static const char *
make_up_label (const HectoCostCentre *centre, HectoArena *arena)
{
  g_autoptr (GString) label = g_string_new (centre->module);

  if (is_blank (centre->module))
    g_string_printf (label, "#%" G_GUINT64_FORMAT, centre->id);
  if (!is_blank (centre->location))
    g_string_append_printf (label, " (%s)", centre->location);

  return hecto_arena_copy_text (arena, (HectoBytes){ label->str, label->len });
}

static HectoCostCentre
read_cost_centre (const HectoEvent *event, HectoArena *arena)
{
  HectoCostCentre centre = {
    .id = hecto_event_get_number (event, "id"),
    .label = hecto_arena_copy_text (arena, hecto_event_get_bytes (event, "label")),
    .module = hecto_arena_intern_text (arena, hecto_event_get_bytes (event, "module")),
    .location = hecto_arena_copy_text (arena, hecto_event_get_bytes (event, "location")),
    .is_caf = (hecto_event_get_number (event, "flags") & 1) != 0,
  };

  centre.is_label_made_up = is_blank (centre.label);
  if (centre.is_label_made_up)
    centre.label = make_up_label (&centre, arena);

  return centre;
}

const char *
hecto_closure_type_get_name (guint32 type)
{
  return type < G_N_ELEMENTS (closure_types) ? closure_types[type] : NULL;
}

/* The log gives a closure type as a number in text. An unknown one stays a number. */
static const char *
name_closure_type (const char *number)
{
  guint64 index;

  if (g_ascii_string_to_unsigned (number, 10, 0, G_N_ELEMENTS (closure_types) - 1, &index, NULL))
    return closure_types[index];

  return number;
}

static PackedInfoTable
pack_info_table (const HectoEvent *event, HectoArena *arena)
{
  HectoValue values[HECTO_MAX_FIELDS];
  HectoBytes texts[N_INFO_TEXTS];

  hecto_event_get_values (event, values);
  for (gsize i = 0; i < N_INFO_TEXTS; i++)
    texts[i] = values[i + 1].bytes;

  return (PackedInfoTable){ values[0].number, hecto_arena_copy_texts (arena, texts, N_INFO_TEXTS) };
}

static HectoInfoTable
unpack_info_table (const PackedInfoTable *packed)
{
  const char *texts[N_INFO_TEXTS] = { packed->texts };

  for (gsize i = 1; i < N_INFO_TEXTS; i++)
    texts[i] = texts[i - 1] + strlen (texts[i - 1]) + 1;

  return (HectoInfoTable){ packed->address, texts[0], name_closure_type (texts[1]),
                           texts[2],        texts[3], texts[4],
                           texts[5] };
}

void
hecto_symbols_add_event (HectoSymbols *self, const HectoEvent *event, HectoArena *arena)
{
  if (event->tag == HECTO_EVENT_COST_CENTRE)
    hecto_series_append (&self->cost_centres, HectoCostCentre, read_cost_centre (event, arena));
  else if (event->tag == HECTO_EVENT_IPE)
    hecto_series_append (&self->info_tables, PackedInfoTable, pack_info_table (event, arena));
}

HectoSymbols
hecto_symbols_snapshot (HectoSymbols *self)
{
  hecto_series_sort (&self->cost_centres, NULL);
  hecto_series_sort (&self->info_tables, NULL);

  return (HectoSymbols){ hecto_series_snapshot (&self->cost_centres),
                         hecto_series_snapshot (&self->info_tables) };
}

const HectoCostCentre *
hecto_symbols_find_cost_centre (const HectoSymbols *self, guint32 id)
{
  gsize n_found;
  const HectoCostCentre *found =
      hecto_series_slice (&self->cost_centres, id, (guint64) id + 1, &n_found);

  return n_found > 0 ? &found[n_found - 1] : NULL;
}

gboolean
hecto_symbols_find_info_table (const HectoSymbols *self, guint64 address, HectoInfoTable *table)
{
  gsize n_found = 0;
  const PackedInfoTable *found =
      address < G_MAXUINT64
          ? hecto_series_slice (&self->info_tables, address, address + 1, &n_found)
          : NULL;

  if (n_found > 0)
    *table = unpack_info_table (&found[n_found - 1]);

  return n_found > 0;
}

gboolean
hecto_symbols_get_info_table (const HectoSymbols *self, gsize index, HectoInfoTable *table)
{
  if (index < self->info_tables.length)
    *table = unpack_info_table (&hecto_series_index (&self->info_tables, PackedInfoTable, index));

  return index < self->info_tables.length;
}

char *
hecto_symbols_dup_cost_centre_name (const HectoSymbols *self, guint32 id)
{
  const HectoCostCentre *centre = hecto_symbols_find_cost_centre (self, id);

  if (centre == NULL)
    return g_strdup_printf ("#%u", id);

  if (g_str_equal (centre->label, "CAF"))
    return g_strconcat (centre->module, ".CAF", NULL);

  return g_strdup (centre->label);
}

/* A constructor's symbol is NAME_con_info, or NAME_MODULE_N_con_info if each use has its own. */
char *
hecto_info_table_dup_name (const HectoInfoTable *self)
{
  g_autofree char *use = g_strconcat ("_", self->module, "_", NULL);
  const char *end;

  if (!g_str_has_suffix (self->symbol, "_con_info"))
    return g_strdup (self->binding[0] != '\0' ? self->binding : self->symbol);

  end = g_strrstr (self->symbol, use);
  if (end == NULL || end == self->symbol)
    end = self->symbol + strlen (self->symbol) - strlen ("_con_info");

  return g_strndup (self->symbol, (gsize) (end - self->symbol));
}
