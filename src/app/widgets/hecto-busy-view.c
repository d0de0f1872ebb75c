/* Dims a view and shows a progress bar over it while its new content takes long to compute. */

#include "config.h"

#include "app/widgets/hecto-busy-view.h"

#include <glib/gi18n.h>

/* Quicker work shows no progress, so nothing flickers during a drag. */
#define PROGRESS_INTERVAL_MSEC 150

struct _HectoBusyView
{
  AdwBin parent_instance;

  const HectoLatestTask *latest_task;
  guint timer;
  gboolean is_undimmed;
  GtkWidget *bar; /* NULL unless it is on show */
};

G_DEFINE_FINAL_TYPE (HectoBusyView, hecto_busy_view, ADW_TYPE_BIN)

static gboolean
show_progress_cb (gpointer user_data)
{
  HectoBusyView *self = user_data;

  if (self->bar == NULL)
    {
      self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_START, NULL);
      gtk_widget_add_css_class (self->bar, "osd");
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      _ ("Working out the figures"), -1);
      gtk_widget_set_parent (self->bar, GTK_WIDGET (self));
    }

  if (!self->is_undimmed)
    gtk_widget_add_css_class (GTK_WIDGET (self), "busy");
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar),
                                 hecto_latest_task_get_fraction (self->latest_task));
  return G_SOURCE_CONTINUE;
}

static void
hecto_busy_view_dispose (GObject *object)
{
  hecto_busy_view_stop (HECTO_BUSY_VIEW (object));

  G_OBJECT_CLASS (hecto_busy_view_parent_class)->dispose (object);
}

static void
hecto_busy_view_class_init (HectoBusyViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hecto_busy_view_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "busyview");
}

static void
hecto_busy_view_init (HectoBusyView *self)
{
}

void
hecto_busy_view_start (HectoBusyView *self, const HectoLatestTask *latest_task)
{
  self->latest_task = latest_task;
  self->is_undimmed = FALSE;
  if (self->timer == 0)
    self->timer = g_timeout_add (PROGRESS_INTERVAL_MSEC, show_progress_cb, self);
}

void
hecto_busy_view_undim (HectoBusyView *self)
{
  self->is_undimmed = TRUE;
  gtk_widget_remove_css_class (GTK_WIDGET (self), "busy");
}

void
hecto_busy_view_stop (HectoBusyView *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->bar, gtk_widget_unparent);
  gtk_widget_remove_css_class (GTK_WIDGET (self), "busy");
}
