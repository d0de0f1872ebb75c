/* The Threads tab. To its table it adds the bars of states, their legend, and the ways from a row
 * to the timeline. */

#include "config.h"

#include "app/threads/hecto-threads-page.h"

#include <glib/gi18n.h>

#include "app/table/hecto-bar-cell.h"
#include "app/table/hecto-bar-legend.h"
#include "render/threads/hecto-thread-states.h"
#include "report/threads/hecto-threads-table.h"

struct _HectoThreadsPage
{
  HectoTablePage parent_instance;

  GtkButton *pin_button;
  HectoBarLegend *legend;
  HectoDataTable *table;
  GSimpleAction *go_to_wait; /* the window's, which outlives the page */
};

G_DEFINE_FINAL_TYPE (HectoThreadsPage, hecto_threads_page, HECTO_TYPE_TABLE_PAGE)

static void
decorate (const HectoTableResult *result, gconstpointer row, const HectoPalette *palette,
          HectoColor *swatch, HectoCell *drawing)
{
  const HectoThreadFigures *figures = row;
  HectoBarPart parts[HECTO_N_THREAD_STATES];
  HectoTime total = 0;

  for (HectoThreadState state = 0; state < HECTO_N_THREAD_STATES; state++)
    {
      parts[state] = (HectoBarPart){ hecto_thread_state_get_label (state),
                                     palette->thread_states[state], figures->states.times[state] };
      total += parts[state].time;
    }

  hecto_bar_cell_fill (drawing, parts, HECTO_N_THREAD_STATES, total);
}

static void
fill_legend (gpointer self, const HectoPalette *palette, GArray *legend)
{
  const HectoTableResult *result = hecto_table_page_get_result (self);

  for (HectoThreadState state = 0; result != NULL && state < HECTO_N_THREAD_STATES; state++)
    if (hecto_threads_table_has_state (result, state))
      hecto_legend_add (legend,
                        (HectoLegendEntry){ .color = palette->thread_states[state],
                                            .label = hecto_thread_state_get_label (state) });
}

static void
hecto_threads_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  hecto_bar_legend_refresh (HECTO_THREADS_PAGE (page)->legend);
}

/* The timeline */

static void
choose (const HectoTableResult *result, gconstpointer row, HectoViewOptions *view_options)
{
  const HectoThreadFigures *figures = row;

  hecto_view_options_set_thread (view_options, row != NULL ? figures->thread : HECTO_NO_THREAD);
}

static guint64
get_chosen_id (const HectoTableResult *result, const HectoViewOptions *view_options)
{
  return view_options->chosen_thread;
}

static const HectoThreadFigures *
get_row (HectoThreadsPage *self, guint row)
{
  return hecto_table_result_get_row (hecto_data_table_get_result (self->table), row);
}

static gboolean
has_wait (HectoThreadsPage *self, guint row)
{
  return row != HECTO_NO_TABLE_ROW && hecto_range_length (get_row (self, row)->longest_wait) > 0;
}

static void
row_activated_cb (HectoThreadsPage *self, guint row)
{
  if (!has_wait (self, row))
    return;

  hecto_session_look_at (hecto_details_page_get_session (HECTO_DETAILS_PAGE (self)),
                         get_row (self, row)->longest_wait);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal-thread", NULL);
}

static void
go_to_wait_cb (HectoThreadsPage *self)
{
  row_activated_cb (self, hecto_data_table_get_selected (self->table));
}

static void
pointed_changed_cb (HectoThreadsPage *self)
{
  g_simple_action_set_enabled (self->go_to_wait,
                               has_wait (self, hecto_data_table_get_selected (self->table)));
}

static void
view_options_changed_cb (GtkButton *pin_button, GParamSpec *pspec, HectoViewOptions *view_options)
{
  gboolean is_pinned =
      hecto_id_set_contains (view_options->pinned_threads, view_options->chosen_thread);

  gtk_button_set_label (pin_button, is_pinned ? _ ("Unpin") : _ ("Pin"));
}

/* The type */

static void
hecto_threads_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  HectoThreadsPage *self = HECTO_THREADS_PAGE (page);
  HectoViewOptions *view_options = hecto_details_page_get_view_options (page);
  g_autoptr (GSimpleAction) go_to_wait = g_simple_action_new ("go-to-longest-wait", NULL);

  HECTO_DETAILS_PAGE_CLASS (hecto_threads_page_parent_class)->set_up (page, actions);

  self->go_to_wait = go_to_wait;
  g_simple_action_set_enabled (go_to_wait, FALSE);
  g_action_map_add_action (actions, G_ACTION (go_to_wait));
  hecto_bar_legend_set_up (self->legend, view_options, fill_legend, self);

  g_signal_connect_object (go_to_wait, "activate", G_CALLBACK (go_to_wait_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (row_activated_cb), self);
  g_signal_connect_swapped (self->table, "pointed-changed", G_CALLBACK (pointed_changed_cb), self);
  g_signal_connect_object (view_options, "notify", G_CALLBACK (view_options_changed_cb),
                           self->pin_button, G_CONNECT_SWAPPED);
}

static void
hecto_threads_page_class_init (HectoThreadsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  page_class->set_up = hecto_threads_page_set_up;

  table_class->type = &hecto_threads_table;
  table_class->decorate = decorate;
  table_class->result_changed = hecto_threads_page_result_changed;
  table_class->choice = "chosen-thread";
  table_class->choose = choose;
  table_class->get_chosen_id = get_chosen_id;

  g_type_ensure (HECTO_TYPE_BAR_LEGEND);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-threads-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoThreadsPage, pin_button);
  gtk_widget_class_bind_template_child (widget_class, HectoThreadsPage, legend);
}

static void
hecto_threads_page_init (HectoThreadsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->table = hecto_table_page_get_table (HECTO_TABLE_PAGE (self));
}
