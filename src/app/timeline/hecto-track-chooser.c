/* The popover in which the user chooses the tracks and capabilities that the timeline shows. */

#include "config.h"

#include "app/timeline/hecto-track-chooser.h"

#include <glib/gi18n.h>

#include "app/heap/hecto-heap-options.h"
#include "model/hecto-cap-set.h"
#include "render/timeline/hecto-track.h"

#define INDENT 22

struct _HectoTrackChooser
{
  GtkPopover parent_instance;

  HectoHeapOptions *heap_options;
  GtkBox *tracks;
  GtkWidget *cap_section;
  GtkEditable *cap_entry;
  GtkFlowBox *cap_buttons;

  HectoSession *session; /* the window's, which outlives the chooser */
  guint n_caps;
  gboolean is_showing_caps;
};

G_DEFINE_FINAL_TYPE (HectoTrackChooser, hecto_track_chooser, GTK_TYPE_POPOVER)

static HectoViewOptions *
get_view_options (HectoTrackChooser *self)
{
  return hecto_session_get_view_options (self->session);
}

static void
track_toggled_cb (HectoTrackChooser *self, GtkCheckButton *button)
{
  hecto_view_options_set_hidden (get_view_options (self), gtk_widget_get_name (GTK_WIDGET (button)),
                                 !gtk_check_button_get_active (button));
}

static void
list_tracks (HectoTrackChooser *self, HectoTrace *trace)
{
  g_autoptr (GArray) offers = hecto_track_list_offers (trace);
  GtkWidget *button, *group = NULL;

  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->tracks))) != NULL)
    gtk_box_remove (self->tracks, button);

  for (guint i = 0; i < offers->len; i++)
    {
      const HectoTrackOffer *offer = &g_array_index (offers, HectoTrackOffer, i);

      button =
          g_object_new (GTK_TYPE_CHECK_BUTTON, "name", offer->id, "label", offer->title, "active",
                        !hecto_view_options_is_hidden (get_view_options (self), offer->id),
                        "margin-start", offer->is_group ? 0 : INDENT, NULL);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (track_toggled_cb), self);
      gtk_box_append (self->tracks, button);

      if (offer->is_group)
        group = button;
      else
        g_object_bind_property (group, "active", button, "sensitive", G_BINDING_SYNC_CREATE);
    }
}

static GtkToggleButton *
get_cap_button (HectoTrackChooser *self, guint cap)
{
  return GTK_TOGGLE_BUTTON (gtk_flow_box_child_get_child (
      gtk_flow_box_get_child_at_index (self->cap_buttons, (int) cap)));
}

static void
show_caps (HectoTrackChooser *self)
{
  HectoCapSet caps = get_view_options (self)->capabilities;
  g_autofree char *text = hecto_cap_set_format (&caps, self->n_caps);

  self->is_showing_caps = TRUE;
  for (guint cap = 0; cap < self->n_caps; cap++)
    gtk_toggle_button_set_active (get_cap_button (self, cap),
                                  hecto_cap_set_contains (&caps, (HectoCap) cap));

  /* The entry is left alone while the user is typing in it. */
  if (!(gtk_widget_get_state_flags (GTK_WIDGET (self->cap_entry)) & GTK_STATE_FLAG_FOCUS_WITHIN))
    gtk_editable_set_text (self->cap_entry, text);
  gtk_widget_remove_css_class (GTK_WIDGET (self->cap_entry), "error");
  self->is_showing_caps = FALSE;
}

static void
cap_toggled_cb (HectoTrackChooser *self)
{
  HectoCapSet caps = { 0 };

  if (self->is_showing_caps)
    return;

  for (guint cap = 0; cap < self->n_caps; cap++)
    hecto_cap_set_put (&caps, (HectoCap) cap,
                       gtk_toggle_button_get_active (get_cap_button (self, cap)));
  hecto_view_options_set_caps (get_view_options (self), &caps);
}

static void
caps_typed_cb (HectoTrackChooser *self)
{
  const char *text = gtk_editable_get_text (self->cap_entry);
  HectoCapSet caps;

  if (self->is_showing_caps)
    return;

  gtk_widget_remove_css_class (GTK_WIDGET (self->cap_entry), "error");
  if (hecto_cap_set_parse (&caps, text))
    hecto_view_options_set_caps (get_view_options (self), &caps);
  else
    gtk_widget_add_css_class (GTK_WIDGET (self->cap_entry), "error");
}

static void
list_caps (HectoTrackChooser *self, guint n_caps)
{
  while (self->n_caps > n_caps)
    gtk_flow_box_remove (self->cap_buttons, GTK_WIDGET (get_cap_button (self, --self->n_caps)));

  for (; self->n_caps < n_caps; self->n_caps++)
    {
      g_autofree char *number = g_strdup_printf ("%u", self->n_caps);
      g_autofree char *name = g_strdup_printf (_ ("Capability %u"), self->n_caps);
      GtkWidget *button = gtk_toggle_button_new_with_label (number);

      gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                      -1);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (cap_toggled_cb), self);
      gtk_flow_box_append (self->cap_buttons, button);
      gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
    }

  gtk_widget_set_visible (self->cap_section, n_caps > 1);
  show_caps (self);
}

static void
hecto_track_chooser_show (GtkWidget *widget)
{
  HectoTrackChooser *self = HECTO_TRACK_CHOOSER (widget);
  HectoTrace *trace = hecto_session_get_trace (self->session);

  if (trace != NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->heap_options),
                              !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)));
      list_tracks (self, trace);
      list_caps (self, hecto_trace_get_n_caps (trace));
    }

  GTK_WIDGET_CLASS (hecto_track_chooser_parent_class)->show (widget);
}

static void
hecto_track_chooser_class_init (HectoTrackChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->show = hecto_track_chooser_show;

  g_type_ensure (HECTO_TYPE_HEAP_OPTIONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-track-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTrackChooser, heap_options);
  gtk_widget_class_bind_template_child (widget_class, HectoTrackChooser, tracks);
  gtk_widget_class_bind_template_child (widget_class, HectoTrackChooser, cap_section);
  gtk_widget_class_bind_template_child (widget_class, HectoTrackChooser, cap_entry);
  gtk_widget_class_bind_template_child (widget_class, HectoTrackChooser, cap_buttons);
  gtk_widget_class_bind_template_callback (widget_class, caps_typed_cb);
}

static void
hecto_track_chooser_init (HectoTrackChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hecto_track_chooser_set_session (HectoTrackChooser *self, HectoSession *session)
{
  g_return_if_fail (self->session == NULL);

  self->session = session;
  hecto_heap_options_bind (self->heap_options, get_view_options (self));
  g_signal_connect_object (get_view_options (self), "notify::capabilities", G_CALLBACK (show_caps),
                           self, G_CONNECT_SWAPPED);
}
