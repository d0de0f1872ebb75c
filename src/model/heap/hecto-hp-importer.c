/* Imports the .hp file that +RTS -h writes. Its trace has heap censuses and markers, but no events
 * or capabilities. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "eventlog/format/hecto-hp-reader.h"
#include "model/heap/hecto-heap-builder.h"
#include "model/heap/hecto-hp-settings.h"
#include "model/hecto-trace-private.h"
#include "model/load/hecto-importer.h"
#include "model/load/hecto-trace-builder.h"

typedef struct
{
  HectoTrace *trace;
  HectoHeapBuilder *heap;
  HectoHeapSettings settings;
  HectoSeries markers;
  GChecksum *opening; /* of the header and the time of the first measurement */

  HectoTime census_time;
  HectoTime end_time; /* of the latest whole census, empty or not */
  gboolean census_has_bands;
  gboolean has_measurement;
  gboolean holds_empty_census;
} Load;

static void
read_job (Load *load, HectoBytes text)
{
  HectoArena *arena = load->trace->arena;
  const char *job = hecto_arena_copy_text (arena, text);
  const char *const *arguments =
      hecto_arena_keep (arena, g_strsplit (job, " ", -1), (GDestroyNotify) g_strfreev);

  load->trace->process.arguments = arguments;
  load->settings = hecto_hp_read_flags (arguments, arena);
  hecto_heap_builder_set_settings (load->heap, load->settings);
}

/* The runtime frames the profile with two empty censuses, which are no measurements. An empty one
 * between them is: a filter matched nothing. So each is held until a later census follows.
 * One that is out of order is the last word of a forked process. */
static void
begin_census (Load *load, HectoTime time)
{
  if (load->holds_empty_census && time >= load->census_time)
    hecto_heap_builder_end_census (load->heap);
  else
    hecto_heap_builder_drop_census (load->heap);

  hecto_heap_builder_begin_census (load->heap, time);
  load->census_time = time;
  load->census_has_bands = load->holds_empty_census = FALSE;
}

static void
end_census (Load *load)
{
  guint64 time = GUINT64_TO_BE (load->census_time);

  if (load->census_has_bands)
    {
      if (!load->has_measurement)
        g_checksum_update (load->opening, (const guint8 *) &time, sizeof time);
      load->has_measurement = TRUE;
      hecto_heap_builder_end_census (load->heap);
    }
  else if (load->census_time > 0 && load->census_time >= load->end_time)
    load->holds_empty_census = TRUE;
  else
    hecto_heap_builder_drop_census (load->heap);

  load->end_time = MAX (load->end_time, load->census_time);
}

static void
add_item (Load *load, const HectoHpItem *item)
{
  if (item->type == HECTO_HP_JOB || item->type == HECTO_HP_DATE)
    g_checksum_update (load->opening, (const guint8 *) item->text.data, (gssize) item->text.length);

  switch (item->type)
    {
    case HECTO_HP_JOB:
      read_job (load, item->text);
      break;
    case HECTO_HP_DATE:
      load->trace->process.start_date = hecto_arena_copy_text (load->trace->arena, item->text);
      break;
    case HECTO_HP_MARK:
      hecto_series_append (&load->markers, HectoMarker,
                           (HectoMarker){ item->time, "MARK", HECTO_NO_CAP });
      load->trace->span.to = MAX (load->trace->span.to, item->time + 1);
      break;
    case HECTO_HP_BEGIN:
      begin_census (load, item->time);
      break;
    case HECTO_HP_BAND:
      hecto_heap_builder_add_sample (load->heap, item->text, item->bytes);
      load->census_has_bands = TRUE;
      break;
    case HECTO_HP_END:
      end_census (load);
      break;
    case HECTO_HP_FINISHED:
    case HECTO_HP_UNFINISHED:
      break;
    }
}

static void
snapshot_heap (Load *load)
{
  hecto_heap_profile_clear (&load->trace->heap);
  load->trace->heap = hecto_heap_builder_snapshot (load->heap, &load->trace->symbols, FALSE);
}

static void
finish (Load *load, gboolean is_ended)
{
  HectoTrace *trace = load->trace;

  snapshot_heap (load);
  if (load->settings.breakdown == HECTO_BREAKDOWN_UNKNOWN)
    {
      load->settings.breakdown = hecto_hp_guess_breakdown (&trace->heap);
      hecto_heap_builder_set_settings (load->heap, load->settings);
      snapshot_heap (load);
    }

  hecto_series_sort (&load->markers, NULL);
  hecto_series_clear (&trace->markers);
  trace->markers = hecto_series_snapshot (&load->markers);

  /* The closing census tells how long the run was, but its time includes what the others took. */
  if (hecto_heap_profile_is_empty (&trace->heap))
    trace->span.to = MAX (trace->span.to, load->end_time);
  trace->span = hecto_heap_profile_cover (&trace->heap, trace->span);
  trace->clock = HECTO_CLOCK_MUTATOR_CPU;
  trace->declares_heap_profile = TRUE;
  trace->is_ended = is_ended;
  trace->state = is_ended ? HECTO_TRACE_COMPLETE : HECTO_TRACE_TRUNCATED;
  g_strlcpy (trace->fingerprint, g_checksum_get_string (load->opening), sizeof trace->fingerprint);
}

/* What follows a torn line is often the end of another run that wrote to the same file. It would
 * read well and be wrong, so only the censuses before the line are kept. */
static void
finish_at_bad_line (Load *load, const GError *error)
{
  g_autofree char *fault =
      g_strjoin (" ", error->message, _ ("The rest of the file is left out."), NULL);

  finish (load, FALSE);
  hecto_trace_add_fault (load->trace, HECTO_TRACE_DAMAGED, fault);
}

static HectoTrace *
load_profile (HectoSource *source, const HectoLoadJob *job, GError **error)
{
  g_autoptr (HectoTrace) trace = hecto_trace_new_without_events (source);
  g_autoptr (HectoHeapBuilder) heap = hecto_heap_builder_new (trace->arena);
  g_autoptr (GChecksum) opening = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (HectoHpReader) reader = hecto_hp_reader_new (source, job->progress, job->cancellable);
  Load load = { trace, heap, .markers = HECTO_LARGE_SERIES_OF (HectoMarker), .opening = opening };
  HectoHpItem item;
  g_autoptr (GError) read_error = NULL;
  gboolean was_read;

  while ((was_read = hecto_hp_reader_next (reader, &item, &read_error))
         && item.type != HECTO_HP_FINISHED && item.type != HECTO_HP_UNFINISHED)
    add_item (&load, &item);

  if (was_read)
    finish (&load, item.type == HECTO_HP_FINISHED);
  else if (load.has_measurement && g_error_matches (read_error, HECTO_ERROR, HECTO_ERROR_BAD_LINE))
    finish_at_bad_line (&load, read_error);
  else
    {
      g_propagate_error (error, g_steal_pointer (&read_error));
      g_clear_object (&trace);
    }

  hecto_series_clear (&load.markers);
  return g_steal_pointer (&trace);
}

const HectoImporter hecto_hp_importer = {
  .name = N_ ("Heap Profiles"),
  .suffixes = (const char *const[]){ ".hp", NULL },
  .sniff = hecto_hp_is_profile,
  .load = load_profile,
  .contents = N_ ("A .hp file holds only heap censuses."),
  .refusal = N_ ("A .hp file has no events. “hectograph-cli heap” reads it, and +RTS -l records "
                 "events."),
};
