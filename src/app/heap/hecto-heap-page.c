/* The Heap tab. To its table it adds the colours and sparklines, the choice of grouping, and the
 * highlight that it shares with the chart. */

#include "config.h"

#include "app/heap/hecto-heap-page.h"

#include <glib/gi18n.h>

#include "app/hecto-keys.h"
#include "app/widgets/hecto-chart-style.h"
#include "app/widgets/hecto-clipboard.h"
#include "app/widgets/hecto-toast.h"
#include "base/hecto-text.h"
#include "render/heap/hecto-band-colors.h"
#include "render/heap/hecto-heap-text.h"
#include "render/timeline/hecto-timeline.h"
#include "report/heap/hecto-heap-table.h"

struct _HectoHeapPage
{
  HectoTablePage parent_instance;

  GtkWidget *naming_bar;
  GtkLabel *naming_note;
  GtkMenuButton *grouping_button;
  GtkWidget *location_button;
  HectoDataTable *table;
  GActionMap *actions; /* the window's, which outlives the page */

  HectoGrouping grouping;
  gboolean is_highlighting; /* the session's highlight is the table's own */
};

G_DEFINE_FINAL_TYPE (HectoHeapPage, hecto_heap_page, HECTO_TYPE_TABLE_PAGE)

static const char *const grouping_titles[HECTO_N_GROUPINGS] = {
  [HECTO_GROUP_BY_BAND] = N_ ("Ungrouped"),
  [HECTO_GROUP_BY_MODULE] = N_ ("By Module"),
  [HECTO_GROUP_BY_TYPE] = N_ ("By Type"),
  [HECTO_GROUP_BY_COST_CENTRE] = N_ ("By Cost Centre"),
  [HECTO_GROUP_BY_STACK] = N_ ("Tree of Stacks"),
};

static HectoSession *
get_session (HectoHeapPage *self)
{
  return hecto_details_page_get_session (HECTO_DETAILS_PAGE (self));
}

static GSimpleAction *
get_action (HectoHeapPage *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

/* Rows */

static const HectoTableResult *
get_result (HectoHeapPage *self)
{
  return hecto_table_page_get_result (HECTO_TABLE_PAGE (self));
}

static const HectoBandRow *
get_row (HectoHeapPage *self, guint row)
{
  return hecto_table_result_get_row (get_result (self), row);
}

static void
prepare (HectoTableResult *result, const HectoTableResult *earlier)
{
  hecto_band_color_map_prepare (result->query.trace);
}

static void
decorate (const HectoTableResult *result, gconstpointer data, const HectoPalette *palette,
          HectoColor *swatch, HectoCell *drawing)
{
  const HectoBandRow *row = data;

  /* The chart has no colour for a sum of bands. */
  *swatch = palette->dim_text;
  if (row->n_members == 1)
    *swatch = hecto_band_color_id_get_color (
        hecto_band_get_color_id (result->query.trace, row->members[0]), palette);

  drawing->sparkline = g_bytes_new (row->sparkline, sizeof row->sparkline);
}

/* Finds the smallest row that has all of @bands. In a tree, the rows that have them lie on one
 * path, so the last of those is the deepest. */
static guint
find_bands (const HectoTableResult *result, HectoIdSet *bands)
{
  for (guint i = result->rows->len; bands->len > 0 && i-- > 0;)
    {
      const HectoBandRow *row = result->rows->pdata[i];
      guint n_found = 0;

      for (guint j = 0; row->n_members >= bands->len && j < row->n_members; j++)
        n_found += (guint) hecto_id_set_contains (bands, row->members[j]);

      if (n_found == bands->len)
        return i;
    }

  return HECTO_NO_TABLE_ROW;
}

/* Grouping */

static void
fill_grouping_menu_cb (GtkMenuButton *button, gpointer user_data)
{
  HectoHeapPage *self = user_data;
  const HectoBandContext *context = get_result (self) != NULL ? get_result (self)->context : NULL;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (HectoGrouping grouping = 0; context != NULL && grouping < HECTO_N_GROUPINGS; grouping++)
    if (context->is_possible[grouping])
      {
        g_autofree char *action =
            g_strconcat ("win.heap-group::", hecto_grouping_get_name (grouping), NULL);

        g_menu_append (menu, _ (grouping_titles[grouping]), action);
      }

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
hecto_heap_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer options)
{
  ((HectoBandOptions *) options)->grouping = HECTO_HEAP_PAGE (page)->grouping;
}

static void
show_naming_note (HectoHeapPage *self)
{
  const HectoTableResult *result = hecto_table_page_get_result (HECTO_TABLE_PAGE (self));
  const char *note = result != NULL ? hecto_trace_get_naming_note (result->query.trace) : NULL;

  gtk_label_set_text (self->naming_note, note != NULL ? note : "");
  gtk_widget_set_visible (self->naming_bar, note != NULL);
}

static void
hecto_heap_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  HectoHeapPage *self = HECTO_HEAP_PAGE (page);
  guint n_possible = 0;

  if (get_result (self) == NULL)
    return;

  const HectoBandContext *context = get_result (self)->context;

  for (HectoGrouping grouping = 0; grouping < HECTO_N_GROUPINGS; grouping++)
    n_possible += (guint) context->is_possible[grouping];

  gtk_menu_button_set_label (self->grouping_button, _ (grouping_titles[context->grouping]));
  gtk_widget_set_visible (GTK_WIDGET (self->grouping_button), n_possible > 1);
  gtk_widget_set_visible (self->location_button, context->has_locations);
  g_simple_action_set_state (get_action (self, "heap-group"),
                             g_variant_new_string (hecto_grouping_get_name (context->grouping)));
  show_naming_note (HECTO_HEAP_PAGE (page));
}

/* The chart */

static void
highlight_changed_cb (HectoHeapPage *self, GParamSpec *pspec, HectoViewOptions *view_options)
{
  self->is_highlighting = FALSE;
  if (get_result (self) == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  hecto_data_table_mark (self->table,
                         find_bands (get_result (self), view_options->highlighted_bands));
}

/* With no @row, it takes back only a highlight of its own. */
static void
highlight (HectoHeapPage *self, const HectoBandRow *row)
{
  if (get_session (self) == NULL || (row == NULL && !self->is_highlighting))
    return;

  HectoViewOptions *view_options = hecto_session_get_view_options (get_session (self));

  g_signal_handlers_block_by_func (view_options, highlight_changed_cb, self);
  hecto_view_options_set_ids (view_options, "highlighted-bands", row != NULL ? row->members : NULL,
                              row != NULL ? row->n_members : 0);
  g_signal_handlers_unblock_by_func (view_options, highlight_changed_cb, self);

  self->is_highlighting = row != NULL;
  hecto_data_table_mark (self->table, HECTO_NO_TABLE_ROW);
}

static const char *
get_selected_location (HectoHeapPage *self)
{
  const HectoBandRow *row = get_row (self, hecto_data_table_get_selected (self->table));

  return row != NULL ? row->about.location : NULL;
}

static void
pointed_changed_cb (HectoHeapPage *self)
{
  /* The rows of another log would name the wrong bands. */
  gboolean is_current =
      get_result (self) != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))
      && get_result (self)->query.trace == hecto_session_get_trace (get_session (self));

  highlight (self, is_current ? get_row (self, hecto_data_table_get_pointed (self->table)) : NULL);
  g_simple_action_set_enabled (get_action (self, "copy-location"),
                               get_selected_location (self) != NULL);
}

/* A second time shows all bands again. */
static void
row_activated_cb (HectoHeapPage *self, guint index)
{
  HectoViewOptions *view_options = hecto_session_get_view_options (get_session (self));
  const HectoBandRow *row = get_row (self, index);
  g_autoptr (HectoIdSet) before = g_array_ref (view_options->isolated_bands);

  hecto_view_options_set_ids (view_options, "isolated-bands", row->members, row->n_members);
  if (hecto_id_set_equal (before, view_options->isolated_bands))
    hecto_view_options_set_ids (view_options, "isolated-bands", NULL, 0);
}

static HectoPicture *
hecto_heap_page_to_picture (HectoDetailsPage *page)
{
  HectoSession *session = hecto_details_page_get_session (page);
  HectoTrace *trace = hecto_session_get_trace (session);

  if (trace == NULL || hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    return NULL;

  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  g_autoptr (HectoViewOptions) view_options =
      hecto_view_options_copy (hecto_session_get_view_options (session));
  HectoPalette palette = hecto_chart_style_get_palette (GTK_WIDGET (page), view_options->greyscale);
  HectoViewport viewport = { .width = HECTO_PICTURE_DEFAULT_WIDTH, .palette = &palette };

  if (!hecto_session_get_selection (session, &viewport.visible))
    viewport.visible = hecto_timeline_get_extent (timeline);

  hecto_view_options_reset (view_options, "hidden-tracks", "highlighted-bands", NULL);
  hecto_timeline_set_view_options (timeline, view_options);
  hecto_timeline_keep_groups (timeline, (const char *[]){ "heap", NULL });
  return hecto_timeline_to_picture (timeline, &viewport, NULL, HECTO_HEAP_PICTURE_HEIGHT);
}

/* Actions */

static void
set_grouping_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoHeapPage *self = user_data;

  for (HectoGrouping grouping = 0; grouping < HECTO_N_GROUPINGS; grouping++)
    if (g_str_equal (g_variant_get_string (state, NULL), hecto_grouping_get_name (grouping)))
      {
        self->grouping = grouping;
        g_simple_action_set_state (action, state);
        hecto_data_table_select (self->table, HECTO_NO_TABLE_ROW);
        hecto_table_page_query_again (HECTO_TABLE_PAGE (self));
      }
}

static void
copy_location_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *location = hecto_text_dup_safe (get_selected_location (self));

  hecto_clipboard_set_text (self, location);
  hecto_toast (hecto_toast_find_overlay (self), _ ("Location copied"));
}

static void
hecto_heap_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "heap-group", NULL, "s", "'band'", set_grouping_cb },
    { "copy-location", copy_location_cb },
  };
  HectoHeapPage *self = HECTO_HEAP_PAGE (page);

  HECTO_DETAILS_PAGE_CLASS (hecto_heap_page_parent_class)->set_up (page, actions);

  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_simple_action_set_enabled (get_action (self, "copy-location"), FALSE);

  g_signal_connect_swapped (self->table, "pointed-changed", G_CALLBACK (pointed_changed_cb), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (row_activated_cb), self);
  g_signal_connect_object (hecto_session_get_view_options (get_session (self)),
                           "notify::highlighted-bands", G_CALLBACK (highlight_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

/* The type */

static void
hecto_heap_page_unmap (GtkWidget *widget)
{
  highlight (HECTO_HEAP_PAGE (widget), NULL);

  GTK_WIDGET_CLASS (hecto_heap_page_parent_class)->unmap (widget);
}

static void
hecto_heap_page_class_init (HectoHeapPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  widget_class->unmap = hecto_heap_page_unmap;
  page_class->to_picture = hecto_heap_page_to_picture;
  page_class->set_up = hecto_heap_page_set_up;

  table_class->type = &hecto_heap_table;
  table_class->decorate = decorate;
  table_class->complete_query = hecto_heap_page_complete_query;
  table_class->prepare = prepare;
  table_class->result_changed = hecto_heap_page_result_changed;

  /* Its result holds only the small index of bands, which the heap track needs too. */
  HECTO_DETAILS_PAGE_CLASS (klass)->drop_results = NULL;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-heap-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoHeapPage, grouping_button);
  gtk_widget_class_bind_template_child (widget_class, HectoHeapPage, naming_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoHeapPage, naming_note);
  gtk_widget_class_bind_template_child (widget_class, HectoHeapPage, location_button);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, HECTO_PRIMARY_MASK,
                                       "win.copy-location", NULL);
}

static void
hecto_heap_page_init (HectoHeapPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->grouping_button, fill_grouping_menu_cb, self, NULL);
  self->table = hecto_table_page_get_table (HECTO_TABLE_PAGE (self));
}
