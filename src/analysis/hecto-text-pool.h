/* Keeps one copy of each text for the results of a pass over a growing log, which share it. Texts
 * never move, and any thread may add one. */

#pragma once

#include <glib.h>

typedef struct _HectoTextPool HectoTextPool;

HectoTextPool *hecto_text_pool_new (void);
HectoTextPool *hecto_text_pool_ref (HectoTextPool *self);
void hecto_text_pool_unref (HectoTextPool *self);

/* Equal texts give one pointer. */
const char *hecto_text_pool_intern (HectoTextPool *self, const char *text);

/* The same, and it stores the number of the text. Texts are numbered from 0 as they are added. */
const char *hecto_text_pool_number (HectoTextPool *self, const char *text, guint32 *number);

/* Returns the number of @text, or G_MAXUINT32 if it has not been added. */
guint32 hecto_text_pool_find (HectoTextPool *self, const char *text);
