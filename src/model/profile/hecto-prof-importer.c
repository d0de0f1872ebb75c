/* Imports the .prof file that +RTS -p, -P, -pa or -pj writes: as a trace of its own, which has a
 * time profile but no time axis, or as an addition to the eventlog of the same run. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "model/hecto-trace-private.h"
#include "model/load/hecto-trace-builder.h"
#include "model/profile/hecto-prof-reader.h"

#define MAX_FILE_SIZE ((guint64) 4 << 30)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static gboolean
is_json (const char *start)
{
  return g_regex_match_simple ("^(" BYTE_ORDER_MARK ")?\\s*\\{\\s*\"(program|arguments)\"", start,
                               G_REGEX_RAW, 0);
}

static gboolean
sniff (const HectoSource *source)
{
  char start[HECTO_SNIFF_SIZE + 1] = "";
  guint64 size = hecto_source_get_size (source);

  return hecto_source_read (source, 0, (guint8 *) start, MIN (size, HECTO_SNIFF_SIZE), NULL)
         && (strstr (start, "Time and Allocation Profiling") != NULL || is_json (start));
}

/* A cost centre is its label, its module and its location. */
static char *
make_key (const HectoCostCentre *centre)
{
  return g_strjoin ("\n", centre->label, centre->module, centre->location, NULL);
}

static void
add_centre (HectoProfReader *self, const HectoCostCentre *centre)
{
  hecto_series_append (&self->cost_centres, HectoCostCentre, *centre);
  g_hash_table_insert (self->ids, make_key (centre), GUINT_TO_POINTER (centre->id));
}

guint32
hecto_prof_reader_name_centre (HectoProfReader *self, HectoBytes label, HectoBytes module,
                               HectoBytes location)
{
  gsize count = self->cost_centres.length;
  HectoCostCentre centre = {
    .id =
        count > 0 ? hecto_series_index (&self->cost_centres, HectoCostCentre, count - 1).id + 1 : 1,
    .label = hecto_arena_intern_text (self->arena, label),
    .module = hecto_arena_intern_text (self->arena, module),
    .location = hecto_arena_intern_text (self->arena, location),
  };
  g_autofree char *key = make_key (&centre);
  gpointer id;

  if (g_hash_table_lookup_extended (self->ids, key, NULL, &id))
    return GPOINTER_TO_UINT (id);

  centre.is_caf = g_str_has_prefix (centre.label, "CAF");
  add_centre (self, &centre);
  return (guint32) centre.id;
}

/* The reader starts with the cost centres that @trace has, so that they keep their ids. */
static HectoProfReader
reader_make (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable)
{
  const HectoSeries *known = &trace->symbols.cost_centres;
  HectoProfReader self = {
    .arena = trace->arena,
    .progress = progress,
    .cancellable = cancellable,
    .nodes = g_array_new (FALSE, FALSE, sizeof (HectoProfNode)),
    .cost_centres = HECTO_SERIES_OF (HectoCostCentre),
    .ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };

  for (gsize i = 0; i < known->length; i++)
    add_centre (&self, &hecto_series_index (known, HectoCostCentre, i));
  return self;
}

static void
reader_clear (HectoProfReader *self)
{
  g_free ((char *) self->text.data);
  g_array_unref (self->nodes);
  g_free (self->command);
  g_free (self->fault);
  hecto_series_clear (&self->cost_centres);
  g_hash_table_unref (self->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoProfReader, reader_clear)

static gboolean
has_sane_totals (const GArray *nodes)
{
  HectoProfNode room = { .ticks = HECTO_MAX_PROF_TOTAL,
                         .alloc_bytes = HECTO_MAX_PROF_TOTAL,
                         .entries = HECTO_MAX_PROF_TOTAL };

  for (guint i = 0; i < nodes->len; i++)
    {
      const HectoProfNode *node = &g_array_index (nodes, HectoProfNode, i);

      if (node->ticks > room.ticks || node->alloc_bytes > room.alloc_bytes
          || node->entries > room.entries)
        return FALSE;
      room.ticks -= node->ticks;
      room.alloc_bytes -= node->alloc_bytes;
      room.entries -= node->entries;
    }

  return TRUE;
}

static gboolean
read_source (HectoProfReader *self, HectoSource *source, GError **error)
{
  guint64 size = hecto_source_get_size (source);
  char *text = size <= MAX_FILE_SIZE ? g_try_malloc (size + 1) : NULL;

  if (text == NULL)
    {
      g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                   _ ("The time profile is larger than 4 GiB, or than the free memory."));
      return FALSE;
    }

  text[size] = '\0';
  self->text = (HectoBytes){ text, size };
  if (!hecto_source_read (source, 0, (guint8 *) text, size, error))
    return FALSE;

  g_autofree char *start = g_strndup (text, HECTO_SNIFF_SIZE);

  hecto_progress_start (self->progress, size);
  (is_json (start) ? hecto_prof_read_json : hecto_prof_read_text) (self);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (self->nodes->len > 0 && has_sane_totals (self->nodes))
    return TRUE;

  g_set_error_literal (
      error, HECTO_ERROR, HECTO_ERROR_BAD_LINE,
      self->nodes->len > 0
          ? _ ("The figures of the time profile are too large to be true.")
          : _ ("The time profile has no tree of cost centres. It may be cut short."));
  return FALSE;
}

static void
give_to_trace (HectoProfReader *self, HectoTrace *trace)
{
  HectoProfReport report = { .n_nodes = self->nodes->len,
                             .tick = self->tick,
                             .is_estimated = self->is_estimated };

  report.nodes = hecto_arena_keep (trace->arena, g_array_steal (self->nodes, NULL), g_free);
  trace->prof_report = hecto_arena_keep (trace->arena, g_memdup2 (&report, sizeof report), g_free);
  hecto_series_clear (&trace->symbols.cost_centres);
  hecto_series_sort (&self->cost_centres, NULL);
  trace->symbols.cost_centres = hecto_series_snapshot (&self->cost_centres);
}

static HectoTrace *
load (HectoSource *source, const HectoLoadJob *job, GError **error)
{
  g_autoptr (HectoTrace) trace = hecto_trace_new_without_events (source);
  g_auto (HectoProfReader) reader = reader_make (trace, job->progress, job->cancellable);

  if (!read_source (&reader, source, error))
    return NULL;

  g_autofree char *command = g_utf8_make_valid (reader.command != NULL ? reader.command : "", -1);
  g_autofree char *digest = g_compute_checksum_for_data (
      G_CHECKSUM_SHA256, (const guint8 *) reader.text.data, MIN (reader.text.length, 4096));

  give_to_trace (&reader, trace);
  if (command[0] != '\0')
    trace->process.arguments =
        hecto_arena_keep (trace->arena, g_strsplit (command, " ", -1), (GDestroyNotify) g_strfreev);
  g_strlcpy (trace->fingerprint, digest, sizeof trace->fingerprint);
  trace->is_ended = TRUE;
  trace->state = HECTO_TRACE_COMPLETE;
  if (reader.fault != NULL)
    hecto_trace_add_fault (trace, reader.state, reader.fault);

  return g_steal_pointer (&trace);
}

const HectoImporter hecto_prof_importer = {
  .name = N_ ("Time Profiles"),
  .suffixes = (const char *const[]){ ".prof", NULL },
  .sniff = sniff,
  .load = load,
  .contents = N_ ("A .prof file holds only the totals of a time profile."),
  .refusal = N_ (
      "A .prof file has no events. “hectograph-cli profile” reads it, and +RTS -l records events."),
};

/* The report beside a log */

/* The report moves the runtime's flags to the front, and adds those of -with-rtsopts. So this
 * checks only that it names the same program, and has every argument of the log. */
static gboolean
is_same_command (const char *command, const char *const *arguments)
{
  g_auto (GStrv) words = g_strsplit (command != NULL ? command : "", " ", 2);
  g_autofree char *theirs = g_path_get_basename (words[0] != NULL ? words[0] : "");
  g_autofree char *ours = g_path_get_basename (arguments[0]);

  if (command == NULL || words[0] == NULL || !g_str_equal (theirs, ours))
    return FALSE;

  for (const char *const *argument = arguments + 1; *argument != NULL; argument++)
    if (!g_str_has_suffix (*argument, "RTS") && strstr (command, *argument) == NULL)
      return FALSE;

  return TRUE;
}

static gboolean
try_report (HectoTrace *trace, const char *folder, const char *stem, GCancellable *cancellable)
{
  g_autofree char *name = g_strconcat (stem, ".prof", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (HectoSource) source = g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_REGULAR)
                                       ? hecto_source_open_file (file, NULL)
                                       : NULL;

  if (source == NULL || !sniff (source))
    return FALSE;

  g_auto (HectoProfReader) reader = reader_make (trace, NULL, cancellable);

  if (!read_source (&reader, source, NULL) || reader.fault != NULL
      || !is_same_command (reader.command, trace->process.arguments))
    return FALSE;

  give_to_trace (&reader, trace);
  return TRUE;
}

void
hecto_trace_add_prof_report (HectoTrace *trace, GCancellable *cancellable)
{
  const char *log = hecto_input_get_path (hecto_trace_get_input (trace));
  const char *const *arguments = trace->process.arguments;

  if (log == NULL || arguments == NULL || arguments[0] == NULL
      || hecto_trace_count_events (trace, HECTO_EVENT_PROF_SAMPLE_COST_CENTRE) == 0)
    return;

  g_autofree char *folder = g_path_get_dirname (log);
  g_autofree char *stem = g_path_get_basename (log);
  g_autofree char *program = g_path_get_basename (arguments[0]);
  char *suffix = g_strrstr (stem, ".eventlog");

  if (suffix != NULL)
    *suffix = '\0';
  if (!try_report (trace, folder, stem, cancellable) && !g_str_equal (stem, program))
    try_report (trace, folder, program, cancellable);
}
