/* Collects the heap censuses of several processes in memory, and writes them as one heap
 * profile. */

#include "edit/hecto-census-merger.h"

#include "base/containers/hecto-series.h"

typedef struct
{
  HectoEventTag tag;
  guint64 bytes;
  HectoBytes name; /* a label, or the ids of a stack */
} Sample;

typedef struct
{
  HectoTime time; /* the key */
  HectoTime end;
  HectoEventTag tag;
  guint process;
  gsize first_sample;
  gsize n_samples;
} Census;

typedef struct
{
  HectoTime end;
  const Census *latest; /* while writing; or NULL */
} Process;

struct _HectoCensusMerger
{
  HectoSeries processes;
  HectoSeries censuses;
  HectoSeries samples;
  GStringChunk *names;
  Census *open; /* or NULL */
};

HectoCensusMerger *
hecto_census_merger_new (void)
{
  HectoCensusMerger *self = g_new (HectoCensusMerger, 1);

  *self = (HectoCensusMerger){ HECTO_SERIES_OF (Process), HECTO_SERIES_OF (Census),
                               HECTO_SERIES_OF (Sample), g_string_chunk_new (G_MAXUINT16) };
  return self;
}

void
hecto_census_merger_free (HectoCensusMerger *self)
{
  hecto_series_clear (&self->processes);
  hecto_series_clear (&self->censuses);
  hecto_series_clear (&self->samples);
  g_string_chunk_free (self->names);
  g_free (self);
}

void
hecto_census_merger_begin_process (HectoCensusMerger *self, HectoTime end)
{
  hecto_series_append (&self->processes, Process, (Process){ end });
  self->open = NULL;
}

static void
begin_census (HectoCensusMerger *self, HectoEventTag tag, HectoTime time)
{
  hecto_series_append (
      &self->censuses, Census,
      (Census){ time, time, tag, (guint) self->processes.length - 1, self->samples.length });
  self->open = &hecto_series_index (&self->censuses, Census, self->censuses.length - 1);
}

static void
add_sample (HectoCensusMerger *self, HectoEventTag tag, guint64 bytes, HectoBytes name)
{
  name.data = g_string_chunk_insert_len (self->names, name.data, (gssize) name.length);
  hecto_series_append (&self->samples, Sample, (Sample){ tag, bytes, name });
  self->open->n_samples++;
}

void
hecto_census_merger_add (HectoCensusMerger *self, const HectoEvent *event, const HectoValue *values)
{
  if (event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_BEGIN)
    begin_census (self, event->tag, event->time);
  else if (event->tag == HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN)
    begin_census (self, event->tag, hecto_event_get_number (event, "time"));
  else if (self->open == NULL)
    return;
  else if (event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_STRING)
    add_sample (self, event->tag, values[1].number, values[2].bytes);
  else if (event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE)
    add_sample (self, event->tag, values[1].number, values[3].bytes);
  else if (event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_END)
    ((Census *) g_steal_pointer (&self->open))->end = event->time;
}

/* Writing */

static void
write_samples (const HectoCensusMerger *self, const Census *census, HectoTime time,
               HectoWriter *writer)
{
  for (gsize i = 0; i < census->n_samples; i++)
    {
      const Sample *sample = &hecto_series_index (&self->samples, Sample, census->first_sample + i);
      HectoValue values[HECTO_MAX_FIELDS] = { { 0 }, { sample->bytes } };

      if (sample->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_STRING)
        {
          values[2].bytes = sample->name;
        }
      else
        {
          values[2].number = sample->name.length / sizeof (guint32);
          values[3].bytes = sample->name;
        }

      hecto_writer_add (writer, HECTO_NO_CAP, time, sample->tag, values);
    }
}

/* Writes a census with the latest samples of every running process. It ends by @limit, because
 * readers that sort by time cannot tell two open censuses apart. */
static void
write_census (const HectoCensusMerger *self, const Census *census, guint64 era, HectoTime limit,
              HectoWriter *writer)
{
  const HectoValue values[HECTO_MAX_FIELDS] = { { era }, { census->time } };

  hecto_writer_add (writer, HECTO_NO_CAP, census->time, census->tag, values);
  for (gsize i = 0; i < self->processes.length; i++)
    {
      const Process *process = &hecto_series_index (&self->processes, Process, i);

      if (process->latest != NULL && (process->latest == census || census->time <= process->end))
        write_samples (self, process->latest, census->time, writer);
    }

  if (hecto_writer_knows (writer, HECTO_EVENT_HEAP_PROF_SAMPLE_END))
    hecto_writer_add (writer, HECTO_NO_CAP, CLAMP (census->end, census->time, limit),
                      HECTO_EVENT_HEAP_PROF_SAMPLE_END, values);
}

void
hecto_census_merger_write (HectoCensusMerger *self, HectoWriter *writer)
{
  guint64 era = 0;

  self->open = NULL;
  hecto_series_sort (&self->censuses, NULL);
  for (gsize i = 0; i < self->censuses.length; i++)
    {
      const Census *census = &hecto_series_index (&self->censuses, Census, i);
      HectoTime next = i + 1 < self->censuses.length ? census[1].time : G_MAXUINT64;

      hecto_series_index (&self->processes, Process, census->process).latest = census;
      if (next > census->time)
        write_census (self, census, era++, next - 1, writer);
    }
}
