/* Corrects the accessible names that GTK 4.8 gives to buttons with mnemonics, drop-downs and split
 * buttons, the focus that it reports too early, and a fault in its file chooser. A hook on the
 * "map" signal reaches them all, including those inside stock widgets. */

#include "app/hecto-gtk-workarounds.h"

#include <adwaita.h>

/* GTK has registered with the accessibility bus by this time after it shows its first window. */
#define REGISTRATION_MS 700

static gboolean
has_mnemonic (GtkWidget *widget)
{
  return (GTK_IS_BUTTON (widget) && gtk_button_get_use_underline (GTK_BUTTON (widget)))
         || (GTK_IS_CHECK_BUTTON (widget)
             && gtk_check_button_get_use_underline (GTK_CHECK_BUTTON (widget)));
}

static void
name_without_mnemonic (GtkWidget *button)
{
  g_autofree char *label = NULL;
  g_autofree char *escaped = NULL;
  g_autofree char *name = NULL;

  g_object_get (button, "label", &label, NULL);
  if (label == NULL)
    return;

  escaped = g_markup_escape_text (label, -1);
  pango_parse_markup (escaped, -1, '_', NULL, &name, NULL, NULL);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

/* A path bar gives its two arrows no size until it knows its folder, which on a busy machine may be
 * after the first frame. It shows them again when it needs them. */
static void
hide_arrows_of_empty_path_bar (GtkWidget *path_bar)
{
  GtkWidget *first = gtk_widget_get_first_child (path_bar);
  GtkWidget *last = gtk_widget_get_last_child (path_bar);

  if (!GTK_IS_BUTTON (first) || gtk_widget_get_next_sibling (first) != last)
    return;

  gtk_widget_set_child_visible (first, FALSE);
  gtk_widget_set_child_visible (last, FALSE);
}

static gboolean
repeat_focus_cb (gpointer unused)
{
  GtkWindow *window =
      gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ()));
  GtkWidget *focus = window != NULL ? gtk_window_get_focus (window) : NULL;

  /* An entry would lose its selection, and a menu would close. The user has moved the focus there,
   * which has reported it. */
  if (focus != NULL && !GTK_IS_EDITABLE (focus)
      && gtk_widget_get_native (focus) == GTK_NATIVE (window))
    {
      gtk_window_set_focus (window, NULL);
      gtk_window_set_focus (window, focus);
    }

  return G_SOURCE_REMOVE;
}

/* The first window reports its focus before screen readers know the program. Orca then ignores
 * every change of that widget, until the focus is reported again. */
static void
repeat_first_focus (void)
{
  static guint timeout;

  if (timeout == 0)
    timeout = g_timeout_add (REGISTRATION_MS, repeat_focus_cb, NULL);
}

static gboolean
map_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (has_mnemonic (widget))
    name_without_mnemonic (widget);
  else if (GTK_IS_TOGGLE_BUTTON (widget) && GTK_IS_DROP_DOWN (parent))
    gtk_accessible_update_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                    parent, NULL, -1);
  else if (GTK_IS_MENU_BUTTON (widget) && ADW_IS_SPLIT_BUTTON (parent))
    gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    gtk_widget_get_tooltip_text (widget), -1);
  else if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkPathBar"))
    hide_arrows_of_empty_path_bar (widget);
  else if (GTK_IS_APPLICATION_WINDOW (widget))
    repeat_first_focus ();

  return G_SOURCE_CONTINUE;
}

void
hecto_gtk_workarounds_install (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, map_cb, NULL, NULL);
}
