/* Decodes one piece of a log, usually a block, into the summary that the trace builder takes.
 * Loading spends most of its time here. */

#include "model/load/hecto-block-summary.h"

#include "eventlog/format/hecto-reader.h"
#include "eventlog/format/hecto-user-message.h"
#include "model/hecto-trace.h"
#include "model/sparks/hecto-spark-tree-private.h"

/* How far a time may lie outside those of its block's marker before it counts as damage. */
#define TIME_SLACK HECTO_SECOND

HectoBlockSummary *
hecto_block_summary_new (void)
{
  HectoBlockSummary *self = g_new0 (HectoBlockSummary, 1);

  self->transitions = HECTO_SERIES_OF (HectoTransition);
  self->chunks = HECTO_SERIES_OF (HectoChunk);
  self->notable_events = HECTO_SERIES_OF (HectoEvent);
  self->heap_samples = HECTO_SERIES_OF (HectoHeapSample);
  self->spark_spans = HECTO_SERIES_OF (HectoRange);
  self->bytes = HECTO_SERIES_OF (guint8);
  return self;
}

void
hecto_block_summary_free (HectoBlockSummary *self)
{
  hecto_series_clear (&self->transitions);
  hecto_series_clear (&self->chunks);
  hecto_series_clear (&self->notable_events);
  hecto_series_clear (&self->heap_samples);
  hecto_series_clear (&self->spark_spans);
  hecto_series_clear (&self->bytes);
  g_free (self);
}

static HectoRange
get_plausible_times (const HectoPiece *piece)
{
  HectoRange times = piece->block_times;

  if (hecto_range_length (times) == 0)
    return HECTO_RANGE_ALL;

  return (HectoRange){ times.from - MIN (times.from, TIME_SLACK),
                       MIN (times.to + TIME_SLACK, HECTO_TIME_MAX) };
}

/* Decides, for an event that lies outside its block's times, whether the block marker is wrong and
 * the event right. That is so if @rest, the remainder of the block, decodes to its end and also
 * ends outside those times. It is also so for the one event that Eden back-dates. */
static gboolean
is_marker_at_fault (HectoEvent event, HectoReader rest, HectoRange plausible)
{
  HectoEvent last = { .time = plausible.from };

  if (event.time >= HECTO_TIME_MAX)
    return FALSE;
  if (event.tag == HECTO_EVENT_EDEN_CREATE_MACHINE)
    return TRUE;

  while (hecto_reader_next (&rest, &last) != NULL)
    continue;

  return rest.end - rest.at <= HECTO_ID_SIZE && !hecto_range_contains (plausible, last.time);
}

static void
set_damage (HectoBlockSummary *self, HectoDamageCause cause, guint64 offset)
{
  const HectoPiece *piece = &self->piece;

  self->damage = (HectoDamage){ cause, piece->cap, offset, piece->offset + piece->size - offset };
}

static inline HectoTransition
make_stop (const HectoEvent *event)
{
  HectoStopStatus status = hecto_event_get_stop_status (event);

  return (HectoTransition){ event->time,
                            status == HECTO_STOP_BLACK_HOLE ? hecto_event_get_stop_info (event)
                                                            : hecto_read_u32 (event->payload),
                            (guint8) status };
}

/* Events with these tags make up half of a log, and the model keeps only their counts. */
static inline gboolean
is_only_counted (HectoEventTag tag)
{
  const guint64 tags = 1ULL << HECTO_EVENT_CREATE_THREAD | 1ULL << HECTO_EVENT_THREAD_RUNNABLE
                       | 1ULL << HECTO_EVENT_MIGRATE_THREAD | 1ULL << HECTO_EVENT_THREAD_WAKEUP
                       | 1ULL << HECTO_EVENT_USER_MSG | 1ULL << HECTO_EVENT_SPARK_CREATE
                       | 1ULL << HECTO_EVENT_SPARK_DUD | 1ULL << HECTO_EVENT_SPARK_OVERFLOW
                       | 1ULL << HECTO_EVENT_SPARK_RUN | 1ULL << HECTO_EVENT_SPARK_STEAL
                       | 1ULL << HECTO_EVENT_SPARK_FIZZLE | 1ULL << HECTO_EVENT_SPARK_GC;

  return tag < 64 && (tags >> tag & 1);
}

/* Adds a run, a stop or an event that is only counted, and returns FALSE for any other. The
 * overflow of a large stack is no common stop. */
G_ALWAYS_INLINE static inline gboolean
add_common_event (const HectoEvent *event, HectoTransition **next)
{
  if (event->tag == HECTO_EVENT_RUN_THREAD)
    *(*next)++ =
        (HectoTransition){ event->time, hecto_read_u32 (event->payload), HECTO_STATE_RUNNING };
  else if (event->tag == HECTO_EVENT_STOP_THREAD
           && G_LIKELY (hecto_event_get_stack_bytes (event) < HECTO_LARGE_STACK_BYTES))
    *(*next)++ = make_stop (event);
  else
    return is_only_counted (event->tag) && !hecto_event_may_declare_metric (event);

  return TRUE;
}

static void
add_uncommon_event (HectoBlockSummary *self, const HectoEvent *event, HectoTransition **next)
{
  static const guint8 gc_states[HECTO_EVENT_UNKNOWN + 1] = {
    [HECTO_EVENT_REQUEST_SEQ_GC] = HECTO_STATE_GC_SYNC,
    [HECTO_EVENT_REQUEST_PAR_GC] = HECTO_STATE_GC_SYNC,
    [HECTO_EVENT_GC_START] = HECTO_STATE_GC_START,
    [HECTO_EVENT_GC_WORK] = HECTO_STATE_GC_WORK,
    [HECTO_EVENT_GC_IDLE] = HECTO_STATE_GC_IDLE,
    [HECTO_EVENT_GC_DONE] = HECTO_STATE_GC_DONE,
    [HECTO_EVENT_GC_STATS] = HECTO_STATE_GC_STATS,
    [HECTO_EVENT_GC_END] = HECTO_STATE_IDLE,
  };
  guint8 state = gc_states[event->tag];

  if (event->tag == HECTO_EVENT_STOP_THREAD)
    *(*next)++ = make_stop (event);
  else if (state != 0)
    *(*next)++ = (HectoTransition){
      event->time,
      state == HECTO_STATE_GC_STATS ? (guint32) hecto_event_get_number (event, "threads") : 0,
      state,
    };

  if (state != HECTO_STATE_GC_WORK && state != HECTO_STATE_GC_IDLE && state != HECTO_STATE_GC_DONE)
    hecto_series_append (&self->notable_events, HectoEvent, *event);
}

/* The state of decoding while one chunk of the event index is filled. */
typedef struct
{
  HectoReader reader;
  HectoRange plausible;
  HectoChunk chunk;
  HectoTransition *next;
  HectoRange *sparks;     /* the last of the spark spans */
  gboolean is_in_profile; /* profiling events come in long runs, with no common event */
} Decoder;

static inline void
note_spark (HectoRange *span, HectoTime time)
{
  *span = (HectoRange){ MIN (span->from, time), MAX (span->to, time) };
}

static HectoRange *
begin_spark_span (HectoBlockSummary *self)
{
  HectoRange *span = hecto_series_push (&self->spark_spans);

  *span = HECTO_RANGE_REVERSED;
  return span;
}

/* Adds @event if it is common and in order, and then moves on to @ahead, which has read it. */
G_ALWAYS_INLINE static inline gboolean
accept_event (Decoder *decoder, const HectoReader *ahead, const HectoEvent *event)
{
  if (G_UNLIKELY (event->time < decoder->chunk.max_time || event->time >= decoder->plausible.to
                  || !add_common_event (event, &decoder->next)))
    return FALSE;

  decoder->reader = *ahead;
  decoder->chunk.max_time = event->time;
  decoder->chunk.time_sum += event->time;
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
add_usual_event (Decoder *decoder, HectoEventTag tag, guint *count)
{
  HectoReader ahead = decoder->reader;
  HectoEvent event;

  if (!hecto_reader_next_usual (&ahead, tag, &event) || !accept_event (decoder, &ahead, &event))
    return FALSE;

  ++*count;
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
add_other_common_event (Decoder *decoder, guint64 *counts)
{
  HectoReader ahead = decoder->reader;
  HectoEvent event;
  const HectoFraming *framing = hecto_reader_next (&ahead, &event);

  if (framing == NULL || !accept_event (decoder, &ahead, &event))
    return FALSE;

  decoder->chunk.kinds |= HECTO_KIND_BIT (framing->kind);
  counts[framing->type]++;
  if (framing->kind == HECTO_KIND_SPARK)
    note_spark (decoder->sparks, event.time);
  return TRUE;
}

static inline void
count_events (HectoBlockSummary *self, Decoder *decoder, HectoEventTag tag, guint count)
{
  if (count == 0)
    return;

  const HectoFraming *framing = &decoder->reader.header->framing[tag];

  decoder->chunk.kinds |= HECTO_KIND_BIT (framing->kind);
  self->counts[framing->type] += count;
}

/* Nearly all of a log passes through this loop. It takes common events for as long as their times
 * ascend and are plausible. It calls no function and works on local copies, so that its state stays
 * in registers. */
G_NO_INLINE static void
add_common_events (HectoBlockSummary *self, Decoder *decoder)
{
  const HectoHeader header = *decoder->reader.header;
  Decoder local = *decoder;
  guint room = HECTO_CHUNK_SIZE - local.chunk.n_events;
  guint n_runs = 0;
  guint n_stops = 0;
  guint n_messages = 0;
  guint n_wake_ups = 0;

  local.reader.header = &header;
  for (; room > 0; room--)
    {
      guint id = hecto_reader_peek_usual (&local.reader);
      gboolean was_added;

      if (id == HECTO_EVENT_USER_MSG)
        was_added = add_usual_event (&local, HECTO_EVENT_USER_MSG, &n_messages);
      else if (id == HECTO_EVENT_RUN_THREAD)
        was_added = add_usual_event (&local, HECTO_EVENT_RUN_THREAD, &n_runs);
      else if (id == HECTO_EVENT_STOP_THREAD)
        was_added = add_usual_event (&local, HECTO_EVENT_STOP_THREAD, &n_stops);
      else if (id == HECTO_EVENT_THREAD_WAKEUP)
        was_added = add_usual_event (&local, HECTO_EVENT_THREAD_WAKEUP, &n_wake_ups);
      else
        was_added = add_other_common_event (&local, self->counts);

      if (!was_added)
        break;
    }

  decoder->reader.at = local.reader.at;
  decoder->reader.running = local.reader.running;
  decoder->next = local.next;
  decoder->chunk.max_time = local.chunk.max_time;
  decoder->chunk.time_sum = local.chunk.time_sum;
  decoder->chunk.kinds = local.chunk.kinds;
  decoder->chunk.n_events = (guint16) (HECTO_CHUNK_SIZE - room);
  count_events (self, decoder, HECTO_EVENT_RUN_THREAD, n_runs);
  count_events (self, decoder, HECTO_EVENT_STOP_THREAD, n_stops);
  count_events (self, decoder, HECTO_EVENT_USER_MSG, n_messages);
  count_events (self, decoder, HECTO_EVENT_THREAD_WAKEUP, n_wake_ups);
}

/* Adds the next event, of whatever type. Returns FALSE if none is left or the next is damaged. */
static gboolean
add_any_event (HectoBlockSummary *self, Decoder *decoder)
{
  HectoReader ahead = decoder->reader;
  HectoChunk *chunk = &decoder->chunk;
  HectoEvent event;
  const HectoFraming *framing = hecto_reader_next (&ahead, &event);
  HectoKind kind;

  if (framing == NULL)
    return FALSE;

  if (!hecto_range_contains (decoder->plausible, event.time))
    {
      if (!is_marker_at_fault (event, ahead, decoder->plausible))
        {
          set_damage (self, HECTO_DAMAGE_TIME, event.offset);
          decoder->reader.end = decoder->reader.at;
          return FALSE;
        }
      decoder->plausible = HECTO_RANGE_ALL;
    }

  kind = event.tag == HECTO_EVENT_UNKNOWN ? HECTO_KIND_OTHER : (HectoKind) framing->kind;
  decoder->is_in_profile = kind == HECTO_KIND_PROFILE;
  decoder->reader = ahead;
  chunk->n_events++;
  chunk->min_time = MIN (chunk->min_time, event.time);
  chunk->max_time = MAX (chunk->max_time, event.time);
  chunk->time_sum += event.time;
  chunk->kinds |= HECTO_KIND_BIT (kind);
  self->counts[framing->type]++;

  if (event.tag == HECTO_EVENT_SPARK_COUNTERS)
    decoder->sparks = begin_spark_span (self);
  else if (kind == HECTO_KIND_SPARK && is_only_counted (event.tag))
    note_spark (decoder->sparks, event.time);

  if (hecto_event_is_heap_sample (&event))
    hecto_series_append (&self->heap_samples, HectoHeapSample,
                         hecto_event_get_heap_sample (&event));
  else if (!add_common_event (&event, &decoder->next))
    add_uncommon_event (self, &event, &decoder->next);

  return TRUE;
}

/* Adds one chunk of events, and returns whether more may follow. */
static gboolean
add_chunk (HectoBlockSummary *self, Decoder *decoder)
{
  HectoTransition *first = hecto_series_reserve (&self->transitions, HECTO_CHUNK_SIZE);
  HectoChunk *chunk = &decoder->chunk;

  decoder->next = first;
  *chunk = (HectoChunk){
    .min_time = HECTO_TIME_MAX,
    .offset = hecto_reader_get_offset (&decoder->reader),
    .header = decoder->reader.header,
    .running = decoder->reader.running,
  };

  while (chunk->n_events < HECTO_CHUNK_SIZE && add_any_event (self, decoder))
    {
      if (!decoder->is_in_profile)
        add_common_events (self, decoder);
    }

  if (chunk->n_events == 0)
    return FALSE;

  self->n_chunks_inheriting_thread += !self->changes_thread;
  for (const HectoTransition *at = first; at < decoder->next && !self->changes_thread; at++)
    self->changes_thread = at->state < HECTO_STATE_IDLE || at->state == HECTO_STATE_RUNNING;

  chunk->size = (guint32) (hecto_reader_get_offset (&decoder->reader) - chunk->offset);
  hecto_series_append (&self->chunks, HectoChunk, *chunk);
  self->transitions.length += (gsize) (decoder->next - first);
  self->span =
      (HectoRange){ MIN (self->span.from, chunk->min_time), MAX (self->span.to, chunk->max_time) };
  return TRUE;
}

static void
add_events (HectoBlockSummary *self, const guint8 *bytes)
{
  const HectoPiece *piece = &self->piece;
  Decoder decoder = { hecto_reader_make (piece->header, bytes, piece->size, piece->offset,
                                         piece->cap),
                      get_plausible_times (piece), .sparks = self->spark_spans.data };
  const HectoReader *reader = &decoder.reader;
  HectoHalt halt;

  memset (self->counts, 0, piece->header->n_types * sizeof *self->counts);
  while (add_chunk (self, &decoder))
    continue;

  self->running = reader->running;
  halt = hecto_reader_get_halt (*reader);

  /* From GHC 9.2 the end marker lies inside the last block. */
  if (halt == HECTO_HALT_END_OF_DATA && reader->end - reader->at == HECTO_ID_SIZE)
    self->ends_log = TRUE;
  else if (halt != HECTO_HALT_EXHAUSTED)
    set_damage (self, halt == HECTO_HALT_CUT ? HECTO_DAMAGE_OVERRUN : HECTO_DAMAGE_UNDECLARED_ID,
                hecto_reader_get_offset (reader));
}

gboolean
hecto_block_summary_fill (HectoBlockSummary *self, const HectoSource *source,
                          const HectoPiece *piece, GError **error)
{
  guint8 *bytes;

  self->piece = *piece;
  self->span = (HectoRange){ HECTO_TIME_MAX, 0 };
  self->transitions.length = self->chunks.length = self->notable_events.length = 0;
  self->heap_samples.length = self->spark_spans.length = 0;
  begin_spark_span (self);
  self->n_chunks_inheriting_thread = 0;
  self->changes_thread = FALSE;
  self->ends_log = piece->type == HECTO_PIECE_END_OF_DATA;
  self->damage = (HectoDamage){ 0 };

  if (piece->type == HECTO_PIECE_DAMAGE)
    set_damage (self, piece->cause, piece->offset);
  if (piece->type != HECTO_PIECE_EVENTS)
    return TRUE;

  bytes = hecto_series_reserve (&self->bytes, piece->size);
  if (!hecto_source_read (source, piece->offset, bytes, piece->size, error))
    return FALSE;

  add_events (self, bytes);
  return TRUE;
}
