#include "config.h"

#include "report/findings/hecto-finding-text.h"

#include <glib/gi18n.h>

#include "analysis/heap/hecto-bands.h"
#include "base/hecto-text.h"
#include "report/hecto-recipes.h"
#include "report/hecto-units.h"

#define MAX_NAME_LENGTH 80
#define FEW_CENSUSES 10

/* One symptom on its way into words. */
typedef struct
{
  const HectoFindingData *data;
  HectoTrace *trace;
  HectoFinding *finding;
  GPtrArray *pieces; /* freed once the sentences are made */
} Draft;

static const char *
keep (Draft *self, char *piece)
{
  g_ptr_array_add (self->pieces, piece);
  return piece;
}

#define DURATION(time) keep (self, hecto_format_duration (time))
#define BYTES(bytes) keep (self, hecto_format_bytes (bytes))
#define COUNT(count) keep (self, hecto_format_count (count))
#define PERCENT(share) keep (self, hecto_format_percent (share))
#define FORMAT(...) keep (self, g_strdup_printf (__VA_ARGS__))
#define SAY(...) (self->finding->text = g_strdup_printf (__VA_ARGS__))
#define ADVISE(...) (self->finding->advice = g_strdup_printf (__VA_ARGS__))

/* Text from the log, safe and short enough for a sentence. */
static const char *
quote (Draft *self, const char *text)
{
  const char *safe = keep (self, hecto_text_dup_safe (text));

  if (g_utf8_strlen (safe, -1) <= MAX_NAME_LENGTH)
    return safe;
  return FORMAT ("%s…", keep (self, g_utf8_substring (safe, 0, MAX_NAME_LENGTH)));
}

static const char *
name_thread (Draft *self, HectoThreadId thread)
{
  const char *label = hecto_trace_get_thread_label (self->trace, thread);

  return label != NULL ? FORMAT (_ ("thread %u “%s”"), thread, quote (self, label))
                       : FORMAT (_ ("thread %u"), thread);
}

static const char *
name_band (Draft *self, HectoBandId id)
{
  const HectoBand *band = hecto_heap_profile_get_band (hecto_trace_get_heap (self->trace), id);
  const char *name = FORMAT (_ ("“%s”"), quote (self, hecto_band_shorten_label (band->label)));

  return band->location != NULL && strstr (band->label, band->location) == NULL
             ? FORMAT ("%s (%s)", name, quote (self, band->location))
             : name;
}

/* Lists the first @n_named of @n_all threads or bands. */
static const char *
list (Draft *self, const char *(*name) (Draft *, guint32), const guint32 *ids, guint n_named,
      guint n_all)
{
  const char *text = name (self, ids[0]);
  guint n_more = n_all - n_named;

  for (guint i = 1; i < n_named; i++)
    text = i + 1 < n_all ? FORMAT ("%s, %s", text, name (self, ids[i]))
                         : FORMAT (_ ("%s and %s"), text, name (self, ids[i]));

  return n_more > 0
             ? FORMAT (ngettext ("%s and %u other", "%s and %u others", n_more), text, n_more)
             : text;
}

static const char *
list_waiting_threads (Draft *self)
{
  guint n_threads = self->data->waiting.n_threads;

  return list (self, name_thread, self->data->waiting.threads, MIN (n_threads, HECTO_MAX_NAMED),
               n_threads);
}

/* Parallelism */

static void
describe_serial_stretch (Draft *self, const HectoFindingData *data)
{
  guint count = data->serial.n_stretches;
  const char *text =
      FORMAT (_ ("Between collections, only one of %u capabilities was working for %s, "
                 "which is %s of the time."),
              data->serial.n_caps, DURATION (data->serial.total), PERCENT (data->serial.share));

  if (count > 1)
    SAY (ngettext ("%s This is the longest of %u stretch.",
                   "%s This is the longest of %u stretches.", count),
         text, count);
  else
    SAY ("%s", text);

  if (data->thread != HECTO_NO_THREAD)
    ADVISE (_ ("Split up what %s computes here, with sparks or more threads. If it cannot be "
               "split, more capabilities will not make it faster."),
            name_thread (self, data->thread));
  else
    ADVISE (_ ("Split up what is computed here, with sparks or with threads that do not wait for "
               "one another."));
}

static void
describe_spark_overflow (Draft *self, const HectoFindingData *data)
{
  guint64 overflowed = data->sparks.counts[HECTO_SPARK_OVERFLOWED];
  guint64 total = MAX (overflowed, hecto_spark_counts_get_total (&data->sparks));

  SAY (_ ("%s of %s sparks (%s) were dropped because the spark pool was full."), COUNT (overflowed),
       COUNT (total), PERCENT ((double) overflowed / (double) total));
  ADVISE (_ ("Make fewer sparks at once: use parListChunk or parBuffer in place of parList, or "
             "stop sparking below some depth."));
}

static void
describe_sparks_wasted (Draft *self, const HectoFindingData *data)
{
  const guint64 *counts = data->sparks.counts;

  SAY (_ ("Most sparks were never run: %s fizzled and %s were garbage collected, against %s that "
          "were converted."),
       COUNT (counts[HECTO_SPARK_FIZZLED]), COUNT (counts[HECTO_SPARK_GCD]),
       COUNT (counts[HECTO_SPARK_CONVERTED]));

  if (hecto_trace_get_n_caps (self->trace) < 2)
    ADVISE (_ ("No other capability could take them. Run with +RTS -N."));
  else if (counts[HECTO_SPARK_GCD] > counts[HECTO_SPARK_FIZZLED])
    ADVISE (_ ("Nothing refers to what was sparked. Use the very value that rpar or the strategy "
               "returns, and stop sparking below some depth."));
  else
    ADVISE (_ ("Their values were needed before another capability took them. Spark larger pieces, "
               "and do other work first, with pseq."));
}

static void
describe_tiny_sparks (Draft *self, const HectoFindingData *data)
{
  SAY (_ ("Half of the %s sparks that were run took %s or less, too little to be worth handing to "
          "another capability."),
       COUNT (data->tiny_sparks.count), DURATION (data->tiny_sparks.median));
  ADVISE (_ ("Use a coarser grain, such as with parListChunk. If they should hold more work, "
             "evaluate deeper: rdeepseq in place of rseq."));
}

/* Collections */

static void
describe_gc_heavy (Draft *self, const HectoFindingData *data)
{
  guint64 area = hecto_trace_get_process (self->trace)->allocation_area_bytes;

  SAY (ngettext ("Garbage collection took %s, which is %s of the time: %s collection copied %s.",
                 "Garbage collection took %s, which is %s of the time: %s collections copied %s.",
                 data->gc_heavy.count),
       DURATION (data->gc_heavy.total), PERCENT (data->gc_heavy.share),
       COUNT (data->gc_heavy.count), BYTES (data->gc_heavy.copied_bytes));

  if (data->gc_heavy.is_mostly_major)
    ADVISE (_ ("Most of it went on major collections. Keep less data alive, put lasting data in a "
               "compact region, or make them rarer with +RTS -F4."));
  else
    ADVISE (_ ("Most of it went on minor collections. Give data time to die with a larger "
               "allocation area, such as +RTS -A%um."),
            (guint) CLAMP ((area >> 20) * 4, 32, G_MAXUINT));
}

static void
describe_long_pause (Draft *self, const HectoFindingData *data)
{
  const HectoCollection *longest = data->long_pause.longest;
  const char *length = DURATION (hecto_range_length (data->range));
  const char *nonmoving = hecto_recipe_for_nonmoving_gc (self->trace);
  guint64 n_more = data->long_pause.count - 1;
  const char *text =
      longest != NULL
          ? FORMAT (_ ("The program stood still for %s while a collection of generation %u copied "
                       "%s."),
                    length, longest->generation, BYTES (longest->copied_bytes))
          : FORMAT (_ ("The program stood still for %s while the non-moving collector finished "
                       "marking."),
                    length);

  if (n_more > 0)
    SAY (ngettext ("%s %s other pause was long too.", "%s %s other pauses were long too.", n_more),
         text, COUNT (n_more));
  else
    SAY ("%s", text);

  if (longest != NULL && !hecto_trace_is_major (self->trace, longest))
    ADVISE (_ ("A smaller allocation area (+RTS -A) makes minor collections shorter."));
  else if (nonmoving != NULL)
    ADVISE (_ ("A major collection takes as long as there is live data. Keep less alive, or put "
               "lasting data in a compact region. %s."),
            nonmoving);
  else
    ADVISE (_ ("Keep less data alive, or put lasting data in a compact region."));
}

static void
describe_gc_sync (Draft *self, const HectoFindingData *data)
{
  const char *text = FORMAT (_ ("Collections waited %s, which is %s of the time, for all "
                                "capabilities to stop."),
                             DURATION (data->gc_sync.total), PERCENT (data->gc_sync.share));
  const char *longest = DURATION (hecto_range_length (data->range));

  if (data->gc_sync.laggard == HECTO_NO_CAP)
    {
      SAY (_ ("%s The longest wait took %s."), text, longest);
      ADVISE (_ ("Use no more capabilities (+RTS -N) than there are free cores, or leave idle ones "
                 "asleep with +RTS -qg."));
      return;
    }

  SAY (_ ("%s The longest wait took %s, while %s ran on capability %u."), text, longest,
       name_thread (self, data->thread), data->gc_sync.laggard);
  ADVISE (
      _ ("A thread stops only when it allocates: compile tight loops with -fno-omit-yields, "
         "and make long foreign calls safe. If the machine was short of cores, lower +RTS -N."));
}

/* Memory */

static const char *
advise_on_profiling (Draft *self, HectoRange range)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (self->trace);
  gsize n_censuses;

  if (hecto_heap_profile_is_empty (heap))
    return FORMAT (_ ("If it should not, a heap profile shows what grows. %s."),
                   hecto_recipe_for_heap_profile (self->trace));

  hecto_heap_profile_get_censuses (heap, range, &n_censuses);
  return n_censuses < FEW_CENSUSES
             ? FORMAT (_ ("The heap profile has too few censuses to show what grows. %s."),
                       hecto_recipe_for_more_censuses (self->trace))
             : _ ("No band of this profile accounts for it. Try another breakdown.");
}

static void
describe_heap_growth (Draft *self, const HectoFindingData *data)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (self->trace);
  const char *from = BYTES (data->growth.from_bytes);
  const char *to = BYTES (data->growth.to_bytes);
  const char *location;

  if (data->growth.n_named == 0)
    {
      SAY (_ ("Live data grew steadily from %s to %s."), from, to);
      ADVISE ("%s", advise_on_profiling (self, data->range));
      self->finding->evidence = HECTO_EVIDENCE_MEMORY;
      return;
    }

  SAY (_ ("The heap held by %s grew steadily from %s to %s."),
       list (self, name_band, data->growth.bands, data->growth.n_named, data->growth.n_bands), from,
       to);

  location = hecto_heap_profile_get_band (heap, data->growth.bands[0])->location;
  if (location != NULL)
    ADVISE (_ ("Look at %s, and at what keeps the data made there. Evaluate it sooner, or let go "
               "of it."),
            quote (self, location));
  else
    ADVISE (_ ("Find what keeps this data, and evaluate it sooner or let go of it. To see where it "
               "is made, use -prof -fprof-auto and +RTS -l -hc, or from GHC 9.2 on "
               "-finfo-table-map and +RTS -l -hi."));
}

static void
describe_fragmentation (Draft *self, const HectoFindingData *data)
{
  SAY (_ ("%s of a heap of %s held no data, yet %s major collections in a row could not give it "
          "back."),
       BYTES (data->fragmentation.unused_bytes), BYTES (data->fragmentation.heap_bytes),
       COUNT (data->fragmentation.n_collections));
  ADVISE (_ ("A few pinned or large objects can hold on to much memory. Copy the ByteStrings that "
             "you keep into ShortByteString or Text."));
}

/* Threads */

static void
describe_contention (Draft *self, const HectoFindingData *data)
{
  const char *share = PERCENT (data->waiting.share);

  if (data->waiting.is_black_hole)
    {
      SAY (_ ("For about %s of the time outside collections, a capability idled while threads "
              "waited for a thunk that another was evaluating: %s."),
           share, list_waiting_threads (self));
      ADVISE (_ ("Evaluate shared values before sharing them, or split them so that each thread "
                 "has its own part."));
      return;
    }

  SAY (_ ("For about %s of the time outside collections, a capability idled while threads queued "
          "behind one another for an MVar: %s."),
       share, list_waiting_threads (self));
  ADVISE (_ ("Do the work before taking the MVar and hold it only briefly, or give each thread its "
             "own."));
}

static void
describe_runnable_wait (Draft *self, const HectoFindingData *data)
{
  if (data->waiting.is_handover)
    {
      SAY (_ ("For about %s of the time outside collections, nothing ran although threads were "
              "ready to: %s."),
           PERCENT (data->waiting.share), list_waiting_threads (self));
      ADVISE (
          _ ("Switching to a bound thread, such as main, or to another capability is slow. Wrap "
             "main in runInUnboundThread, or hand over larger jobs. Without -threaded, a "
             "foreign call holds up all threads."));
      return;
    }

  SAY (_ ("For about %s of the time outside collections, a capability idled while threads were "
          "ready to run: %s."),
       PERCENT (data->waiting.share), list_waiting_threads (self));
  ADVISE (_ ("Let threads move: use forkIO in place of forkOn, and drop +RTS -qm. If they are free "
             "to move, hand them larger jobs, or lower +RTS -N on a machine that is short of "
             "cores."));
}

static const struct
{
  const char *id;
  const char *title;
  HectoEvidence evidence;
  void (*describe) (Draft *self, const HectoFindingData *data);
} kinds[HECTO_N_FINDING_KINDS] = {
  [HECTO_FINDING_SERIAL_STRETCH] = { "serial-stretch", N_ ("One Capability Works Alone"),
                                     HECTO_EVIDENCE_CAPABILITIES, describe_serial_stretch },
  [HECTO_FINDING_SPARK_OVERFLOW] = { "spark-overflow", N_ ("The Spark Pool Overflows"),
                                     HECTO_EVIDENCE_SPARKS, describe_spark_overflow },
  [HECTO_FINDING_SPARKS_WASTED] = { "sparks-wasted", N_ ("Sparks Are Wasted"),
                                    HECTO_EVIDENCE_SPARKS, describe_sparks_wasted },
  [HECTO_FINDING_TINY_SPARKS] = { "tiny-sparks", N_ ("Sparks Are Too Small"),
                                  HECTO_EVIDENCE_SPARK_DURATIONS, describe_tiny_sparks },
  [HECTO_FINDING_GC_HEAVY] = { "gc-heavy", N_ ("Much Time in Garbage Collection"),
                               HECTO_EVIDENCE_GC_PAUSES, describe_gc_heavy },
  [HECTO_FINDING_LONG_PAUSE] = { "long-pause", N_ ("A Long Pause"), HECTO_EVIDENCE_GC_PAUSES,
                                 describe_long_pause },
  [HECTO_FINDING_GC_SYNC] = { "gc-sync", N_ ("Capabilities Are Slow to Stop"),
                              HECTO_EVIDENCE_CAPABILITIES, describe_gc_sync },
  [HECTO_FINDING_HEAP_GROWTH] = { "heap-growth", N_ ("The Heap Keeps Growing"), HECTO_EVIDENCE_HEAP,
                                  describe_heap_growth },
  [HECTO_FINDING_FRAGMENTATION] = { "fragmentation", N_ ("The Heap Is Fragmented"),
                                    HECTO_EVIDENCE_MEMORY, describe_fragmentation },
  [HECTO_FINDING_CONTENTION] = { "contention", N_ ("Threads Queue Behind One Another"),
                                 HECTO_EVIDENCE_THREADS, describe_contention },
  [HECTO_FINDING_RUNNABLE_WAIT] = { "runnable-wait", N_ ("Work Waits While a Capability Idles"),
                                    HECTO_EVIDENCE_THREADS, describe_runnable_wait },
};

HectoFinding
hecto_finding_data_describe (const HectoFindingData *data, HectoTrace *trace)
{
  g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func (g_free);
  HectoFinding finding = {
    .id = kinds[data->kind].id,
    .title = _ (kinds[data->kind].title),
    .range = data->range,
    .cost = data->cost,
    .evidence = kinds[data->kind].evidence,
    .thread = data->thread,
  };

  kinds[data->kind].describe (&(Draft){ data, trace, &finding, pieces }, data);
  return finding;
}
