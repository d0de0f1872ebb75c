/* The buttons and actions that move the selection from one instance of the chosen label to the
 * next. */

#include "config.h"

#include "app/intervals/hecto-interval-stepper.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

#define NO_INDEX G_MAXUINT64

struct _HectoIntervalStepper
{
  GtkBox parent_instance;

  GtkLabel *position;
  HectoSession *session;
  GSimpleAction *next;
  GSimpleAction *previous;
  guint64 last_step; /* tells apart instances that start together */
};

G_DEFINE_FINAL_TYPE (HectoIntervalStepper, hecto_interval_stepper, GTK_TYPE_BOX)

/* Where the selection stands among the instances of the chosen label. */
typedef struct
{
  const HectoIntervals *intervals;
  HectoLabelId label;
  guint64 count;   /* 0 with no such label */
  guint64 current; /* each of these may be NO_INDEX */
  guint64 previous;
  guint64 next;
} Standing;

static gboolean
is_at (const Standing *standing, guint64 index, HectoRange place)
{
  return index < standing->count
         && hecto_range_equal (
             hecto_intervals_get_instance (standing->intervals, standing->label, index).range,
             place);
}

static Standing
find_standing (HectoIntervalStepper *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);
  const HectoViewOptions *view_options = hecto_session_get_view_options (self->session);
  Standing at = { NULL, HECTO_NO_LABEL, 0, NO_INDEX, NO_INDEX, NO_INDEX };
  HectoRange place;
  guint64 n_before;

  if (trace != NULL && view_options->chosen_label[0] != '\0')
    at.intervals = hecto_intervals_peek (trace, hecto_view_options_get_prefixes (view_options));
  if (at.intervals != NULL)
    at.label = hecto_intervals_find_label (at.intervals, view_options->chosen_label);
  if (at.label == HECTO_NO_LABEL)
    return at;

  at.count = hecto_intervals_count (at.intervals, at.label);
  if (hecto_session_get_place (self->session, &place))
    {
      at.next = n_before = hecto_intervals_rank (at.intervals, at.label, place.from);
      if (is_at (&at, self->last_step, place))
        n_before = self->last_step;
      if (is_at (&at, n_before, place))
        {
          at.current = n_before;
          at.next = n_before + 1;
        }
    }
  else
    {
      /* With no place to start from, go to the first or the last in view. */
      place = hecto_session_get_visible_range (self->session);
      at.next = hecto_intervals_rank (at.intervals, at.label, place.from);
      n_before = hecto_intervals_rank (at.intervals, at.label, place.to);
    }

  at.previous = n_before > 0 ? n_before - 1 : NO_INDEX;
  at.next = at.next < at.count ? at.next : NO_INDEX;
  return at;
}

static void
refresh (HectoIntervalStepper *self)
{
  if (self->session == NULL)
    return;

  Standing at = find_standing (self);
  g_autofree char *text = NULL;

  if (at.current != NO_INDEX)
    {
      g_autofree char *number = hecto_format_count (at.current + 1);
      g_autofree char *count = hecto_format_count (at.count);

      /* Translators: which instance of an interval is selected, as in "17 of 4,000" */
      text = g_strdup_printf (C_ ("position", "%s of %s"), number, count);
    }

  gtk_label_set_text (self->position, text != NULL ? text : "");
  g_simple_action_set_enabled (self->next, at.next != NO_INDEX);
  g_simple_action_set_enabled (self->previous, at.previous != NO_INDEX);
}

static void
step_cb (HectoIntervalStepper *self, GVariant *parameter, GSimpleAction *action)
{
  Standing at = find_standing (self);

  self->last_step = action == self->next ? at.next : at.previous;
  if (self->last_step != NO_INDEX)
    hecto_session_go_to (
        self->session,
        hecto_intervals_get_instance (at.intervals, at.label, self->last_step).range);

  /* An instance may have the same range as the one before. */
  refresh (self);
}

static GSimpleAction *
add_action (HectoIntervalStepper *self, GActionMap *actions, const char *name)
{
  GSimpleAction *action = g_simple_action_new (name, NULL);

  g_signal_connect_object (action, "activate", G_CALLBACK (step_cb), self, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
  return action;
}

void
hecto_interval_stepper_set_up (HectoIntervalStepper *self, HectoSession *session,
                               GActionMap *actions)
{
  self->session = g_object_ref (session);
  self->next = add_action (self, actions, "next-interval");
  self->previous = add_action (self, actions, "previous-interval");

  g_signal_connect_object (session, "notify", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "prepared", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (hecto_session_get_view_options (session), "notify", G_CALLBACK (refresh),
                           self, G_CONNECT_SWAPPED);
  refresh (self);
}

static void
hecto_interval_stepper_dispose (GObject *object)
{
  HectoIntervalStepper *self = HECTO_INTERVAL_STEPPER (object);

  g_clear_object (&self->session);
  g_clear_object (&self->next);
  g_clear_object (&self->previous);

  G_OBJECT_CLASS (hecto_interval_stepper_parent_class)->dispose (object);
}

static void
hecto_interval_stepper_class_init (HectoIntervalStepperClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_interval_stepper_dispose;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-interval-stepper.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoIntervalStepper, position);
}

static void
hecto_interval_stepper_init (HectoIntervalStepper *self)
{
  self->last_step = NO_INDEX;

  gtk_widget_init_template (GTK_WIDGET (self));
}
