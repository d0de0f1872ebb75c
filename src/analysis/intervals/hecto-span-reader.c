/* Follows the open spans by their serial numbers, and the open phases of each thread as a stack. */

#include "analysis/intervals/hecto-span-reader.h"

/* These bits keep the numbers of spans and phases apart from those that START messages give. */
#define SPAN_BIT ((guint64) 1 << 62)
#define PHASE_BIT ((guint64) 1 << 61)

/* A finish is looked for among this many of the innermost phases. */
#define MAX_PHASE_SEARCH 64

typedef struct
{
  guint64 serial; /* the key in its table */
  HectoLabelId label;
  guint64 sender;
} OpenSpan;

typedef struct
{
  guint64 number;
  HectoLabelId label;
  const char *module; /* or NULL */
  gboolean has_counter;
  gint64 counter; /* the thread's allocation counter at the start */
  guint64 nested_bytes;
} Phase;

typedef struct
{
  guint64 sender; /* the key in its table */
  GArray *open;   /* of Phase */
  const char *last_module;

  /* The allocation counter follows a start or a finish in a message of its own. */
  HectoMessageType awaits_counter_of;
  Phase finished;
} CompilerThread;

struct _HectoSpanReader
{
  HectoMatcher *matcher;
  HectoSpanDetails *details;
  GHashTable *spans;
  GHashTable *threads;
  GHashTable *counters; /* by id */
  GRegex *module_name;
  guint64 n_phases;
};

static void
compiler_thread_free (gpointer thread)
{
  g_array_unref (((CompilerThread *) thread)->open);
  g_free (thread);
}

HectoSpanReader *
hecto_span_reader_new (HectoMatcher *matcher)
{
  HectoSpanReader *self = g_new (HectoSpanReader, 1);

  *self = (HectoSpanReader){
    matcher,
    hecto_span_details_new (),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, compiler_thread_free, NULL),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    g_regex_new ("^(?!Ghci\\d+$)\\p{Lu}[\\w']*+(?:\\.\\p{Lu}[\\w']*+)*+$", 0, 0, NULL),
  };
  return self;
}

HectoSpanDetails *
hecto_span_reader_finish (HectoSpanReader *self)
{
  HectoSpanDetails *details = self->details;

  hecto_span_details_finish (details);
  g_hash_table_unref (self->spans);
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->counters);
  g_regex_unref (self->module_name);
  g_free (self);
  return details;
}

static const char *
keep (HectoSpanReader *self, HectoBytes text)
{
  g_autofree char *valid = g_utf8_make_valid (text.data, (gssize) text.length);

  return g_string_chunk_insert_const (self->details->texts, valid);
}

static void
add_tag (HectoSpanReader *self, guint64 number, const char *key, const char *value,
         gboolean is_event)
{
  hecto_series_append (&self->details->tags, HectoTag,
                       (HectoTag){ number, g_string_chunk_insert_const (self->details->texts, key),
                                   value, is_event });
}

/* OpenTelemetry */

/* haskell-language-server puts a path into the names of some spans. As a tag, it lets them share
 * one label. */
static void
begin_span (HectoSpanReader *self, const HectoUserMessage *message, HectoTime time, guint64 sender)
{
  g_autofree char *name = g_utf8_make_valid (message->name.data, (gssize) message->name.length);
  OpenSpan span = { message->id, .sender = sender };

  if (g_str_has_prefix (name, "update diagnostics ")
      || g_str_has_prefix (name, "report diagnostics "))
    {
      char *space = name + strlen ("update diagnostics");

      add_tag (self, SPAN_BIT ^ message->id, "path",
               g_string_chunk_insert_const (self->details->texts, space + 1), FALSE);
      *space = '\0';
    }

  span.label = hecto_matcher_name_label (self->matcher, name, time);
  g_hash_table_add (self->spans, g_memdup2 (&span, sizeof span));
  hecto_matcher_add (self->matcher, &(HectoIntervalMessage){ time, SPAN_BIT ^ message->id, sender,
                                                             span.label, TRUE });
}

/* An end whose beginning is not in the log has no name, and is left out. */
static void
end_span (HectoSpanReader *self, guint64 serial, HectoTime time)
{
  const OpenSpan *span = g_hash_table_lookup (self->spans, &serial);

  if (span == NULL)
    return;

  hecto_matcher_add (self->matcher, &(HectoIntervalMessage){ time, SPAN_BIT ^ serial, span->sender,
                                                             span->label, FALSE });
  g_hash_table_remove (self->spans, &serial);
}

static HectoCounter *
ensure_counter (HectoSpanReader *self, guint64 id)
{
  HectoCounter *counter = g_hash_table_lookup (self->counters, &id);

  if (counter == NULL)
    {
      g_autofree char *name = g_strdup_printf ("#%" G_GUINT64_FORMAT, id);

      counter = hecto_span_details_add_counter (self->details);
      counter->name = g_string_chunk_insert (self->details->texts, name);
      g_hash_table_insert (self->counters, g_memdup2 (&id, sizeof id), counter);
    }

  return counter;
}

static void
add_value (HectoCounter *counter, HectoTime time, gint64 value)
{
  HectoSeries *samples = &counter->samples;

  if (counter->is_increment && samples->length > 0
      && __builtin_add_overflow (
          value, hecto_series_index (samples, HectoCounterSample, samples->length - 1).value,
          &value))
    value = value < 0 ? G_MAXINT64 : G_MININT64;

  hecto_series_append (samples, HectoCounterSample, (HectoCounterSample){ time, value });
  hecto_gauge_add (&counter->gauge, (HectoSample){ time, (guint64) MAX (value, 0) });
}

/* The compiler's phases */

static CompilerThread *
ensure_thread (HectoSpanReader *self, guint64 sender)
{
  CompilerThread *thread = g_hash_table_lookup (self->threads, &sender);

  if (thread == NULL)
    {
      thread = g_new (CompilerThread, 1);
      *thread = (CompilerThread){ sender, g_array_new (FALSE, FALSE, sizeof (Phase)) };
      g_hash_table_add (self->threads, thread);
    }

  return thread;
}

static Phase *
get_innermost (const CompilerThread *thread)
{
  return thread->open->len > 0 ? &g_array_index (thread->open, Phase, thread->open->len - 1) : NULL;
}

/* A phase that names no module works for that of the phase around it, or else for the last one of
 * its thread, as the assembler does. */
static const char *
inherit_module (const CompilerThread *thread, const char *name)
{
  static const char *const for_all_modules[] = { "systool:linker", "Chasing dependencies",
                                                 "initializing unit database", NULL };

  if (get_innermost (thread) != NULL)
    return get_innermost (thread)->module;

  return g_strv_contains (for_all_modules, name) ? NULL : thread->last_module;
}

static void
start_phase (HectoSpanReader *self, CompilerThread *thread, const HectoUserMessage *message,
             HectoTime time)
{
  const char *name = keep (self, message->name);
  const char *argument = keep (self, message->value);
  gboolean names_module = g_regex_match (self->module_name, argument, 0, NULL);
  Phase phase = { PHASE_BIT | self->n_phases++,
                  hecto_matcher_name_label (self->matcher, name, time),
                  names_module ? argument : inherit_module (thread, name) };

  if (phase.module != NULL)
    add_tag (self, phase.number, HECTO_MODULE_TAG, phase.module, FALSE);
  if (!names_module && argument[0] != '\0')
    add_tag (self, phase.number, "argument", argument, FALSE);

  thread->last_module = phase.module;
  thread->awaits_counter_of = HECTO_MESSAGE_PHASE_START;
  g_array_append_val (thread->open, phase);
  hecto_matcher_add (self->matcher, &(HectoIntervalMessage){ time, phase.number, thread->sender,
                                                             phase.label, TRUE });
}

/* A phase that an exception ended has no finish, so those inside the matching one are dropped. */
static void
finish_phase (HectoSpanReader *self, CompilerThread *thread, const HectoUserMessage *message,
              HectoTime time)
{
  HectoIntervalMessage stop = { time, PHASE_BIT - 1, thread->sender,
                                hecto_matcher_name_label (self->matcher, keep (self, message->name),
                                                          time) };
  guint n_open = thread->open->len;

  thread->awaits_counter_of = HECTO_MESSAGE_PLAIN;
  for (guint i = n_open; i-- > n_open - MIN (n_open, MAX_PHASE_SEARCH);)
    if (g_array_index (thread->open, Phase, i).label == stop.label)
      {
        thread->finished = g_array_index (thread->open, Phase, i);
        thread->awaits_counter_of = HECTO_MESSAGE_PHASE_FINISH;
        stop.number = thread->finished.number;
        g_array_set_size (thread->open, i);
        break;
      }

  hecto_matcher_add (self->matcher, &stop);
}

static void
read_counter (HectoSpanReader *self, CompilerThread *thread, gint64 counter)
{
  Phase *innermost = get_innermost (thread);
  const Phase *finished = &thread->finished;

  if (thread->awaits_counter_of == HECTO_MESSAGE_PHASE_START && innermost != NULL)
    {
      innermost->has_counter = TRUE;
      innermost->counter = counter;
    }
  else if (thread->awaits_counter_of == HECTO_MESSAGE_PHASE_FINISH && finished->has_counter
           && finished->counter >= counter)
    {
      guint64 bytes = (guint64) finished->counter - (guint64) counter;

      hecto_series_append (&self->details->allocations, HectoPhaseAllocation,
                           (HectoPhaseAllocation){ finished->number, bytes,
                                                   bytes - MIN (bytes, finished->nested_bytes) });
      if (innermost != NULL)
        innermost->nested_bytes += bytes;
    }

  thread->awaits_counter_of = HECTO_MESSAGE_PLAIN;
}

void
hecto_span_reader_add (HectoSpanReader *self, const HectoUserMessage *message, HectoTime time,
                       guint64 sender)
{
  switch (message->type)
    {
    case HECTO_MESSAGE_SPAN_BEGIN:
      begin_span (self, message, time, sender);
      break;
    case HECTO_MESSAGE_SPAN_END:
      end_span (self, message->id, time);
      break;
    case HECTO_MESSAGE_SPAN_TAG:
    case HECTO_MESSAGE_SPAN_EVENT:
      add_tag (self, SPAN_BIT ^ message->id, keep (self, message->name),
               keep (self, message->value), message->type == HECTO_MESSAGE_SPAN_EVENT);
      break;
    case HECTO_MESSAGE_METRIC_DECLARE:
      ensure_counter (self, message->id)->name = keep (self, message->name);
      ensure_counter (self, message->id)->is_increment = message->is_increment;
      break;
    case HECTO_MESSAGE_METRIC_VALUE:
      add_value (ensure_counter (self, message->id), time, message->number);
      break;
    case HECTO_MESSAGE_PHASE_START:
      start_phase (self, ensure_thread (self, sender), message, time);
      break;
    case HECTO_MESSAGE_PHASE_FINISH:
      finish_phase (self, ensure_thread (self, sender), message, time);
      break;
    case HECTO_MESSAGE_PHASE_ALLOCS:
      read_counter (self, ensure_thread (self, sender), message->number);
      break;
    default:
      break;
    }
}
