/* A bar that shows a warning until the user dismisses it, optionally with a Reload button. */

#include "app/window/hecto-notice-bar.h"

struct _HectoNoticeBar
{
  AdwBin parent_instance;

  GtkLabel *label;
  GtkWidget *reload_button;
};

G_DEFINE_FINAL_TYPE (HectoNoticeBar, hecto_notice_bar, ADW_TYPE_BIN)

static void
dismiss_cb (HectoNoticeBar *self)
{
  hecto_notice_bar_set_notice (self, NULL, FALSE);
}

static void
hecto_notice_bar_class_init (HectoNoticeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "noticebar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-notice-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoNoticeBar, label);
  gtk_widget_class_bind_template_child (widget_class, HectoNoticeBar, reload_button);
  gtk_widget_class_bind_template_callback (widget_class, dismiss_cb);
}

static void
hecto_notice_bar_init (HectoNoticeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hecto_notice_bar_set_notice (HectoNoticeBar *self, const char *text, gboolean offer_reload)
{
  g_return_if_fail (HECTO_IS_NOTICE_BAR (self));

  gtk_label_set_text (self->label, text != NULL ? text : "");
  gtk_widget_set_visible (self->reload_button, offer_reload);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
}
