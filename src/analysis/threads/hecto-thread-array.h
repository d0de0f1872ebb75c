/* A paged array with an item for each thread, in the order of their ids. Each item begins with its
 * HectoThreadId. */

#pragma once

#include "base/hecto-paged-array.h"
#include "eventlog/format/hecto-event.h"

/* Returns NULL if @self does not have @thread. */
gconstpointer hecto_thread_array_find (const HectoPagedArray *self, HectoThreadId thread);

/* Inserts an item for each of the ascending @threads that is missing and would not be the last. New
 * items are zeros but for the id. This costs as much as there are items after the first new one. */
void hecto_thread_array_make_room (HectoPagedArray *self, const HectoThreadId *threads,
                                   gsize n_threads);

/* Returns the item of @thread for changing. If there is none, @thread must become the last. */
gpointer hecto_thread_array_edit (HectoPagedArray *self, HectoThreadId thread);
