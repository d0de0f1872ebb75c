/* Keeps the toasts that wait, and hands the overlay one at a time.
 *
 * The overlay of libadwaita 1.2 cannot be left to do that. It aborts if a toast that gave way to
 * one of high priority comes back while it is still fading out, and it uses freed memory if a toast
 * has faded out before it has finished sliding in. So the overlay's own queue stays empty, an
 * AdwToast is shown only once, and none is dismissed while it slides in. */

#include "app/widgets/hecto-toast.h"

#define STACK_KEY "hecto-toast-stack"

/* A little longer than the overlay takes to slide a toast in. */
#define SLIDE_IN_US (520 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  gconstpointer key; /* NULL unless it is an offer */
  char *markup;
  char *label;
  char *action;
  GCancellable *cancellable;
  guint seconds;
} Message;

typedef struct
{
  GtkWidget *overlay;
  GPtrArray *messages; /* the newest is last */
  AdwToast *toast;     /* the one in the overlay */
  Message *shown;      /* what the toast says; NULL once that has been removed */
  gint64 shown_at;     /* on the frame clock */
  guint tick;
} Stack;

static void
message_free (gpointer data)
{
  Message *message = data;

  g_free (message->markup);
  g_free (message->label);
  g_free (message->action);
  g_clear_object (&message->cancellable);
  g_free (message);
}

static void
stack_free (gpointer data)
{
  Stack *stack = data;

  if (stack->toast != NULL)
    g_signal_handlers_disconnect_by_data (stack->toast, stack);

  g_clear_object (&stack->toast);
  g_ptr_array_unref (stack->messages);
  g_free (stack);
}

static Stack *
get_stack (AdwToastOverlay *toasts)
{
  Stack *stack = g_object_get_data (G_OBJECT (toasts), STACK_KEY);

  if (stack == NULL)
    {
      stack = g_new (Stack, 1);
      *stack = (Stack){ GTK_WIDGET (toasts), g_ptr_array_new_with_free_func (message_free) };
      g_object_set_data_full (G_OBJECT (toasts), STACK_KEY, stack, stack_free);
    }

  return stack;
}

static void remove_message (Stack *stack, Message *message);

/* The user or the timeout has dismissed the toast. The overlay hears of it in update_cb(). */
static void
dismissed_cb (AdwToast *toast, Stack *stack)
{
  g_signal_stop_emission_by_name (toast, "dismissed");
  if (stack->shown != NULL)
    remove_message (stack, stack->shown);
}

static void
hide_toast (Stack *stack)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&stack->toast);

  stack->shown = NULL;
  g_signal_handlers_disconnect_by_data (toast, stack);

  /* adw_toast_dismiss() would do nothing if dismissed_cb() has held back an earlier call. */
  g_signal_emit_by_name (toast, "dismissed");
}

static void
show_message (Stack *stack, Message *message)
{
  stack->shown = message;
  stack->toast =
      g_object_new (ADW_TYPE_TOAST, "title", message->markup, "button-label", message->label,
                    "action-name", message->action, "timeout", message->seconds, NULL);

  if (message->cancellable != NULL)
    g_signal_connect_object (stack->toast, "button-clicked", G_CALLBACK (g_cancellable_cancel),
                             message->cancellable, G_CONNECT_SWAPPED);

  /* This handler has to come before the overlay's. */
  g_signal_connect (stack->toast, "dismissed", G_CALLBACK (dismissed_cb), stack);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (stack->overlay), g_object_ref (stack->toast));
}

/* Animations advance by frames, so only the frame clock can tell that one has ended. */
static gboolean
update_cb (GtkWidget *overlay, GdkFrameClock *clock, gpointer data)
{
  Stack *stack = data;
  GPtrArray *messages = stack->messages;
  Message *newest = messages->len > 0 ? messages->pdata[messages->len - 1] : NULL;
  gint64 now = gdk_frame_clock_get_frame_time (clock);

  if (stack->toast != NULL && adw_get_enable_animations (overlay)
      && now < stack->shown_at + SLIDE_IN_US)
    return G_SOURCE_CONTINUE;

  stack->tick = 0;
  if (newest != NULL && newest == stack->shown)
    return G_SOURCE_REMOVE;

  if (stack->toast != NULL)
    hide_toast (stack);
  if (newest != NULL)
    show_message (stack, newest);

  stack->shown_at = now;
  return G_SOURCE_REMOVE;
}

static void
queue_update (Stack *stack)
{
  /* An overlay that has left its window dismisses its toast as it is disposed of. */
  if (stack->tick == 0 && gtk_widget_get_root (stack->overlay) != NULL)
    stack->tick = gtk_widget_add_tick_callback (stack->overlay, update_cb, stack, NULL);
}

static void
remove_message (Stack *stack, Message *message)
{
  if (stack->shown == message)
    stack->shown = NULL;

  g_ptr_array_remove (stack->messages, message);
  queue_update (stack);
}

/* An offer is known by its key, and any other message by its words. */
static Message *
find_message (const Stack *stack, gconstpointer key, const char *markup)
{
  for (guint i = 0; i < stack->messages->len; i++)
    {
      Message *message = stack->messages->pdata[i];

      if (message->key == key && (key != NULL || g_strcmp0 (message->markup, markup) == 0))
        return message;
    }

  return NULL;
}

static Message *
find_offer (AdwToastOverlay *toasts, gconstpointer key)
{
  return toasts != NULL ? find_message (get_stack (toasts), key, NULL) : NULL;
}

static void
add_message (AdwToastOverlay *toasts, gconstpointer key, const char *markup, HectoOffer offer)
{
  if (toasts == NULL)
    return;

  Stack *stack = get_stack (toasts);
  Message *earlier = find_message (stack, key, markup);
  Message *message = g_new (Message, 1);

  if (earlier != NULL)
    remove_message (stack, earlier);

  *message = (Message){
    .key = key,
    .markup = g_strdup (markup),
    .label = g_strdup (offer.label),
    .action = g_strdup (offer.action),
    .seconds = offer.seconds,
  };
  g_set_object (&message->cancellable, offer.cancellable);
  g_ptr_array_add (stack->messages, message);
  queue_update (stack);
}

void
hecto_toast (AdwToastOverlay *toasts, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);

  add_message (toasts, NULL, markup, (HectoOffer){ .seconds = HECTO_TOAST_SECONDS });
}

void
hecto_toast_offer (AdwToastOverlay *toasts, gconstpointer key, const char *text, HectoOffer offer)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  add_message (toasts, key, markup, offer);
}

gboolean
hecto_toast_is_offered (AdwToastOverlay *toasts, gconstpointer key)
{
  return find_offer (toasts, key) != NULL;
}

void
hecto_toast_set_text (AdwToastOverlay *toasts, gconstpointer key, const char *text)
{
  Message *message = find_offer (toasts, key);

  if (message == NULL)
    return;

  g_free (message->markup);
  message->markup = g_markup_escape_text (text, -1);
  if (get_stack (toasts)->shown == message)
    adw_toast_set_title (get_stack (toasts)->toast, message->markup);
}

void
hecto_toast_withdraw (AdwToastOverlay *toasts, gconstpointer key)
{
  Message *message = find_offer (toasts, key);

  if (message != NULL)
    remove_message (get_stack (toasts), message);
}

AdwToastOverlay *
hecto_toast_find_overlay (GtkWidget *widget)
{
  return ADW_TOAST_OVERLAY (gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY));
}
