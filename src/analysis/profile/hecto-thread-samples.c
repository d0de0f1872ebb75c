/* Reads the stacks that the library ghc-stack-profiler samples. A first pass takes the definitions
 * and finds out in which order the frames come, and a second builds the stacks. For a growing log
 * both go on where they were, unless something new changes what the earlier samples mean. */

#include "analysis/profile/hecto-profile-private.h"

#include <stdatomic.h>

#include "analysis/threads/hecto-thread-index.h"
#include "analysis/threads/hecto-waits.h"
#include "base/hecto-compare.h"
#include "eventlog/format/hecto-user-message.h"
#include "eventlog/format/hecto-wire.h"
#include "model/events/hecto-event-cursor.h"

/* A message holds at most this many bytes of frames, less one frame. */
#define FULL_PIECE_SIZE 65500

/* The frames that every profile of threads has, from HECTO_FIRST_FRAME_ID on. */
static const char *const fixed_frames[] = { "(all threads)", "(running)", "(waiting)" };

/* The label of a frame that has only a module. */
#define UNNAMED_PREFIX "(in "

#define ROOT_FRAME HECTO_FIRST_FRAME_ID
#define RUNNING_FRAME (HECTO_FIRST_FRAME_ID + 1)
#define WAITING_FRAME (HECTO_FIRST_FRAME_ID + 2)

#define RECENT_BITS 15
#define NO_LANE G_MAXUINT

typedef struct
{
  guint64 address;
  guint32 id;
} RecentFrame;

typedef struct
{
  guint lane;
  guint64 first_frame; /* of its last sample, in the order of the message */
  guint64 last_frame;
  gboolean has_frames;
} Thread;

struct _HectoSampleReader
{
  HectoProfile *profile;
  const HectoSymbols *symbols;
  const HectoThreadIndex *index; /* NULL without scheduler events; valid only within a job */

  GHashTable *threads;   /* by id */
  GHashTable *strings;   /* by id, as GBytes */
  GHashTable *locations; /* by id, as the GBytes of their fields */
  GHashTable *by_bytes;  /* from the bytes of a frame to its id */
  GHashTable *by_name;   /* from the label, module and location of a frame to its id */
  RecentFrame *recent;   /* by a hash of the address */

  /* This is the evidence for the layout. */
  HectoStackLayouts possible;
  gint64 first_changes_more;
  gboolean is_in_pieces;

  HectoStackLayouts layout;
  GArray *pending; /* the ids of the frames of the sample that is being read */
  guint64 pending_thread;

  HectoTime surveyed_until; /* Samples before this time have given their evidence. */
  gboolean lacks_definition;
  gboolean is_outdated; /* A frame that has a name would now get another. */
};

static Thread *
ensure_thread (HectoSampleReader *self, HectoThreadId id)
{
  Thread *thread = g_hash_table_lookup (self->threads, GUINT_TO_POINTER (id));

  if (thread == NULL)
    {
      thread = g_new0 (Thread, 1);
      thread->lane = NO_LANE;
      g_hash_table_insert (self->threads, GUINT_TO_POINTER (id), thread);
    }

  return thread;
}

/* The first pass */

static void
narrow_layouts (HectoSampleReader *self, HectoStackLayouts layouts)
{
  if ((self->possible & layouts) != 0)
    self->possible &= layouts;
}

/* The outermost frame of a thread changes less often than its innermost one. */
static void
count_changes (HectoSampleReader *self, const HectoUserMessage *message)
{
  Thread *thread = ensure_thread (self, (HectoThreadId) message->id);
  const guint8 *frames = (const guint8 *) message->value.data;

  if (message->value.length == 0 || self->is_in_pieces)
    return;

  guint64 first = hecto_read_u64 (frames + 1);
  guint64 last = hecto_read_u64 (frames + message->value.length - sizeof last);

  if (thread->has_frames)
    self->first_changes_more += (first != thread->first_frame) - (last != thread->last_frame);
  *thread = (Thread){ thread->lane, first, last, TRUE };
}

static void
define (HectoSampleReader *self, GHashTable *table, guint64 id, GBytes *value)
{
  GBytes *old = g_hash_table_lookup (table, &id);

  self->is_outdated |= old != NULL ? !g_bytes_equal (old, value) : self->lacks_definition;
  g_hash_table_insert (table, g_memdup2 (&id, sizeof id), value);
}

static GBytes *
make_string (HectoBytes text)
{
  char *valid = g_utf8_make_valid (text.data, (gssize) text.length);

  return g_bytes_new_take (valid, strlen (valid) + 1);
}

static void
survey (const HectoEvent *event, gpointer data)
{
  HectoSampleReader *self = data;
  HectoUserMessage message = hecto_user_message_decode (event);

  narrow_layouts (self, message.layouts);
  if (message.type == HECTO_MESSAGE_STACK_STRING)
    define (self, self->strings, message.id, make_string (message.name));
  else if (message.type == HECTO_MESSAGE_STACK_LOCATION)
    define (self, self->locations, message.id,
            g_bytes_new (message.value.data, message.value.length));

  if (event->time < self->surveyed_until)
    return;

  self->surveyed_until = event->time;
  if (message.type == HECTO_MESSAGE_STACK_SAMPLE)
    count_changes (self, &message);

  /* The writer fills the pieces from the innermost frame on. */
  if (message.type == HECTO_MESSAGE_STACK_PIECE && !self->is_in_pieces
      && message.value.length < FULL_PIECE_SIZE)
    narrow_layouts (self, HECTO_STACKS_OUTERMOST_FIRST);
  else if (message.type == HECTO_MESSAGE_STACK_SAMPLE && self->is_in_pieces
           && message.value.length < FULL_PIECE_SIZE)
    narrow_layouts (self, HECTO_STACKS_INNERMOST_FIRST);

  if (message.type == HECTO_MESSAGE_STACK_SAMPLE || message.type == HECTO_MESSAGE_STACK_PIECE)
    self->is_in_pieces = message.type == HECTO_MESSAGE_STACK_PIECE;
}

static HectoStackLayouts
choose_layout (HectoSampleReader *self, HectoTrace *trace)
{
  /* Only version 0.1 gives its thread this label with no number. */
  if (hecto_trace_find_thread (trace, "Sample Profiler Thread") != HECTO_NO_THREAD)
    narrow_layouts (self, HECTO_STACKS_INNERMOST_FIRST);

  HectoStackLayouts likely =
      self->first_changes_more > 0 ? HECTO_STACKS_INNERMOST_FIRST : HECTO_STACKS_OUTERMOST_FIRST;

  return self->possible & likely ? likely : self->possible;
}

/* Frames */

static guint32
name_frame (HectoSampleReader *self, const char *label, const char *module, const char *location)
{
  HectoTextPool *texts = self->profile->texts;
  g_autofree char *key = g_strjoin ("\n", label, module, location, NULL);
  guint32 id = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_name, key));

  if (id == 0)
    {
      id = HECTO_FIRST_FRAME_ID + self->profile->frames->len;
      g_array_append_vals (self->profile->frames,
                           &(HectoCostCentre){ id, hecto_text_pool_intern (texts, label),
                                               hecto_text_pool_intern (texts, module),
                                               hecto_text_pool_intern (texts, location) },
                           1);
      g_hash_table_insert (self->by_name, g_steal_pointer (&key), GUINT_TO_POINTER (id));
    }

  return id;
}

/* Many return points have neither a binding nor a location, but all have a module. */
static guint32
name_info_table (HectoSampleReader *self, guint64 address)
{
  g_autofree char *hex = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", address);
  HectoInfoTable table;

  if (!hecto_symbols_find_info_table (self->symbols, address, &table))
    return name_frame (self, hex, "", "");

  g_autofree char *unnamed = g_strdup_printf (UNNAMED_PREFIX "%s)", table.module);

  return name_frame (self, table.binding[0] != '\0' ? table.binding : unnamed, table.module,
                     g_str_equal (table.location, ":") ? "" : table.location);
}

/* The library drops a definition if it is switched off while that is queued. */
static const char *
find_string (HectoSampleReader *self, const guint8 *id)
{
  GBytes *text = g_hash_table_lookup (self->strings, &(guint64){ hecto_read_u64 (id) });

  self->lacks_definition |= text == NULL;
  return text != NULL ? g_bytes_get_data (text, NULL) : "(undefined)";
}

/* A location is a line, a column, in the older layout a function, and a file. */
static guint32
name_located_annotation (HectoSampleReader *self, const guint8 *frame, gsize size)
{
  GBytes *location = g_hash_table_lookup (
      self->locations, &(guint64){ hecto_read_u64 (frame + size - sizeof (guint64)) });
  gboolean has_own_name = self->layout == HECTO_STACKS_OUTERMOST_FIRST;

  self->lacks_definition |= location == NULL;
  if (location == NULL)
    return name_frame (self, has_own_name ? find_string (self, frame + 1) : "(undefined)", "", "");

  const guint8 *fields = g_bytes_get_data (location, NULL);
  g_autofree char *place = g_strdup_printf (
      "%s:%u:%u", find_string (self, fields + g_bytes_get_size (location) - sizeof (guint64)),
      hecto_read_u32 (fields), hecto_read_u32 (fields + 4));

  return name_frame (self, find_string (self, has_own_name ? frame + 1 : fields + 8), "", place);
}

static guint32
find_frame (HectoSampleReader *self, const guint8 *frame, gsize size)
{
  g_autoptr (GBytes) key = g_bytes_new (frame, size);
  guint32 id = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_bytes, key));

  if (id != 0)
    return id;

  id = frame[0] == HECTO_FRAME_INFO_TABLE ? name_info_table (self, hecto_read_u64 (frame + 1))
       : frame[0] == HECTO_FRAME_ANNOTATION
           ? name_frame (self, find_string (self, frame + 1), "", "")
           : name_located_annotation (self, frame, size);
  g_hash_table_insert (self->by_bytes, g_steal_pointer (&key), GUINT_TO_POINTER (id));
  return id;
}

/* Nearly all frames are info tables, and nearly all of those were seen a moment ago. */
static inline guint32
find_frame_quickly (HectoSampleReader *self, const guint8 *frame, gsize size)
{
  if (frame[0] != HECTO_FRAME_INFO_TABLE)
    return find_frame (self, frame, size);

  guint64 address = hecto_read_u64 (frame + 1);
  RecentFrame *recent = &self->recent[address * 0x9e3779b97f4a7c15U >> (64 - RECENT_BITS)];

  if (recent->id == 0 || recent->address != address)
    *recent = (RecentFrame){ address, find_frame (self, frame, size) };
  return recent->id;
}

/* The second pass */

/* A sample is written by another thread, so its own thread is often runnable by then. */
static HectoStackId
find_state_stack (HectoSampleReader *self, HectoThreadId thread, HectoTime time)
{
  HectoStateSpan span;

  if (self->index == NULL || !hecto_thread_index_find_state_span (self->index, thread, time, &span))
    return self->index == NULL
               ? HECTO_ROOT_STACK
               : hecto_stack_tree_extend (&self->profile->tree, HECTO_ROOT_STACK, RUNNING_FRAME);

  return hecto_stack_tree_extend (&self->profile->tree, HECTO_ROOT_STACK,
                                  span.state >= HECTO_THREAD_BLOCKED_MVAR ? WAITING_FRAME
                                                                          : RUNNING_FRAME);
}

/* A frame that has only a module tells nothing new below a frame of that module. */
static gboolean
adds_nothing (const HectoSampleReader *self, guint32 outer, guint32 inner)
{
  const HectoCostCentre *frames = &g_array_index (self->profile->frames, HectoCostCentre, 0);
  const HectoCostCentre *own = &frames[inner - HECTO_FIRST_FRAME_ID];

  return inner == outer
         || (own->label[0] == UNNAMED_PREFIX[0] && g_str_has_prefix (own->label, UNNAMED_PREFIX)
             && own->module == frames[outer - HECTO_FIRST_FRAME_ID].module);
}

static HectoSeries *
ensure_samples (HectoSampleReader *self, HectoThreadId id)
{
  Thread *thread = ensure_thread (self, id);

  if (thread->lane == NO_LANE)
    {
      thread->lane = self->profile->lanes->len;
      hecto_profile_add_lane (self->profile, id);
    }

  return &g_array_index (self->profile->lanes, HectoProfileLane, thread->lane).samples;
}

/* A stack that is too deep loses outer frames, so that its innermost one stays true. */
static void
add_sample (HectoSampleReader *self, HectoThreadId thread, HectoTime time)
{
  HectoStackTree *tree = &self->profile->tree;
  HectoStackId stack = find_state_stack (self, thread, time);
  guint n_frames = self->pending->len;

  for (guint i = n_frames - MIN (n_frames, HECTO_MAX_STACK_DEPTH - 1); i < n_frames; i++)
    {
      guint32 frame =
          g_array_index (self->pending, guint32,
                         self->layout == HECTO_STACKS_OUTERMOST_FIRST ? i : n_frames - 1 - i);

      if (!adds_nothing (self, hecto_stack_tree_at (tree, stack)->cost_centre, frame))
        stack = hecto_stack_tree_extend (tree, stack, frame);
    }

  hecto_series_append (ensure_samples (self, thread), HectoProfileSample,
                       (HectoProfileSample){ time, stack });
  g_array_set_size (self->pending, 0);
}

static void
build (const HectoEvent *event, gpointer data)
{
  HectoSampleReader *self = data;
  HectoUserMessage message = hecto_user_message_decode (event);
  const guint8 *frames = (const guint8 *) message.value.data;

  if (message.type != HECTO_MESSAGE_STACK_SAMPLE && message.type != HECTO_MESSAGE_STACK_PIECE)
    return;

  if (message.id != self->pending_thread)
    g_array_set_size (self->pending, 0);
  self->pending_thread = message.id;

  guint n_frames = self->pending->len;

  g_array_set_size (self->pending, n_frames + (guint) message.value.length / sizeof (guint64));
  for (gsize at = 0, size; (message.layouts & self->layout) != 0 && at < message.value.length;
       at += size)
    {
      size = hecto_stack_frame_get_size (frames[at], self->layout);
      g_array_index (self->pending, guint32, n_frames++) =
          find_frame_quickly (self, frames + at, size);
    }
  g_array_set_size (self->pending, n_frames);

  if (message.type == HECTO_MESSAGE_STACK_SAMPLE)
    add_sample (self, (HectoThreadId) message.id, event->time);
}

static int
compare_lanes (gconstpointer first, gconstpointer second)
{
  gsize a = ((const HectoProfileLane *) first)->samples.length;
  gsize b = ((const HectoProfileLane *) second)->samples.length;

  return HECTO_COMPARE (b, a);
}

/* The whole */

static HectoSampleReader *
reader_new (void)
{
  HectoSampleReader self = {
    .threads = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .strings =
        g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_bytes_unref),
    .locations =
        g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_bytes_unref),
    .by_bytes =
        g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL),
    .by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .recent = g_new0 (RecentFrame, 1 << RECENT_BITS),
    .possible = HECTO_STACKS_INNERMOST_FIRST | HECTO_STACKS_OUTERMOST_FIRST,
    .pending = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };

  return g_memdup2 (&self, sizeof self);
}

void
hecto_sample_reader_free (HectoSampleReader *self)
{
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->strings);
  g_hash_table_unref (self->locations);
  g_hash_table_unref (self->by_bytes);
  g_hash_table_unref (self->by_name);
  g_free (self->recent);
  g_array_unref (self->pending);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSampleReader, hecto_sample_reader_free)

static gboolean
read_messages (HectoSampleReader *self, const HectoDerivedJob *job, HectoTime from,
               HectoEventFunc func, GError **error)
{
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_BINARY_MSG);
  return hecto_for_each_event (job->trace, &filter, (HectoRange){ from, HECTO_TIME_MAX }, func,
                               self, job->progress, job->cancellable, error);
}

/* Returns the time just after the last sample before @time, since the next may come in pieces. */
static HectoTime
find_resumption (const HectoProfile *earlier, HectoTime time)
{
  HectoTime after = 0;

  for (guint i = 0; i < earlier->lanes->len; i++)
    {
      const HectoSeries *samples = &g_array_index (earlier->lanes, HectoProfileLane, i).samples;
      gsize count = hecto_series_rank (samples, time);

      if (count > 0)
        after = MAX (after, hecto_series_index (samples, HectoProfileSample, count - 1).time + 1);
    }

  return after;
}

static void
resume_profile (HectoSampleReader *self, const HectoProfile *earlier, HectoTime from)
{
  hecto_profile_take_earlier (self->profile, earlier, from);
  self->profile->frames = g_array_copy (earlier->frames);
  self->profile->texts = hecto_text_pool_ref (earlier->texts);
  for (guint i = 0; i < earlier->lanes->len; i++)
    ensure_thread (self, g_array_index (earlier->lanes, HectoProfileLane, i).thread)->lane = i;
  g_array_set_size (self->pending, 0);
}

static void
begin_profile (HectoSampleReader *self)
{
  self->profile->frames = g_array_new (FALSE, FALSE, sizeof (HectoCostCentre));
  self->profile->texts = hecto_text_pool_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (fixed_frames); i++)
    name_frame (self, fixed_frames[i], "", "");
  hecto_stack_tree_at (&self->profile->tree, HECTO_ROOT_STACK)->cost_centre = ROOT_FRAME;
}

static void
finish_profile (HectoProfile *self, HectoStackId first_new)
{
  g_array_sort (self->lanes, compare_lanes);
  for (HectoStackId id = first_new; id < self->tree.stacks.length; id++)
    {
      HectoCallStack *stack = hecto_stack_tree_at (&self->tree, id);

      stack->is_runtime = stack->cost_centre == WAITING_FRAME
                          || hecto_stack_tree_at (&self->tree, stack->parent)->is_runtime;
    }
}

/* With @earlier, this returns TRUE but leaves @profile empty if it cannot go on from that. */
static gboolean
fill (HectoProfile *profile, const HectoProfile *earlier, const HectoDerivedJob *job,
      GError **error)
{
  g_autoptr (HectoSampleReader) self =
      earlier != NULL ? atomic_exchange (&((HectoProfile *) earlier)->reader, NULL) : reader_new ();
  HectoTime from = earlier != NULL ? find_resumption (earlier, job->unchanged_before) : 0;
  gboolean has_threads = hecto_thread_index_is_recorded (job->trace);

  if (self == NULL || (earlier != NULL && has_threads != (self->index != NULL)))
    return TRUE;
  if (!read_messages (self, job, from, survey, error))
    return FALSE;

  HectoStackLayouts layout = choose_layout (self, job->trace);

  if (earlier != NULL && (self->is_outdated || layout != self->layout))
    return TRUE;

  self->surveyed_until++;
  self->is_outdated = FALSE;
  self->layout = layout;
  self->profile = profile;
  self->symbols = hecto_trace_get_symbols (job->trace);
  if (has_threads
      && (self->index = hecto_thread_index_get (job->trace, job->progress, job->cancellable, error))
             == NULL)
    return FALSE;

  if (earlier != NULL)
    resume_profile (self, earlier, from);
  else
    begin_profile (self);

  HectoStackId first_new = (HectoStackId) profile->tree.stacks.length;

  if (!read_messages (self, job, from, build, error))
    return FALSE;

  finish_profile (profile, first_new);
  if (hecto_trace_is_growing (job->trace))
    profile->reader = g_steal_pointer (&self);
  return TRUE;
}

gboolean
hecto_profile_read_thread_samples (HectoProfile *self, const HectoDerivedJob *job, GError **error)
{
  const HectoProfile *earlier = job->earlier;

  self->n_definitions = hecto_trace_count_events (job->trace, HECTO_EVENT_IPE);

  /* Samples that came late gave no evidence for the layout, so a log that has ended is read anew.
   */
  if (earlier != NULL && earlier->frames != NULL && earlier->n_definitions == self->n_definitions
      && hecto_trace_is_growing (job->trace) && !fill (self, earlier, job, error))
    return FALSE;

  return self->frames != NULL || fill (self, NULL, job, error);
}
