/* Builds a trace from the summaries of a log's pieces. It hands each event to the part of the model
 * that keeps it, and takes snapshots of all parts. */

#include "model/load/hecto-trace-builder.h"

#include "base/hecto-compare.h"
#include "eventlog/format/hecto-user-message.h"
#include "model/heap/hecto-heap-builder.h"
#include "model/hecto-process-private.h"
#include "model/hecto-trace-private.h"
#include "model/load/hecto-continuity.h"
#include "model/series/hecto-capset-gauge.h"

#define MEGABLOCK_SIZE ((guint64) 1 << 20)

/* A log's fingerprint covers this many bytes of its first block: some twenty events, whose
 * timestamps no other run repeats. Stored bookmarks are found by the fingerprint, so the size must
 * never change. */
#define OPENING_SIZE 512

/* How many events of each type came under one header. */
typedef struct
{
  const HectoHeader *header;
  guint64 counts[];
} TypeCounts;

struct _HectoTraceBuilder
{
  HectoArena *arena;
  GPtrArray *counts_by_header;
  HectoEventIndex index;
  HectoRange span;
  HectoTime slice_start;
  guint8 opening[OPENING_SIZE]; /* of the first block with events */
  guint64 opening_offset;
  gsize opening_size;

  HectoContinuity *continuity;
  guint n_headers;
  guint64 end_offset; /* where the last end marker ends */
  HectoSeries damage;
  guint64 n_unattributed_damage; /* damaged ranges whose capability is unknown */

  HectoProcess process;
  GHashTable *tasks;
  GPtrArray *caps;
  gboolean leaves_out_lanes;
  HectoLaneCorrector *corrector;
  HectoCapsetGauge memory[HECTO_N_MEMORY_GAUGES];
  HectoSeries collections;
  HectoNonmoving nonmoving;
  HectoSegments segments;
  HectoPerf perf;
  HectoSymbols symbols;
  HectoHeapBuilder *heap;
  HectoSeries markers;
  HectoSeries thread_labels;
  HectoSeries spark_threads;
  HectoSeries named_threads;
  HectoSeries large_stacks;
  HectoMessageCounts messages;
  HectoSeries message_definitions;
};

HectoTraceBuilder *
hecto_trace_builder_new (HectoSource *source)
{
  HectoTraceBuilder *self = g_new0 (HectoTraceBuilder, 1);

  self->arena = hecto_arena_new ();
  self->counts_by_header = g_ptr_array_new_with_free_func (g_free);
  hecto_event_index_init (&self->index, source);
  self->span = (HectoRange){ HECTO_TIME_MAX, 0 };
  self->slice_start = HECTO_TIME_MAX;
  self->continuity = hecto_continuity_new ();
  self->damage = HECTO_SERIES_OF (HectoDamage);
  self->tasks = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->caps = g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_cap_builder_free);
  self->corrector = hecto_lane_corrector_new ();
  for (guint i = 0; i < HECTO_N_MEMORY_GAUGES; i++)
    hecto_capset_gauge_init (&self->memory[i]);
  self->collections = HECTO_LARGE_SERIES_OF (HectoCollection);
  hecto_nonmoving_init (&self->nonmoving);
  hecto_segments_init (&self->segments);
  hecto_perf_init (&self->perf);
  hecto_symbols_init (&self->symbols);
  self->heap = hecto_heap_builder_new (self->arena);
  self->markers = HECTO_LARGE_SERIES_OF (HectoMarker);
  self->thread_labels = HECTO_LARGE_SERIES_OF (HectoThreadLabel);
  self->spark_threads = HECTO_SERIES_OF (guint64);
  self->named_threads = HECTO_LARGE_SERIES_OF (HectoThreadId);
  self->large_stacks = HECTO_SERIES_OF (HectoLargeStack);
  self->message_definitions = HECTO_SERIES_OF (HectoEvent);

  return self;
}

void
hecto_trace_builder_free (HectoTraceBuilder *self)
{
  hecto_series_clear (&self->spark_threads);
  hecto_series_clear (&self->named_threads);
  hecto_series_clear (&self->large_stacks);
  hecto_series_clear (&self->message_definitions);
  hecto_series_clear (&self->thread_labels);
  hecto_series_clear (&self->markers);
  hecto_heap_builder_free (self->heap);
  hecto_symbols_clear (&self->symbols);
  hecto_perf_clear (&self->perf);
  hecto_nonmoving_clear (&self->nonmoving);
  hecto_segments_clear (&self->segments);
  hecto_series_clear (&self->collections);
  for (guint i = 0; i < HECTO_N_MEMORY_GAUGES; i++)
    hecto_capset_gauge_clear (&self->memory[i]);
  hecto_lane_corrector_free (self->corrector);
  g_ptr_array_unref (self->caps);
  g_hash_table_unref (self->tasks);
  hecto_series_clear (&self->damage);
  hecto_continuity_free (self->continuity);
  hecto_event_index_clear (&self->index);
  g_ptr_array_unref (self->counts_by_header);
  hecto_arena_unref (self->arena);
  g_free (self);
}

void
hecto_trace_builder_leave_out_lanes (HectoTraceBuilder *self)
{
  self->leaves_out_lanes = TRUE;
}

/* Returns NULL for HECTO_NO_CAP. */
static HectoCapBuilder *
ensure_cap (HectoTraceBuilder *self, guint64 cap)
{
  if (cap >= HECTO_MAX_CAPS)
    return NULL;

  while (self->caps->len <= cap)
    g_ptr_array_add (self->caps, hecto_cap_builder_new (!self->leaves_out_lanes));

  return g_ptr_array_index (self->caps, cap);
}

static TypeCounts *
ensure_type_counts (HectoTraceBuilder *self, HectoHeader *header)
{
  GPtrArray *counts_by_header = self->counts_by_header;
  TypeCounts *type_counts = counts_by_header->len > 0
                                ? g_ptr_array_index (counts_by_header, counts_by_header->len - 1)
                                : NULL;

  if (type_counts == NULL || type_counts->header != header)
    {
      type_counts = g_malloc0 (sizeof (TypeCounts) + header->n_types * sizeof (guint64));
      type_counts->header = hecto_arena_keep (self->arena, hecto_header_ref (header),
                                              (GDestroyNotify) hecto_header_unref);
      g_ptr_array_add (counts_by_header, type_counts);
    }

  return type_counts;
}

static void
add_memory (HectoTraceBuilder *self, HectoMemoryGauge gauge, const HectoEvent *event,
            const char *field, guint64 unit)
{
  /* Memory returned to the system is an amount and not a level, so it is not summed over heaps. */
  guint64 capset =
      event->tag != HECTO_EVENT_MEM_RETURN ? hecto_event_get_number (event, "capset") : 0;

  hecto_capset_gauge_add (
      &self->memory[gauge], (guint32) capset,
      (HectoSample){ event->time, hecto_event_get_number (event, field) * unit });
}

static void
notice_slice (HectoTraceBuilder *self, const HectoEvent *event)
{
  if (hecto_event_starts_slice (event))
    self->slice_start = MIN (self->slice_start, event->time);
}

static void
add_marker (HectoTraceBuilder *self, const HectoEvent *event)
{
  /* GHC writes four markers for each of its phases, which would bury the ruler. */
  if (hecto_user_message_decode (event).type != HECTO_MESSAGE_PLAIN)
    {
      self->messages.compiler_markers++;
      return;
    }

  const char *text = hecto_arena_copy_text (self->arena, hecto_event_get_bytes (event, "text"));

  hecto_series_append (&self->markers, HectoMarker, (HectoMarker){ event->time, text, event->cap });
}

static void
add_message (HectoTraceBuilder *self, const HectoEvent *event)
{
  HectoMessageType type = hecto_user_message_decode (event).type;

  self->messages.stack_samples += type == HECTO_MESSAGE_STACK_SAMPLE;
  self->messages.binary_spans += event->tag == HECTO_EVENT_USER_BINARY_MSG
                                 && type >= HECTO_MESSAGE_SPAN_BEGIN
                                 && type <= HECTO_MESSAGE_METRIC_VALUE;

  if (hecto_message_type_is_definition (type))
    {
      HectoEvent copy = *event;

      copy.payload =
          hecto_arena_keep (self->arena, g_memdup2 (event->payload, event->size), g_free);
      hecto_series_append (&self->message_definitions, HectoEvent, copy);
    }
}

static void
add_thread_label (HectoTraceBuilder *self, const HectoEvent *event)
{
  const char *text = hecto_arena_intern_text (self->arena, hecto_event_get_bytes (event, "label"));

  hecto_series_append (&self->thread_labels, HectoThreadLabel,
                       (HectoThreadLabel){ hecto_event_get_thread (event), event->time, text });
  hecto_series_append (&self->named_threads, HectoThreadId, hecto_event_get_thread (event));
  hecto_lane_corrector_add_label (self->corrector, hecto_event_get_thread (event), text);
}

static void
add_task (HectoTraceBuilder *self, const HectoEvent *event)
{
  guint64 task = hecto_event_get_number (event, "task");

  g_hash_table_add (self->tasks, g_memdup2 (&task, sizeof task));
  self->process.n_tasks = g_hash_table_size (self->tasks);
}

static void
add_event (HectoTraceBuilder *self, const HectoEvent *event)
{
  if (hecto_event_get_kind (event) == HECTO_KIND_PROFILE)
    {
      hecto_heap_builder_add_event (self->heap, event);
      hecto_symbols_add_event (&self->symbols, event, self->arena);
      return;
    }

  switch (event->tag)
    {
    case HECTO_EVENT_CAP_CREATE:
      ensure_cap (self, hecto_event_get_number (event, "cap"));
      G_GNUC_FALLTHROUGH;
    case HECTO_EVENT_CAP_ENABLE:
    case HECTO_EVENT_CAP_DISABLE:
      hecto_lane_corrector_add_switch (self->corrector, event);
      break;
    case HECTO_EVENT_CAPSET_DELETE:
      for (guint i = 0; i < HECTO_N_MEMORY_GAUGES; i++)
        hecto_capset_gauge_end (&self->memory[i],
                                (guint32) hecto_event_get_number (event, "capset"), event->time);
      break;
    case HECTO_EVENT_TASK_CREATE:
      add_task (self, event);
      break;
    case HECTO_EVENT_LOG_MSG:
      notice_slice (self, event);
      break;
    case HECTO_EVENT_USER_MSG:
    case HECTO_EVENT_USER_BINARY_MSG:
      add_message (self, event);
      break;
    case HECTO_EVENT_USER_MARKER:
      add_marker (self, event);
      break;
    case HECTO_EVENT_STOP_THREAD:
      hecto_series_append (&self->large_stacks, HectoLargeStack,
                           (HectoLargeStack){ event->time, hecto_event_get_stack_bytes (event),
                                              hecto_event_get_thread (event) });
      break;

    case HECTO_EVENT_CREATE_SPARK_THREAD:
      hecto_series_append (&self->spark_threads, guint64, hecto_event_get_thread (event));
      hecto_series_append (&self->named_threads, HectoThreadId, hecto_event_get_thread (event));
      break;
    case HECTO_EVENT_THREAD_LABEL:
      add_thread_label (self, event);
      break;
    case HECTO_EVENT_HEAP_SIZE:
      add_memory (self, HECTO_MEMORY_HEAP_SIZE, event, "bytes", 1);
      break;
    case HECTO_EVENT_BLOCKS_SIZE:
      add_memory (self, HECTO_MEMORY_BLOCKS, event, "bytes", 1);
      break;
    case HECTO_EVENT_HEAP_LIVE:
      add_memory (self, HECTO_MEMORY_LIVE, event, "bytes", 1);
      break;
    case HECTO_EVENT_MEM_RETURN:
      add_memory (self, HECTO_MEMORY_BEFORE_RETURN, event, "current", MEGABLOCK_SIZE);
      add_memory (self, HECTO_MEMORY_RETURNED, event, "returned", MEGABLOCK_SIZE);
      break;
    default:
      hecto_nonmoving_add_event (&self->nonmoving, event);
      hecto_segments_add_event (&self->segments, event);
      hecto_perf_add_event (&self->perf, event, self->arena);
      hecto_process_add_event (&self->process, event, self->arena);
      break;
    }
}

/* Adds notable events and heap samples in file order. Both point into the same bytes, so their
 * addresses give that order. */
static void
add_notable_events (HectoTraceBuilder *self, const HectoBlockSummary *block_summary)
{
  const HectoHeapSample *samples = block_summary->heap_samples.data;
  gsize n_added = 0;

  for (gsize i = 0; i <= block_summary->notable_events.length; i++)
    {
      const HectoEvent *event =
          i < block_summary->notable_events.length
              ? &hecto_series_index (&block_summary->notable_events, HectoEvent, i)
              : NULL;
      gsize first = n_added;

      while (n_added < block_summary->heap_samples.length
             && (event == NULL || samples[n_added].name < (const char *) event->payload))
        n_added++;

      if (n_added > first)
        hecto_heap_builder_add_samples (self->heap, samples + first, n_added - first);
      if (event != NULL)
        add_event (self, event);
    }
}

/* Collects the first bytes of the first block for the fingerprint. They may come in several pieces,
 * if the log is growing and the block does not state its size. */
static void
add_to_opening (HectoTraceBuilder *self, const HectoBlockSummary *block_summary)
{
  gsize size = MIN (block_summary->piece.size, OPENING_SIZE - self->opening_size);

  if (self->opening_size == 0)
    self->opening_offset = block_summary->piece.offset;
  if (block_summary->piece.offset != self->opening_offset + self->opening_size)
    return;

  memcpy (self->opening + self->opening_size,
          &hecto_series_index (&block_summary->bytes, guint8, 0), size);
  self->opening_size += size;
}

gboolean
hecto_trace_builder_check_source (const HectoTraceBuilder *self, GError **error)
{
  return hecto_source_verify (self->index.source, self->opening_offset, self->opening,
                              self->opening_size, error);
}

static gboolean
add_events (HectoTraceBuilder *self, const HectoBlockSummary *block_summary, HectoCapBuilder *cap,
            TypeCounts *type_counts, GError **error)
{
  HectoThreadId running = HECTO_NO_THREAD;

  add_to_opening (self, block_summary);

  if (cap != NULL)
    {
      hecto_cap_builder_begin_piece (cap, block_summary, self->n_unattributed_damage);
      running = hecto_cap_builder_get_running (cap);
      hecto_cap_builder_add (cap, block_summary, &self->collections, self->corrector);
    }

  for (gsize i = 0; i < block_summary->chunks.length; i++)
    {
      HectoChunk chunk = hecto_series_index (&block_summary->chunks, HectoChunk, i);

      if (i < block_summary->n_chunks_inheriting_thread)
        chunk.running = running;
      if (!hecto_event_index_add (&self->index, block_summary->piece.cap, chunk, error))
        return FALSE;
    }

  add_notable_events (self, block_summary);

  for (guint i = 0; i < type_counts->header->n_types; i++)
    type_counts->counts[i] += block_summary->counts[i];

  self->span = (HectoRange){ MIN (self->span.from, block_summary->span.from),
                             MAX (self->span.to, block_summary->span.to) };
  return TRUE;
}

gboolean
hecto_trace_builder_add (HectoTraceBuilder *self, const HectoBlockSummary *block_summary,
                         GError **error)
{
  const HectoPiece *piece = &block_summary->piece;
  HectoCapBuilder *cap = ensure_cap (self, piece->cap);
  TypeCounts *type_counts = ensure_type_counts (self, piece->header);

  if (!hecto_continuity_add (self->continuity, block_summary, error))
    return FALSE;

  if (block_summary->chunks.length > 0
      && !add_events (self, block_summary, cap, type_counts, error))
    return FALSE;

  self->n_headers += piece->type == HECTO_PIECE_HEADER;
  if (block_summary->ends_log)
    self->end_offset = piece->offset + piece->size;

  if (block_summary->damage.size > 0)
    {
      hecto_series_append (&self->damage, HectoDamage, block_summary->damage);
      if (cap == NULL)
        {
          hecto_nonmoving_interrupt (&self->nonmoving);
          hecto_heap_builder_drop_census (self->heap);
        }
      if (cap != NULL)
        hecto_cap_builder_interrupt (cap);
      else if (piece->type == HECTO_PIECE_DAMAGE && piece->offset != self->end_offset)
        self->n_unattributed_damage++;
    }

  return TRUE;
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return ((const HectoEventCount *) a)->type->id - ((const HectoEventCount *) b)->type->id;
}

static void
snapshot_counts (const HectoTraceBuilder *self, HectoTrace *trace)
{
  GArray *counts = trace->event_counts = g_array_new (FALSE, FALSE, sizeof (HectoEventCount));
  guint n_distinct = 0;

  for (guint i = 0; i < self->counts_by_header->len; i++)
    {
      const TypeCounts *type_counts = g_ptr_array_index (self->counts_by_header, i);

      for (guint j = 0; j < type_counts->header->n_types; j++)
        {
          HectoEventCount count = { &type_counts->header->types[j], type_counts->counts[j] };

          if (count.count > 0)
            g_array_append_val (counts, count);
          trace->n_events += count.count;
        }
    }

  g_array_sort (counts, compare_counts);
  for (guint i = 0; i < counts->len; i++)
    {
      HectoEventCount *all = &g_array_index (counts, HectoEventCount, 0);

      if (n_distinct > 0 && compare_counts (&all[n_distinct - 1], &all[i]) == 0)
        all[n_distinct - 1].count += all[i].count;
      else
        all[n_distinct++] = all[i];
    }
  g_array_set_size (counts, n_distinct);
}

static void
snapshot_fingerprint (const HectoTraceBuilder *self, HectoTrace *trace)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  GBytes *header = trace->header->bytes;

  g_checksum_update (checksum, g_bytes_get_data (header, NULL), (gssize) g_bytes_get_size (header));
  g_checksum_update (checksum, self->opening, (gssize) self->opening_size);
  g_strlcpy (trace->fingerprint, g_checksum_get_string (checksum), sizeof trace->fingerprint);
}

static int
compare_labels (gconstpointer a, gconstpointer b, gpointer unused)
{
  const HectoThreadLabel *first = a;
  const HectoThreadLabel *second = b;

  if (first->thread != second->thread)
    return first->thread < second->thread ? -1 : 1;

  return HECTO_COMPARE (first->time, second->time);
}

static HectoSeries
snapshot_sorted (HectoSeries *series, GCompareDataFunc compare)
{
  hecto_series_sort (series, compare);
  return hecto_series_snapshot (series);
}

static void
leave_out_unlogged_totals (const HectoTraceBuilder *self, HectoTrace *trace)
{
  for (guint cap = 0; cap < trace->n_caps; cap++)
    if (hecto_continuity_begins_in_mid_run (self->continuity, (HectoCap) cap))
      {
        hecto_gauge_count_from_first_sample (&trace->caps[cap].allocation);
        hecto_spark_tree_count_from_first_sample (&trace->caps[cap].sparks);
      }
}

HectoTrace *
hecto_trace_builder_snapshot (HectoTraceBuilder *self, guint64 size, gboolean final)
{
  HectoTrace *trace = g_object_new (HECTO_TYPE_TRACE, NULL);

  trace->arena = hecto_arena_ref (self->arena);
  trace->size = size;
  trace->lacks_lanes = self->leaves_out_lanes;
  trace->is_ended = self->end_offset == size;
  trace->is_growing = !final && !trace->is_ended;
  trace->n_restarts = MAX (self->n_headers, 1) - 1;
  trace->damage = hecto_series_snapshot (&self->damage);
  trace->state = self->damage.length > 0 ? HECTO_TRACE_DAMAGED
                 : trace->is_ended       ? HECTO_TRACE_COMPLETE
                 : trace->is_growing     ? HECTO_TRACE_GROWING
                                         : HECTO_TRACE_TRUNCATED;

  if (self->counts_by_header->len > 0)
    {
      trace->header = ((const TypeCounts *) g_ptr_array_index (self->counts_by_header, 0))->header;
      snapshot_fingerprint (self, trace);
    }
  snapshot_counts (self, trace);
  trace->declares_heap_profile = hecto_trace_count_events (trace, HECTO_EVENT_HEAP_PROF_BEGIN) > 0;
  trace->event_span = trace->n_events > 0 ? self->span : (HectoRange){ 0, 0 };
  trace->slice_start = self->slice_start;
  trace->index = hecto_event_index_snapshot (&self->index);

  trace->process = self->process;
  trace->messages = self->messages;
  trace->message_definitions = hecto_series_snapshot (&self->message_definitions);
  trace->n_caps = self->caps->len;
  trace->caps = g_new (HectoCapData, trace->n_caps);
  for (guint i = 0; i < trace->n_caps; i++)
    trace->caps[i] =
        hecto_cap_builder_snapshot (g_ptr_array_index (self->caps, i), trace->event_span,
                                    trace->is_ended, self->n_unattributed_damage);
  leave_out_unlogged_totals (self, trace);

  for (guint i = 0; i < HECTO_N_MEMORY_GAUGES; i++)
    trace->memory[i] = hecto_capset_gauge_snapshot (&self->memory[i]);
  trace->collections = snapshot_sorted (&self->collections, NULL);
  trace->nonmoving = hecto_nonmoving_snapshot (&self->nonmoving);
  trace->segments = hecto_segments_snapshot (&self->segments);
  trace->perf = hecto_perf_snapshot (&self->perf);
  trace->symbols = hecto_symbols_snapshot (&self->symbols);
  trace->heap = hecto_heap_builder_snapshot (self->heap, &trace->symbols, trace->is_ended);
  trace->span = hecto_heap_profile_cover (&trace->heap, trace->event_span);
  hecto_lane_corrector_apply (self->corrector, trace);
  trace->markers = snapshot_sorted (&self->markers, NULL);
  trace->thread_labels = snapshot_sorted (&self->thread_labels, compare_labels);
  trace->spark_threads = snapshot_sorted (&self->spark_threads, NULL);
  trace->named_threads = hecto_series_snapshot (&self->named_threads);
  trace->large_stacks = snapshot_sorted (&self->large_stacks, NULL);

  return trace;
}

HectoTrace *
hecto_trace_new_without_events (HectoSource *source)
{
  g_autoptr (HectoTraceBuilder) builder = hecto_trace_builder_new (source);

  return hecto_trace_builder_snapshot (builder, hecto_source_get_size (source), TRUE);
}
