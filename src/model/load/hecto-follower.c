#include "model/load/hecto-follower.h"

#include <pthread.h>

#include "model/load/hecto-follow-loop.h"

/* What the follower shares with its thread, which may outlive it. */
typedef struct
{
  _Atomic guint n_owners;
  GFile *file;
  GCancellable *cancellable;
  HectoProgress progress;

  pthread_mutex_t lock; /* guards what follows */
  GQueue news;
  GSource *bell; /* NULL once cancelled */
} Mailbox;

struct _HectoFollower
{
  GObject parent_instance;

  Mailbox *mailbox;
  HectoFollowNews *news;
};

G_DEFINE_FINAL_TYPE (HectoFollower, hecto_follower, G_TYPE_OBJECT)

static guint changed_signal;

static void
free_news (gpointer data)
{
  HectoFollowNews *news = data;

  g_clear_object (&news->trace);
  g_clear_error (&news->error);
  g_free (news);
}

static void
release_mailbox (Mailbox *mailbox)
{
  if (--mailbox->n_owners > 0)
    return;

  g_queue_clear_full (&mailbox->news, free_news);
  pthread_mutex_destroy (&mailbox->lock);
  g_cancellable_release_fd (mailbox->cancellable);
  g_object_unref (mailbox->cancellable);
  g_object_unref (mailbox->file);
  g_free (mailbox);
}

/* A busy listener skips traces, but never the last of a run. */
static void
post (const HectoFollowNews *news, gpointer user_data)
{
  Mailbox *mailbox = user_data;
  HectoFollowNews *copy = g_memdup2 (news, sizeof *news);
  const HectoFollowNews *last;

  pthread_mutex_lock (&mailbox->lock);
  last = g_queue_peek_tail (&mailbox->news);
  if (last != NULL && last->state == HECTO_FOLLOW_FOLLOWING && last->run == news->run
      && news->trace != NULL)
    free_news (g_queue_pop_tail (&mailbox->news));
  g_queue_push_tail (&mailbox->news, copy);
  if (mailbox->bell != NULL)
    g_source_set_ready_time (mailbox->bell, 0);
  pthread_mutex_unlock (&mailbox->lock);
}

static gpointer
follow (gpointer data)
{
  Mailbox *mailbox = data;

  hecto_follow_loop_run (mailbox->file, post, mailbox, &mailbox->progress, mailbox->cancellable);
  release_mailbox (mailbox);
  return NULL;
}

static gboolean
deliver_cb (gpointer user_data)
{
  g_autoptr (HectoFollower) self = g_object_ref (user_data);
  Mailbox *mailbox = self->mailbox;
  HectoFollowNews *news;

  pthread_mutex_lock (&mailbox->lock);
  news = g_queue_pop_head (&mailbox->news);
  if (mailbox->news.length == 0)
    g_source_set_ready_time (mailbox->bell, -1);
  pthread_mutex_unlock (&mailbox->lock);

  if (news->trace == NULL)
    news->trace = g_steal_pointer (&self->news->trace);
  free_news (self->news);
  self->news = news;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_bell (GSource *source, GSourceFunc callback, gpointer user_data)
{
  return callback (user_data);
}

static void
hecto_follower_finalize (GObject *object)
{
  HectoFollower *self = HECTO_FOLLOWER (object);

  hecto_follower_cancel (self);
  release_mailbox (self->mailbox);
  free_news (self->news);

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
  self->news = g_new0 (HectoFollowNews, 1);
}

HectoFollower *
hecto_follower_new (GFile *file)
{
  static GSourceFuncs bell_funcs = { .dispatch = dispatch_bell };
  HectoFollower *self;
  Mailbox *mailbox;
  pthread_t thread;

  g_return_val_if_fail (G_IS_FILE (file), NULL);

  self = g_object_new (HECTO_TYPE_FOLLOWER, NULL);
  self->mailbox = mailbox = g_new0 (Mailbox, 1);
  mailbox->n_owners = 2;
  mailbox->file = g_object_ref (file);
  mailbox->cancellable = g_cancellable_new ();
  pthread_mutex_init (&mailbox->lock, NULL);

  /* Or else each read of a stream would make a descriptor and close it again. */
  g_cancellable_get_fd (mailbox->cancellable);

  /* Input and drawing come first. */
  mailbox->bell = g_source_new (&bell_funcs, sizeof (GSource));
  g_source_set_priority (mailbox->bell, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (mailbox->bell, deliver_cb, self, NULL);
  g_source_attach (mailbox->bell, g_main_context_get_thread_default ());

  if (pthread_create (&thread, NULL, follow, mailbox) != 0)
    g_error ("Cannot start a thread");
  pthread_detach (thread);

  return self;
}

void
hecto_follower_cancel (HectoFollower *self)
{
  GSource *bell;

  g_return_if_fail (HECTO_IS_FOLLOWER (self));

  pthread_mutex_lock (&self->mailbox->lock);
  bell = g_steal_pointer (&self->mailbox->bell);
  pthread_mutex_unlock (&self->mailbox->lock);

  if (bell == NULL)
    return;

  g_source_destroy (bell);
  g_source_unref (bell);
  g_cancellable_cancel (self->mailbox->cancellable);
}

HectoFollowState
hecto_follower_get_state (HectoFollower *self)
{
  return self->news->state;
}

const GError *
hecto_follower_get_error (HectoFollower *self)
{
  return self->news->error;
}

HectoTrace *
hecto_follower_get_trace (HectoFollower *self)
{
  return self->news->trace;
}

guint
hecto_follower_get_run (HectoFollower *self)
{
  return self->news->run;
}

const HectoProgress *
hecto_follower_get_progress (HectoFollower *self)
{
  return &self->mailbox->progress;
}
