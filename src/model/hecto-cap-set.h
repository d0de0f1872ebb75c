#pragma once

#include "eventlog/format/hecto-event.h"

/* A set of capabilities. A set of all zeros is empty. */
typedef struct
{
  guint64 words[HECTO_MAX_CAPS / 64];
} HectoCapSet;

static inline gboolean
hecto_cap_set_contains (const HectoCapSet *self, HectoCap cap)
{
  return cap < HECTO_MAX_CAPS && (self->words[cap / 64] >> (cap % 64) & 1) != 0;
}

void hecto_cap_set_put (HectoCapSet *self, HectoCap cap, gboolean is_member);

/* Reads a list such as "0-3, 7", or "all". Leaves @self as it was unless that succeeds. */
gboolean hecto_cap_set_parse (HectoCapSet *self, const char *text);

/* The members below @n_caps, such as "0–3, 7". */
char *hecto_cap_set_format (const HectoCapSet *self, guint n_caps);

/* The form that scripts use, such as "0-3,7" or "all". */
char *hecto_cap_set_to_string (const HectoCapSet *self);
