/* Reads the stacks that the library ghc-stack-profiler samples. A first pass takes the definitions
 * and finds out in which order the frames come, and a second builds the stacks. */

#include "analysis/profile/hecto-profile-private.h"

#include "analysis/threads/hecto-thread-index.h"
#include "analysis/threads/hecto-waits.h"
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

typedef struct
{
  HectoProfile *profile;
  const HectoSymbols *symbols;
  const HectoThreadIndex *index; /* NULL without scheduler events */

  GHashTable *threads;   /* by id */
  GHashTable *strings;   /* by id */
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
} Pass;

static Thread *
ensure_thread (Pass *self, HectoThreadId id)
{
  Thread *thread = g_hash_table_lookup (self->threads, GUINT_TO_POINTER (id));

  if (thread == NULL)
    {
      thread = g_new0 (Thread, 1);
      thread->lane = self->profile->lanes->len;
      hecto_profile_add_lane (self->profile, id);
      g_hash_table_insert (self->threads, GUINT_TO_POINTER (id), thread);
    }

  return thread;
}

/* The first pass */

static void
narrow_layouts (Pass *self, HectoStackLayouts layouts)
{
  if ((self->possible & layouts) != 0)
    self->possible &= layouts;
}

/* The outermost frame of a thread changes less often than its innermost one. */
static void
count_changes (Pass *self, const HectoUserMessage *message)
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
survey (const HectoEvent *event, gpointer data)
{
  Pass *self = data;
  HectoUserMessage message = hecto_user_message_decode (event);

  narrow_layouts (self, message.layouts);
  if (message.type == HECTO_MESSAGE_STACK_STRING)
    g_hash_table_insert (self->strings, g_memdup2 (&message.id, sizeof message.id),
                         g_utf8_make_valid (message.name.data, (gssize) message.name.length));
  else if (message.type == HECTO_MESSAGE_STACK_LOCATION)
    g_hash_table_insert (self->locations, g_memdup2 (&message.id, sizeof message.id),
                         g_bytes_new (message.value.data, message.value.length));
  else if (message.type == HECTO_MESSAGE_STACK_SAMPLE)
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
choose_layout (Pass *self, HectoTrace *trace)
{
  /* Only version 0.1 gives its thread this label with no number. */
  if (hecto_trace_find_thread (trace, "Sample Profiler Thread") != HECTO_NO_THREAD)
    narrow_layouts (self, HECTO_STACKS_INNERMOST_FIRST);

  narrow_layouts (self, self->first_changes_more > 0 ? HECTO_STACKS_INNERMOST_FIRST
                                                     : HECTO_STACKS_OUTERMOST_FIRST);
  return self->possible;
}

/* Frames */

static guint32
name_frame (Pass *self, const char *label, const char *module, const char *location)
{
  GStringChunk *texts = self->profile->texts;
  g_autofree char *key = g_strjoin ("\n", label, module, location, NULL);
  guint32 id = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_name, key));

  if (id == 0)
    {
      id = HECTO_FIRST_FRAME_ID + self->profile->frames->len;
      g_array_append_vals (self->profile->frames,
                           &(HectoCostCentre){ id, g_string_chunk_insert_const (texts, label),
                                               g_string_chunk_insert_const (texts, module),
                                               g_string_chunk_insert_const (texts, location) },
                           1);
      g_hash_table_insert (self->by_name, g_steal_pointer (&key), GUINT_TO_POINTER (id));
    }

  return id;
}

/* Many return points have neither a binding nor a location, but all have a module. */
static guint32
name_info_table (Pass *self, guint64 address)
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
find_string (const Pass *self, const guint8 *id)
{
  const char *text = g_hash_table_lookup (self->strings, &(guint64){ hecto_read_u64 (id) });

  return text != NULL ? text : "(undefined)";
}

/* A location is a line, a column, in the older layout a function, and a file. */
static guint32
name_located_annotation (Pass *self, const guint8 *frame, gsize size)
{
  GBytes *location = g_hash_table_lookup (
      self->locations, &(guint64){ hecto_read_u64 (frame + size - sizeof (guint64)) });
  gboolean has_own_name = self->layout == HECTO_STACKS_OUTERMOST_FIRST;

  if (location == NULL)
    return name_frame (self, has_own_name ? find_string (self, frame + 1) : "(undefined)", "", "");

  const guint8 *fields = g_bytes_get_data (location, NULL);
  g_autofree char *place = g_strdup_printf (
      "%s:%u:%u", find_string (self, fields + g_bytes_get_size (location) - sizeof (guint64)),
      hecto_read_u32 (fields), hecto_read_u32 (fields + 4));

  return name_frame (self, find_string (self, has_own_name ? frame + 1 : fields + 8), "", place);
}

static guint32
find_frame (Pass *self, const guint8 *frame, gsize size)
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
find_frame_quickly (Pass *self, const guint8 *frame, gsize size)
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
find_state_stack (Pass *self, HectoThreadId thread, HectoTime time)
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
adds_nothing (const Pass *self, guint32 outer, guint32 inner)
{
  const HectoCostCentre *frames = &g_array_index (self->profile->frames, HectoCostCentre, 0);
  const HectoCostCentre *own = &frames[inner - HECTO_FIRST_FRAME_ID];

  return inner == outer
         || (own->label[0] == UNNAMED_PREFIX[0] && g_str_has_prefix (own->label, UNNAMED_PREFIX)
             && own->module == frames[outer - HECTO_FIRST_FRAME_ID].module);
}

/* A stack that is too deep loses outer frames, so that its innermost one stays true. */
static void
add_sample (Pass *self, HectoThreadId thread, HectoTime time)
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

  hecto_series_append (
      &g_array_index (self->profile->lanes, HectoProfileLane, ensure_thread (self, thread)->lane)
           .samples,
      HectoProfileSample, (HectoProfileSample){ time, stack });
  g_array_set_size (self->pending, 0);
}

static void
build (const HectoEvent *event, gpointer data)
{
  Pass *self = data;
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

  return (a < b) - (a > b);
}

gboolean
hecto_profile_read_thread_samples (HectoProfile *self, const HectoDerivedJob *job, GError **error)
{
  g_autoptr (GHashTable) threads = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) strings =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  g_autoptr (GHashTable) locations =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GHashTable) by_bytes =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree RecentFrame *recent = g_new0 (RecentFrame, 1 << RECENT_BITS);
  Pass pass = { self,
                hecto_trace_get_symbols (job->trace),
                NULL,
                threads,
                strings,
                locations,
                by_bytes,
                by_name,
                recent,
                .possible = HECTO_STACKS_INNERMOST_FIRST | HECTO_STACKS_OUTERMOST_FIRST,
                .pending = pending };
  HectoEventFilter filter = { 0 };

  self->frames = g_array_new (FALSE, FALSE, sizeof (HectoCostCentre));
  self->texts = g_string_chunk_new (4096);
  for (gsize i = 0; i < G_N_ELEMENTS (fixed_frames); i++)
    name_frame (&pass, fixed_frames[i], "", "");
  hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK)->cost_centre = ROOT_FRAME;

  if (hecto_thread_index_is_recorded (job->trace)
      && (pass.index = hecto_thread_index_get (job->trace, job->progress, job->cancellable, error))
             == NULL)
    return FALSE;

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_BINARY_MSG);
  if (!hecto_for_each_event (job->trace, &filter, HECTO_RANGE_ALL, survey, &pass, job->progress,
                             job->cancellable, error))
    return FALSE;

  pass.layout = choose_layout (&pass, job->trace);
  if (!hecto_for_each_event (job->trace, &filter, HECTO_RANGE_ALL, build, &pass, job->progress,
                             job->cancellable, error))
    return FALSE;

  g_array_sort (self->lanes, compare_lanes);
  for (HectoStackId id = 1; id < self->tree.stacks.length; id++)
    {
      HectoCallStack *stack = hecto_stack_tree_at (&self->tree, id);

      stack->is_runtime = stack->cost_centre == WAITING_FRAME
                          || hecto_stack_tree_at (&self->tree, stack->parent)->is_runtime;
    }

  return TRUE;
}
