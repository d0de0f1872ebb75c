#pragma once

#include "base/hecto-time.h"

/* A heap profile: censuses, each of which gives the bytes of some bands. */
typedef struct _HectoHeapProfile HectoHeapProfile;

/* The breakdowns, numbered as by the runtime. Any other number is read as unknown. */
typedef enum
{
  HECTO_BREAKDOWN_UNKNOWN = 0,
  HECTO_BREAKDOWN_COST_CENTRE = 1,
  HECTO_BREAKDOWN_MODULE = 2,
  HECTO_BREAKDOWN_DESCRIPTION = 3,
  HECTO_BREAKDOWN_TYPE = 4,
  HECTO_BREAKDOWN_RETAINER = 5,
  HECTO_BREAKDOWN_BIOGRAPHY = 6,
  HECTO_BREAKDOWN_CLOSURE_TYPE = 7,
  HECTO_BREAKDOWN_INFO_TABLE = 8,
  HECTO_BREAKDOWN_ERA = 9,
  HECTO_N_BREAKDOWNS,
} HectoBreakdown;

typedef struct
{
  HectoBreakdown breakdown;
  HectoTime period;    /* 0 if the log does not say */
  const char *filters; /* as flags, such as "-hmMain -hbdrag"; or NULL */
} HectoHeapSettings;

/* Bands are numbered from 0 as they first appear, so a growing log keeps its numbers. */
typedef guint32 HectoBandId;

#define HECTO_NO_BAND ((HectoBandId) G_MAXUINT32)

/* What the log does not say is NULL. */
typedef struct
{
  /* The runtime's own, or for -hc the whole stack ("inner/outer"), or for -hi the constructor
   * or binding with its location. Two bands may have the same. */
  const char *label;
  const char *module;
  const char *type;
  const char *location;
  const char *closure_type; /* for -hi */
  const char *symbol;       /* for -hi */
  const char *const *stack; /* for -hc: innermost first, without MAIN, ended by NULL */
} HectoBand;

typedef struct
{
  guint64 bytes; /* never 0 */
  HectoBandId band;
} HectoHeapEntry;

typedef struct
{
  HectoTime time;
  guint64 total_bytes; /* capped at G_MAXINT64, like each entry */
  gsize first_entry;
  guint32 n_entries;
} HectoCensus;

const HectoHeapSettings *hecto_heap_profile_get_settings (const HectoHeapProfile *self);

/* Whether it has no census. */
gboolean hecto_heap_profile_is_empty (const HectoHeapProfile *self);

guint32 hecto_heap_profile_get_n_bands (const HectoHeapProfile *self);
const HectoBand *hecto_heap_profile_get_band (const HectoHeapProfile *self, HectoBandId band);

/* The censuses taken in @range, in order. Those of all ranges lie in one array. */
const HectoCensus *hecto_heap_profile_get_censuses (const HectoHeapProfile *self, HectoRange range,
                                                    gsize *n_censuses);

/* The n_entries of @census, in no order. No band occurs twice, and one that is missing is 0. */
const HectoHeapEntry *hecto_heap_profile_get_entries (const HectoHeapProfile *self,
                                                      const HectoCensus *census);

/* Such as "-hc", or NULL for one that is new to us. */
const char *hecto_breakdown_get_flag (HectoBreakdown breakdown);

/* The runtime's words, such as "cost centre", for JSON. gettext() translates them. */
const char *hecto_breakdown_get_name (HectoBreakdown breakdown);
