/* The controls above the event list that filter it by kind, capability and thread. */

#include "config.h"

#include "app/events/hecto-filter-bar.h"

#include <glib/gi18n.h>

/* These entries come first in the list of capabilities. */
enum
{
  CAP_CHOICE_ALL,
  CAP_CHOICE_NONE,
  N_CAP_CHOICES,
};

struct _HectoFilterBar
{
  GtkBox parent_instance;

  GtkDropDown *kind;
  GtkDropDown *cap;
  GtkMenuButton *thread_button;
  GtkLabel *thread_label;
  GtkWidget *thread_entry;
  GtkWidget *thread_problem;

  HectoTrace *trace;
  HectoThreadId thread;
  gboolean is_updating;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HectoFilterBar, hecto_filter_bar, GTK_TYPE_BOX)

static void
set_filtering (gpointer widget, gboolean is_filtering)
{
  if (is_filtering)
    gtk_widget_add_css_class (widget, "filtering");
  else
    gtk_widget_remove_css_class (widget, "filtering");
}

static void
changed_cb (HectoFilterBar *self)
{
  HectoEventFilter filter = hecto_filter_bar_get_filter (self);

  set_filtering (self->kind, filter.kinds != 0);
  set_filtering (self->cap, filter.by_cap);
  set_filtering (self->thread_button, filter.by_thread);

  if (!self->is_updating)
    g_signal_emit (self, changed_signal, 0);
}

static void
any_thread_cb (HectoFilterBar *self)
{
  gtk_menu_button_popdown (self->thread_button);
  hecto_filter_bar_set_thread (self, HECTO_NO_THREAD);
}

static void
thread_entered_cb (HectoFilterBar *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->thread_entry)));
  guint64 thread = HECTO_NO_THREAD;

  g_strstrip (text);
  if (*text != '\0'
      && !g_ascii_string_to_unsigned (text, 10, 0, HECTO_NO_THREAD - 1, &thread, NULL))
    thread = hecto_trace_find_thread (self->trace, text);

  if (*text != '\0' && thread == HECTO_NO_THREAD)
    {
      gtk_widget_set_visible (self->thread_problem, TRUE);
      return;
    }

  gtk_menu_button_popdown (self->thread_button);
  hecto_filter_bar_set_thread (self, (HectoThreadId) thread);
}

static void
thread_edited_cb (HectoFilterBar *self)
{
  gtk_widget_set_visible (self->thread_problem, FALSE);
}

static void
hecto_filter_bar_finalize (GObject *object)
{
  g_clear_object (&HECTO_FILTER_BAR (object)->trace);

  G_OBJECT_CLASS (hecto_filter_bar_parent_class)->finalize (object);
}

static void
hecto_filter_bar_class_init (HectoFilterBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_filter_bar_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "filterbar");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-filter-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoFilterBar, kind);
  gtk_widget_class_bind_template_child (widget_class, HectoFilterBar, cap);
  gtk_widget_class_bind_template_child (widget_class, HectoFilterBar, thread_button);
  gtk_widget_class_bind_template_child (widget_class, HectoFilterBar, thread_label);
  gtk_widget_class_bind_template_child (widget_class, HectoFilterBar, thread_entry);
  gtk_widget_class_bind_template_child (widget_class, HectoFilterBar, thread_problem);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, any_thread_cb);
  gtk_widget_class_bind_template_callback (widget_class, thread_entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, thread_edited_cb);
}

static void
hecto_filter_bar_init (HectoFilterBar *self)
{
  self->thread = HECTO_NO_THREAD;
  gtk_widget_init_template (GTK_WIDGET (self));

  for (HectoKind kind = 0; kind < HECTO_N_KINDS; kind++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->kind)),
                            hecto_kind_get_title (kind));
}

static void
list_caps (HectoFilterBar *self, guint n_caps)
{
  GtkStringList *view_options = GTK_STRING_LIST (gtk_drop_down_get_model (self->cap));
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (view_options)) - N_CAP_CHOICES;

  if (gtk_drop_down_get_selected (self->cap) >= N_CAP_CHOICES + n_caps)
    gtk_drop_down_set_selected (self->cap, CAP_CHOICE_ALL);
  if (n_listed > n_caps)
    gtk_string_list_splice (view_options, N_CAP_CHOICES + n_caps, n_listed - n_caps, NULL);

  for (guint cap = n_listed; cap < n_caps; cap++)
    /* Translators: short for "Capability 3" */
    gtk_string_list_take (view_options, g_strdup_printf (_ ("Cap %u"), cap));
}

void
hecto_filter_bar_set_trace (HectoFilterBar *self, HectoTrace *trace)
{
  self->is_updating = TRUE;

  if (self->trace != NULL
      && !hecto_input_equal (hecto_trace_get_input (self->trace), hecto_trace_get_input (trace)))
    hecto_filter_bar_clear (self);

  g_set_object (&self->trace, trace);
  list_caps (self, hecto_trace_get_n_caps (trace));
  self->is_updating = FALSE;
}

HectoEventFilter
hecto_filter_bar_get_filter (HectoFilterBar *self)
{
  guint kind = gtk_drop_down_get_selected (self->kind);
  guint cap = gtk_drop_down_get_selected (self->cap);

  return (HectoEventFilter){
    .kinds = kind > 0 && kind <= HECTO_N_KINDS ? HECTO_KIND_BIT (kind - 1) : 0,
    .by_cap = cap != CAP_CHOICE_ALL,
    .cap = cap >= N_CAP_CHOICES ? (HectoCap) (cap - N_CAP_CHOICES) : HECTO_NO_CAP,
    .by_thread = self->thread != HECTO_NO_THREAD,
    .thread = self->thread,
  };
}

void
hecto_filter_bar_set_thread (HectoFilterBar *self, HectoThreadId thread)
{
  g_autofree char *name = g_strdup_printf (_ ("Thread %u"), thread);

  if (thread == self->thread)
    return;

  self->thread = thread;
  gtk_label_set_text (self->thread_label, thread != HECTO_NO_THREAD ? name : _ ("Any thread"));
  changed_cb (self);
}

void
hecto_filter_bar_set_cap (HectoFilterBar *self, HectoCap cap)
{
  gtk_drop_down_set_selected (self->cap, N_CAP_CHOICES + cap);
}

void
hecto_filter_bar_clear (HectoFilterBar *self)
{
  gtk_drop_down_set_selected (self->kind, 0);
  gtk_drop_down_set_selected (self->cap, CAP_CHOICE_ALL);
  hecto_filter_bar_set_thread (self, HECTO_NO_THREAD);
}
