/* Writes a log in the Trace Event Format, which Perfetto and Chrome read. The names in the output
 * are not translated. */

#include "model/events/hecto-event-cursor.h"
#include "report/convert/hecto-convert-private.h"

#define BATCH_SIZE 512

/* The format's threads: one for the collections, and then one for each capability. In a merged log,
 * one follows for the collections of each further process. */
#define GC_TRACK 1
#define FIRST_CAP_TRACK 2

/* The format counts in microseconds. */
#define TIME_DECIMALS 3

/* Leaves the event's object open. @category may be NULL. */
static void
begin_event (HectoJsonWriter *json, const char *phase, const char *category, const char *name,
             guint track, HectoTime time)
{
  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "ph", phase);
  hecto_json_add_number (json, "pid", 1);
  hecto_json_add_number (json, "tid", track);
  hecto_json_add_decimal (json, "ts", time, TIME_DECIMALS);
  hecto_json_add_text (json, "name", name);
  if (category != NULL)
    hecto_json_add_text (json, "cat", category);
}

static void
begin_slice (HectoConverter *self, const char *category, const char *name, guint track,
             HectoRange range)
{
  range = hecto_range_intersect (range, self->range);
  begin_event (self->json, "X", category, name, track, range.from);
  hecto_json_add_decimal (self->json, "dur", hecto_range_length (range), TIME_DECIMALS);
}

static void
end_event_with_argument (HectoJsonWriter *json, const char *key, guint64 number)
{
  hecto_json_begin_object (json, "args");
  hecto_json_add_number (json, key, number);
  hecto_json_end_object (json);
  hecto_json_end_object (json);
}

/* @what is "thread_name" or "process_name". */
static void
write_name (HectoJsonWriter *json, const char *what, guint track, const char *name)
{
  begin_event (json, "M", NULL, what, track, 0);
  hecto_json_begin_object (json, "args");
  hecto_json_add_text (json, "name", name);
  hecto_json_end_object (json);
  hecto_json_end_object (json);
}

static void
write_run (HectoConverter *self, guint track, const HectoSpan *span)
{
  const char *label = hecto_trace_get_thread_label (self->trace, span->thread);
  char name[24];

  if (label == NULL)
    g_snprintf (name, sizeof name, "thread %u", span->thread);

  begin_slice (self, "run", label != NULL ? label : name, track, span->range);
  end_event_with_argument (self->json, "thread", span->thread);
}

static void
write_lane (HectoConverter *self, HectoCap cap)
{
  g_autofree char *name = g_strdup_printf ("Cap %u", cap);
  HectoSpanIter iter;
  HectoSpan span;

  write_name (self->json, "thread_name", FIRST_CAP_TRACK + cap, name);
  hecto_span_iter_init (&iter, hecto_trace_get_lane (self->trace, cap), self->range.from);
  while (hecto_converter_can_continue (self) && hecto_span_iter_next (&iter, &span)
         && span.range.from < self->range.to)
    {
      HectoActivity activity = hecto_span_get_activity (&span);

      if (activity == HECTO_ACTIVITY_IDLE || activity == HECTO_ACTIVITY_DISABLED
          || hecto_range_length (hecto_range_intersect (span.range, self->range)) == 0)
        continue;

      if (activity == HECTO_ACTIVITY_RUNNING)
        {
          write_run (self, FIRST_CAP_TRACK + cap, &span);
          continue;
        }

      begin_slice (self, "gc",
                   span.is_census                       ? "Heap census"
                   : activity == HECTO_ACTIVITY_GC_WORK ? "GC work"
                                                        : "GC wait",
                   FIRST_CAP_TRACK + cap, span.range);
      hecto_json_end_object (self->json);
    }
}

/* Only the event with a collection's statistics names the heap, and so the process. */
static guint32
read_heap_capset (HectoConverter *self, const HectoCollection *collection)
{
  HectoEventFilter filter = { .by_cap = TRUE, .cap = collection->leader };
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (
      self->trace, &filter, (HectoRange){ collection->pause.from, HECTO_TIME_MAX });
  const HectoEvent *event;

  while ((event = hecto_event_cursor_next (cursor, &self->error)) != NULL)
    if (event->tag == HECTO_EVENT_GC_STATS)
      return (guint32) hecto_event_get_number (event, "capset");

  return 0;
}

/* @tracks holds the track of each heap capset so far. A new one is added and named. */
static guint
ensure_heap_track (HectoConverter *self, GHashTable *tracks, guint32 capset)
{
  guint track = GPOINTER_TO_UINT (g_hash_table_lookup (tracks, GUINT_TO_POINTER (capset)));
  g_autofree char *name = NULL;

  if (capset == 0)
    return GC_TRACK;
  if (track != 0)
    return track;

  track = FIRST_CAP_TRACK + hecto_trace_get_n_caps (self->trace) + g_hash_table_size (tracks);
  name = g_strdup_printf ("Collections of capset %u", capset);
  write_name (self->json, "thread_name", track, name);
  g_hash_table_insert (tracks, GUINT_TO_POINTER (capset), GUINT_TO_POINTER (track));
  return track;
}

static void
write_collections (HectoConverter *self)
{
  gsize count;
  const HectoCollection *collections =
      hecto_trace_get_collections (self->trace, self->range, &count);
  g_autoptr (GHashTable) heap_tracks = g_hash_table_new (NULL, NULL);
  g_autofree guint *leader_tracks = g_new0 (guint, hecto_trace_get_n_caps (self->trace));

  write_name (self->json, "thread_name", GC_TRACK, "Collections");
  for (gsize i = 0; i < count && hecto_converter_can_continue (self); i++)
    {
      g_autofree char *name = hecto_trace_took_census (self->trace, &collections[i])
                                  ? g_strdup ("Heap census")
                                  : g_strdup_printf ("Generation %u", collections[i].generation);
      guint *track = &leader_tracks[collections[i].leader];

      if (*track == 0)
        *track = ensure_heap_track (self, heap_tracks, read_heap_capset (self, &collections[i]));

      begin_slice (self, "collection", name, *track, collections[i].pause);
      end_event_with_argument (self->json, "copied_bytes", collections[i].copied_bytes);
    }
}

static void
write_level (HectoJsonWriter *json, const char *name, HectoSample sample)
{
  begin_event (json, "C", NULL, name, 0, sample.time);
  end_event_with_argument (json, "value", sample.value);
}

/* A counter may not change within a short range, so it starts with the value that it had before. */
static void
write_counter (HectoConverter *self, const char *name, const HectoGauge *gauge)
{
  guint64 before = hecto_gauge_get_before (gauge, self->range.from);
  gsize count;
  const HectoSample *samples = hecto_gauge_get_samples (gauge, self->range, &count);

  if (before > 0 && hecto_range_length (self->range) > 0)
    write_level (self->json, name, (HectoSample){ self->range.from, before });

  for (gsize i = 0; i < count && hecto_converter_can_continue (self); i++)
    {
      if (i == 0 || samples[i].value != samples[i - 1].value)
        write_level (self->json, name, samples[i]);
    }
}

static void
write_counters (HectoConverter *self)
{
  write_counter (self, "Heap size (bytes)",
                 hecto_trace_get_memory (self->trace, HECTO_MEMORY_HEAP_SIZE));
  write_counter (self, "Blocks (bytes)", hecto_trace_get_memory (self->trace, HECTO_MEMORY_BLOCKS));
  write_counter (self, "Live data (bytes)",
                 hecto_trace_get_memory (self->trace, HECTO_MEMORY_LIVE));

  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    {
      g_autofree char *allocated = g_strdup_printf ("Allocated on cap %u (bytes)", cap);
      g_autofree char *pool = g_strdup_printf ("Spark pool of cap %u", cap);

      write_counter (self, allocated, hecto_trace_get_allocation (self->trace, (HectoCap) cap));
      write_counter (
          self, pool,
          hecto_spark_tree_get_pool (hecto_trace_get_sparks (self->trace, (HectoCap) cap)));
    }
}

static void
write_markers (HectoConverter *self)
{
  gsize count;
  const HectoMarker *markers = hecto_trace_get_markers (self->trace, self->range, &count);

  for (gsize i = 0; i < count && hecto_converter_can_continue (self); i++)
    {
      begin_event (self->json, "i", "marker", markers[i].text, 0, markers[i].time);
      hecto_json_add_text (self->json, "s", "g");
      hecto_json_end_object (self->json);
    }
}

/* Intervals become asynchronous events, because only those may overlap. */
static void
write_interval (HectoJsonWriter *json, const char *label, HectoRange range, guint64 id)
{
  for (guint is_end = 0; is_end <= 1; is_end++)
    {
      begin_event (json, is_end ? "e" : "b", "interval", label, 0, is_end ? range.to : range.from);
      hecto_json_add_number (json, "id", id);
      hecto_json_end_object (json);
    }
}

static void
write_intervals (HectoConverter *self)
{
  const HectoIntervals *intervals =
      hecto_intervals_get (self->trace, self->prefixes, NULL, self->cancellable, &self->error);
  HectoInterval batch[BATCH_SIZE];
  guint64 id = 0;

  for (HectoLabelId label = 0;
       intervals != NULL && label < hecto_intervals_get_n_labels (intervals); label++)
    {
      guint64 next = hecto_intervals_rank (intervals, label, self->range.from);
      guint64 end = hecto_intervals_rank (intervals, label, self->range.to);

      for (; next < end && hecto_converter_can_continue (self); next += BATCH_SIZE)
        {
          gsize count = hecto_intervals_get_instances (intervals, label, next, batch,
                                                       MIN (BATCH_SIZE, end - next));

          for (gsize i = 0; i < count; i++)
            write_interval (self->json, hecto_intervals_get_label (intervals, label),
                            batch[i].range, ++id);
        }
    }
}

void
hecto_convert_to_chrome (HectoConverter *self)
{
  g_autofree char *program = hecto_process_dup_program_name (hecto_trace_get_process (self->trace));
  guint n_caps = hecto_trace_get_n_caps (self->trace);

  self->json = hecto_json_writer_new (self->stream, HECTO_JSON_ROWS, self->cancellable);
  hecto_json_begin_object (self->json, NULL);
  hecto_json_add_text (self->json, "displayTimeUnit", "ns");
  hecto_json_begin_array (self->json, "traceEvents");
  write_name (self->json, "process_name", 0, program != NULL ? program : "Haskell");

  hecto_progress_start (self->progress, n_caps + 1);
  write_intervals (self);
  write_collections (self);
  write_counters (self);
  write_markers (self);
  for (guint cap = 0; cap < n_caps; cap++)
    {
      hecto_progress_advance (self->progress, 1);
      write_lane (self, (HectoCap) cap);
    }

  hecto_json_end_array (self->json);
  hecto_json_end_object (self->json);
}
