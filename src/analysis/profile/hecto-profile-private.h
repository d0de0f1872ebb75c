/* The parts of a time profile, for the files that fill it. */

#pragma once

#include "analysis/hecto-derived.h"
#include "analysis/hecto-text-pool.h"
#include "analysis/profile/hecto-stack-tree.h"
#include "base/containers/hecto-series.h"

/* The frames of ghc-stack-profiler are numbered from here, far above any cost centre. */
#define HECTO_FIRST_FRAME_ID ((guint32) 1 << 31)

typedef struct
{
  HectoSeries samples;
  HectoThreadId thread;
} HectoProfileLane;

typedef struct
{
  guint64 ticks;
  guint64 alloc_bytes;
  guint64 entries;
} HectoStackTotals;

/* What the reading of thread samples has learnt of a log. */
typedef struct _HectoSampleReader HectoSampleReader;

void hecto_sample_reader_free (HectoSampleReader *self);

struct _HectoProfile
{
  HectoStackTree tree;
  GArray *lanes;
  HectoTime tick;
  guint64 n_definitions; /* of cost centres or info tables, in the log that the samples came from */
  guint64 lineage; /* is shared with the profiles of a growing log whose stacks this one has kept */

  GArray *totals; /* of HectoStackTotals, for each stack; NULL without a .prof file */
  gboolean is_estimated;

  GArray *frames;       /* of HectoCostCentre; NULL unless threads were sampled */
  HectoTextPool *texts; /* of the frames */

  /* While the log grows, the next profile takes this over. Otherwise it is NULL. */
  HectoSampleReader *_Atomic reader;
};

HectoProfileLane *hecto_profile_add_lane (HectoProfile *self, HectoThreadId thread);

/* Gives an empty profile the stacks of @earlier, and its samples from before @before. */
void hecto_profile_take_earlier (HectoProfile *self, const HectoProfile *earlier, HectoTime before);

/* Sets is_runtime in the stacks of cost centres from @first on. */
void hecto_profile_mark_runtime (HectoProfile *self, const HectoSymbols *symbols,
                                 HectoStackId first);

/* Fills an empty profile with the samples of +RTS -p. */
gboolean hecto_profile_read_centre_samples (HectoProfile *self, const HectoDerivedJob *job,
                                            GError **error);

/* Fills an empty profile with the samples of ghc-stack-profiler. */
gboolean hecto_profile_read_thread_samples (HectoProfile *self, const HectoDerivedJob *job,
                                            GError **error);
