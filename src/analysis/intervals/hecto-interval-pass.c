/* Reads the START and STOP messages of a log on all cores, for the matcher. It passes the messages
 * of spans and phases on to their reader. */

#include <string.h>

#include "analysis/intervals/hecto-span-reader.h"
#include "edit/hecto-cut.h"

#define CACHE_SIZE 64
#define SHORT_MESSAGE_BITS 10

/* A worker forgets its names when it has this many, because each request may have its own. */
#define MAX_NAMES 4096

/* No program uses numbers this large. The first is for STOPs that must close nothing. Those after
 * it, one for each sender, keep the messages of different threads apart. */
#define UNPAIRED_NUMBER ((guint64) 1 << 60)

typedef struct
{
  HectoBytes start;
  HectoBytes stop;
  HectoPairing pairing;
  HectoMatcher *matcher;
  HectoSpanReader *spans;
  gboolean may_be_resumed;
  HectoEventFilter filter;
  HectoTime until;
} Pass;

/* A label as one worker knows it. Each worker numbers labels by itself, and looks up their real
 * ids when it commits. */
typedef struct
{
  HectoBytes text; /* the key in the worker's table */
  HectoLabelId own_id;
  HectoLabelId id;
  char bytes[];
} Name;

/* A START or STOP of 8 to 16 bytes that was read before, which most are. Two words cover it. */
typedef struct
{
  guint64 head;
  guint64 tail;
  guint64 number;
  HectoLabelId own_id;
  guint16 size;
  guint16 is_start;
} ShortMessage;

typedef struct
{
  const Pass *pass;
  ShortMessage short_messages[1 << SHORT_MESSAGE_BITS];
  GHashTable *known;
  Name *cache[CACHE_SIZE];
  GPtrArray *names;
  HectoSeries messages;

  /* A message without a label stands for the next of these. */
  GArray *decoded; /* of HectoUserMessage */
  GStringChunk *texts;
} Worker;

static guint
hash_bytes (gconstpointer key)
{
  const HectoBytes *text = key;
  guint hash = 0;

  for (gsize i = 0; i < text->length; i++)
    hash = hash * 131 + (guchar) text->data[i];

  return hash;
}

static gboolean
equal_bytes (gconstpointer first, gconstpointer second)
{
  const HectoBytes *a = first;
  const HectoBytes *b = second;

  return a->length == b->length && memcmp (a->data, b->data, a->length) == 0;
}

static gpointer
worker_new (gpointer pass)
{
  Worker *self = g_new (Worker, 1);

  *self = (Worker){
    .pass = pass,
    .known = g_hash_table_new (hash_bytes, equal_bytes),
    .names = g_ptr_array_new_with_free_func (g_free),
    .messages = HECTO_SERIES_OF (HectoIntervalMessage),
    .decoded = g_array_new (FALSE, FALSE, sizeof (HectoUserMessage)),
    .texts = g_string_chunk_new (4096),
  };
  return self;
}

static void
worker_free (gpointer data)
{
  Worker *self = data;

  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->names);
  hecto_series_clear (&self->messages);
  g_array_unref (self->decoded);
  g_string_chunk_free (self->texts);
  g_free (self);
}

static HectoLabelId
number_label (Worker *self, HectoBytes text)
{
  gsize ends =
      text.length > 0 ? (guchar) text.data[0] * 3U + (guchar) text.data[text.length - 1] : 0;
  Name **slot = &self->cache[(ends + 7 * text.length) % CACHE_SIZE];
  Name *name = *slot;

  if (name == NULL || name->text.length != text.length
      || !hecto_bytes_has_prefix (name->text, text))
    name = g_hash_table_lookup (self->known, &text);

  if (name == NULL)
    {
      name = g_malloc (sizeof *name + text.length);
      *name = (Name){ { name->bytes, text.length }, self->names->len, HECTO_NO_LABEL };
      memcpy (name->bytes, text.data, text.length);
      g_ptr_array_add (self->names, name);
      g_hash_table_add (self->known, name);
    }

  *slot = name;
  return name->own_id;
}

static inline HectoBytes
skip (HectoBytes text, gsize length)
{
  return (HectoBytes){ text.data + length, text.length - length };
}

/* Removes a leading number and the white space after it from @text, and returns the number.
 * Returns 0 if there is none. */
static guint64
take_number (HectoBytes *text)
{
  gsize sign = text->length > 0 && text->data[0] == '-';
  gsize end = sign;
  guint64 number = 0;

  if (text->length == 0 || text->data[0] > '9')
    return 0;

  for (; end < text->length && g_ascii_isdigit (text->data[end]); end++)
    number = number * 10 + (guint64) (text->data[end] - '0');

  if (end == sign || end == text->length || !g_ascii_isspace (text->data[end]))
    return 0;

  while (end < text->length && g_ascii_isspace (text->data[end]))
    end++;

  *text = skip (*text, end);
  return sign > 0 ? -number : number;
}

static HectoBytes
copy_text (Worker *self, HectoBytes text)
{
  return (HectoBytes){
    text.length > 0 ? g_string_chunk_insert_len (self->texts, text.data, (gssize) text.length) : "",
    text.length
  };
}

/* The markers of phases only repeat their messages, but for the allocation counter. */
static void
read_span_message (Worker *self, const HectoEvent *event)
{
  HectoUserMessage message = hecto_user_message_decode (event);

  if (message.type == HECTO_MESSAGE_PLAIN || message.type >= HECTO_MESSAGE_STACK_SAMPLE
      || (event->tag == HECTO_EVENT_USER_MARKER && message.type != HECTO_MESSAGE_PHASE_ALLOCS))
    return;

  message.name = copy_text (self, message.name);
  message.value = copy_text (self, message.value);
  g_array_append_val (self->decoded, message);
  hecto_series_append (
      &self->messages, HectoIntervalMessage,
      (HectoIntervalMessage){ event->time, 0, hecto_sender_of (event), HECTO_NO_LABEL });
}

/* Returns the START or STOP that it has appended, or NULL. */
static const HectoIntervalMessage *
parse_message (Worker *self, const HectoEvent *event)
{
  const Pass *pass = self->pass;
  HectoBytes text = { (const char *) event->payload, event->size };
  gboolean is_start = hecto_bytes_has_prefix (text, pass->start);
  gboolean is_stop = hecto_bytes_has_prefix (text, pass->stop);
  guint64 number;

  if (!is_start && !is_stop)
    {
      read_span_message (self, event);
      return NULL;
    }

  /* If one prefix is the beginning of the other, the longer one is meant. */
  if (is_stop && pass->stop.length > pass->start.length)
    is_start = FALSE;

  text = skip (text, is_start ? pass->start.length : pass->stop.length);
  number = take_number (&text);
  hecto_series_append (&self->messages, HectoIntervalMessage,
                       (HectoIntervalMessage){ event->time, number, hecto_sender_of (event),
                                               number_label (self, text), is_start });
  return &hecto_series_index (&self->messages, HectoIntervalMessage, self->messages.length - 1);
}

static inline void
read_message (Worker *self, const HectoEvent *event)
{
  if (event->size < sizeof (guint64) || event->size > 2 * sizeof (guint64))
    {
      parse_message (self, event);
      return;
    }

  guint64 head = hecto_read_u64 (event->payload);
  guint64 tail = hecto_read_u64 (event->payload + event->size - sizeof tail);
  ShortMessage *seen =
      &self->short_messages[(3 * head + tail) * 0x9e3779b97f4a7c15 >> (64 - SHORT_MESSAGE_BITS)];
  const HectoIntervalMessage *parsed;

  if (G_LIKELY (seen->head == head && seen->tail == tail && seen->size == event->size))
    hecto_series_append (&self->messages, HectoIntervalMessage,
                         (HectoIntervalMessage){ event->time, seen->number, hecto_sender_of (event),
                                                 seen->own_id, seen->is_start });
  else if ((parsed = parse_message (self, event)) != NULL)
    *seen = (ShortMessage){
      head, tail, parsed->number, parsed->label, (guint16) event->size, (guint16) parsed->is_start
    };
}

/* A slice has a note after each STOP whose START it lacks. */
static void
read_note (Worker *self, const HectoEvent *event)
{
  HectoIntervalMessage *messages = self->messages.data;

  if (!equal_bytes (&(HectoBytes){ (const char *) event->payload, event->size },
                    &(HectoBytes){ HECTO_UNPAIRED_STOP_NOTE, strlen (HECTO_UNPAIRED_STOP_NOTE) }))
    return;

  for (gsize i = self->messages.length; i-- > 0 && messages[i].time == event->time;)
    if (messages[i].sender == hecto_sender_of (event))
      {
        if (!messages[i].is_start)
          messages[i].number = UNPAIRED_NUMBER;
        return;
      }
}

static void
worker_read (gpointer worker, const HectoEvent *events, guint n_events)
{
  const Pass *pass = ((const Worker *) worker)->pass;

  for (const HectoEvent *event = events; event < events + n_events; event++)
    if (event->tag == HECTO_EVENT_USER_MSG)
      read_message (worker, event);
    else if (G_LIKELY (!hecto_event_filter_allows_tag (&pass->filter, event->tag)))
      continue;
    else if (event->tag == HECTO_EVENT_LOG_MSG)
      read_note (worker, event);
    else
      read_span_message (worker, event);
}

/* Gives the messages their real labels, up to the first that has none. Returns how many those are.
 */
static gsize
name_labels (const Worker *self, HectoIntervalMessage *messages, gsize count)
{
  Name *const *names = (Name **) self->names->pdata;
  gsize i = 0;

  for (; i < count && messages[i].label != HECTO_NO_LABEL; i++)
    {
      Name *name = names[messages[i].label];

      if (G_UNLIKELY (name->id == HECTO_NO_LABEL))
        {
          g_autofree char *text = g_utf8_make_valid (name->bytes, (gssize) name->text.length);

          name->id = hecto_matcher_name_label (self->pass->matcher, text, messages[i].time);
        }

      messages[i].label = name->id;
    }

  return i;
}

static void
worker_commit (gpointer data, gpointer user_data)
{
  Worker *self = data;
  Pass *pass = user_data;
  HectoIntervalMessage *messages = self->messages.data;
  guint n_decoded = 0;

  if (pass->may_be_resumed && self->messages.length > 0)
    hecto_span_reader_offer_checkpoint (pass->spans, messages->time);

  for (gsize i = 0; pass->pairing == HECTO_PAIR_WITHIN_THREADS && i < self->messages.length; i++)
    if (messages[i].number == 0 && hecto_sender_get_thread (messages[i].sender) != HECTO_NO_THREAD)
      messages[i].number = UNPAIRED_NUMBER + 1 + messages[i].sender;

  for (gsize i = 0, count; i < self->messages.length; i += MAX (count, 1))
    {
      count = name_labels (self, &messages[i], self->messages.length - i);
      if (count > 0)
        hecto_matcher_add_all (pass->matcher, &messages[i], count);
      else
        hecto_span_reader_add (pass->spans,
                               &g_array_index (self->decoded, HectoUserMessage, n_decoded++),
                               messages[i].time, messages[i].sender);
    }

  hecto_series_truncate (&self->messages, 0);
  g_array_set_size (self->decoded, 0);
  g_string_chunk_clear (self->texts);
  if (self->names->len > MAX_NAMES)
    {
      memset (self->cache, 0, sizeof self->cache);
      memset (self->short_messages, 0, sizeof self->short_messages);
      g_hash_table_remove_all (self->known);
      g_ptr_array_set_size (self->names, 0);
    }
}

static HectoTime
find_end_of_reading (HectoTrace *trace)
{
  HectoTime end = HECTO_TIME_MAX;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoRange pending = hecto_trace_get_pending (trace, (HectoCap) cap);
      HectoTime lag = hecto_range_length (pending);

      if (lag > 0 && lag <= HECTO_MAX_AWAITED_LAG
          && hecto_trace_get_cap_end (trace, (HectoCap) cap) > 0)
        end = MIN (end, pending.from + 1);
    }

  return end;
}

/* @earlier may be NULL, and otherwise stands for the messages before @range. */
static HectoSlicePass
begin_pass (HectoTrace *trace, HectoBytes start, HectoBytes stop, HectoPairing pairing,
            const HectoIntervals *earlier, HectoRange range)
{
  static const HectoSliceScanClass class = { worker_new, worker_read, worker_commit, worker_free };
  HectoMessageCounts counts = hecto_trace_count_messages (trace);
  Pass pass = {
    .start = start,
    .stop = stop,
    .pairing = pairing,
    .matcher = hecto_matcher_new (earlier, range.from),
    .may_be_resumed = hecto_trace_is_growing (trace),
    .until = range.to,
  };

  pass.spans =
      hecto_span_reader_new (pass.matcher, earlier != NULL ? earlier->details : NULL, range.from);
  hecto_event_filter_add_tags (&pass.filter, HECTO_EVENT_USER_MSG);
  if (hecto_trace_count_events (trace, HECTO_EVENT_LOG_MSG) > 0)
    hecto_event_filter_add_tags (&pass.filter, HECTO_EVENT_LOG_MSG);
  if (counts.binary_spans > 0)
    hecto_event_filter_add_tags (&pass.filter, HECTO_EVENT_USER_BINARY_MSG);
  if (counts.compiler_markers > 0)
    hecto_event_filter_add_tags (&pass.filter, HECTO_EVENT_USER_MARKER);

  return (HectoSlicePass){ &class, g_memdup2 (&pass, sizeof pass), pass.filter, range };
}

static HectoSlicePass
begin_scan (const HectoDerivedJob *job)
{
  char *colon;
  gsize start_length = g_ascii_strtoull (job->variant, &colon, 10);
  const char *stop = colon + 1 + start_length;
  const HectoIntervals *earlier = job->earlier;
  HectoTime until = find_end_of_reading (job->trace);
  HectoTime from =
      earlier != NULL ? hecto_span_details_find_resumption (
          earlier->details, MIN (job->unchanged_before, MIN (earlier->read_until, until)))
                      : 0;

  return begin_pass (job->trace, (HectoBytes){ colon + 1, start_length },
                     (HectoBytes){ stop, strlen (stop) }, HECTO_PAIR_AS_USUAL, earlier,
                     (HectoRange){ from, until });
}

static gpointer
end_scan (gpointer data, gboolean was_read)
{
  g_autofree Pass *pass = data;
  HectoIntervals *intervals = hecto_matcher_finish (pass->matcher);

  intervals->read_until = pass->until;
  intervals->details = hecto_span_reader_finish (pass->spans);
  if (!was_read)
    g_clear_pointer (&intervals, hecto_intervals_free);

  return intervals;
}

static const HectoDerivation derivation = { NULL, (GDestroyNotify) hecto_intervals_free, begin_scan,
                                            end_scan };

HectoIntervals *
hecto_intervals_new_for_range (HectoTrace *trace, HectoPrefixes prefixes, HectoPairing pairing,
                               HectoRange range, GCancellable *cancellable, GError **error)
{
  HectoSlicePass pass =
      begin_pass (trace, (HectoBytes){ prefixes.start, strlen (prefixes.start) },
                  (HectoBytes){ prefixes.stop, strlen (prefixes.stop) }, pairing, NULL, range);

  return end_scan (pass.user_data, hecto_scan_slices (trace, &pass, 1, NULL, cancellable, error));
}

char *
hecto_prefixes_to_variant (HectoPrefixes prefixes)
{
  return g_strdup_printf ("%zu:%s%s", strlen (prefixes.start), prefixes.start, prefixes.stop);
}

const HectoIntervals *
hecto_intervals_get_for_job (const HectoDerivedJob *job, GError **error)
{
  return hecto_derived_get_variant (&derivation, job->variant, job->trace, job->progress,
                                    job->cancellable, error);
}

const HectoIntervals *
hecto_intervals_get (HectoTrace *trace, HectoPrefixes prefixes, HectoProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  g_autofree char *variant = hecto_prefixes_to_variant (prefixes);

  return hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error);
}

HectoDerivedRequest
hecto_intervals_request (HectoTrace *trace, HectoPrefixes prefixes)
{
  if (!hecto_intervals_may_be_recorded (trace))
    return (HectoDerivedRequest){ 0 };

  return (HectoDerivedRequest){ &derivation, hecto_prefixes_to_variant (prefixes) };
}

const HectoIntervals *
hecto_intervals_peek (HectoTrace *trace, HectoPrefixes prefixes)
{
  g_autofree char *variant = hecto_prefixes_to_variant (prefixes);

  return hecto_derived_peek_variant (&derivation, variant, trace);
}

gboolean
hecto_intervals_may_be_recorded (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_USER_MSG) > 0
         || hecto_trace_count_messages (trace).binary_spans > 0;
}
