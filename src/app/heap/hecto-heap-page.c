#include "config.h"

#include "app/heap/hecto-heap-page.h"

#include <glib/gi18n.h>

#include "app/heap/hecto-band-cells.h"
#include "app/heap/hecto-band-query.h"
#include "app/widgets/hecto-chart-style.h"
#include "app/widgets/hecto-toast.h"
#include "base/hecto-text.h"
#include "render/heap/hecto-heap-text.h"
#include "render/timeline/hecto-timeline.h"
#include "report/heap/hecto-no-census.h"

struct _HectoHeapPage
{
  HectoTablePage parent_instance;

  GtkMenuButton *grouping_button;
  GtkWidget *location_button;
  HectoDataTable *table;
  GActionMap *actions; /* the window's, which outlives the page */

  HectoGrouping grouping;
  HectoBandQuery *shown;    /* or NULL */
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

static const HectoBandRow *
get_row (HectoHeapPage *self, guint row)
{
  return row != HECTO_NO_DATA_ROW ? self->shown->rows->pdata[row] : NULL;
}

static void
fill_row (gpointer owner, guint row, const HectoPalette *palette, HectoRowContent *content)
{
  HectoHeapPage *self = owner;

  hecto_band_cells_fill (get_row (self, row), self->shown->trace, palette, content);
}

static guint
get_depth (gpointer self, guint row)
{
  return get_row (self, row)->depth;
}

/* No other row at its depth has the same first member. */
static guint64
get_key (gpointer self, guint row)
{
  return (guint64) get_depth (self, row) << 32 | get_row (self, row)->members[0];
}

/* Asking */

static void
fill_grouping_menu_cb (GtkMenuButton *button, gpointer user_data)
{
  HectoHeapPage *self = user_data;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (HectoGrouping grouping = 0; self->shown != NULL && grouping < HECTO_N_GROUPINGS; grouping++)
    if (self->shown->is_possible[grouping])
      {
        g_autofree char *action =
            g_strconcat ("win.heap-group::", hecto_grouping_get_name (grouping), NULL);

        g_menu_append (menu, _ (grouping_titles[grouping]), action);
      }

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_options (HectoHeapPage *self)
{
  const HectoBandQuery *shown = self->shown;
  guint n_possible = 0;

  for (HectoGrouping grouping = 0; grouping < HECTO_N_GROUPINGS; grouping++)
    n_possible += (guint) shown->is_possible[grouping];

  gtk_menu_button_set_label (self->grouping_button, _ (grouping_titles[shown->grouping]));
  gtk_widget_set_visible (GTK_WIDGET (self->grouping_button), n_possible > 1);
  gtk_widget_set_visible (self->location_button, shown->has_locations);
  g_simple_action_set_state (get_action (self, "heap-group"),
                             g_variant_new_string (hecto_grouping_get_name (shown->grouping)));

  hecto_data_table_set_column_visible (self->table, HECTO_BAND_COLUMN_TYPE,
                                       shown->has_types && shown->grouping != HECTO_GROUP_BY_TYPE);
  hecto_data_table_set_column_visible (self->table, HECTO_BAND_COLUMN_MODULE,
                                       shown->has_modules
                                           && shown->grouping != HECTO_GROUP_BY_MODULE);
  hecto_data_table_set_column_visible (self->table, HECTO_BAND_COLUMN_LOCATION,
                                       shown->has_locations);
}

static void
listed_cb (gpointer owner, gpointer query, const GError *error)
{
  HectoHeapPage *self = owner;

  g_clear_pointer (&self->shown, hecto_band_query_unref);
  if (error != NULL)
    {
      hecto_table_page_show_note (owner, error->message, NULL);
      return;
    }

  self->shown = hecto_band_query_ref (query);
  show_options (self);
  hecto_table_page_show_rows (owner, self->shown->rows->len,
                              _ ("The heap profile does not cover the selection"));
}

static gpointer
hecto_heap_page_ask (HectoTablePage *page, const HectoTableQuestion *question)
{
  HectoHeapPage *self = HECTO_HEAP_PAGE (page);

  if (!hecto_heap_profile_is_empty (hecto_trace_get_heap (question->trace)))
    return hecto_band_query_new (question, self->grouping, self->shown);

  g_clear_pointer (&self->shown, hecto_band_query_unref);
  hecto_table_page_show_note (page, hecto_heap_describe_absence (question->trace),
                              hecto_heap_get_advice (question->trace));
  return NULL;
}

/* The chart */

static void
highlight_changed_cb (HectoHeapPage *self, GParamSpec *pspec, HectoViewOptions *view_options)
{
  self->is_highlighting = FALSE;
  if (self->shown == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  hecto_data_table_mark (self->table,
                         hecto_band_query_find (self->shown, view_options->highlighted_bands));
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
  hecto_data_table_mark (self->table, HECTO_NO_DATA_ROW);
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
  gboolean is_current = self->shown != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))
                        && self->shown->trace == hecto_session_get_trace (get_session (self));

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
        hecto_data_table_select (self->table, HECTO_NO_DATA_ROW);
        hecto_table_page_ask_again (HECTO_TABLE_PAGE (self));
      }
}

static void
copy_location_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *location = hecto_text_dup_safe (get_selected_location (self));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), location);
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

static char *
hecto_heap_page_dup_text (HectoDetailsPage *page)
{
  const HectoBandQuery *shown = HECTO_HEAP_PAGE (page)->shown;
  HectoTrace *trace = hecto_session_get_trace (hecto_details_page_get_session (page));

  if (trace != NULL && hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    return g_strdup (hecto_heap_get_advice (trace));

  return shown != NULL ? hecto_band_query_to_text (shown) : NULL;
}

static gboolean
hecto_heap_page_to_file_export (HectoDetailsPage *page, HectoFileExport *file_export)
{
  HectoBandQuery *shown = HECTO_HEAP_PAGE (page)->shown;

  if (shown != NULL)
    *file_export = hecto_band_query_to_csv (shown);

  return shown != NULL;
}

static gboolean
hecto_heap_page_comes_first (HectoTrace *trace)
{
  return !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace))
         && hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) == 0;
}

static void
hecto_heap_page_unmap (GtkWidget *widget)
{
  highlight (HECTO_HEAP_PAGE (widget), NULL);

  GTK_WIDGET_CLASS (hecto_heap_page_parent_class)->unmap (widget);
}

static void
hecto_heap_page_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_HEAP_PAGE (object)->shown, hecto_band_query_unref);

  G_OBJECT_CLASS (hecto_heap_page_parent_class)->finalize (object);
}

static void
hecto_heap_page_class_init (HectoHeapPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_heap_page_finalize;
  widget_class->unmap = hecto_heap_page_unmap;
  page_class->dup_text = hecto_heap_page_dup_text;
  page_class->to_picture = hecto_heap_page_to_picture;
  page_class->to_file_export = hecto_heap_page_to_file_export;
  page_class->comes_first = hecto_heap_page_comes_first;
  page_class->set_up = hecto_heap_page_set_up;

  table_class->name = "heap";
  table_class->label = N_ ("Bands of the heap profile");
  table_class->search_label = N_ ("Search bands");
  table_class->default_sort_key = "size";
  table_class->source =
      (HectoDataSource){ hecto_band_columns, HECTO_N_BAND_COLUMNS, fill_row, get_key, get_depth };
  table_class->ask = hecto_heap_page_ask;
  table_class->job_class =
      (HectoJobClass){ hecto_band_query_run, listed_cb, hecto_band_query_unref };

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-heap-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoHeapPage, grouping_button);
  gtk_widget_class_bind_template_child (widget_class, HectoHeapPage, location_button);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK,
                                       "win.copy-location", NULL);
}

static void
hecto_heap_page_init (HectoHeapPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->grouping_button, fill_grouping_menu_cb, self, NULL);
  self->table = hecto_table_page_get_table (HECTO_TABLE_PAGE (self));
}
