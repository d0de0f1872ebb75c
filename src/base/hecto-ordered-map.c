/* Runs an ordered parallel map. Each thread commits a result that is due if there is one, and else
 * maps a new item. It waits only when it can do neither. */

#include "base/hecto-ordered-map.h"

#include <pthread.h>

#include "base/hecto-parallel.h"

typedef struct
{
  gpointer worker;
  guint64 number;
  gboolean is_mapped;
  guint n_stages_left;
  GError *error;
  GList link;
} Item;

typedef struct
{
  GList *next; /* of the items; NULL while the stage has passed all that were taken */
  gboolean is_busy;
} Stage;

typedef struct
{
  const HectoOrderedMapClass *class;
  gpointer user_data;
  GCancellable *cancellable;
  guint n_stages;

  pthread_mutex_t lock; /* guards take() and the fields below */
  pthread_cond_t changed;
  Stage *stages;
  GQueue items; /* in order, from being taken until their last commit */
  GQueue spare_items;
  guint n_more_items; /* that may still be made */
  gboolean has_taken_all;
  guint64 n_taken;
  guint64 first_failed;
  GError *error;
} Map;

/* The functions up to work() are called with the lock held, and release it while a step runs. */

static Item *
ensure_spare_item (Map *self)
{
  if (self->spare_items.length == 0 && self->n_more_items > 0)
    {
      Item *item = g_new (Item, 1);

      *item = (Item){ self->class->new_worker (self->user_data), .link.data = item };
      g_queue_push_head_link (&self->spare_items, &item->link);
      self->n_more_items--;
    }

  return g_queue_peek_head (&self->spare_items);
}

static void
map_next (Map *self, Item *item)
{
  self->has_taken_all = self->error != NULL
                        || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error)
                        || !self->class->take (item->worker, &self->error);
  if (self->has_taken_all)
    return;

  g_queue_unlink (&self->spare_items, &item->link);
  g_queue_push_tail_link (&self->items, &item->link);
  item->number = self->n_taken++;
  item->is_mapped = FALSE;
  item->n_stages_left = self->n_stages;
  for (Stage *stage = self->stages; stage < self->stages + self->n_stages; stage++)
    stage->next = stage->next != NULL ? stage->next : &item->link;

  pthread_mutex_unlock (&self->lock);
  self->class->map (item->worker, &item->error);
  pthread_mutex_lock (&self->lock);
  item->is_mapped = TRUE;
}

/* Returns the stage whose due item is the earliest, or NULL if no stage can go on. */
static Stage *
find_due_stage (const Map *self)
{
  Stage *due = NULL;

  for (Stage *stage = self->stages; stage < self->stages + self->n_stages; stage++)
    {
      const Item *item = stage->next != NULL ? stage->next->data : NULL;

      if (item != NULL && item->is_mapped && !stage->is_busy
          && (due == NULL || item->number < ((const Item *) due->next->data)->number))
        due = stage;
    }

  return due;
}

/* Takes over @error, if there is one. */
static void
note_failure (Map *self, const Item *item, GError *error)
{
  if (error == NULL)
    return;

  self->first_failed = MIN (self->first_failed, item->number);
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
  g_clear_error (&error);
}

static void
retire (Map *self, Item *item)
{
  g_queue_unlink (&self->items, &item->link);
  if (self->class->after_commit != NULL)
    {
      pthread_cond_broadcast (&self->changed);
      pthread_mutex_unlock (&self->lock);
      self->class->after_commit (item->worker);
      pthread_mutex_lock (&self->lock);
    }

  /* The worker that was used last is the likeliest to be in a cache. */
  g_queue_push_head_link (&self->spare_items, &item->link);
}

static void
commit_next (Map *self, Stage *stage)
{
  Item *item = stage->next->data;
  GError *error = NULL;

  note_failure (self, item, g_steal_pointer (&item->error));
  if (item->number < self->first_failed)
    {
      stage->is_busy = TRUE;
      pthread_mutex_unlock (&self->lock);
      self->class->commit (item->worker, (guint) (stage - self->stages), &error);
      pthread_mutex_lock (&self->lock);
      stage->is_busy = FALSE;
      note_failure (self, item, error);
    }

  stage->next = stage->next->next;
  if (--item->n_stages_left == 0)
    retire (self, item);
}

/* A thread may leave while items remain, because whoever works on those goes on to commit them. */
static gpointer
work (gpointer data)
{
  Map *self = data;

  pthread_mutex_lock (&self->lock);
  self->n_more_items++;
  for (Stage *due; (due = find_due_stage (self)) != NULL || !self->has_taken_all;)
    {
      if (due != NULL)
        commit_next (self, due);
      else if (ensure_spare_item (self) != NULL)
        map_next (self, self->spare_items.head->data);
      else
        {
          pthread_cond_wait (&self->changed, &self->lock);
          continue;
        }

      pthread_cond_broadcast (&self->changed);
    }
  pthread_mutex_unlock (&self->lock);

  return NULL;
}

gboolean
hecto_map_in_order (const HectoOrderedMapClass *class, gpointer user_data, guint n_stages,
                    guint64 max_threads, GCancellable *cancellable, GError **error)
{
  g_autofree Stage *stages = g_new0 (Stage, n_stages);
  Map self = { class,
               user_data,
               cancellable,
               n_stages,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .changed = PTHREAD_COND_INITIALIZER,
               .stages = stages,
               .n_more_items = 1,
               .first_failed = G_MAXUINT64 };

  hecto_run_in_parallel (work, &self, max_threads);
  pthread_cond_destroy (&self.changed);
  pthread_mutex_destroy (&self.lock);

  for (GList *link; (link = g_queue_pop_head_link (&self.spare_items)) != NULL;)
    {
      g_autofree Item *item = link->data;

      class->free_worker (item->worker);
    }

  if (self.error != NULL)
    g_propagate_error (error, self.error);

  return self.error == NULL;
}
