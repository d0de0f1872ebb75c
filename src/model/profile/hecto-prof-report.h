/* What a .prof file reports: a tree of cost-centre stacks, with totals for the whole run. */

#pragma once

#include "base/hecto-time.h"

/* A stack may have this many frames below MAIN. */
#define HECTO_MAX_STACK_DEPTH 60000

/* The figures are the stack's own, without those of the stacks below it. */
typedef struct
{
  guint32 cost_centre; /* among the symbols of the trace */
  guint32 parent;
  guint64 ticks;
  guint64 alloc_bytes;
  guint64 entries;
} HectoProfNode;

typedef struct
{
  HectoProfNode *nodes; /* the first is MAIN, and a parent comes before its children */
  guint32 n_nodes;
  HectoTime tick;        /* 0 if the file does not say */
  gboolean is_estimated; /* ticks and bytes come from percentages with one decimal */
} HectoProfReport;
