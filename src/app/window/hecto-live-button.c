/* The Follow button of the header bar. Its label and its coloured dot show whether the log is
 * waiting, live, paused, ended or failed. */

#include "config.h"

#include "app/window/hecto-live-button.h"

#include <glib/gi18n.h>

struct _HectoLiveButton
{
  GtkBox parent_instance;

  GtkWidget *toggle;
  GtkWidget *lamp;
  GtkLabel *label;
  GtkWidget *end_button;
};

static const struct
{
  const char *css_class;
  const char *label;
  const char *tooltip;
} states[] = {
  /* Translators: a verb; to show a log as it grows */
  [HECTO_LIVE_OFF] = { "off", NC_ ("follow", "Follow"), N_ ("Follow the Log as It Is Written") },
  [HECTO_LIVE_WAITING] = { "waiting", NC_ ("follow", "Waiting"),
                           N_ ("Waiting for the Program to Write") },
  /* Translators: the log is being shown as it is written */
  [HECTO_LIVE_LIVE] = { "live", NC_ ("follow", "Live"), N_ ("Following the Log") },
  [HECTO_LIVE_PAUSED] = { "paused", NC_ ("follow", "Paused"),
                          N_ ("The Stream Is Still Being Recorded") },
  [HECTO_LIVE_ENDED] = { "ended", NC_ ("follow", "Ended"), N_ ("The Log Has Ended") },
  [HECTO_LIVE_FAILED] = { "failed", NC_ ("follow", "Failed"),
                          N_ ("The Log Can No Longer Be Followed") },
};

G_DEFINE_FINAL_TYPE (HectoLiveButton, hecto_live_button, GTK_TYPE_BOX)

static void
hecto_live_button_class_init (HectoLiveButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "livebutton");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-live-button.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoLiveButton, toggle);
  gtk_widget_class_bind_template_child (widget_class, HectoLiveButton, lamp);
  gtk_widget_class_bind_template_child (widget_class, HectoLiveButton, label);
  gtk_widget_class_bind_template_child (widget_class, HectoLiveButton, end_button);
}

static void
hecto_live_button_init (HectoLiveButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hecto_live_button_show (HectoLiveButton *self, HectoLiveState state, gboolean is_behind)
{
  gtk_widget_set_visible (self->end_button, is_behind);
  if (gtk_widget_has_css_class (self->lamp, states[state].css_class))
    return;

  gtk_widget_set_css_classes (self->lamp,
                              (const char *[]){ "lamp", states[state].css_class, NULL });
  gtk_label_set_text (self->label, g_dpgettext2 (NULL, "follow", states[state].label));
  gtk_widget_set_tooltip_text (self->toggle, _ (states[state].tooltip));
}
