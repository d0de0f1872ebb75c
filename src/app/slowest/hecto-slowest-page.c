/* The Slowest tab. To its table it adds the choice of a label and a share, the chart of where the
 * time went, and the way from an instance to its critical path. */

#include "config.h"

#include "app/slowest/hecto-slowest-page.h"

#include <glib/gi18n.h>

#include "app/slowest/hecto-slow-rows.h"
#include "app/table/hecto-bar-legend.h"
#include "app/widgets/hecto-diagram-view.h"
#include "base/hecto-text.h"
#include "render/slowest/hecto-tail-chart.h"
#include "report/hecto-units.h"

/* Any other label can be chosen in the Intervals tab. */
#define MAX_LABELS_IN_MENU 24
#define MAX_SEARCHED_ROWS 100000

struct _HectoSlowestPage
{
  HectoTablePage parent_instance;

  GtkMenuButton *label_button;
  GtkLabel *label;
  GMenu *labels;
  GtkMenuButton *share_button;
  HectoBarLegend *legend;
  HectoDiagramView *view;

  GActionGroup *actions; /* the window's, which outlives the page */
  const char *share;     /* interned, as the options need it */
  const char *bar;       /* likewise; while it is not NULL, it takes the place of the share */
};

G_DEFINE_FINAL_TYPE (HectoSlowestPage, hecto_slowest_page, HECTO_TYPE_TABLE_PAGE)

static GSimpleAction *
get_action (HectoSlowestPage *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

static const HectoSlowInstance *
get_row (HectoSlowestPage *self, guint row)
{
  return hecto_table_result_get_row (hecto_table_page_get_result (HECTO_TABLE_PAGE (self)), row);
}

static guint
get_selected (HectoSlowestPage *self)
{
  return hecto_data_table_get_selected (hecto_table_page_get_table (HECTO_TABLE_PAGE (self)));
}

/* Showing */

static void
hecto_slowest_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer data)
{
  HectoSlowestPage *self = HECTO_SLOWEST_PAGE (page);
  const HectoViewOptions *view_options =
      hecto_details_page_get_view_options (HECTO_DETAILS_PAGE (page));
  HectoSlowestOptions *options = data;

  options->intervals.prefixes =
      hecto_prefixes_intern (hecto_view_options_get_prefixes (view_options));
  options->label = g_intern_string (view_options->chosen_label);
  options->share = self->bar == NULL ? self->share : NULL;
  options->bar = self->bar;
  options->defaults_to_all = self->bar != NULL;
  options->ignores_unknown_label = TRUE;
}

static void
list_labels (HectoSlowestPage *self, const HectoIntervals *intervals)
{
  guint count = MIN (hecto_intervals_get_n_labels (intervals), MAX_LABELS_IN_MENU);

  g_menu_remove_all (self->labels);
  for (HectoLabelId label = 0; label < count; label++)
    {
      const char *text = hecto_intervals_get_label (intervals, label);
      g_autofree char *safe = hecto_text_dup_safe (text);
      g_autoptr (GString) title = g_string_new (safe);
      g_autoptr (GMenuItem) item = NULL;

      /* A single underscore would mark a mnemonic. */
      g_string_replace (title, "_", "__", 0);
      item = g_menu_item_new (title->str, NULL);
      g_menu_item_set_action_and_target (item, "win.chosen-label", "s", text);
      g_menu_append_item (self->labels, item);
    }
}

/* A finding leads to one instance by choosing its thread and putting the cursor into it. Its row is
 * then ready for the path. Without such a cursor, the thread's slowest instance is selected. */
static void
select_chosen_thread (HectoSlowestPage *self)
{
  const HectoTableResult *result = hecto_table_page_get_result (HECTO_TABLE_PAGE (self));
  HectoThreadId thread =
      hecto_details_page_get_view_options (HECTO_DETAILS_PAGE (self))->chosen_thread;

  if (result == NULL || thread == HECTO_NO_THREAD || get_selected (self) != HECTO_NO_TABLE_ROW)
    return;

  HectoTime cursor = HECTO_TIME_MAX;
  guint chosen = HECTO_NO_TABLE_ROW;

  hecto_session_get_cursor (hecto_details_page_get_session (HECTO_DETAILS_PAGE (self)), &cursor);
  for (guint row = MIN (result->rows->len, MAX_SEARCHED_ROWS); row-- > 0;)
    if (get_row (self, row)->interval.thread == thread
        && (chosen == HECTO_NO_TABLE_ROW
            || !hecto_range_contains (get_row (self, chosen)->interval.range, cursor)))
      chosen = row;

  if (chosen != HECTO_NO_TABLE_ROW)
    hecto_data_table_select (hecto_table_page_get_table (HECTO_TABLE_PAGE (self)), chosen);
}

static void
hecto_slowest_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  HectoSlowestPage *self = HECTO_SLOWEST_PAGE (page);
  const HectoTableResult *result = hecto_table_page_get_result (page);
  const HectoTail *tail = result != NULL ? result->context : NULL;
  g_autoptr (HectoDiagram) chart =
      tail != NULL && tail->instances->len > 0
          ? hecto_tail_chart_new (tail, result->query.trace, result->query.range)
          : NULL;

  hecto_diagram_view_set_diagram (self->view, chart);
  gtk_widget_set_visible (GTK_WIDGET (self->view), chart != NULL);
  hecto_bar_legend_refresh (self->legend);
  if (tail == NULL)
    return;

  g_autofree char *label = hecto_text_dup_safe (
      tail->label != HECTO_NO_LABEL ? hecto_intervals_get_label (tail->intervals, tail->label)
                                    : _ ("All Labels"));

  gtk_label_set_text (self->label, label);
  select_chosen_thread (self);
  if (!gtk_widget_get_mapped (GTK_WIDGET (gtk_menu_button_get_popover (self->label_button))))
    list_labels (self, tail->intervals);
}

static void
fill_legend (gpointer self, const HectoPalette *palette, GArray *legend)
{
  hecto_slow_rows_fill_legend (hecto_table_page_get_result (self), palette, legend);
}

static HectoPicture *
hecto_slowest_page_to_picture (HectoDetailsPage *page)
{
  return hecto_diagram_view_to_picture (HECTO_SLOWEST_PAGE (page)->view);
}

/* Actions */

static void
set_share_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoSlowestPage *self = user_data;
  const char *text = g_variant_get_string (state, NULL);
  /* Translators: %s is a percentage */
  g_autofree char *title = g_strdup_printf (_ ("Slowest %s"), text);
  guint32 share;

  if (!hecto_parse_share (text, &share))
    return;

  self->share = g_intern_string (text);
  self->bar = NULL;
  g_simple_action_set_state (action, state);
  gtk_menu_button_set_label (self->share_button, title);
  hecto_table_page_query_again (HECTO_TABLE_PAGE (self));
}

/* Takes the bar that is listed in the Durations tab. */
static void
explain_bar_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoSlowestPage *self = user_data;
  g_autoptr (GVariant) state = g_action_group_get_action_state (self->actions, "durations-bar");
  gint64 from = g_variant_get_int64 (state);

  if (from < 0)
    return;

  g_autofree char *bar = g_strdup_printf ("%" G_GINT64_FORMAT "ns", from);
  g_autofree char *lower = hecto_format_duration ((HectoTime) from);
  g_autofree char *upper = hecto_format_duration (MAX (2 * (HectoTime) from, 1));
  g_autofree char *title = g_strdup_printf (_ ("%s to %s"), lower, upper);

  self->bar = g_intern_string (bar);
  g_simple_action_set_state (get_action (self, "slowest-share"), g_variant_new_string (""));
  gtk_menu_button_set_label (self->share_button, title);
  hecto_table_page_query_again (HECTO_TABLE_PAGE (self));
  g_action_group_change_action_state (self->actions, "details-page",
                                      g_variant_new_string ("slowest"));
}

static void
follow_path_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoSlowestPage *self = user_data;
  HectoSession *session = hecto_details_page_get_session (user_data);
  HectoInterval interval = get_row (self, get_selected (self))->interval;

  hecto_view_options_set_thread (hecto_session_get_view_options (session), interval.thread);
  hecto_session_look_at (session, interval.range);
  hecto_session_set_selection (session, interval.range);
  hecto_session_reveal_group (session, hecto_group_capabilities.id);
  g_action_group_change_action_state (self->actions, "details-page", g_variant_new_string ("path"));
}

static void
row_chosen_cb (HectoSlowestPage *self, guint row)
{
  if (row != HECTO_NO_TABLE_ROW)
    hecto_slow_row_show (get_row (self, row),
                         hecto_details_page_get_session (HECTO_DETAILS_PAGE (self)));
}

static void
pointed_changed_cb (HectoSlowestPage *self)
{
  g_simple_action_set_enabled (get_action (self, "slowest-path"),
                               get_selected (self) != HECTO_NO_TABLE_ROW);
}

/* The type */

static void
hecto_slowest_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "slowest-share", NULL, "s", "''", set_share_cb },
    { "explain-bar", explain_bar_cb },
    { "slowest-path", follow_path_cb },
  };
  static const char *const signals[] = { "notify::chosen-label", "notify::start-prefix",
                                         "notify::stop-prefix" };
  HectoSlowestPage *self = HECTO_SLOWEST_PAGE (page);
  HectoViewOptions *view_options = hecto_details_page_get_view_options (page);
  HectoDataTable *table = hecto_table_page_get_table (HECTO_TABLE_PAGE (page));

  HECTO_DETAILS_PAGE_CLASS (hecto_slowest_page_parent_class)->set_up (page, actions);

  self->actions = G_ACTION_GROUP (actions);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_action_change_state (G_ACTION (get_action (self, "slowest-share")),
                         g_variant_new_string ("1%"));
  hecto_bar_legend_set_up (self->legend, view_options, fill_legend, self);
  hecto_diagram_view_follow_view_options (self->view, view_options);

  g_signal_connect_swapped (table, "row-chosen", G_CALLBACK (row_chosen_cb), self);
  g_signal_connect_swapped (table, "row-activated", G_CALLBACK (row_chosen_cb), self);
  g_signal_connect_swapped (table, "pointed-changed", G_CALLBACK (pointed_changed_cb), self);
  g_signal_connect_after (self, "map", G_CALLBACK (select_chosen_thread), NULL);
  pointed_changed_cb (self);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (view_options, signals[i], G_CALLBACK (hecto_table_page_query_again),
                             self, G_CONNECT_SWAPPED);
}

static void
hecto_slowest_page_class_init (HectoSlowestPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  HECTO_DETAILS_PAGE_CLASS (klass)->set_up = hecto_slowest_page_set_up;
  HECTO_DETAILS_PAGE_CLASS (klass)->to_picture = hecto_slowest_page_to_picture;

  table_class->type = &hecto_slowest_table;
  table_class->decorate = hecto_slow_row_decorate;
  table_class->complete_query = hecto_slowest_page_complete_query;
  table_class->result_changed = hecto_slowest_page_result_changed;

  g_type_ensure (HECTO_TYPE_BAR_LEGEND);
  g_type_ensure (HECTO_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-slowest-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoSlowestPage, label_button);
  gtk_widget_class_bind_template_child (widget_class, HectoSlowestPage, label);
  gtk_widget_class_bind_template_child (widget_class, HectoSlowestPage, labels);
  gtk_widget_class_bind_template_child (widget_class, HectoSlowestPage, share_button);
  gtk_widget_class_bind_template_child (widget_class, HectoSlowestPage, legend);
  gtk_widget_class_bind_template_child (widget_class, HectoSlowestPage, view);
}

static void
hecto_slowest_page_init (HectoSlowestPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
