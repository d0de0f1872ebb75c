#pragma once

#include "eventlog/format/hecto-event.h"

/* What is under a point, in words. All of it is plain text, never markup, and safe to show. */
typedef struct
{
  char *title;
  GPtrArray *lines;     /* of strings */
  HectoRange range;     /* the time that it is about; empty if none */
  HectoThreadId thread; /* the thread that it is about, or HECTO_NO_THREAD */
  char *key_hint;       /* replaces the line hint_line for keyboard users; or NULL */
  guint hint_line;
} HectoTip;

HectoTip *hecto_tip_new (const char *title_format, ...) G_GNUC_PRINTF (1, 2);
void hecto_tip_free (HectoTip *self);

void hecto_tip_add (HectoTip *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the one line that tells what can be done here, in its two wordings. */
void hecto_tip_add_hint (HectoTip *self, const char *for_pointer, const char *for_keys);
void hecto_tip_add_fold_hint (HectoTip *self, gboolean is_folded);

/* Changes the hint of a tip that was reached by keyboard to name keys, not clicks. */
void hecto_tip_word_for_keys (HectoTip *self);

/* Removes the hint, for a picture in which nothing can be clicked. */
void hecto_tip_drop_hint (HectoTip *self);

/* The lines, without the title, joined by line breaks. */
char *hecto_tip_dup_body (const HectoTip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTip, hecto_tip_free)
