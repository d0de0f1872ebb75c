/* Finds the program that wrote a log, checks that it is the very same build, and takes names from
 * it. A log has no checksum of its program. So the check is that every info table which the log
 * mentions is there in the program's code, and of the right type. */

#include "config.h"

#include "model/executable/hecto-band-naming.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/executable/hecto-executable.h"
#include "model/executable/hecto-z-encoding.h"
#include "model/heap/hecto-band-names.h"
#include "model/hecto-trace-private.h"

/* With fewer matches than this, a wrong program might pass by chance. */
#define MIN_MATCHES 4
#define MIN_MATCHES_FOR_OFFSET 8

#define PAGE_SIZE_BYTES 4096
#define LAST_CONSTRUCTOR_TYPE 7

/* The log has the address of an info table, and the symbol is that of the code after it. A table is
 * larger in a program that is built for profiling. */
static const guint64 table_sizes[] = { 0x10, 0x20 };

/* What to add to an address of the log to get one of the program. The sum may wrap around. */
typedef guint64 Offset;

/* The IPE entries of return frames have no true closure type. */
static gboolean
describes_closure (const HectoInfoTable *table)
{
  return g_str_has_prefix (table->closure_type, "CONSTR")
         || g_str_has_prefix (table->closure_type, "FUN")
         || g_str_has_prefix (table->closure_type, "THUNK");
}

static gboolean
is_same_table (const HectoExecutable *program, guint64 address, const HectoInfoTable *table)
{
  const char *type =
      hecto_closure_type_get_name (hecto_executable_read_closure_type (program, address));

  if (g_strcmp0 (type, table->closure_type) != 0)
    return FALSE;

  const char *symbol = hecto_executable_find_symbol (program, address);

  if (symbol == NULL || !g_str_has_suffix (symbol, "_con_info"))
    return TRUE;

  /* Renaming a constructor changes its symbol, but moves no code. */
  g_auto (HectoSymbolName) parsed = hecto_symbol_name_parse (symbol);

  return !g_ascii_isupper (parsed.name[0]) || g_str_has_prefix (table->symbol, parsed.name);
}

/* Counts the IPE entries that the program confirms. Returns FALSE if it contradicts one. An address
 * outside its code lies in a shared library. */
static gboolean
check_entries (const HectoExecutable *program, Offset offset, const HectoSymbols *symbols,
               guint64 *n_matches)
{
  HectoInfoTable table;

  for (gsize i = 0; hecto_symbols_get_info_table (symbols, i, &table); i++)
    if (describes_closure (&table)
        && hecto_range_contains (hecto_executable_get_code (program), table.address + offset))
      {
        if (!is_same_table (program, table.address + offset, &table))
          return FALSE;
        ++*n_matches;
      }

  return TRUE;
}

static gboolean
find_address (const HectoExecutable *program, Offset offset, const HectoBand *band,
              guint64 *address)
{
  if (!hecto_band_label_get_address (band->label, address))
    return FALSE;

  *address += offset;
  return hecto_range_contains (hecto_executable_get_code (program), *address);
}

/* Counts the bands whose addresses have a symbol. Returns FALSE if one is no info table. */
static gboolean
check_bands (const HectoExecutable *program, Offset offset, const HectoSeries *bands,
             guint64 *n_matches)
{
  guint64 address;

  for (gsize i = 0; i < bands->length; i++)
    if (find_address (program, offset, &hecto_series_index (bands, HectoBand, i), &address))
      {
        guint32 type = hecto_executable_read_closure_type (program, address);
        const char *symbol = hecto_executable_find_symbol (program, address);

        if (type == 0 || hecto_closure_type_get_name (type) == NULL
            || (symbol != NULL && g_str_has_suffix (symbol, "_con_info")
                && type > LAST_CONSTRUCTOR_TYPE))
          return FALSE;
        *n_matches += symbol != NULL;
      }

  return TRUE;
}

static gboolean
fits (const HectoExecutable *program, Offset offset, HectoTrace *trace, guint64 min_entries)
{
  guint64 n_matches = 0;

  return check_entries (program, offset, &trace->symbols, &n_matches) && n_matches >= min_entries
         && check_bands (program, offset, &trace->heap.bands, &n_matches)
         && n_matches >= MIN_MATCHES;
}

/* The system moves a program by whole pages, and puts it below its libraries. So this tries each
 * page for the lowest IPE entry. */
static gboolean
search_offset (const HectoExecutable *program, HectoTrace *trace, guint64 table_size,
               Offset *offset)
{
  HectoRange code = hecto_executable_get_code (program);
  HectoInfoTable lowest;

  if (!hecto_symbols_get_info_table (&trace->symbols, 0, &lowest))
    return FALSE;

  for (guint64 page = code.from - code.from % PAGE_SIZE_BYTES; page < code.to;
       page += PAGE_SIZE_BYTES)
    {
      *offset = page + lowest.address % PAGE_SIZE_BYTES - lowest.address + table_size;
      if (hecto_range_contains (code, lowest.address + *offset)
          && fits (program, *offset, trace, MIN_MATCHES_FOR_OFFSET))
        return TRUE;
    }

  return FALSE;
}

static gboolean
find_offset (const HectoExecutable *program, HectoTrace *trace, Offset *offset, GError **error)
{
  gboolean moves = hecto_executable_is_position_independent (program);

  for (gsize i = 0; i < G_N_ELEMENTS (table_sizes); i++)
    {
      *offset = table_sizes[i];
      if (moves ? search_offset (program, trace, table_sizes[i], offset)
                : fits (program, *offset, trace, 0))
        return TRUE;
    }

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       moves && trace->symbols.info_tables.length == 0
                           ? _ ("It is position-independent, and only the IPE entries of an "
                                "eventlog tell where it was loaded")
                           : _ ("It is not the build that wrote this log"));
  return FALSE;
}

static const char *
keep (HectoArena *arena, const char *text)
{
  return text != NULL ? hecto_arena_intern_text (arena, (HectoBytes){ text, strlen (text) }) : NULL;
}

/* Without a symbol the label keeps the address, and gains what else is known. */
static HectoBand
describe (const HectoExecutable *program, guint64 address, const char *old_label, HectoArena *arena)
{
  const char *symbol = hecto_executable_find_symbol (program, address);
  const char *type =
      hecto_closure_type_get_name (hecto_executable_read_closure_type (program, address));
  g_auto (HectoSymbolName) parsed =
      symbol != NULL ? hecto_symbol_name_parse (symbol)
                     : (HectoSymbolName){ hecto_executable_dup_module_at (program, address),
                                          g_strconcat (type, " ", old_label, NULL) };
  g_autoptr (GString) label = g_string_new (NULL);

  g_string_printf (label, parsed.name[0] == ':' ? "(%s)" : "%s", parsed.name);
  if (parsed.module != NULL)
    g_string_append_printf (label, " (%s)", parsed.module);

  return (HectoBand){ .label = keep (arena, label->str),
                      .module = keep (arena, parsed.module),
                      .closure_type = type,
                      .symbol = keep (arena, symbol) };
}

static gboolean
name_from (HectoTrace *trace, const char *path, GError **error)
{
  g_autoptr (HectoExecutable) program = hecto_executable_open (path, error);
  HectoSeries bands = HECTO_SERIES_OF (HectoBand);
  Offset offset;
  guint64 address;

  if (program == NULL || !find_offset (program, trace, &offset, error))
    return FALSE;

  for (gsize i = 0; i < trace->heap.bands.length; i++)
    {
      HectoBand band = hecto_series_index (&trace->heap.bands, HectoBand, i);

      hecto_series_append (&bands, HectoBand,
                           find_address (program, offset, &band, &address)
                               ? describe (program, address, band.label, trace->arena)
                               : band);
    }

  hecto_series_clear (&trace->heap.bands);
  trace->heap.bands = bands;
  return TRUE;
}

/* Returns the path of the program that the log names, or of one with its name beside the log. */
static char *
find_program (HectoTrace *trace, const char *log)
{
  const char *named = trace->process.arguments != NULL ? trace->process.arguments[0] : NULL;

  if (log == NULL || named == NULL)
    return NULL;

  g_autofree char *folder = g_path_get_dirname (log);
  g_autofree char *name = g_path_get_basename (named);
  g_autofree char *path = g_canonicalize_filename (named, folder);
  g_autofree char *beside = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR)     ? g_steal_pointer (&path)
         : g_file_test (beside, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&beside)
                                                        : NULL;
}

/* A .hp file has no names to compare, so nothing else would reveal a renamed constructor. */
static gboolean
check_age (HectoTrace *trace, const char *program, const char *log, GError **error)
{
  GStatBuf built, written;

  if (trace->symbols.info_tables.length > 0 || g_stat (program, &built) != 0
      || g_stat (log, &written) != 0 || built.st_mtime <= written.st_mtime)
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("It is newer than the log"));
  return FALSE;
}

static gboolean
has_bare_address (HectoTrace *trace)
{
  guint64 address;

  for (gsize i = 0; i < trace->heap.bands.length; i++)
    if (hecto_band_label_get_address (hecto_series_index (&trace->heap.bands, HectoBand, i).label,
                                      &address))
      return TRUE;

  return FALSE;
}

static char *
explain_failure (const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);

  /* Translators: the name of a file, then a reason such as "It is newer than the log" */
  return g_strdup_printf (_ ("Some bands have only an address, because “%s” cannot name them. %s."),
                          name, error->message);
}

void
hecto_trace_name_bands (HectoTrace *trace, const char *chosen)
{
  if (!has_bare_address (trace))
    return;

  const char *log = hecto_input_get_path (hecto_trace_get_input (trace));
  g_autofree char *found = find_program (trace, log);
  g_autoptr (GError) chosen_error = NULL;
  g_autoptr (GError) found_error = NULL;
  char *note;

  if ((chosen != NULL && name_from (trace, chosen, &chosen_error))
      || (found != NULL && check_age (trace, found, log, &found_error)
          && name_from (trace, found, &found_error)))
    note = has_bare_address (trace)
               ? g_strdup (_ ("The bands that have only an address lie in shared libraries. Link "
                              "the program statically to name them."))
               : NULL;
  else if (chosen_error != NULL)
    note = explain_failure (chosen, chosen_error);
  else if (found_error != NULL)
    note = explain_failure (found, found_error);
  else
    note = g_strdup (_ ("Some bands have only an address. The program’s executable can name them, "
                        "but was not found."));

  trace->naming_note = hecto_arena_keep (trace->arena, note, g_free);
}

void
hecto_trace_name_new_bands (HectoTrace *trace, const char *chosen, HectoNamedBands *last)
{
  if (trace->heap.bands.length == last->bands.length
      && trace->symbols.info_tables.length == last->n_info_tables && last->bands.length > 0)
    {
      hecto_series_clear (&trace->heap.bands);
      trace->heap.bands = hecto_series_snapshot (&last->bands);
      trace->naming_note = last->note;
    }
  else if (has_bare_address (trace))
    {
      hecto_trace_name_bands (trace, chosen);
      hecto_named_bands_clear (last);
      *last = (HectoNamedBands){ hecto_series_snapshot (&trace->heap.bands),
                                 trace->symbols.info_tables.length, trace->naming_note };
    }
}

void
hecto_named_bands_clear (HectoNamedBands *self)
{
  hecto_series_clear (&self->bands);
}
