#pragma once

#include "eventlog/format/hecto-event.h"

typedef enum
{
  HECTO_DAMAGE_UNDECLARED_ID,
  HECTO_DAMAGE_OVERRUN, /* an event does not fit its block */
  HECTO_DAMAGE_TIME,    /* a timestamp lies far outside its block */
  HECTO_DAMAGE_CAP_LIMIT,
  HECTO_DAMAGE_HEADER,      /* the header of a restarted log is damaged */
  HECTO_DAMAGE_INTERLEAVED, /* the rest of a block, after others that were written into it */
} HectoDamageCause;

/* A range of bytes that had to be skipped. */
typedef struct
{
  HectoDamageCause cause;
  HectoCap cap; /* whose events they were, if that is known */
  guint64 offset;
  guint64 size;
} HectoDamage;

/* Returns a translated sentence that gives the cause, the offset and the size. */
char *hecto_damage_describe (const HectoDamage *self);
