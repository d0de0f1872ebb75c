/* Sorts many items by a number, faster than comparing them would. */

#pragma once

#include <glib.h>

/* Sorts @count items stably by the guint64 that each begins with, in linear time. @item_size must
 * be a multiple of 8, and @scratch must have room for all items. */
void hecto_radix_sort (gpointer items, gsize count, gsize item_size, gpointer scratch);
