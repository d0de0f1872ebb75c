/* Runs an ordered parallel map. Each item is numbered as it is taken, and its worker waits until
 * all items with lower numbers are committed. */

#include "base/hecto-ordered-map.h"

#include <pthread.h>

#include "base/hecto-parallel.h"

typedef struct
{
  const HectoOrderedMapClass *class;
  gpointer user_data;
  GCancellable *cancellable;
  gboolean has_failed_item; /* only the worker whose turn it is uses this */

  pthread_mutex_t lock; /* guards take() and the fields below */
  pthread_cond_t turn_changed;
  guint64 n_taken;
  guint64 turn;
  GError *error;
} Map;

static gboolean
take_item (Map *map, gpointer worker, guint64 *number)
{
  gboolean was_taken;

  pthread_mutex_lock (&map->lock);
  was_taken = map->error == NULL
              && !g_cancellable_set_error_if_cancelled (map->cancellable, &map->error)
              && map->class->take (worker, &map->error);
  *number = map->n_taken;
  map->n_taken += was_taken ? 1 : 0;
  pthread_mutex_unlock (&map->lock);

  return was_taken;
}

static void
finish_item (Map *map, gpointer worker, guint64 number)
{
  g_autoptr (GError) error = NULL;
  gboolean was_mapped = map->class->map (worker, &error);

  pthread_mutex_lock (&map->lock);
  while (map->turn != number)
    pthread_cond_wait (&map->turn_changed, &map->lock);
  pthread_mutex_unlock (&map->lock);

  map->has_failed_item =
      map->has_failed_item || !was_mapped || !map->class->commit (worker, &error);

  pthread_mutex_lock (&map->lock);
  if (map->error == NULL)
    map->error = g_steal_pointer (&error);
  map->turn++;
  pthread_cond_broadcast (&map->turn_changed);
  pthread_mutex_unlock (&map->lock);
}

static gpointer
work (gpointer data)
{
  Map *map = data;
  gpointer worker = map->class->new_worker (map->user_data);

  for (guint64 number; take_item (map, worker, &number);)
    {
      finish_item (map, worker, number);
      if (map->class->after_commit != NULL)
        map->class->after_commit (worker);
    }

  map->class->free_worker (worker);
  return NULL;
}

gboolean
hecto_map_in_order (const HectoOrderedMapClass *class, gpointer user_data, guint64 max_workers,
                    GCancellable *cancellable, GError **error)
{
  Map map = { class, user_data, cancellable, .lock = PTHREAD_MUTEX_INITIALIZER,
              .turn_changed = PTHREAD_COND_INITIALIZER };

  hecto_run_in_parallel (work, &map, max_workers);
  pthread_cond_destroy (&map.turn_changed);
  pthread_mutex_destroy (&map.lock);

  if (map.error != NULL)
    g_propagate_error (error, map.error);

  return map.error == NULL;
}
