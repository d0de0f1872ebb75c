#pragma once

#include "eventlog/format/hecto-event.h"

typedef enum
{
  HECTO_DAMAGE_UNDECLARED_ID,
  HECTO_DAMAGE_OVERRUN, /* an event does not fit its block */
  HECTO_DAMAGE_TIME,    /* a timestamp lies far outside its block */
  HECTO_DAMAGE_CAP_LIMIT,
  HECTO_DAMAGE_HEADER,      /* that of a restart */
  HECTO_DAMAGE_INTERLEAVED, /* the rest of a block, after others that were written into it */
} HectoDamageCause;

/* Bytes that were skipped. */
typedef struct
{
  HectoDamageCause cause;
  HectoCap cap; /* whose events they were, if that is known */
  guint64 offset;
  guint64 size;
} HectoDamage;

/* A translated sentence that gives the cause, the offset and the size. */
char *hecto_damage_describe (const HectoDamage *self);
