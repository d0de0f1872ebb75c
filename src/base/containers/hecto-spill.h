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
  gsize n_reused;  /* of the bytes after those, which have the pages of earlier ones */
  GArray *extents; /* the places in the file of the first n_spilled bytes */
} HectoSpillArea;

/* An area is worth its cost from this size on, and spills in multiples of it. */
#define HECTO_SPILL_STEP ((gsize) 512 << 10)

/* Makes room for at least @size bytes. Its data may move. */
void hecto_spill_area_reserve (HectoSpillArea *self, gsize size);

/* Notes that the first @n_filled bytes are in use, and spills them if memory is over the budget.
 * That is much faster unless another thread may be reading the area, which @is_shared tells. */
void hecto_spill_area_settle (HectoSpillArea *self, gsize n_filled, gboolean is_shared);
void hecto_spill_area_clear (HectoSpillArea *self);

/* Returns a copy of @data, which lies in the file if memory is over the budget. */
GBytes *hecto_spill_copy (gconstpointer data, gsize size);

/* Gives the disk space and the memory that have been freed back to the system. This may be slow.
 * Otherwise the disk space goes back before the next write, or with the last of the file. */
void hecto_spill_trim (void);

/* Returns how many bytes of the file are in use. */
guint64 hecto_spill_get_disk_size (void);

/* Returns translated sentences on why the file could not be written, or NULL. Each failure is
 * returned once. */
char *hecto_spill_take_failure (void);

/* Replaces the budget, which lets tests spill small logs. */
void hecto_spill_set_budget (gsize size);
