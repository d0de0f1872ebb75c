#pragma once

#include <gio/gio.h>

/* The steps of an ordered parallel map. Items are mapped on all cores, and their results are
 * committed in the order of the items. A worker holds one item and its result at a time. There is
 * one more of them than of threads, so a thread whose result is not yet due goes on with another
 * worker. The steps never get a NULL @error. */
typedef struct
{
  gpointer (*new_worker) (gpointer user_data);

  /* Gives @worker the next item, one thread at a time. Returns FALSE at the end or on an error. */
  gboolean (*take) (gpointer worker, GError **error);

  /* Works on the item, at the same time as other workers. */
  gboolean (*map) (gpointer worker, GError **error);

  /* Hands the result on. It is called once for each stage, and for one stage by one thread at a
   * time. It may run at the same time as take(), and as other stages of other items. */
  gboolean (*commit) (gpointer worker, guint stage, GError **error);

  GDestroyNotify free_worker;

  /* Follows the last commit of each item, at the same time as any step of other workers. It may be
   * NULL. */
  void (*after_commit) (gpointer worker);
} HectoOrderedMapClass;

/* Runs a map on at most @max_threads threads, of which the caller is one, and waits for its end.
 * Every item that was taken is committed, unless it or an earlier item has failed. */
gboolean hecto_map_in_order (const HectoOrderedMapClass *class, gpointer user_data, guint n_stages,
                             guint64 max_threads, GCancellable *cancellable, GError **error);
