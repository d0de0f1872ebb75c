#pragma once

#include "base/hecto-bytes.h"

/* Owns what the traces of one log point to. One thread adds to it while others read what was
 * added before: nothing in it ever moves. */
typedef struct _HectoArena HectoArena;

HectoArena *hecto_arena_new (void);
HectoArena *hecto_arena_ref (HectoArena *self);
void hecto_arena_unref (HectoArena *self);

/* Returns a copy of @text, made valid UTF-8. */
const char *hecto_arena_copy_text (HectoArena *self, HectoBytes text);

/* Copies several texts as valid UTF-8, one after the other and each with its NUL. Returns the first
 * copy. */
const char *hecto_arena_copy_texts (HectoArena *self, const HectoBytes *texts, gsize n_texts);

/* Returns a copy of @text, made valid UTF-8. Equal texts share one copy. */
const char *hecto_arena_intern_text (HectoArena *self, HectoBytes text);

/* Keeps @data alive for as long as the arena, and returns it. */
gpointer hecto_arena_keep (HectoArena *self, gpointer data, GDestroyNotify destroy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoArena, hecto_arena_unref)
