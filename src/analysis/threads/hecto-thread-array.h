/* A paged array with an item for each thread, in the order of their ids. Each item begins with its
 * HectoThreadId. */

#pragma once

#include "base/containers/hecto-paged-array.h"
#include "eventlog/format/hecto-event.h"

/* Returns NULL if @self does not have @thread. */
gconstpointer hecto_thread_array_find (const HectoPagedArray *self, HectoThreadId thread);

/* Inserts an item for each of @threads that is missing and would not be the last. @threads is a
 * sorted series of guint64, each with a different id in its high half. New items are zeros but for
 * the id. This costs as much as there are items after the first new one. */
void hecto_thread_array_make_room (HectoPagedArray *self, const HectoSeries *threads);

/* Returns the item of @thread for changing. If there is none, @thread must become the last. */
gpointer hecto_thread_array_edit (HectoPagedArray *self, HectoThreadId thread);
