#pragma once

#include <gio/gio.h>

/* The steps of an ordered parallel map. Each thread has a worker, which holds one item at a time.
 * Items are mapped on all cores, and their results are committed in the order of the items. A
 * result is committed by the thread that made it, while it is still in that core's cache, and only
 * one result for each core is in memory. The steps never get a NULL @error. */
typedef struct
{
  gpointer (*new_worker) (gpointer user_data);

  /* Gives @worker the next item, one thread at a time. Returns FALSE at the end or on an error. */
  gboolean (*take) (gpointer worker, GError **error);

  /* Works on the item, at the same time as other workers. */
  gboolean (*map) (gpointer worker, GError **error);

  /* Hands the result on, one thread at a time. It may run at the same time as take(). */
  gboolean (*commit) (gpointer worker, GError **error);

  GDestroyNotify free_worker;

  /* Follows each commit, at the same time as any step of other workers. It may be NULL. */
  void (*after_commit) (gpointer worker);
} HectoOrderedMapClass;

/* Runs a map on at most @max_workers threads, of which the caller is one, and waits for its end.
 * Every item that was taken is committed, unless it or an earlier item has failed. */
gboolean hecto_map_in_order (const HectoOrderedMapClass *class, gpointer user_data,
                             guint64 max_workers, GCancellable *cancellable, GError **error);
