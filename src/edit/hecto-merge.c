/* The logs are copied one after the other, since file order need not be time order. So the highest
 * ids of each are known by the time that the next one needs to be numbered past them. */

#include "config.h"

#include "edit/hecto-merge.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "base/hecto-output.h"
#include "edit/hecto-census-merger.h"
#include "eventlog/format/hecto-hp-reader.h"
#include "eventlog/format/hecto-mutable-event.h"
#include "eventlog/format/hecto-wire.h"
#include "model/events/hecto-file-walk.h"
#include "model/heap/hecto-band-names.h"

/* The header of a merged log holds this text, and so tells it from a recording. */
#define MERGE_MARK "hectograph merge "

/* What a number in an event stands for. */
typedef enum
{
  SPACE_NONE,
  SPACE_CAP,
  SPACE_THREAD,
  SPACE_CAPSET,
  SPACE_TASK,
  SPACE_KERNEL_THREAD, /* ThreadScope stops reading where two tasks share one */
  SPACE_COST_CENTRE,
  SPACE_INFO_TABLE,
  SPACE_TICKY_COUNTER,
  SPACE_PERF_EVENT,
  N_SPACES,
} Space;

typedef struct
{
  Space of_field[HECTO_MAX_FIELDS];
} Spaces;

typedef struct
{
  const GPtrArray *traces;
  HectoCensusMerger *pool; /* if several heap profiles are kept; or NULL */
  HectoFileWalk *walks;
  HectoTime *starts; /* where the first event of each log goes */
  guint n_caps;
  gboolean with_environment;
  Spaces *spaces; /* for each layout */
  HectoWriter *writer;
  HectoMutableEvent mutable_event;

  /* For the log that is being copied. */
  gboolean keeps_censuses;
  gboolean keeps_heap_settings;
  HectoTime shift; /* modulo 2^64 */
  guint64 bases[N_SPACES];
  guint64 ends[N_SPACES]; /* past the highest id so far */
  gboolean has_overflowed;
} Merge;

static Space
find_space (HectoEventTag tag, const char *field)
{
  static const struct
  {
    const char *field;
    Space space;
    HectoEventTag only; /* HECTO_EVENT_UNKNOWN for any */
  } rules[] = {
    { "cap", SPACE_CAP, HECTO_EVENT_UNKNOWN },
    { "to", SPACE_CAP, HECTO_EVENT_UNKNOWN },
    { "victim", SPACE_CAP, HECTO_EVENT_UNKNOWN },
    { "thread", SPACE_THREAD, HECTO_EVENT_UNKNOWN },
    { "spark_thread", SPACE_THREAD, HECTO_EVENT_UNKNOWN },
    { "sender_thread", SPACE_THREAD, HECTO_EVENT_UNKNOWN },
    { "info", SPACE_THREAD, HECTO_EVENT_STOP_THREAD },
    { "capset", SPACE_CAPSET, HECTO_EVENT_UNKNOWN },
    { "task", SPACE_TASK, HECTO_EVENT_UNKNOWN },
    { "tid", SPACE_KERNEL_THREAD, HECTO_EVENT_UNKNOWN },
    { "id", SPACE_COST_CENTRE, HECTO_EVENT_COST_CENTRE },
    { "stack", SPACE_COST_CENTRE, HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE },
    { "stack", SPACE_COST_CENTRE, HECTO_EVENT_PROF_SAMPLE_COST_CENTRE },
    { "address", SPACE_INFO_TABLE, HECTO_EVENT_IPE },
    { "info", SPACE_INFO_TABLE, HECTO_EVENT_TICKY_COUNTER_DEF },
    { "id", SPACE_TICKY_COUNTER, HECTO_EVENT_TICKY_COUNTER_DEF },
    { "id", SPACE_TICKY_COUNTER, HECTO_EVENT_TICKY_COUNTER_SAMPLE },
    { "number", SPACE_PERF_EVENT, HECTO_EVENT_UNKNOWN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      if (g_str_equal (rules[i].field, field)
          && (rules[i].only == HECTO_EVENT_UNKNOWN || rules[i].only == tag))
        return rules[i].space;
    }

  return SPACE_NONE;
}

static Spaces *
find_all_spaces (void)
{
  gsize n_layouts;
  const HectoLayout *layouts = hecto_layouts_get (&n_layouts);
  Spaces *spaces = g_new0 (Spaces, n_layouts);

  for (gsize i = 0; i < n_layouts; i++)
    for (guint field = 0; field < layouts[i].n_fields; field++)
      spaces[i].of_field[field] = find_space (layouts[i].tag, layouts[i].fields[field].name);

  return spaces;
}

/* Renumbering */

static guint64
renumber (Merge *self, Space space, guint64 id, guint width)
{
  guint64 largest = G_MAXUINT64 >> (64 - 8 * width);

  /* Such as HECTO_NO_CAP and HECTO_NO_THREAD. */
  if (id == largest || (space == SPACE_CAP && id >= HECTO_MAX_CAPS))
    return id;

  if (self->bases[space] >= largest - id)
    {
      self->has_overflowed = TRUE;
      return id;
    }

  self->ends[space] = MAX (self->ends[space], self->bases[space] + id + 1);
  return self->bases[space] + id;
}

/* A field called "info" may hold something else, or 0 for nothing. */
static gboolean
holds_id (const HectoMutableEvent *mutable_event, guint field)
{
  const HectoEvent *event = &mutable_event->event;

  if (field == 0 || !g_str_equal (event->type->layout->fields[field].name, "info"))
    return TRUE;

  return mutable_event->values[field].number != 0
         && (event->tag != HECTO_EVENT_STOP_THREAD
             || hecto_event_get_stop_status (event) == HECTO_STOP_BLACK_HOLE);
}

static void
renumber_mutable_event (Merge *self)
{
  HectoMutableEvent *mutable_event = &self->mutable_event;
  const HectoLayout *layout = mutable_event->event.type->layout;

  for (guint i = 0; i < layout->n_fields; i++)
    {
      Space space = self->spaces[layout->index].of_field[i];
      guint64 number = mutable_event->values[i].number;

      if (space == SPACE_NONE || !holds_id (mutable_event, i))
        continue;

      if (layout->fields[i].type == HECTO_FIELD_NUMBER)
        hecto_mutable_event_set_number (mutable_event, i,
                                        renumber (self, space, number, layout->fields[i].width));
      else
        for (gsize j = 0; j < number; j++)
          hecto_mutable_event_set_id (
              mutable_event, i, j,
              (guint32) renumber (self, space, hecto_mutable_event_get_id (mutable_event, i, j),
                                  sizeof (guint32)));
    }

  if (layout->tag == HECTO_EVENT_STARTUP)
    hecto_mutable_event_set_number (mutable_event, 0, self->n_caps);
  else if (layout->tag == HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN)
    hecto_mutable_event_set_number (mutable_event, 1,
                                    mutable_event->values[1].number + self->shift);
}

/* If the draft is a heap sample that is labelled with an address, this gives its values a new
 * label, and returns that. */
static char *
renumber_label (Merge *self)
{
  HectoValue *values = self->mutable_event.values;
  g_autofree char *label = NULL;
  char *moved;
  guint64 address;

  if (self->mutable_event.event.tag != HECTO_EVENT_HEAP_PROF_SAMPLE_STRING)
    return NULL;

  label = g_strndup (values[2].bytes.data, values[2].bytes.length);
  if (!hecto_band_label_get_address (label, &address))
    return NULL;

  moved = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x",
                           renumber (self, SPACE_INFO_TABLE, address, sizeof address));
  values[2].bytes = (HectoBytes){ moved, strlen (moved) };
  return moved;
}

static gboolean
is_of_heap_profile (HectoEventTag tag)
{
  return tag >= HECTO_EVENT_HEAP_PROF_BEGIN && tag <= HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN
         && tag != HECTO_EVENT_COST_CENTRE;
}

static void
take (gpointer data, const HectoEvent *event)
{
  Merge *self = data;
  HectoEvent moved = *event;
  gboolean is_settings = event->tag == HECTO_EVENT_HEAP_PROF_BEGIN;
  gboolean is_of_census = is_of_heap_profile (event->tag) && !is_settings;
  g_autofree char *label = NULL;

  if ((is_of_census && !self->keeps_censuses) || (is_settings && !self->keeps_heap_settings))
    return;

  moved.time += self->shift;
  if (moved.cap < HECTO_MAX_CAPS)
    moved.cap = (HectoCap) (moved.cap + self->bases[SPACE_CAP]);

  if (event->tag == HECTO_EVENT_UNKNOWN)
    {
      hecto_writer_copy (self->writer, &moved);
      return;
    }

  hecto_mutable_event_load (&self->mutable_event, &moved);
  renumber_mutable_event (self);
  label = renumber_label (self);
  if (is_of_census && self->pool != NULL)
    hecto_census_merger_add (self->pool, &self->mutable_event.event, self->mutable_event.values);
  else if (label != NULL)
    hecto_writer_add (self->writer, moved.cap, moved.time, moved.tag, self->mutable_event.values);
  else
    hecto_writer_copy (self->writer, &self->mutable_event.event);
}

/* Aligning */

static gboolean
get_start_date (HectoTrace *trace, gint64 *date)
{
  const HectoProcess *process = hecto_trace_get_process (trace);

  *date = process->wall_clock_ns + (gint64) hecto_trace_get_event_span (trace).from;
  return process->has_wall_clock;
}

/* The log that starts first keeps its clock. One with no date starts along with it. */
static gboolean
align (Merge *self, GError **error)
{
  HectoTime origin = hecto_trace_get_event_span (self->traces->pdata[0]).from;
  gint64 earliest = G_MAXINT64;
  gint64 date;

  for (guint i = 0; i < self->traces->len; i++)
    if (get_start_date (self->traces->pdata[i], &date) && date < earliest)
      {
        earliest = date;
        origin = hecto_trace_get_event_span (self->traces->pdata[i]).from;
      }

  for (guint i = 0; i < self->traces->len; i++)
    {
      HectoTrace *trace = self->traces->pdata[i];
      HectoTime delay = get_start_date (trace, &date) ? (HectoTime) date - (HectoTime) earliest : 0;

      self->starts[i] = origin + MIN (delay, HECTO_TIME_MAX);
      if (self->starts[i] + hecto_range_length (hecto_trace_get_event_span (trace))
          >= HECTO_TIME_MAX)
        {
          g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                               _ ("The logs lie too far apart in time."));
          return FALSE;
        }
    }

  return TRUE;
}

/* Heap profiles */

static gboolean
has_censuses (HectoTrace *trace)
{
  return !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace));
}

static HectoBreakdown
get_breakdown (HectoTrace *trace)
{
  return hecto_heap_profile_get_settings (hecto_trace_get_heap (trace))->breakdown;
}

/* The first trace with a census, or NULL. */
static HectoTrace *
find_heap_profile (const GPtrArray *traces)
{
  for (guint i = 0; i < traces->len; i++)
    {
      if (has_censuses (traces->pdata[i]))
        return traces->pdata[i];
    }

  return NULL;
}

gboolean
hecto_merge_drops_heap_profile (const GPtrArray *traces, HectoTrace *trace)
{
  return has_censuses (trace)
         && get_breakdown (trace) != get_breakdown (find_heap_profile (traces));
}

static gboolean
keeps_censuses (const GPtrArray *traces, HectoTrace *trace)
{
  return has_censuses (trace) && !hecto_merge_drops_heap_profile (traces, trace);
}

/* NULL if there is nothing to join. */
static HectoCensusMerger *
make_pool (const GPtrArray *traces)
{
  guint n_profiles = 0;

  for (guint i = 0; i < traces->len; i++)
    n_profiles += keeps_censuses (traces, traces->pdata[i]) ? 1 : 0;

  return n_profiles > 1 ? hecto_census_merger_new () : NULL;
}

/* Writing */

static gboolean
copy_log (Merge *self, guint index, HectoProgress *progress, GCancellable *cancellable,
          GError **error)
{
  static const HectoWalker walker = { NULL, take };
  HectoTrace *trace = self->traces->pdata[index];
  guint64 next_cap = self->bases[SPACE_CAP] + hecto_trace_get_n_caps (trace);
  HectoTrace *heap_profile = find_heap_profile (self->traces);
  HectoRange span = hecto_trace_get_event_span (trace);

  self->keeps_censuses = heap_profile == NULL || keeps_censuses (self->traces, trace);
  self->keeps_heap_settings = heap_profile == NULL || heap_profile == trace;
  self->shift = self->starts[index] - span.from;
  if (self->pool != NULL)
    hecto_census_merger_begin_process (self->pool, span.to + self->shift);

  if (!hecto_file_walk_run (&self->walks[index], &walker, self, self->writer, progress, cancellable,
                            error))
    return FALSE;

  if (self->has_overflowed)
    {
      g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                           _ ("The logs use ids that are too large to be kept apart."));
      return FALSE;
    }

  memcpy (self->bases, self->ends, sizeof self->bases);
  self->bases[SPACE_CAP] = next_cap;
  return TRUE;
}

static gboolean
write_logs (GOutputStream *stream, gpointer data, HectoProgress *progress,
            GCancellable *cancellable, GError **error)
{
  Merge *self = data;
  g_autoptr (HectoHeader) header = hecto_file_walks_make_header (
      self->walks, self->traces->len, (HectoRange){ 0, HECTO_TIME_MAX }, MERGE_MARK, error);
  g_autoptr (HectoWriter) writer = NULL;
  guint64 n_stops = 0;

  if (header == NULL)
    return FALSE;

  for (guint i = 0; i < self->traces->len; i++)
    n_stops += self->walks[i].stops.length;

  hecto_progress_start (progress, n_stops);
  self->writer = writer = hecto_writer_new (stream, header, HECTO_COPY_BLOCK_SIZE);
  hecto_writer_set_with_environment (writer, self->with_environment);
  if (self->n_caps > 0)
    hecto_writer_add_empty_block (writer, (HectoCap) (self->n_caps - 1), 0);

  for (guint i = 0; i < self->traces->len; i++)
    {
      if (!copy_log (self, i, progress, cancellable, error))
        return FALSE;
    }

  if (self->pool != NULL)
    hecto_census_merger_write (self->pool, writer);

  return hecto_writer_finish (writer, error);
}

static gboolean
count_caps (Merge *self, GError **error)
{
  for (guint i = 0; i < self->traces->len; i++)
    {
      self->n_caps += hecto_trace_get_n_caps (self->traces->pdata[i]);
      if (self->n_caps > HECTO_MAX_CAPS)
        {
          g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                       _ ("Together the logs have too many capabilities: the limit is %d."),
                       HECTO_MAX_CAPS);
          return FALSE;
        }
    }

  return TRUE;
}

gboolean
hecto_traces_merge (const GPtrArray *traces, gboolean with_environment, GFile *file,
                    HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autofree HectoFileWalk *walks = g_new (HectoFileWalk, traces->len);
  g_autofree HectoTime *starts = g_new (HectoTime, traces->len);
  g_autofree Spaces *spaces = find_all_spaces ();
  g_autoptr (HectoCensusMerger) pool = make_pool (traces);
  Merge self = {
    traces, pool, walks, starts, .with_environment = with_environment, .spaces = spaces
  };
  gboolean was_written;

  g_return_val_if_fail (traces->len > 0, FALSE);

  if (!count_caps (&self, error) || !align (&self, error))
    return FALSE;

  for (guint i = 0; i < traces->len; i++)
    walks[i] = hecto_file_walk_make (traces->pdata[i]);

  was_written = hecto_output_write (file, write_logs, &self, progress, cancellable, error);

  for (guint i = 0; i < traces->len; i++)
    hecto_file_walk_clear (&walks[i]);
  hecto_mutable_event_clear (&self.mutable_event);
  return was_written;
}

static gboolean
is_merged_or_no_log (const HectoSource *source)
{
  gsize size = MIN (hecto_source_get_size (source), HECTO_MAX_HEADER_SIZE);
  g_autofree guint8 *start = g_malloc (size);
  g_autoptr (HectoHeader) header = NULL;

  if (hecto_hp_is_profile (source) || !hecto_source_read (source, 0, start, size, NULL))
    return FALSE;
  if (size < strlen (HECTO_HEADER_MAGIC)
      || memcmp (start, HECTO_HEADER_MAGIC, strlen (HECTO_HEADER_MAGIC)) != 0)
    return TRUE;

  header = hecto_header_parse (start, size, 0, NULL);
  return header != NULL
         && memmem (start, g_bytes_get_size (header->bytes), MERGE_MARK, strlen (MERGE_MARK))
                != NULL;
}

gboolean
hecto_merge_may_replace (GFile *file)
{
  if (!g_file_query_exists (file, NULL))
    return TRUE;

  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);

  return source != NULL && is_merged_or_no_log (source);
}
