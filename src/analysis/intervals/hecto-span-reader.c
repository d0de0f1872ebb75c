/* Follows the open spans by their serial numbers, and the open phases of each thread as a stack. */

#include "analysis/intervals/hecto-span-details-private.h"

/* A finish is looked for among this many of the innermost phases. */
#define MAX_PHASE_SEARCH 64

/* A state with this many items is always worth copying. */
#define SMALL_STATE 1024

struct _HectoSpanReader
{
  HectoMatcher *matcher;
  HectoSpanDetails *details; /* NULL until the first message */
  HectoSpanState *state;
  GRegex *module_name;
  HectoTime time;             /* of the message that is being read */
  guint64 n_since_checkpoint; /* of the messages */
};

HectoSpanReader *
hecto_span_reader_new (HectoMatcher *matcher, const HectoSpanDetails *earlier, HectoTime time)
{
  HectoSpanReader *self = g_new0 (HectoSpanReader, 1);

  self->matcher = matcher;
  self->module_name =
      g_regex_new ("^(?!Ghci\\d+$)\\p{Lu}[\\w']*+(?:\\.\\p{Lu}[\\w']*+)*+$", 0, 0, NULL);
  if (earlier != NULL && hecto_series_rank (&earlier->checkpoints, time) > 0)
    self->details = hecto_span_details_resume (earlier, time, &self->state);
  else
    self->state = hecto_span_state_copy (NULL);

  return self;
}

/* A checkpoint is a copy of the state, which a log of spans that never end can make large. */
void
hecto_span_reader_offer_checkpoint (HectoSpanReader *self, HectoTime time)
{
  const HectoSeries *all = self->details != NULL ? &self->details->checkpoints : NULL;

  if (all == NULL || hecto_series_rank (all, time) < all->length
      || self->n_since_checkpoint + SMALL_STATE < hecto_span_state_count (self->state))
    return;

  hecto_span_details_add_checkpoint (self->details, time, self->state);
  self->n_since_checkpoint = 0;
}

HectoSpanDetails *
hecto_span_reader_finish (HectoSpanReader *self)
{
  HectoSpanDetails *details = self->details;

  if (details != NULL)
    hecto_span_details_finish (details, self->state);
  hecto_span_state_unref (self->state);
  g_regex_unref (self->module_name);
  g_free (self);
  return details;
}

static const char *
keep (HectoSpanReader *self, HectoBytes text)
{
  g_autofree char *valid = g_utf8_make_valid (text.data, (gssize) text.length);

  return hecto_text_pool_intern (self->details->texts, valid);
}

static void
add_tag (HectoSpanReader *self, guint64 number, const char *key, const char *value,
         gboolean is_event)
{
  hecto_span_details_add_tag (self->details,
                              (HectoTag){ number, self->time,
                                          hecto_text_pool_intern (self->details->texts, key), value,
                                          is_event });
}

/* OpenTelemetry */

/* haskell-language-server puts a path into the names of some spans. As a tag, it lets them share
 * one label. */
static void
begin_span (HectoSpanReader *self, const HectoUserMessage *message, HectoTime time, guint64 sender)
{
  g_autofree char *name = g_utf8_make_valid (message->name.data, (gssize) message->name.length);
  HectoOpenSpan span = { message->id };

  if (g_str_has_prefix (name, "update diagnostics ")
      || g_str_has_prefix (name, "report diagnostics "))
    {
      char *space = name + strlen ("update diagnostics");

      add_tag (self, HECTO_SPAN_BIT ^ message->id, "path",
               hecto_text_pool_intern (self->details->texts, space + 1), FALSE);
      *space = '\0';
    }

  span.label = hecto_matcher_name_label (self->matcher, name, time);
  g_hash_table_add (self->state->spans, g_memdup2 (&span, sizeof span));
  hecto_matcher_add (self->matcher, &(HectoIntervalMessage){ time, HECTO_SPAN_BIT ^ message->id,
                                                             sender, span.label, TRUE });
}

/* An end whose beginning is not in the log has no name, and is left out. */
static void
end_span (HectoSpanReader *self, guint64 serial, HectoTime time, guint64 sender)
{
  const HectoOpenSpan *span = g_hash_table_lookup (self->state->spans, &serial);

  if (span == NULL)
    return;

  hecto_matcher_add (self->matcher, &(HectoIntervalMessage){ time, HECTO_SPAN_BIT ^ serial, sender,
                                                             span->label, FALSE });
  g_hash_table_remove (self->state->spans, &serial);
}

static HectoMetric *
ensure_metric (HectoSpanReader *self, guint64 id)
{
  HectoMetric *metric = g_hash_table_lookup (self->state->metrics, &id);

  if (metric == NULL)
    {
      g_autofree char *name = g_strdup_printf ("#%" G_GUINT64_FORMAT, id);

      metric = g_new (HectoMetric, 1);
      *metric = (HectoMetric){ id, self->details->counters->len,
                               hecto_text_pool_intern (self->details->texts, name) };
      hecto_span_details_add_counter (self->details);
      g_hash_table_add (self->state->metrics, metric);
    }

  return metric;
}

static void
add_value (HectoSpanReader *self, const HectoMetric *metric, HectoTime time, gint64 value)
{
  HectoCounter *counter = self->details->counters->pdata[metric->index];
  HectoSeries *samples = &counter->samples;

  if (metric->is_increment && samples->length > 0
      && __builtin_add_overflow (
          value, hecto_series_index (samples, HectoCounterSample, samples->length - 1).value,
          &value))
    value = value < 0 ? G_MAXINT64 : G_MININT64;

  hecto_series_append (samples, HectoCounterSample, (HectoCounterSample){ time, value });
  hecto_gauge_add (&counter->gauge, (HectoSample){ time, (guint64) MAX (value, 0) });
}

/* The compiler's phases */

static HectoCompilerThread *
ensure_thread (HectoSpanReader *self, guint64 sender)
{
  HectoCompilerThread *thread = g_hash_table_lookup (self->state->threads, &sender);

  if (thread == NULL)
    {
      thread = g_new (HectoCompilerThread, 1);
      *thread =
          (HectoCompilerThread){ sender, g_array_new (FALSE, FALSE, sizeof (HectoOpenPhase)) };
      g_hash_table_add (self->state->threads, thread);
    }

  return thread;
}

static HectoOpenPhase *
get_innermost (const HectoCompilerThread *thread)
{
  return thread->open->len > 0
             ? &g_array_index (thread->open, HectoOpenPhase, thread->open->len - 1)
             : NULL;
}

/* A phase that names no module works for that of the phase around it, or else for the last one of
 * its thread, as the assembler does. */
static const char *
inherit_module (const HectoCompilerThread *thread, const char *name)
{
  static const char *const for_all_modules[] = { "systool:linker", "Chasing dependencies",
                                                 "initializing unit database", NULL };

  if (get_innermost (thread) != NULL)
    return get_innermost (thread)->module;

  return g_strv_contains (for_all_modules, name) ? NULL : thread->last_module;
}

static void
start_phase (HectoSpanReader *self, HectoCompilerThread *thread, const HectoUserMessage *message,
             HectoTime time)
{
  const char *name = keep (self, message->name);
  const char *argument = keep (self, message->value);
  gboolean names_module = g_regex_match (self->module_name, argument, 0, NULL);
  HectoOpenPhase phase = { HECTO_PHASE_BIT | self->state->n_phases++,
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
finish_phase (HectoSpanReader *self, HectoCompilerThread *thread, const HectoUserMessage *message,
              HectoTime time)
{
  HectoIntervalMessage stop = { time, HECTO_PHASE_BIT - 1, thread->sender,
                                hecto_matcher_name_label (self->matcher, keep (self, message->name),
                                                          time) };
  guint n_open = thread->open->len;

  thread->awaits_counter_of = HECTO_MESSAGE_PLAIN;
  for (guint i = n_open; i-- > n_open - MIN (n_open, MAX_PHASE_SEARCH);)
    if (g_array_index (thread->open, HectoOpenPhase, i).label == stop.label)
      {
        thread->finished = g_array_index (thread->open, HectoOpenPhase, i);
        thread->awaits_counter_of = HECTO_MESSAGE_PHASE_FINISH;
        stop.number = thread->finished.number;
        g_array_set_size (thread->open, i);
        break;
      }

  hecto_matcher_add (self->matcher, &stop);
}

static void
read_counter (HectoSpanReader *self, HectoCompilerThread *thread, gint64 counter)
{
  HectoOpenPhase *innermost = get_innermost (thread);
  const HectoOpenPhase *finished = &thread->finished;

  if (thread->awaits_counter_of == HECTO_MESSAGE_PHASE_START && innermost != NULL)
    {
      innermost->has_counter = TRUE;
      innermost->counter = counter;
    }
  else if (thread->awaits_counter_of == HECTO_MESSAGE_PHASE_FINISH && finished->has_counter
           && finished->counter >= counter)
    {
      guint64 bytes = (guint64) finished->counter - (guint64) counter;

      hecto_span_details_add_allocation (
          self->details, (HectoPhaseAllocation){ finished->number, self->time, bytes,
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
  if (self->details == NULL)
    {
      self->details = hecto_span_details_new ();
      hecto_span_details_add_checkpoint (self->details, time, NULL);
    }

  self->time = time;
  self->n_since_checkpoint++;
  switch (message->type)
    {
    case HECTO_MESSAGE_SPAN_BEGIN:
      begin_span (self, message, time, sender);
      break;
    case HECTO_MESSAGE_SPAN_END:
      end_span (self, message->id, time, sender);
      break;
    case HECTO_MESSAGE_SPAN_TAG:
    case HECTO_MESSAGE_SPAN_EVENT:
      add_tag (self, HECTO_SPAN_BIT ^ message->id, keep (self, message->name),
               keep (self, message->value), message->type == HECTO_MESSAGE_SPAN_EVENT);
      break;
    case HECTO_MESSAGE_METRIC_DECLARE:
      ensure_metric (self, message->id)->name = keep (self, message->name);
      ensure_metric (self, message->id)->is_increment = message->is_increment;
      break;
    case HECTO_MESSAGE_METRIC_VALUE:
      add_value (self, ensure_metric (self, message->id), time, message->number);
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
