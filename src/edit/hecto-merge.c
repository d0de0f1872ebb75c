/* Merges several logs into one. Ids are renumbered, by the roles that the event table gives their
 * fields, so that the logs do not share any. The logs are copied one after the other, since file
 * order need not be time order; the highest ids of each are thus known before the next one is
 * numbered past them. */

#include "config.h"

#include "edit/hecto-merge.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "base/hecto-output.h"
#include "edit/hecto-census-merger.h"
#include "edit/hecto-copy.h"
#include "eventlog/format/hecto-hp-reader.h"
#include "eventlog/format/hecto-mutable-event.h"
#include "eventlog/format/hecto-user-message.h"
#include "eventlog/format/hecto-wire.h"
#include "model/heap/hecto-band-names.h"
#include "model/hecto-trace-private.h"

/* The header of a merged log holds this text, and so tells it from a recording. */
#define MERGE_MARK "hectograph merge "

/* Libraries count their own ids up from 0 or draw them at random, so each log's get other high
 * bits. */
#define MESSAGE_ID_SHIFT 48

typedef struct
{
  const GPtrArray *traces;
  HectoCensusMerger *census_merger; /* if several heap profiles are kept; or NULL */
  HectoTime *starts;                /* where the first event of each log goes */
  guint n_caps;
  gboolean with_environment;
  HectoWriter *writer;
  HectoMutableEvent mutable_event;
  GString *message;

  /* The remaining fields are about the log that is being copied. */
  guint64 index;
  gboolean keeps_censuses;
  gboolean keeps_heap_settings;
  HectoTime shift; /* modulo 2^64 */
  guint64 bases[HECTO_N_ROLES];
  guint64 ends[HECTO_N_ROLES]; /* past the highest id so far */
  gboolean has_overflowed;
} Merge;

/* Renumbering */

static guint64
renumber (Merge *self, HectoFieldRole role, guint64 id, guint width)
{
  guint64 largest = G_MAXUINT64 >> (64 - 8 * width);

  /* Ids that mean "none", such as HECTO_NO_CAP and HECTO_NO_THREAD, stay as they are. */
  if (id == largest || (role == HECTO_ROLE_CAP && id >= HECTO_MAX_CAPS))
    return id;

  if (self->bases[role] >= largest - id)
    {
      self->has_overflowed = TRUE;
      return id;
    }

  self->ends[role] = MAX (self->ends[role], self->bases[role] + id + 1);
  return self->bases[role] + id;
}

/* If the label in @value spells the address of an info table, this points @value at a label with
 * the new address, and returns that for the caller to free. */
static char *
renumber_label (Merge *self, HectoValue *value)
{
  g_autofree char *label = g_strndup (value->bytes.data, value->bytes.length);
  char *moved;
  guint64 address;

  if (!hecto_band_label_get_address (label, &address))
    return NULL;

  moved = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x",
                           renumber (self, HECTO_ROLE_INFO_TABLE, address, sizeof address));
  value->bytes = (HectoBytes){ moved, strlen (moved) };
  return moved;
}

/* Returns what @number, the value of @field in @event, becomes in the merged log. OS threads are
 * renumbered like the rest, because ThreadScope stops reading where two tasks share one. */
static guint64
convert_number (Merge *self, const HectoEvent *event, const HectoField *field, guint64 number)
{
  if (field->zero_is_none && number == 0)
    return 0;

  switch (field->role)
    {
    case HECTO_ROLE_CAP_COUNT:
      return self->n_caps;
    case HECTO_ROLE_TIME:
      return number + self->shift;
    case HECTO_ROLE_OWNER:
      return hecto_event_get_stop_status (event) == HECTO_STOP_BLACK_HOLE
                 ? renumber (self, HECTO_ROLE_THREAD, number, field->width)
                 : number;
    default:
      return renumber (self, field->role, number, field->width);
    }
}

/* Converts every field of the mutable event that has a role. Returns the new label, if any. */
static char *
convert_fields (Merge *self)
{
  HectoMutableEvent *copy = &self->mutable_event;
  const HectoLayout *layout = copy->event.type->layout;
  char *label = NULL;

  for (guint i = 0; i < layout->n_fields; i++)
    {
      const HectoField *field = &layout->fields[i];
      guint64 number = copy->values[i].number;

      if (field->role == HECTO_ROLE_NONE)
        continue;

      if (field->role == HECTO_ROLE_BAND_LABEL)
        label = renumber_label (self, &copy->values[i]);
      else if (field->type == HECTO_FIELD_NUMBER)
        hecto_mutable_event_set_number (copy, i,
                                        convert_number (self, &copy->event, field, number));
      else
        for (gsize j = 0; j < number; j++)
          hecto_mutable_event_set_id (copy, i, j,
                                      (guint32) renumber (self, field->role,
                                                          hecto_mutable_event_get_id (copy, i, j),
                                                          sizeof (guint32)));
    }

  return label;
}

static guint64
renumber_in_message (HectoMessageIdKind kind, guint64 id, gpointer data)
{
  Merge *self = data;

  if (kind == HECTO_MESSAGE_ID_OWN)
    return id + (self->index << MESSAGE_ID_SHIFT);

  return kind == HECTO_MESSAGE_ID_THREAD
             ? renumber (self, HECTO_ROLE_THREAD, id, sizeof (HectoThreadId))
             : renumber (self, HECTO_ROLE_INFO_TABLE, id, sizeof id);
}

static gboolean
is_of_heap_profile (HectoEventTag tag)
{
  return tag >= HECTO_EVENT_HEAP_PROF_BEGIN && tag <= HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN
         && tag != HECTO_EVENT_COST_CENTRE;
}

static void
take_event (gpointer data, const HectoEvent *event)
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
    moved.cap = (HectoCap) (moved.cap + self->bases[HECTO_ROLE_CAP]);

  if (hecto_user_message_map_ids (event, renumber_in_message, self, self->message))
    {
      moved.payload = (const guint8 *) self->message->str;
      moved.size = (guint32) MIN (self->message->len, G_MAXUINT16);
    }

  if (event->tag == HECTO_EVENT_UNKNOWN || (event->type->layout->roles == 0 && !is_of_census))
    {
      hecto_writer_copy (self->writer, &moved);
      return;
    }

  hecto_mutable_event_load (&self->mutable_event, &moved);
  label = convert_fields (self);
  if (is_of_census && self->census_merger != NULL)
    hecto_census_merger_add (self->census_merger, &self->mutable_event.event,
                             self->mutable_event.values);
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

/* Returns the first trace with a census, or NULL. */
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

/* Returns NULL unless several heap profiles have to be joined. */
static HectoCensusMerger *
make_census_merger (const GPtrArray *traces)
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
  static const HectoCopyFuncs funcs = { NULL, take_event };
  HectoTrace *trace = self->traces->pdata[index];
  guint64 next_cap = self->bases[HECTO_ROLE_CAP] + hecto_trace_get_n_caps (trace);
  HectoTrace *heap_profile = find_heap_profile (self->traces);
  HectoRange span = hecto_trace_get_event_span (trace);

  self->index = index;
  self->keeps_censuses = heap_profile == NULL || keeps_censuses (self->traces, trace);
  self->keeps_heap_settings = heap_profile == NULL || heap_profile == trace;
  self->shift = self->starts[index] - span.from;
  if (self->census_merger != NULL)
    hecto_census_merger_begin_process (self->census_merger, span.to + self->shift);

  if (!hecto_copy_events (trace, &funcs, self, self->writer, progress, cancellable, error))
    return FALSE;

  if (self->has_overflowed)
    {
      g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                           _ ("The logs use ids that are too large to be kept apart."));
      return FALSE;
    }

  memcpy (self->bases, self->ends, sizeof self->bases);
  self->bases[HECTO_ROLE_CAP] = next_cap;
  return TRUE;
}

static gboolean
write_logs (GOutputStream *stream, gpointer data, HectoProgress *progress,
            GCancellable *cancellable, GError **error)
{
  Merge *self = data;
  g_autoptr (HectoHeader) header =
      hecto_copy_make_header ((HectoTrace **) self->traces->pdata, self->traces->len,
                              (HectoRange){ 0, HECTO_TIME_MAX }, MERGE_MARK, error);
  g_autoptr (HectoWriter) writer = NULL;
  guint64 n_chunks = 0;

  if (header == NULL)
    return FALSE;

  for (guint i = 0; i < self->traces->len; i++)
    n_chunks +=
        hecto_event_index_count_all_chunks (&((HectoTrace *) self->traces->pdata[i])->index);

  hecto_progress_start (progress, n_chunks);
  self->writer = writer = hecto_writer_new (stream, header, HECTO_COPY_BLOCK_SIZE);
  hecto_writer_set_with_environment (writer, self->with_environment);
  if (self->n_caps > 0)
    hecto_writer_add_empty_block (writer, (HectoCap) (self->n_caps - 1), 0);

  for (guint i = 0; i < self->traces->len; i++)
    {
      if (!copy_log (self, i, progress, cancellable, error))
        return FALSE;
    }

  if (self->census_merger != NULL)
    hecto_census_merger_write (self->census_merger, writer);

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
  g_autofree HectoTime *starts = g_new (HectoTime, traces->len);
  g_autoptr (HectoCensusMerger) census_merger = make_census_merger (traces);
  g_autoptr (GString) message = g_string_new (NULL);
  Merge self = { traces, census_merger, starts, .with_environment = with_environment,
                 .message = message };
  gboolean was_written;

  g_return_val_if_fail (traces->len > 0, FALSE);

  if (!count_caps (&self, error) || !align (&self, error))
    return FALSE;

  was_written = hecto_output_write (file, write_logs, &self, progress, cancellable, error);
  hecto_mutable_event_clear (&self.mutable_event);
  return was_written;
}

static gboolean
is_merged_or_no_log (const HectoSource *source)
{
  guint64 available = hecto_source_get_size (source);
  gsize size = MIN (available, HECTO_MAX_HEADER_SIZE);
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
