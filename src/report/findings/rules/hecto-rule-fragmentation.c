/* The rule fragmentation: the runtime holds much memory that it neither uses nor can give back. */

#include "report/findings/hecto-rule-words.h"

#define MIN_UNUSED ((guint64) 32 << 20)
#define MIN_COLLECTIONS 3

/* The heap must be this many times as large as what the runtime keeps on purpose. */
#define MIN_EXCESS 1.25

/* Fragmented major collections in a row, with the figures of the last. */
typedef struct
{
  HectoRange range;
  guint64 n_collections;
  guint64 heap_bytes;
  guint64 unused_bytes;
} Streak;

/* The runtime keeps room for the old generation to grow F times, and for copying it. */
static gboolean
is_fragmented (HectoTrace *trace, guint64 size, guint64 unused)
{
  double factor = hecto_process_get_old_factor (hecto_trace_get_process (trace));

  return unused >= MIN_UNUSED && unused <= size
         && (double) size >= MIN_EXCESS * (factor + 2) * (double) (size - unused);
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  gsize count;
  const HectoCollection *collections =
      hecto_trace_get_collections (context->trace, context->range, &count);
  Streak streak = { 0 };
  Streak longest = { 0 };
  HectoFinding *finding;

  /* With -H the runtime was asked to keep memory. */
  if (hecto_process_find_rts_flag (hecto_trace_get_process (context->trace), "-H") != NULL)
    return TRUE;

  for (gsize i = 0; i < count; i++)
    {
      const HectoCollection *collection = &collections[i];
      guint64 unused = collection->fragmentation_bytes + collection->slop_bytes;
      guint64 size;

      if (!hecto_trace_is_major (context->trace, collection))
        continue;

      size = hecto_collection_get_size (collection, context->trace, HECTO_MEMORY_HEAP_SIZE);
      if (!is_fragmented (context->trace, size, unused))
        {
          streak.n_collections = 0;
          continue;
        }

      if (streak.n_collections == 0)
        streak.range.from = collection->pause.from;
      streak = (Streak){
        { streak.range.from, collection->pause.to }, streak.n_collections + 1, size, unused
      };
      if (streak.n_collections > longest.n_collections)
        longest = streak;
    }

  if (longest.n_collections < MIN_COLLECTIONS)
    return TRUE;

  finding = hecto_rule_report (
      context, longest.range,
      (double) longest.unused_bytes
          / (double) MAX (longest.heap_bytes, context->summary->max_memory_bytes.value));
  finding->figure = BYTES (longest.unused_bytes);
  finding->text =
      FORMAT (_ ("%s of a heap of %s held no data, yet %s major collections in a row could not "
                 "give it back."),
              finding->figure, BYTES (longest.heap_bytes), COUNT (longest.n_collections));
  finding->advice = _ ("A few pinned or large objects can hold on to much memory. Copy the "
                       "ByteStrings that you keep into ShortByteString or Text.");
  return TRUE;
}

const HectoRule hecto_rule_fragmentation = { "fragmentation", N_ ("The Heap Is Fragmented"),
                                             HECTO_EVIDENCE_MEMORY, check };
