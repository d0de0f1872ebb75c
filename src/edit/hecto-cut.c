/* Writes a time range of a log as a log of its own, a slice. This file chooses and copies the
 * events of the range; hecto-cut-edges.c and hecto-cut-definitions.c add what the slice needs
 * besides. */

#include "config.h"

#include <glib/gi18n.h>

#include "edit/hecto-cut-private.h"
#include "eventlog/format/hecto-user-message.h"
#include "model/heap/hecto-band-names.h"
#include "model/hecto-trace-private.h"

/* Progress counts two scans: one for the live threads and one for the events. The other scans read
 * little. */
#define N_LONG_SCANS 2

#define INFO_TABLE_ROLES                                                                           \
  (HECTO_ROLE_BIT (HECTO_ROLE_INFO_TABLE) | HECTO_ROLE_BIT (HECTO_ROLE_BAND_LABEL))

void
hecto_cut_add_values (HectoCut *self, HectoCap cap, HectoTime time, HectoEventTag tag,
                      const HectoValue *values)
{
  if (hecto_writer_knows (self->writer, tag))
    hecto_writer_add (self->writer, cap, time, tag, values);
}

static gboolean
is_whole (const HectoCut *self)
{
  return !self->cuts_start && !self->cuts_end;
}

static void
need_info_table (HectoCut *self, guint64 address)
{
  HectoInfoTable table;

  if (!g_hash_table_contains (self->info_tables, &address)
      && hecto_symbols_find_info_table (hecto_trace_get_symbols (self->trace), address, &table))
    g_hash_table_add (self->info_tables, g_memdup2 (&address, sizeof address));
}

static void
note_info_tables (HectoCut *self, const HectoEvent *event)
{
  const HectoLayout *layout = event->type->layout;
  HectoValue values[HECTO_MAX_FIELDS];

  hecto_event_get_values (event, values);
  for (guint i = 0; i < layout->n_fields; i++)
    {
      HectoFieldRole role = layout->fields[i].role;
      g_autofree char *label = role == HECTO_ROLE_BAND_LABEL
                                   ? g_strndup (values[i].bytes.data, values[i].bytes.length)
                                   : NULL;
      guint64 address = values[i].number;

      if (role == HECTO_ROLE_INFO_TABLE
          || (label != NULL && hecto_band_label_get_address (label, &address)))
        need_info_table (self, address);
    }
}

static guint64
note_message_id (HectoMessageIdKind kind, guint64 id, gpointer self)
{
  if (kind == HECTO_MESSAGE_ID_INFO_TABLE)
    need_info_table (self, id);

  return id;
}

/* Records the info tables and threads that @event refers to, which the slice must then define. */
static void
note_references (HectoCut *self, const HectoEvent *event)
{
  if (event->tag != HECTO_EVENT_UNKNOWN && (event->type->layout->roles & INFO_TABLE_ROLES) != 0)
    {
      note_info_tables (self, event);
    }
  else if (event->tag == HECTO_EVENT_USER_BINARY_MSG)
    {
      g_autoptr (GString) payload = g_string_new (NULL);

      hecto_user_message_map_ids (event, note_message_id, self, payload);
    }
  else if (event->tag == HECTO_EVENT_CREATE_THREAD || event->tag == HECTO_EVENT_RUN_THREAD
           || event->tag == HECTO_EVENT_THREAD_LABEL)
    {
      HectoThreadId thread = hecto_event_get_thread (event);

      if (g_hash_table_add (self->threads, GUINT_TO_POINTER (thread))
          && hecto_trace_is_spark_thread (self->trace, thread))
        g_hash_table_add (self->unmarked_spark_threads, GUINT_TO_POINTER (thread));
    }
  else if (event->tag == HECTO_EVENT_CREATE_SPARK_THREAD)
    {
      g_hash_table_remove (self->unmarked_spark_threads,
                           GUINT_TO_POINTER (hecto_event_get_thread (event)));
    }
}

static gboolean
holds_arguments (const HectoEvent *event)
{
  return event->type->id == HECTO_EVENT_PROGRAM_ARGS
         || event->type->id == HECTO_EVENT_PROGRAM_INVOCATION;
}

void
hecto_cut_copy (HectoCut *self, const HectoEvent *event, HectoTime time)
{
  HectoEvent moved = *event;

  if (self->is_redacted && holds_arguments (event))
    return;

  if (!is_whole (self))
    note_references (self, event);

  moved.time = time;
  hecto_writer_copy (self->writer, &moved);
}

/* Running totals count from the start of the slice. */

static void
rebase (HectoCut *self, guint field, const HectoGauge *total)
{
  guint64 value = self->mutable_event.values[field].number;

  hecto_mutable_event_set_number (
      &self->mutable_event, field,
      value - MIN (value, hecto_gauge_get_before (total, self->range.from)));
}

static void
copy_totals (HectoCut *self, const HectoEvent *event)
{
  const HectoSparkTree *sparks = hecto_trace_get_sparks (self->trace, event->cap);

  hecto_mutable_event_load (&self->mutable_event, event);
  if (event->tag == HECTO_EVENT_HEAP_ALLOCATED)
    rebase (self, 1, hecto_trace_get_allocation (self->trace, event->cap));
  else
    for (guint counter = 0; counter < HECTO_N_SPARK_COUNTERS; counter++)
      rebase (self, counter, hecto_spark_tree_get_counter (sparks, counter));

  hecto_cut_copy (self, &self->mutable_event.event, event->time);
}

/* A collection belongs to the slice in which it starts: only that has its statistics. */
static void
take_gc_result (HectoCut *self, HectoCutCap *cap, const HectoEvent *event)
{
  gboolean is_end = event->tag == HECTO_EVENT_GC_END;
  gboolean is_inside = hecto_range_contains (self->range, event->time);

  if (cap->gc == HECTO_CUT_GC_STARTED)
    hecto_cut_copy (self, event, CLAMP (event->time, self->first, self->last));
  else if (is_inside && cap->gc != HECTO_CUT_GC_EARLIER
           && (is_end || cap->gc != HECTO_CUT_GC_RESUMED))
    hecto_cut_copy (self, event, event->time);
  else
    return;

  if (is_end && cap->gc != HECTO_CUT_GC_REQUESTED)
    cap->gc = HECTO_CUT_GC_NONE;
}

static void
take_gc_phase (HectoCut *self, const HectoCutCap *cap, const HectoEvent *event)
{
  if (cap->gc == HECTO_CUT_GC_RESUMED)
    hecto_cut_add_gc_phase (self, event->cap, event->time);
  else if (cap->gc != HECTO_CUT_GC_EARLIER)
    hecto_cut_copy (self, event, event->time);
}

static void
take_from_cap (HectoCut *self, const HectoEvent *event)
{
  HectoCutCap *cap = &self->caps[event->cap];

  switch (event->tag)
    {
    case HECTO_EVENT_RUN_THREAD:
      *cap = (HectoCutCap){ hecto_event_get_thread (event), HECTO_CUT_GC_NONE };
      break;
    case HECTO_EVENT_STOP_THREAD:
      cap->running = HECTO_NO_THREAD;
      break;
    case HECTO_EVENT_REQUEST_SEQ_GC:
    case HECTO_EVENT_REQUEST_PAR_GC:
      cap->gc = HECTO_CUT_GC_REQUESTED;
      break;
    case HECTO_EVENT_GC_START:
      if (hecto_cut_misses_collection (self, event->cap, event->time))
        {
          cap->gc = HECTO_CUT_GC_EARLIER;
          return;
        }
      cap->gc = HECTO_CUT_GC_STARTED;
      break;
    case HECTO_EVENT_GC_WORK:
    case HECTO_EVENT_GC_IDLE:
    case HECTO_EVENT_GC_DONE:
      take_gc_phase (self, cap, event);
      return;
    case HECTO_EVENT_HEAP_ALLOCATED:
    case HECTO_EVENT_SPARK_COUNTERS:
      copy_totals (self, event);
      return;
    default:
      break;
    }

  hecto_cut_copy (self, event, event->time);
}

/* A census belongs whole to the slice in which it was taken. Returns FALSE for other events. */
static gboolean
take_census (HectoCut *self, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_HEAP_PROF_SAMPLE_BEGIN:
      self->is_in_census = hecto_range_contains (self->range, event->time);
      break;
    case HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN:
      self->is_in_census =
          hecto_range_contains (self->range, hecto_event_get_number (event, "time"));
      break;
    case HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE:
    case HECTO_EVENT_HEAP_PROF_SAMPLE_STRING:
    case HECTO_EVENT_HEAP_PROF_SAMPLE_END:
      break;
    default:
      return FALSE;
    }

  if (self->is_in_census)
    hecto_cut_copy (self, event, CLAMP (event->time, self->first, self->last));
  if (event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_END)
    self->is_in_census = FALSE;

  return TRUE;
}

/* A range that was chosen as an interval ends at the very message that stops it. */
static gboolean
is_wanted (const HectoCut *self, const HectoEvent *event)
{
  return hecto_range_contains (self->range, event->time)
         || (event->tag == HECTO_EVENT_USER_MSG && event->time == self->range.to);
}

static void
take_event (gpointer data, const HectoEvent *event)
{
  HectoCut *self = data;
  gboolean has_cap = event->cap < hecto_trace_get_n_caps (self->trace);

  if (is_whole (self))
    {
      hecto_cut_copy (self, event, event->time);
      hecto_cut_mark_if_unpaired (self, event);
    }
  else if (event->tag == HECTO_EVENT_IPE || take_census (self, event))
    {
      return;
    }
  else if (has_cap
           && (event->tag == HECTO_EVENT_GC_GLOBAL_SYNC || event->tag == HECTO_EVENT_GC_STATS
               || event->tag == HECTO_EVENT_GC_END))
    {
      take_gc_result (self, &self->caps[event->cap], event);
    }
  else if (is_wanted (self, event))
    {
      if (has_cap)
        take_from_cap (self, event);
      else
        hecto_cut_copy (self, event, event->time);
      hecto_cut_mark_if_unpaired (self, event);
    }
  else if (has_cap && event->time >= self->range.to
           && (event->tag == HECTO_EVENT_GC_START || event->tag == HECTO_EVENT_RUN_THREAD))
    {
      hecto_cut_close_cap (self, event->cap);
    }
}

static gboolean
wants_chunk (gpointer data, HectoCap cap, const HectoChunk *chunk)
{
  HectoCut *self = data;

  if (chunk->min_time <= self->range.to && chunk->max_time >= self->range.from)
    return TRUE;

  if (cap < hecto_trace_get_n_caps (self->trace) && self->caps[cap].gc == HECTO_CUT_GC_STARTED)
    return TRUE;

  /* Biographical censuses are all written at exit. */
  return (chunk->kinds & HECTO_KIND_BIT (HECTO_KIND_PROFILE))
         && (self->is_in_census
             || hecto_trace_count_events (self->trace, HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN) > 0);
}

static gboolean
write_events (HectoCut *self, GError **error)
{
  static const HectoCopyFuncs funcs = { wants_chunk, take_event };
  guint n_caps = hecto_trace_get_n_caps (self->trace);

  hecto_progress_start (self->progress, hecto_event_index_count_all_chunks (&self->trace->index)
                                            * (self->cuts_start ? N_LONG_SCANS : 1));
  if (n_caps > 0)
    hecto_writer_add_empty_block (self->writer, (HectoCap) (n_caps - 1), self->first);

  if ((!is_whole (self) && !hecto_cut_add_definitions (self, error))
      || (self->cuts_start && !hecto_cut_open (self, error))
      || !hecto_copy_events (self->trace, &funcs, self, self->writer, self->progress,
                             self->cancellable, error)
      || !hecto_cut_add_info_tables (self, error))
    return FALSE;

  hecto_cut_add_missing_labels (self);
  if (self->cuts_end)
    hecto_cut_close (self);

  return hecto_writer_finish (self->writer, error);
}

static gboolean
write_log (HectoCut *self, gboolean with_environment, GOutputStream *stream, GError **error)
{
  g_autoptr (HectoHeader) header =
      hecto_copy_make_header (&self->trace, 1, (HectoRange){ self->first, self->last }, "", error);
  g_autoptr (HectoWriter) writer = NULL;

  if (header == NULL)
    return FALSE;

  writer = hecto_writer_new (stream, header, HECTO_COPY_BLOCK_SIZE);
  hecto_writer_set_with_environment (writer, with_environment);
  self->writer = writer;
  return write_events (self, error);
}

static HectoCut
make_cut (HectoTrace *trace, HectoRange range)
{
  HectoRange span = hecto_trace_get_event_span (trace);
  guint n_caps = hecto_trace_get_n_caps (trace);
  HectoCut self = {
    .trace = trace,
    .range = range,
    .cuts_start = range.from > span.from,
    .cuts_end = range.to <= span.to,
    .first = MAX (range.from, span.from),
    .last = MIN (range.to, span.to),
    .caps = g_new (HectoCutCap, n_caps),
    .threads = g_hash_table_new (NULL, NULL),
    .opened_threads = g_hash_table_new (NULL, NULL),
    .unmarked_spark_threads = g_hash_table_new (NULL, NULL),
    .info_tables = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
  };

  for (guint cap = 0; cap < n_caps; cap++)
    self.caps[cap] = (HectoCutCap){ HECTO_NO_THREAD, HECTO_CUT_GC_NONE };

  return self;
}

static void
clear_cut (HectoCut *self)
{
  g_hash_table_unref (self->info_tables);
  g_hash_table_unref (self->unmarked_spark_threads);
  g_hash_table_unref (self->opened_threads);
  g_hash_table_unref (self->threads);
  g_free (self->caps);
  hecto_mutable_event_clear (&self->mutable_event);
}

gboolean
hecto_slice_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  const HectoSlice *slice = data;
  HectoRange span = hecto_trace_get_event_span (slice->trace);
  gboolean was_written;
  HectoCut self;

  g_return_val_if_fail (hecto_trace_has_event_stream (slice->trace), FALSE);

  if (slice->range.from > span.to || slice->range.to <= span.from)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("The range lies outside the log."));
      return FALSE;
    }

  self = make_cut (slice->trace, slice->range);
  self.is_redacted = slice->is_redacted;
  self.unpaired_stops = slice->unpaired_stops;
  self.progress = progress;
  self.cancellable = cancellable;
  was_written = write_log (&self, slice->with_environment, stream, error);
  clear_cut (&self);
  return was_written;
}
