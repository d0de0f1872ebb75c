/* Reads the cost-centre samples of a log on all cores, and stores each as a time and the number of
 * its stack. A stack mostly repeats the outer frames of the one before it on its capability. The
 * workers find those, so that only the other frames have to be looked up. */

#include "analysis/profile/hecto-profile-private.h"
#include "model/events/hecto-slice-scan.h"

/* The log counts the frames of a sample in one byte. */
#define MAX_FRAMES 255
#define FRAME_SIZE sizeof (guint32)

typedef struct
{
  HectoProfile *profile;
  const HectoSymbols *symbols;
} Pass;

/* The last stack that a worker has read of one capability. */
typedef struct
{
  guint depth;
  guint8 frames[MAX_FRAMES * FRAME_SIZE]; /* as in the log, and so with the outermost at the end */
  HectoStackId stacks[MAX_FRAMES + 1];    /* by depth; set when it is committed */
} LastStack;

typedef struct
{
  HectoTime time;
  guint16 cap;
  guint8 n_repeated;
  guint8 depth;
} Sample;

typedef struct
{
  const Pass *pass;
  GPtrArray *last_stacks; /* by capability; NULL for one without a sample */
  HectoSeries samples;
  HectoSeries frames; /* those of all samples that are not repeated, the outermost first */
  HectoTime tick;     /* 0 unless the slice sets it */
  guint32 main;       /* the cost centre MAIN if the slice defines it, or else 0 */
} Worker;

static gpointer
worker_new (gpointer pass)
{
  return g_memdup2 (&(Worker){ pass, g_ptr_array_new_with_free_func (g_free),
                               HECTO_SERIES_OF (Sample), HECTO_SERIES_OF (guint32) },
                    sizeof (Worker));
}

static void
worker_free (gpointer data)
{
  Worker *self = data;

  g_ptr_array_unref (self->last_stacks);
  hecto_series_clear (&self->samples);
  hecto_series_clear (&self->frames);
  g_free (self);
}

static LastStack *
ensure_last_stack (Worker *self, guint cap)
{
  if (cap >= self->last_stacks->len)
    g_ptr_array_set_size (self->last_stacks, (int) cap + 1);
  if (self->last_stacks->pdata[cap] == NULL)
    self->last_stacks->pdata[cap] = g_new0 (LastStack, 1);

  return self->last_stacks->pdata[cap];
}

/* Counts the equal frames that lie before @a and @b, up to @most. */
static guint
count_equal_frames (const guint8 *a, const guint8 *b, guint most)
{
  const gsize stride = 8;
  gsize count = 0;

  while (count + stride <= most
         && memcmp (a - (count + stride) * FRAME_SIZE, b - (count + stride) * FRAME_SIZE,
                    stride * FRAME_SIZE)
                == 0)
    count += stride;
  while (count < most
         && memcmp (a - (count + 1) * FRAME_SIZE, b - (count + 1) * FRAME_SIZE, FRAME_SIZE) == 0)
    count++;

  return (guint) count;
}

static void
read_sample (Worker *self, const HectoEvent *event)
{
  guint64 cap = hecto_event_get_number (event, "cap");

  if (cap >= HECTO_MAX_CAPS)
    return;

  HectoBytes stack = hecto_event_get_bytes (event, "stack");
  guint depth = (guint) MIN (stack.length / FRAME_SIZE, MAX_FRAMES);
  const guint8 *ids = (const guint8 *) stack.data;
  LastStack *last = ensure_last_stack (self, (guint) cap);
  guint8 *end = last->frames + sizeof last->frames;
  guint n_repeated = count_equal_frames (ids + depth * FRAME_SIZE, end, MIN (depth, last->depth));

  for (gsize i = depth - n_repeated; i-- > 0;)
    hecto_series_append (&self->frames, guint32, hecto_read_u32 (ids + i * FRAME_SIZE));
  if (depth > n_repeated)
    memcpy (end - depth * FRAME_SIZE, ids, (depth - n_repeated) * FRAME_SIZE);

  last->depth = depth;
  hecto_series_append (&self->samples, Sample,
                       (Sample){ event->time, (guint16) cap, (guint8) n_repeated, (guint8) depth });
}

static void
read_definition (Worker *self, const HectoEvent *event)
{
  guint32 id = (guint32) hecto_event_get_number (event, "id");
  const HectoCostCentre *centre = hecto_symbols_find_cost_centre (self->pass->symbols, id);

  if (hecto_cost_centre_is_built_in (centre) && g_str_equal (centre->label, "MAIN"))
    self->main = id;
}

static void
worker_read (gpointer data, const HectoEvent *events, guint n_events)
{
  Worker *self = data;

  for (const HectoEvent *event = events; event < events + n_events; event++)
    if (event->tag == HECTO_EVENT_PROF_SAMPLE_COST_CENTRE)
      read_sample (self, event);
    else if (event->tag == HECTO_EVENT_PROF_BEGIN)
      self->tick = MIN (hecto_event_get_number (event, "interval"), HECTO_TIME_MAX);
    else
      read_definition (self, event);
}

static HectoSeries *
ensure_samples (HectoProfile *self, guint cap)
{
  while (self->lanes->len <= cap)
    hecto_profile_add_lane (self, HECTO_NO_THREAD);

  return &g_array_index (self->lanes, HectoProfileLane, cap).samples;
}

static void
worker_commit (gpointer data, gpointer pass)
{
  Worker *self = data;
  HectoProfile *profile = ((Pass *) pass)->profile;
  HectoCallStack *root = hecto_stack_tree_at (&profile->tree, HECTO_ROOT_STACK);
  const guint32 *frame = self->frames.data;

  /* Other threads may be reading the root of a continued profile, but that has its MAIN. */
  if (self->main != 0 && self->main != root->cost_centre)
    root->cost_centre = self->main;
  if (self->tick > 0)
    profile->tick = self->tick;

  for (gsize i = 0; i < self->samples.length; i++)
    {
      Sample sample = hecto_series_index (&self->samples, Sample, i);
      HectoStackId *stacks = ensure_last_stack (self, sample.cap)->stacks;

      for (guint depth = sample.n_repeated; depth < sample.depth; depth++)
        stacks[depth + 1] = hecto_stack_tree_extend (&profile->tree, stacks[depth], *frame++);
      hecto_series_append (ensure_samples (profile, sample.cap), HectoProfileSample,
                           (HectoProfileSample){ sample.time, stacks[sample.depth] });
    }

  self->samples.length = self->frames.length = 0;
  self->tick = self->main = 0;
}

gboolean
hecto_profile_read_centre_samples (HectoProfile *self, const HectoDerivedJob *job, GError **error)
{
  static const HectoSliceScanClass class = { worker_new, worker_read, worker_commit, worker_free };
  const HectoProfile *earlier = job->earlier;
  Pass pass = { self, hecto_trace_get_symbols (job->trace) };
  HectoEventFilter filter = { 0 };
  HectoRange range = HECTO_RANGE_ALL;

  self->n_definitions = hecto_trace_count_events (job->trace, HECTO_EVENT_COST_CENTRE);

  /* A new definition may change what earlier stacks mean. A profile without lanes of capabilities
   * has not read these samples. */
  if (earlier != NULL && earlier->lanes->len > 0 && earlier->frames == NULL
      && earlier->n_definitions == self->n_definitions)
    {
      range.from = job->unchanged_before;
      hecto_profile_take_earlier (self, earlier, range.from);
    }

  HectoStackId first_new = (HectoStackId) self->tree.stacks.length;

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_PROF_SAMPLE_COST_CENTRE, HECTO_EVENT_PROF_BEGIN,
                               HECTO_EVENT_COST_CENTRE);
  if (!hecto_scan_slices (job->trace, &(HectoSlicePass){ &class, &pass, filter, range }, 1,
                          job->progress, job->cancellable, error))
    return FALSE;

  hecto_profile_mark_runtime (self, pass.symbols, first_new);
  return TRUE;
}
