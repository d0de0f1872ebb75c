/* What is stored of one label: its instances, and its STARTs that have no STOP. */

#pragma once

#include "analysis/intervals/hecto-packed-times.h"
#include "base/containers/hecto-paged-array.h"

/* The values that are stored with the start time of each instance. */
typedef enum
{
  HECTO_START_LENGTH,
  HECTO_START_SENDER,
  HECTO_START_NUMBER,
  HECTO_START_NESTED, /* the time that the instances inside it cover */
  HECTO_N_START_VALUES,
} HectoStartValue;

/* An unclosed START has this in place of its length: how many instances start before it. */
#define HECTO_UNCLOSED_RANK HECTO_START_LENGTH

typedef struct
{
  const char *text;
  HectoTime first_seen;
  HectoPackedTimes starts; /* the instances, in the order of their starts */
  HectoPackedTimes ends;   /* the end times of the instances, sorted separately */

  /* Only a matcher sets this, while it has instances of the label that are not stored yet. */
  struct _HectoWaiting *waiting;

  /*< private >*/
  HectoTime last_leaf_end;          /* the latest end in the last leaf of starts */
  struct _HectoLabelExtras *extras; /* NULL for most labels of a log that has very many */
} HectoLabel;

/* In an array of this class, a label overlaps the time up to its last START or STOP, not counting
 * STOPs that close nothing. */
extern const HectoItemClass hecto_label_class;

HectoLabel hecto_label_make (const char *text, HectoTime first_seen);

/* Appends instances, whose ends the caller appends. */
void hecto_label_add_starts (HectoLabel *self, const HectoPackedTimesRecord *starts, gsize count);

/* Appends STARTs that are still open at the end, so that a growing log can close them. */
void hecto_label_add_unclosed (HectoLabel *self, const HectoPackedTimesRecord *starts, gsize count);
const HectoPackedTimes *hecto_label_get_unclosed (const HectoLabel *self);

/* Makes a label that is shared with an earlier result ready for appending. It keeps @n_starts
 * instances, which are all or whole leaves, their ends before @time, and @n_unclosed STARTs. */
void hecto_label_continue (HectoLabel *self, guint64 n_starts, HectoTime time, guint64 n_unclosed);

/* Returns the first leaf from @leaf on that has an instance which ends at or after @time, or
 * G_MAXUINT64 if there is none. */
guint64 hecto_label_find_leaf_ending_after (const HectoLabel *self, guint64 leaf, HectoTime time);
