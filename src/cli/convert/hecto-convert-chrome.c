/* The Trace Event Format, which Perfetto and Chrome read. Its names are not translated. */

#include "base/hecto-text.h"
#include "cli/convert/hecto-convert.h"
#include "cli/hecto-json.h"
#include "model/events/hecto-event-cursor.h"

#define BATCH_SIZE 512

/* The format's threads: one for the collections, and then one for each capability. In a merged log,
 * one follows for the collections of each further process. */
#define GC_TRACK 1
#define FIRST_CAP_TRACK 2

static void
append_microseconds (GString *out, const char *key, HectoTime time)
{
  const char fraction[] = { '.', (char) ('0' + time / 100 % 10), (char) ('0' + time / 10 % 10),
                            (char) ('0' + time % 10) };

  g_string_append (out, key);
  hecto_text_append_decimal (out, time / HECTO_MICROSECOND);
  hecto_text_append (out, fraction, sizeof fraction);
}

/* Leaves the object open. */
static void
begin_event (GString *out, char phase, const char *name, guint track, HectoTime time)
{
  g_string_append (out, ",\n{\"ph\":\"");
  g_string_append_c (out, phase);
  g_string_append (out, "\",\"pid\":1,\"tid\":");
  hecto_text_append_decimal (out, track);
  append_microseconds (out, ",\"ts\":", time);
  g_string_append (out, ",\"name\":");
  hecto_json_append_string (out, name);
}

static void
begin_slice (HectoConversion *self, const char *name, guint track, HectoRange range)
{
  range = hecto_range_intersect (range, self->range);
  begin_event (self->text, 'X', name, track, range.from);
  append_microseconds (self->text, ",\"dur\":", hecto_range_length (range));
}

static void
name_track (GString *out, guint track, const char *name)
{
  begin_event (out, 'M', "thread_name", track, 0);
  g_string_append_printf (out, ",\"args\":{\"name\":\"%s\"}}", name);
}

static void
write_run (HectoConversion *self, guint track, const HectoSpan *span)
{
  const char *label = hecto_trace_get_thread_label (self->trace, span->thread);
  char name[24];

  if (label == NULL)
    g_snprintf (name, sizeof name, "thread %u", span->thread);

  begin_slice (self, label != NULL ? label : name, track, span->range);
  g_string_append (self->text, ",\"cat\":\"run\",\"args\":{\"thread\":");
  hecto_text_append_decimal (self->text, span->thread);
  g_string_append (self->text, "}}");
}

static void
write_lane (HectoConversion *self, HectoCap cap)
{
  g_autofree char *name = g_strdup_printf ("Cap %u", cap);
  HectoSpanIter iter;
  HectoSpan span;

  name_track (self->text, FIRST_CAP_TRACK + cap, name);
  hecto_span_iter_init (&iter, hecto_trace_get_lane (self->trace, cap), self->range.from);
  while (hecto_conversion_go_on (self) && hecto_span_iter_next (&iter, &span)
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

      begin_slice (self,
                   span.is_census                       ? "Heap census"
                   : activity == HECTO_ACTIVITY_GC_WORK ? "GC work"
                                                        : "GC wait",
                   FIRST_CAP_TRACK + cap, span.range);
      g_string_append (self->text, ",\"cat\":\"gc\"}");
    }
}

/* Only the event with a collection's statistics names the heap, and so the process. */
static guint32
read_heap_capset (HectoConversion *self, const HectoCollection *collection)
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
ensure_heap_track (HectoConversion *self, GHashTable *tracks, guint32 capset)
{
  guint track = GPOINTER_TO_UINT (g_hash_table_lookup (tracks, GUINT_TO_POINTER (capset)));
  g_autofree char *name = NULL;

  if (capset == 0)
    return GC_TRACK;
  if (track != 0)
    return track;

  track = FIRST_CAP_TRACK + hecto_trace_get_n_caps (self->trace) + g_hash_table_size (tracks);
  name = g_strdup_printf ("Collections of capset %u", capset);
  name_track (self->text, track, name);
  g_hash_table_insert (tracks, GUINT_TO_POINTER (capset), GUINT_TO_POINTER (track));
  return track;
}

static void
write_collections (HectoConversion *self)
{
  gsize count;
  const HectoCollection *collections =
      hecto_trace_get_collections (self->trace, self->range, &count);
  g_autoptr (GHashTable) heap_tracks = g_hash_table_new (NULL, NULL);
  g_autofree guint *leader_tracks = g_new0 (guint, hecto_trace_get_n_caps (self->trace));

  name_track (self->text, GC_TRACK, "Collections");
  for (gsize i = 0; i < count && hecto_conversion_go_on (self); i++)
    {
      g_autofree char *name = hecto_trace_took_census (self->trace, &collections[i])
                                  ? g_strdup ("Heap census")
                                  : g_strdup_printf ("Generation %u", collections[i].generation);
      guint *track = &leader_tracks[collections[i].leader];

      if (*track == 0)
        *track = ensure_heap_track (self, heap_tracks, read_heap_capset (self, &collections[i]));

      begin_slice (self, name, *track, collections[i].pause);
      g_string_append_printf (
          self->text, ",\"cat\":\"collection\",\"args\":{\"copied_bytes\":%" G_GUINT64_FORMAT "}}",
          collections[i].copied_bytes);
    }
}

static void
write_level (GString *out, const char *name, HectoSample sample)
{
  begin_event (out, 'C', name, 0, sample.time);
  g_string_append_printf (out, ",\"args\":{\"value\":%" G_GUINT64_FORMAT "}}", sample.value);
}

/* It starts at the level that it had, which may not change in a short range. */
static void
write_counter (HectoConversion *self, const char *name, const HectoGauge *gauge)
{
  guint64 before = hecto_gauge_get_before (gauge, self->range.from);
  gsize count;
  const HectoSample *samples = hecto_gauge_get_samples (gauge, self->range, &count);

  if (before > 0 && hecto_range_length (self->range) > 0)
    write_level (self->text, name, (HectoSample){ self->range.from, before });

  for (gsize i = 0; i < count && hecto_conversion_go_on (self); i++)
    {
      if (i == 0 || samples[i].value != samples[i - 1].value)
        write_level (self->text, name, samples[i]);
    }
}

static void
write_counters (HectoConversion *self)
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
write_markers (HectoConversion *self)
{
  gsize count;
  const HectoMarker *markers = hecto_trace_get_markers (self->trace, self->range, &count);

  for (gsize i = 0; i < count && hecto_conversion_go_on (self); i++)
    {
      begin_event (self->text, 'i', markers[i].text, 0, markers[i].time);
      g_string_append (self->text, ",\"cat\":\"marker\",\"s\":\"g\"}");
    }
}

/* As asynchronous events, since those may overlap. */
static void
write_interval (GString *out, const char *label, HectoRange range, guint64 id)
{
  for (guint is_end = 0; is_end <= 1; is_end++)
    {
      begin_event (out, is_end ? 'e' : 'b', label, 0, is_end ? range.to : range.from);
      g_string_append (out, ",\"cat\":\"interval\",\"id\":");
      hecto_text_append_decimal (out, id);
      g_string_append_c (out, '}');
    }
}

static void
write_intervals (HectoConversion *self)
{
  const HectoIntervals *intervals =
      hecto_intervals_get (self->trace, self->prefixes, NULL, NULL, &self->error);
  HectoInterval batch[BATCH_SIZE];
  guint64 id = 0;

  for (HectoLabelId label = 0;
       intervals != NULL && label < hecto_intervals_get_n_labels (intervals); label++)
    {
      guint64 next = hecto_intervals_rank (intervals, label, self->range.from);
      guint64 end = hecto_intervals_rank (intervals, label, self->range.to);

      for (; next < end && hecto_conversion_go_on (self); next += BATCH_SIZE)
        {
          gsize count = hecto_intervals_get_instances (intervals, label, next, batch,
                                                       MIN (BATCH_SIZE, end - next));

          for (gsize i = 0; i < count; i++)
            write_interval (self->text, hecto_intervals_get_label (intervals, label),
                            batch[i].range, ++id);
        }
    }
}

void
hecto_convert_to_chrome (HectoConversion *self)
{
  g_autofree char *program = hecto_process_dup_program_name (hecto_trace_get_process (self->trace));
  guint n_caps = hecto_trace_get_n_caps (self->trace);

  g_string_append (self->text,
                   "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
                   "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":");
  hecto_json_append_string (self->text, program != NULL ? program : "Haskell");
  g_string_append (self->text, "}}");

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

  g_string_append (self->text, "\n]}\n");
}
