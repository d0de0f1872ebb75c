#pragma once

#include "eventlog/hecto-event.h"

/* What is under a point, in words. All of it is plain text, never markup, and safe to show. */
typedef struct
{
  char *title;
  GPtrArray *lines;     /* of strings */
  HectoRange range;     /* the time that it is about; empty if none */
  HectoThreadId thread; /* likewise, or HECTO_NO_THREAD */
} HectoTip;

HectoTip *hecto_tip_new (const char *title_format, ...) G_GNUC_PRINTF (1, 2);
void hecto_tip_free (HectoTip *self);

void hecto_tip_add (HectoTip *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The lines, without the title, joined by line breaks. */
char *hecto_tip_dup_body (const HectoTip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTip, hecto_tip_free)
