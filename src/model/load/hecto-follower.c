/* Runs the follow loop on a thread of its own, and delivers its updates to the main context as a
 * signal. */

#include "model/load/hecto-follower.h"

#include <pthread.h>

#include "model/load/hecto-follow-loop.h"

/* What the follower shares with its thread, which may outlive it. */
typedef struct
{
  _Atomic guint n_owners;
  HectoInput *input;
  char *executable;
  GCancellable *cancellable;
  HectoProgress progress;

  pthread_mutex_t lock; /* guards updates and wakeup */
  GQueue updates;
  GSource *wakeup; /* NULL once cancelled */
} Mailbox;

struct _HectoFollower
{
  GObject parent_instance;

  Mailbox *mailbox;
  HectoFollowUpdate *update;
};

G_DEFINE_FINAL_TYPE (HectoFollower, hecto_follower, G_TYPE_OBJECT)

static guint changed_signal;

static void
free_update (gpointer data)
{
  HectoFollowUpdate *update = data;

  g_clear_object (&update->trace);
  g_clear_error (&update->error);
  g_free (update);
}

static void
release_mailbox (Mailbox *mailbox)
{
  if (--mailbox->n_owners > 0)
    return;

  g_queue_clear_full (&mailbox->updates, free_update);
  pthread_mutex_destroy (&mailbox->lock);
  g_cancellable_release_fd (mailbox->cancellable);
  g_object_unref (mailbox->cancellable);
  g_object_unref (mailbox->input);
  g_free (mailbox->executable);
  g_free (mailbox);
}

/* Queues an update. It replaces an undelivered trace of the same run, so a busy listener skips
 * traces, but never the last of a run. */
static void
post (const HectoFollowUpdate *update, gpointer user_data)
{
  Mailbox *mailbox = user_data;
  HectoFollowUpdate *copy = g_memdup2 (update, sizeof *update);
  const HectoFollowUpdate *last;

  pthread_mutex_lock (&mailbox->lock);
  last = g_queue_peek_tail (&mailbox->updates);
  if (last != NULL && last->state == HECTO_FOLLOW_FOLLOWING && last->run == update->run
      && update->trace != NULL)
    free_update (g_queue_pop_tail (&mailbox->updates));
  g_queue_push_tail (&mailbox->updates, copy);
  if (mailbox->wakeup != NULL)
    g_source_set_ready_time (mailbox->wakeup, 0);
  pthread_mutex_unlock (&mailbox->lock);
}

static gpointer
follow (gpointer data)
{
  Mailbox *mailbox = data;

  hecto_follow_loop_run (mailbox->input, mailbox->executable, post, mailbox, &mailbox->progress,
                         mailbox->cancellable);
  release_mailbox (mailbox);
  return NULL;
}

static gboolean
deliver_cb (gpointer user_data)
{
  g_autoptr (HectoFollower) self = g_object_ref (user_data);
  Mailbox *mailbox = self->mailbox;
  HectoFollowUpdate *update;

  pthread_mutex_lock (&mailbox->lock);
  update = g_queue_pop_head (&mailbox->updates);
  if (mailbox->updates.length == 0)
    g_source_set_ready_time (mailbox->wakeup, -1);
  pthread_mutex_unlock (&mailbox->lock);

  if (update->trace == NULL)
    update->trace = g_steal_pointer (&self->update->trace);
  free_update (self->update);
  self->update = update;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_wakeup (GSource *source, GSourceFunc callback, gpointer user_data)
{
  return callback (user_data);
}

static void
hecto_follower_finalize (GObject *object)
{
  HectoFollower *self = HECTO_FOLLOWER (object);

  hecto_follower_cancel (self);
  release_mailbox (self->mailbox);
  free_update (self->update);

  G_OBJECT_CLASS (hecto_follower_parent_class)->finalize (object);
}

static void
hecto_follower_class_init (HectoFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_follower_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
hecto_follower_init (HectoFollower *self)
{
  self->update = g_new0 (HectoFollowUpdate, 1);
}

HectoFollower *
hecto_follower_new (HectoInput *input, const char *executable)
{
  static GSourceFuncs wakeup_funcs = { .dispatch = dispatch_wakeup };
  HectoFollower *self;
  Mailbox *mailbox;
  pthread_t thread;

  g_return_val_if_fail (HECTO_IS_INPUT (input), NULL);

  self = g_object_new (HECTO_TYPE_FOLLOWER, NULL);
  self->mailbox = mailbox = g_new0 (Mailbox, 1);
  mailbox->n_owners = 2;
  mailbox->input = g_object_ref (input);
  mailbox->executable = g_strdup (executable);
  mailbox->cancellable = g_cancellable_new ();
  pthread_mutex_init (&mailbox->lock, NULL);

  /* Holding the descriptor keeps each read of a stream from making and closing one. */
  g_cancellable_get_fd (mailbox->cancellable);

  /* The low priority lets the window handle input and draw before it takes an update. */
  mailbox->wakeup = g_source_new (&wakeup_funcs, sizeof (GSource));
  g_source_set_priority (mailbox->wakeup, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (mailbox->wakeup, deliver_cb, self, NULL);
  g_source_attach (mailbox->wakeup, g_main_context_get_thread_default ());

  if (pthread_create (&thread, NULL, follow, mailbox) != 0)
    g_error ("Cannot start a thread");
  pthread_detach (thread);

  return self;
}

void
hecto_follower_cancel (HectoFollower *self)
{
  GSource *wakeup;

  g_return_if_fail (HECTO_IS_FOLLOWER (self));

  pthread_mutex_lock (&self->mailbox->lock);
  wakeup = g_steal_pointer (&self->mailbox->wakeup);
  pthread_mutex_unlock (&self->mailbox->lock);

  if (wakeup == NULL)
    return;

  g_source_destroy (wakeup);
  g_source_unref (wakeup);
  g_cancellable_cancel (self->mailbox->cancellable);
}

HectoFollowState
hecto_follower_get_state (HectoFollower *self)
{
  return self->update->state;
}

const GError *
hecto_follower_get_error (HectoFollower *self)
{
  return self->update->error;
}

HectoTrace *
hecto_follower_get_trace (HectoFollower *self)
{
  return self->update->trace;
}

guint
hecto_follower_get_run (HectoFollower *self)
{
  return self->update->run;
}

const HectoProgress *
hecto_follower_get_progress (HectoFollower *self)
{
  return &self->mailbox->progress;
}
