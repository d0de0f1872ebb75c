/* Keeps what grows with a log out of the memory that the system cannot reclaim. Once the process
 * holds more than a budget of such data, finished parts are written to one unlinked file in the
 * user's cache folder, and mapped back. Readers see the same bytes at the same address, and the
 * system may drop and reload them as it likes. If the file cannot be written, the data stays in
 * memory. */

#pragma once

#include <glib.h>

/* Memory that is filled from its start. The bytes may be changed at any time by the one thread that
 * calls the functions below. Only those that have been touched take up memory. */
typedef struct
{
  guint8 *data;
  gsize size;

  /*< private >*/
  gsize n_filled;
  gsize n_spilled;
  GArray *extents; /* the places in the file of the first n_spilled bytes */
} HectoSpillArea;

/* An area is worth its cost from this size on, and spills in multiples of it. */
#define HECTO_SPILL_STEP ((gsize) 2 << 20)

/* Makes room for at least @size bytes. An area starts as zeros. Its data may move. */
void hecto_spill_area_reserve (HectoSpillArea *self, gsize size);

/* Notes that the first @n_filled bytes are in use, and spills them if memory is over the budget. */
void hecto_spill_area_settle (HectoSpillArea *self, gsize n_filled);
void hecto_spill_area_clear (HectoSpillArea *self);

/* Returns a copy of @data, which lies in the file if memory is over the budget. */
GBytes *hecto_spill_copy (gconstpointer data, gsize size);

/* Returns how many bytes are in the file now. */
guint64 hecto_spill_get_disk_size (void);

/* Returns translated sentences on why the file could not be written, or NULL. Each failure is
 * returned once. */
char *hecto_spill_take_failure (void);

/* Replaces the budget, which lets tests spill small logs. */
void hecto_spill_set_budget (gsize size);
