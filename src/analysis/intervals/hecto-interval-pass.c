/* Reads the START and STOP messages of a log on all cores, for the matcher. It passes the messages
 * of spans and phases on to their reader. */

#include <string.h>

#include "analysis/intervals/hecto-span-reader.h"
#include "model/events/hecto-slice-scan.h"

#define CACHE_SIZE 64

/* A worker forgets its names when it has this many, because each request may have its own. */
#define MAX_NAMES 4096

typedef struct
{
  HectoBytes start;
  HectoBytes stop;
  HectoMatcher *matcher;
  HectoSpanReader *spans;
  gboolean may_be_resumed;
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

typedef struct
{
  const Pass *pass;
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
    pass,
    g_hash_table_new (hash_bytes, equal_bytes),
    { NULL },
    g_ptr_array_new_with_free_func (g_free),
    HECTO_SERIES_OF (HectoIntervalMessage),
    g_array_new (FALSE, FALSE, sizeof (HectoUserMessage)),
    g_string_chunk_new (4096),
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

static inline void
read_event (Worker *self, const HectoEvent *event)
{
  const Pass *pass = self->pass;
  HectoBytes text = { (const char *) event->payload, event->size };
  gboolean is_start = hecto_bytes_has_prefix (text, pass->start);
  gboolean is_stop = hecto_bytes_has_prefix (text, pass->stop);
  guint64 number;

  if ((!is_start && !is_stop) || event->tag != HECTO_EVENT_USER_MSG)
    {
      read_span_message (self, event);
      return;
    }

  /* If one prefix is the beginning of the other, the longer one is meant. */
  if (is_stop && pass->stop.length > pass->start.length)
    is_start = FALSE;

  text = skip (text, is_start ? pass->start.length : pass->stop.length);
  number = take_number (&text);
  hecto_series_append (&self->messages, HectoIntervalMessage,
                       (HectoIntervalMessage){ event->time, number, hecto_sender_of (event),
                                               number_label (self, text), is_start });
}

static void
worker_read (gpointer worker, const HectoEvent *events, guint n_events)
{
  for (guint i = 0; i < n_events; i++)
    read_event (worker, &events[i]);
}

static void
worker_commit (gpointer data, gpointer user_data)
{
  Worker *self = data;
  Pass *pass = user_data;
  guint n_decoded = 0;

  if (pass->may_be_resumed && self->messages.length > 0)
    hecto_span_reader_offer_checkpoint (
        pass->spans, hecto_series_index (&self->messages, HectoIntervalMessage, 0).time);

  for (gsize i = 0; i < self->messages.length; i++)
    {
      HectoIntervalMessage *message =
          &hecto_series_index (&self->messages, HectoIntervalMessage, i);

      if (message->label == HECTO_NO_LABEL)
        {
          hecto_span_reader_add (pass->spans,
                                 &g_array_index (self->decoded, HectoUserMessage, n_decoded++),
                                 message->time, message->sender);
          continue;
        }

      Name *name = self->names->pdata[message->label];

      if (name->id == HECTO_NO_LABEL)
        {
          g_autofree char *text = g_utf8_make_valid (name->bytes, (gssize) name->text.length);

          name->id = hecto_matcher_name_label (pass->matcher, text, message->time);
        }

      message->label = name->id;
      hecto_matcher_add (pass->matcher, message);
    }

  hecto_series_truncate (&self->messages, 0);
  g_array_set_size (self->decoded, 0);
  g_string_chunk_clear (self->texts);
  if (self->names->len > MAX_NAMES)
    {
      memset (self->cache, 0, sizeof self->cache);
      g_hash_table_remove_all (self->known);
      g_ptr_array_set_size (self->names, 0);
    }
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  static const HectoSliceScanClass class = { worker_new, worker_read, worker_commit, worker_free };
  HectoEventFilter filter = { 0 };
  char *colon;
  gsize start_length = g_ascii_strtoull (job->variant, &colon, 10);
  const char *stop = colon + 1 + start_length;
  HectoMessageCounts counts = hecto_trace_count_messages (job->trace);
  const HectoIntervals *earlier = job->earlier;
  const HectoSpanDetails *details = earlier != NULL ? earlier->details : NULL;
  HectoTime from =
      earlier != NULL ? hecto_span_details_find_resumption (details, job->unchanged_before) : 0;
  Pass pass = {
    .start = { colon + 1, start_length },
    .stop = { stop, strlen (stop) },
    .matcher = hecto_matcher_new (earlier, from),
    .may_be_resumed = hecto_trace_is_growing (job->trace),
  };

  pass.spans = hecto_span_reader_new (pass.matcher, details, from);
  hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_MSG);
  if (counts.binary_spans > 0)
    hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_BINARY_MSG);
  if (counts.compiler_markers > 0)
    hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_MARKER);

  gboolean was_read = hecto_scan_slices (job->trace, &filter, (HectoRange){ from, HECTO_TIME_MAX },
                                         &class, &pass, job->progress, job->cancellable, error);
  HectoIntervals *intervals = hecto_matcher_finish (pass.matcher);

  intervals->details = hecto_span_reader_finish (pass.spans);
  if (!was_read)
    g_clear_pointer (&intervals, hecto_intervals_free);

  return intervals;
}

static const HectoDerivation derivation = { compute, hecto_intervals_free };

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
