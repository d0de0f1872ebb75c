/* HectoLongList with more rows than 32 bits can count. on_desktop.py gives it a display. */

#include "app/table/hecto-long-list.h"

#define PAST_32_BITS ((G_GUINT64_CONSTANT (1) << 32) + 7)
#define N_ROWS (3 * PAST_32_BITS)

typedef struct
{
  GtkWindow *window;
  HectoLongList *list;
  guint64 activated;
} Fixture;

static GtkWidget *
create_row (gpointer unused)
{
  return gtk_label_new (NULL);
}

static char *
bind_row (gpointer unused, GtkWidget *widget, guint64 row)
{
  char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, row);

  gtk_label_set_text (GTK_LABEL (widget), text);
  return text;
}

static void
activate_row_cb (HectoLongList *list, guint64 row, Fixture *fixture)
{
  fixture->activated = row;
}

static void
wait_for_frames (Fixture *fixture)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (fixture->window));

  /* One to measure the rows, one to fill the page, and one to lay it out. */
  gint64 last = gdk_frame_clock_get_frame_counter (clock) + 3;

  gdk_frame_clock_begin_updating (clock);
  while (gdk_frame_clock_get_frame_counter (clock) < last)
    g_main_context_iteration (NULL, TRUE);
  gdk_frame_clock_end_updating (clock);
}

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  fixture->list = g_object_new (HECTO_TYPE_LONG_LIST, NULL);
  fixture->window =
      g_object_new (GTK_TYPE_WINDOW, "default-height", 300, "child", fixture->list, NULL);

  g_signal_connect (fixture->list, "activate-row", G_CALLBACK (activate_row_cb), fixture);
  hecto_long_list_set_factory (fixture->list, create_row, bind_row, NULL);
  hecto_long_list_set_n_rows (fixture->list, N_ROWS);
  gtk_window_present (fixture->window);
  wait_for_frames (fixture);
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  gtk_window_destroy (fixture->window);
}

static void
press (Fixture *fixture, guint key, GdkModifierType modifiers)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (fixture->list));
  gboolean is_handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_object (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_KEY (controller))
        g_signal_emit_by_name (controller, "key-pressed", key, 0, modifiers, &is_handled);
    }

  g_assert_true (is_handled);
}

/* What the widgets on screen show. */
typedef struct
{
  guint64 first;
  guint64 last;
  guint64 selected; /* the last that is, or HECTO_NO_ROW */
} Screen;

static Screen
read_screen (Fixture *fixture)
{
  Screen screen = { HECTO_NO_ROW, HECTO_NO_ROW, HECTO_NO_ROW };

  wait_for_frames (fixture);
  for (GtkWidget *slot = gtk_widget_get_first_child (GTK_WIDGET (fixture->list));
       ADW_IS_BIN (slot) && gtk_widget_get_mapped (slot); slot = gtk_widget_get_next_sibling (slot))
    {
      GtkLabel *label = GTK_LABEL (adw_bin_get_child (ADW_BIN (slot)));
      guint64 row = g_ascii_strtoull (gtk_label_get_text (label), NULL, 10);

      if (screen.first == HECTO_NO_ROW)
        screen.first = row;
      else
        g_assert_cmpuint (row, ==, screen.last + 1);

      screen.last = row;
      if (gtk_widget_get_state_flags (slot) & GTK_STATE_FLAG_SELECTED)
        screen.selected = row;
    }

  g_assert_cmpuint (screen.last - screen.first, >, 5);
  return screen;
}

static void
test_keys (Fixture *fixture, gconstpointer unused)
{
  guint64 first;

  hecto_long_list_select (fixture->list, G_MAXUINT32);
  g_assert_cmpuint (read_screen (fixture).selected, ==, G_MAXUINT32);

  press (fixture, GDK_KEY_Down, 0);
  press (fixture, GDK_KEY_Return, 0);
  g_assert_cmpuint (read_screen (fixture).selected, ==, (guint64) G_MAXUINT32 + 1);
  g_assert_cmpuint (fixture->activated, ==, (guint64) G_MAXUINT32 + 1);

  press (fixture, GDK_KEY_End, 0);
  g_assert_cmpuint (read_screen (fixture).selected, ==, N_ROWS - 1);

  press (fixture, GDK_KEY_Home, GDK_SHIFT_MASK);
  g_assert_cmpuint (read_screen (fixture).first, ==, 0);
  g_assert_cmpuint (hecto_long_list_get_selection (fixture->list, &first), ==, N_ROWS);
}

static void
test_scrollbar (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *scrollbar = gtk_widget_get_last_child (GTK_WIDGET (fixture->list));
  GtkAdjustment *adjustment = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (scrollbar));

  gtk_adjustment_set_value (adjustment, (double) PAST_32_BITS);
  g_assert_cmpuint (read_screen (fixture).first, ==, PAST_32_BITS);

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  g_assert_cmpuint (read_screen (fixture).last, ==, N_ROWS - 1);

  hecto_long_list_scroll_to (fixture->list, 2 * PAST_32_BITS);
  g_assert_cmpuint (read_screen (fixture).first, ==, 2 * PAST_32_BITS);
  g_assert_cmpuint ((guint64) gtk_adjustment_get_value (adjustment), ==, 2 * PAST_32_BITS);
}

static void
test_shrinking (Fixture *fixture, gconstpointer unused)
{
  hecto_long_list_select (fixture->list, N_ROWS - 1);
  hecto_long_list_set_n_rows (fixture->list, PAST_32_BITS);
  g_assert_cmpuint (read_screen (fixture).last, ==, PAST_32_BITS - 1);
  g_assert_cmpuint (hecto_long_list_get_current (fixture->list), ==, HECTO_NO_ROW);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  g_test_add ("/long-list/keys", Fixture, NULL, set_up, test_keys, tear_down);
  g_test_add ("/long-list/scrollbar", Fixture, NULL, set_up, test_scrollbar, tear_down);
  g_test_add ("/long-list/shrinking", Fixture, NULL, set_up, test_shrinking, tear_down);
  return g_test_run ();
}
