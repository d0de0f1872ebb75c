/* Works out a heap band's name, module, type and location from its label or its stack of cost
 * centres. */

#include "model/heap/hecto-band-names.h"
#include "eventlog/format/hecto-wire.h"

#include <string.h>

static const char *
keep_part (HectoArena *arena, const char *start, const char *end)
{
  return hecto_arena_intern_text (arena, (HectoBytes){ start, (gsize) (end - start) });
}

static const char *
keep (HectoArena *arena, const char *text)
{
  return keep_part (arena, text, text + strlen (text));
}

/* Takes ownership of @names. */
static const char *const *
keep_stack (HectoArena *arena, GStrv names)
{
  return hecto_arena_keep (arena, names, (GDestroyNotify) g_strfreev);
}

/* Old runtimes write a lone colon for no location. */
static const char *
unless_blank (const char *text)
{
  return text[0] != '\0' && !g_str_equal (text, ":") ? text : NULL;
}

HectoBand
hecto_band_from_stack (HectoBytes ids, const HectoSymbols *symbols, HectoArena *arena)
{
  gsize depth = ids.length / sizeof (guint32);
  const guint8 *bytes = (const guint8 *) ids.data;
  const HectoCostCentre *top =
      depth > 0 ? hecto_symbols_find_cost_centre (symbols, hecto_read_u32 (bytes)) : NULL;
  const char **names = hecto_arena_keep (arena, g_new0 (const char *, depth + 1), g_free);
  g_autofree char *label = NULL;

  for (gsize i = 0; i < depth; i++)
    {
      g_autofree char *name = hecto_symbols_dup_cost_centre_name (
          symbols, hecto_read_u32 (bytes + i * sizeof (guint32)));

      names[i] = keep (arena, name);
    }

  label = g_strjoinv ("/", (char **) names);

  return (HectoBand){
    .label = depth > 0 ? keep (arena, label) : "MAIN",
    .module = top != NULL ? unless_blank (top->module) : NULL,
    .location = top != NULL ? unless_blank (top->location) : NULL,
    .stack = names,
  };
}

static HectoBand
describe_info_table (const HectoInfoTable *table, HectoArena *arena)
{
  g_autofree char *name = hecto_info_table_dup_name (table);
  const char *place = unless_blank (table->location) != NULL ? table->location : table->module;
  g_autofree char *label =
      place[0] != '\0' ? g_strdup_printf ("%s (%s)", name, place) : g_strdup (name);

  return (HectoBand){
    .label = keep (arena, label),
    .module = unless_blank (table->module),
    .type = unless_blank (table->type),
    .location = unless_blank (table->location),
    .closure_type = unless_blank (table->closure_type),
    .symbol = unless_blank (table->symbol),
  };
}

/* Finds the module in a label such as "package:Module.Name", which a closure description puts in
 * angle brackets. */
static const char *
find_module (const char *label, HectoArena *arena)
{
  const char *start = label + (label[0] == '<');
  const char *colon = strchr (start, ':');
  const char *end = NULL;

  /* Where there is no package, a colon may be part of an operator. */
  if (colon != NULL && g_ascii_isupper (colon[1]))
    start = colon + 1;

  for (const char *part = start; g_ascii_isupper (*part); part = end + 1)
    {
      const char *dot = part + strcspn (part, ".:( ");

      if (*dot != '.')
        break;
      end = dot;
    }

  return end != NULL ? keep_part (arena, start, end) : NULL;
}

/* A .hp file has "MAIN" or "(12)inner/outer". */
static const char *const *
split_stack (const char *label, HectoArena *arena)
{
  const char *end_of_number = label[0] == '(' ? strchr (label, ')') : NULL;
  const char *names = end_of_number != NULL ? end_of_number + 1 : label;

  return keep_stack (arena, g_strsplit (g_str_equal (names, "MAIN") ? "" : names, "/", G_MAXUINT8));
}

gboolean
hecto_band_label_get_address (const char *label, guint64 *address)
{
  return g_str_has_prefix (label, "0x")
         && g_ascii_string_to_unsigned (label + 2, 16, 0, G_MAXUINT64, address, NULL);
}

HectoBand
hecto_band_from_label (const char *label, HectoBreakdown breakdown, const HectoSymbols *symbols,
                       HectoArena *arena)
{
  HectoInfoTable table;
  guint64 address;

  /* A restarted log does not repeat its breakdown. */
  if (hecto_band_label_get_address (label, &address)
      && hecto_symbols_find_info_table (symbols, address, &table))
    return describe_info_table (&table, arena);

  switch (breakdown)
    {
    case HECTO_BREAKDOWN_COST_CENTRE:
      return (HectoBand){ label, .stack = split_stack (label, arena) };
    case HECTO_BREAKDOWN_MODULE:
      return (HectoBand){ label, .module = label };
    case HECTO_BREAKDOWN_TYPE:
      return (HectoBand){ label, .type = label };
    case HECTO_BREAKDOWN_CLOSURE_TYPE:
    case HECTO_BREAKDOWN_DESCRIPTION:
    case HECTO_BREAKDOWN_UNKNOWN:
      return (HectoBand){ label, .module = find_module (label, arena) };
    default:
      return (HectoBand){ label };
    }
}
