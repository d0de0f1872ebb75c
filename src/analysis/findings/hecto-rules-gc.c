/* gc-heavy, long-pause and gc-sync. */

#include "analysis/findings/hecto-rules-private.h"
#include "analysis/threads/hecto-waits.h"

#define MIN_PAUSE_SHARE 0.25
#define MIN_SYNC_SHARE 0.1
/* Three frames of a screen, and most of what a request may usually take. */
#define LONG_PAUSE (50 * HECTO_MILLISECOND)

/* Of the collections that the program itself caused. Times are clipped to the range. */
typedef struct
{
  guint64 count;
  guint64 copied_bytes;
  HectoTime pause;
  HectoTime major_pause;
  HectoSpread spread;

  guint64 n_long;
  HectoTime long_pause;
  HectoRange longest_pause;
  const HectoCollection *longest;

  HectoTime sync;
  HectoRange longest_sync;
} Tally;

static void
count_if_long (Tally *self, HectoRange pause, const HectoCollection *collection)
{
  if (hecto_range_length (pause) < LONG_PAUSE)
    return;

  self->n_long++;
  self->long_pause += hecto_range_length (pause);
  if (hecto_range_length (pause) > hecto_range_length (self->longest_pause))
    {
      self->longest_pause = pause;
      self->longest = collection;
    }
}

static void
count_collection (Tally *self, const HectoExam *exam, const HectoCollection *collection)
{
  HectoRange standstill = hecto_collection_get_standstill (collection);
  HectoRange pause = hecto_range_intersect (collection->pause, exam->range);
  HectoRange sync =
      hecto_range_intersect ((HectoRange){ standstill.from, collection->pause.from }, exam->range);
  HectoTime length = hecto_range_length (pause);

  self->sync += hecto_range_length (sync);
  if (hecto_range_length (sync) > hecto_range_length (self->longest_sync))
    self->longest_sync = sync;
  if (length == 0)
    return;

  self->count++;
  self->copied_bytes += collection->copied_bytes;
  self->pause += length;
  if (hecto_trace_is_major (exam->trace, collection))
    self->major_pause += length;
  hecto_spread_add (&self->spread, exam->range, pause.from, (double) length / 2);
  hecto_spread_add (&self->spread, exam->range, pause.to, (double) length / 2);
  count_if_long (self, pause, collection);
}

static void
count_all (Tally *self, const HectoExam *exam)
{
  gsize count;
  const HectoCollection *collections = hecto_collections_around (exam->trace, exam->range, &count);
  const HectoNonmovingSpan *spans;

  for (gsize i = 0; i < count; i++)
    if (!hecto_collection_is_census (&collections[i], exam->trace))
      count_collection (self, exam, &collections[i]);

  spans = hecto_nonmoving_get_spans (hecto_trace_get_nonmoving (exam->trace), exam->range, &count);
  for (gsize i = 0; i < count; i++)
    if (spans[i].phase == HECTO_NONMOVING_SYNC)
      count_if_long (self, hecto_range_intersect (spans[i].range, exam->range), NULL);
}

static void
check_total (HectoExam *exam, const Tally *tally)
{
  double share = hecto_exam_get_share (exam, tally->pause);
  HectoSymptom *symptom;

  if (share < MIN_PAUSE_SHARE || tally->pause < HECTO_MIN_LOSS)
    return;

  symptom = hecto_exam_report (exam, HECTO_SYMPTOM_GC_HEAVY,
                               hecto_spread_find_bulk (&tally->spread, exam->range), share);
  symptom->gc_heavy.count = tally->count;
  symptom->gc_heavy.copied_bytes = tally->copied_bytes;
  symptom->gc_heavy.total = tally->pause;
  symptom->gc_heavy.share = share;
  symptom->gc_heavy.is_mostly_major = tally->major_pause > tally->pause / 2;
}

static void
check_longest (HectoExam *exam, const Tally *tally)
{
  HectoSymptom *symptom;

  if (tally->n_long == 0)
    return;

  symptom = hecto_exam_report (exam, HECTO_SYMPTOM_LONG_PAUSE, tally->longest_pause,
                               hecto_exam_get_share (exam, tally->long_pause));
  symptom->long_pause.count = tally->n_long;
  symptom->long_pause.longest = tally->longest;
}

static void
check_sync (HectoExam *exam, const Tally *tally)
{
  HectoRange longest = tally->longest_sync;
  HectoTime near_end = longest.to - hecto_range_length (longest) / 10 - 1;
  double share = hecto_exam_get_share (exam, tally->sync);
  HectoSymptom *symptom;

  if ((share < MIN_SYNC_SHARE || tally->sync < HECTO_MIN_LOSS)
      && hecto_range_length (longest) < LONG_PAUSE)
    return;

  symptom = hecto_exam_report (exam, HECTO_SYMPTOM_GC_SYNC, longest, share);
  symptom->gc_sync.total = tally->sync;
  symptom->gc_sync.share = share;
  symptom->gc_sync.laggard = HECTO_NO_CAP;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (exam->trace); cap++)
    {
      HectoThreadId thread = hecto_trace_find_runner (exam->trace, (HectoCap) cap, near_end);

      if (thread != HECTO_NO_THREAD)
        {
          symptom->gc_sync.laggard = (HectoCap) cap;
          symptom->thread = thread;
        }
    }
}

gboolean
hecto_check_collections (HectoExam *exam, GError **error)
{
  Tally tally = { 0 };

  count_all (&tally, exam);
  check_total (exam, &tally);
  check_longest (exam, &tally);
  check_sync (exam, &tally);
  return TRUE;
}
