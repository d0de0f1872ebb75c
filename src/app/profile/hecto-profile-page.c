/* The Profile tab. It puts a flame graph beside its table, and keeps the highlight and the zoom of
 * the two in step. */

#include "config.h"

#include "app/profile/hecto-profile-page.h"

#include <glib/gi18n.h>

#include "analysis/profile/hecto-call-tree.h"
#include "app/widgets/hecto-busy-view.h"
#include "app/widgets/hecto-diagram-view.h"
#include "app/widgets/hecto-width-bin.h"
#include "render/profile/hecto-centre-frame.h"
#include "render/profile/hecto-flame-graph.h"
#include "render/profile/hecto-stack-track.h"
#include "report/profile/hecto-profile-table.h"

/* Of the width, at first. */
#define TABLE_SHARE 0.54

struct _HectoProfilePage
{
  HectoTablePage parent_instance;

  HectoDiagramView *view;
  HectoDataTable *table;
  GtkToggleButton *table_button; /* visible while they take turns */
  GtkWidget *measure_button;
  GtkButton *hide_button;
  GActionMap *actions; /* the window's, which outlives the page */

  const HectoCallTree *graphed; /* the tree that the graph shows; only ever compared */
  guint32 top;                  /* the node that the flame graph is zoomed to */
  gboolean is_highlighting;     /* the session's highlight is the page's own */
};

G_DEFINE_FINAL_TYPE (HectoProfilePage, hecto_profile_page, HECTO_TYPE_TABLE_PAGE)

static HectoViewOptions *
get_view_options (HectoProfilePage *self)
{
  return hecto_details_page_get_view_options (HECTO_DETAILS_PAGE (self));
}

static gboolean
is_on (HectoProfilePage *self, const char *name)
{
  g_autoptr (GVariant) state =
      g_action_get_state (g_action_map_lookup_action (self->actions, name));

  return g_variant_get_boolean (state);
}

static GAction *
get_zoom_action (HectoProfilePage *self)
{
  return g_action_map_lookup_action (self->actions, "profile-zoom");
}

static const HectoTableResult *
get_result (HectoProfilePage *self)
{
  return hecto_table_page_get_result (HECTO_TABLE_PAGE (self));
}

static HectoCallTree *
get_call_tree (HectoProfilePage *self)
{
  return get_result (self)->extra;
}

static guint32
get_centre (HectoProfilePage *self, guint row)
{
  return (guint32) hecto_table_result_get_id (get_result (self), row);
}

static void
decorate (const HectoTableResult *result, gconstpointer data, const HectoPalette *palette,
          HectoColor *swatch, HectoCell *drawing)
{
  const HectoProfileRow *row = data;

  *swatch = hecto_centre_get_color (result->query.trace, row->figures.cost_centre, palette);
}

/* Sharing the room */

static GtkPaned *
get_paned (HectoProfilePage *self)
{
  return GTK_PANED (gtk_widget_get_parent (GTK_WIDGET (self->view)));
}

static void
show_parts (HectoProfilePage *self)
{
  gboolean takes_turns = gtk_widget_get_visible (GTK_WIDGET (self->table_button));
  gboolean shows_graph = get_result (self) != NULL
                         && !(takes_turns && gtk_toggle_button_get_active (self->table_button));

  gtk_widget_set_visible (GTK_WIDGET (self->view), shows_graph);
  gtk_widget_set_visible (gtk_widget_get_ancestor (GTK_WIDGET (self->table), HECTO_TYPE_BUSY_VIEW),
                          !(takes_turns && shows_graph));
}

/* In a narrow page the graph lies under the controls, in place of the table. */
static void
narrow_changed_cb (HectoProfilePage *self, GParamSpec *pspec, HectoWidthBin *bin)
{
  gboolean is_narrow = hecto_width_bin_is_narrow (bin);

  gtk_widget_set_visible (GTK_WIDGET (self->table_button), is_narrow);
  g_object_set (get_paned (self), "resize-start-child", !is_narrow, "position-set", FALSE, NULL);
  show_parts (self);
}

/* Left alone, the panes would divide in the ratio of their least widths. */
static void
resized_cb (HectoProfilePage *self, HectoWidthBin *bin)
{
  gboolean is_set;

  g_object_get (get_paned (self), "position-set", &is_set, NULL);
  if (!is_set && !hecto_width_bin_is_narrow (bin))
    gtk_paned_set_position (get_paned (self),
                            (int) (gtk_widget_get_width (GTK_WIDGET (bin)) * TABLE_SHARE));
}

/* Highlighting */

static void
show_highlight (HectoProfilePage *self)
{
  guint row = HECTO_NO_TABLE_ROW;
  HectoDiagramPart chosen = HECTO_NO_PART;
  guint32 centre;
  guint32 node;

  /* New rows reach the table before their tree reaches the graph, and @top is a node of the
   * graph's. */
  if (get_result (self) == NULL || get_call_tree (self) != self->graphed
      || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  centre = get_view_options (self)->highlighted_centre;
  if (centre != HECTO_NO_ID)
    {
      row = hecto_table_result_find (get_result (self), centre);
      if (hecto_call_tree_find_centre (get_call_tree (self), self->top, centre, &node))
        chosen = (HectoDiagramPart) node;
    }

  hecto_diagram_view_set_chosen (self->view, chosen);
  hecto_data_table_mark (
      self->table, row != hecto_data_table_get_pointed (self->table) ? row : HECTO_NO_TABLE_ROW);
}

/* With no @centre, it takes back only a highlight of its own. */
static void
highlight (HectoProfilePage *self, const guint32 *centre)
{
  if (hecto_details_page_get_session (HECTO_DETAILS_PAGE (self)) == NULL
      || (centre == NULL && !self->is_highlighting))
    return;

  hecto_view_options_set_ids (get_view_options (self), "highlighted-centre", centre,
                              centre != NULL);
  self->is_highlighting = centre != NULL;
}

static void
highlight_changed_cb (HectoProfilePage *self)
{
  self->is_highlighting = FALSE;
  show_highlight (self);
}

static void
row_pointed_cb (HectoProfilePage *self)
{
  guint row = hecto_data_table_get_pointed (self->table);

  if (get_result (self) != NULL && row < get_result (self)->rows->len
      && gtk_widget_get_mapped (GTK_WIDGET (self)))
    highlight (self, &(guint32){ get_centre (self, row) });
  else
    highlight (self, NULL);
}

static void
frame_pointed_cb (HectoProfilePage *self, HectoDiagramPart node)
{
  if (node != HECTO_NO_PART)
    highlight (self, &get_call_tree (self)->nodes[node].cost_centre);
  else
    row_pointed_cb (self);
}

/* Zooming */

static void
show_graph (HectoProfilePage *self)
{
  g_autoptr (GVariant) path = g_action_get_state (get_zoom_action (self));
  g_autoptr (HectoDiagram) graph = NULL;

  if (get_result (self) != NULL)
    {
      self->graphed = get_call_tree (self);
      self->top =
          hecto_call_tree_follow_path (get_call_tree (self), g_variant_get_string (path, NULL));
      graph = hecto_flame_graph_new (get_call_tree (self), self->top);
    }

  show_parts (self);
  hecto_diagram_view_set_chosen (self->view, HECTO_NO_PART);
  hecto_diagram_view_set_diagram (self->view, graph);
  show_highlight (self);
}

static void
set_zoom_cb (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_simple_action_set_state (action, path);
  show_graph (self);
}

static void
zoom_to (HectoProfilePage *self, guint32 node)
{
  g_action_change_state (
      get_zoom_action (self),
      g_variant_new_take_string (hecto_call_tree_dup_path (get_call_tree (self), node)));
}

/* Without drawing anew, for a tree that is about to be replaced by an unlike one. */
static void
forget_zoom (HectoProfilePage *self)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (get_zoom_action (self)), g_variant_new_string (""));
}

static void
frame_activated_cb (HectoProfilePage *self, HectoDiagramPart part)
{
  guint32 node = (guint32) part;

  hecto_session_show_source (
      hecto_details_page_get_session (HECTO_DETAILS_PAGE (self)),
      hecto_profile_find_place (get_call_tree (self)->trace,
                                get_call_tree (self)->nodes[node].cost_centre));
  zoom_to (self, node != self->top ? node : get_call_tree (self)->nodes[node].parent);
}

/* A second time shows all again. */
static void
row_activated_cb (HectoProfilePage *self, guint row)
{
  guint32 node;

  if (hecto_call_tree_find_centre (get_call_tree (self), HECTO_ROOT_NODE, get_centre (self, row),
                                   &node))
    zoom_to (self, node != self->top ? node : HECTO_ROOT_NODE);
}

/* Querying */

static void
hecto_profile_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer options)
{
  HectoProfilePage *self = HECTO_PROFILE_PAGE (page);
  HectoThreadId thread = get_view_options (self)->chosen_thread;
  g_autoptr (GVariant) measure =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), "profile-by");
  HectoProfileOptions *own = options;

  *own = (HectoProfileOptions){
    .hides_runtime =
        hecto_view_options_is_hidden (get_view_options (self), HECTO_RUNTIME_STACKS_ID),
    .by_thread = hecto_profile_samples_threads (query->trace) && thread != HECTO_NO_THREAD,
    .inverts = is_on (self, "profile-invert"),
  };

  if (own->by_thread)
    own->thread = thread;
  if (hecto_trace_get_prof_report (query->trace) != NULL)
    hecto_profile_parse_measure (g_variant_get_string (measure, NULL), &own->measure);
}

/* Makes the call tree for the flame graph. A change of order alone keeps the earlier tree. */
static void
prepare (HectoTableResult *result, const HectoTableResult *earlier)
{
  const HectoTableQuery *query = &result->query;
  const HectoProfileContext *context = result->context;
  HectoProfileQuery wanted = hecto_profile_query_from_table (query);

  /* The report beside the log may have turned out to be of another run. */
  if (!hecto_profile_has_totals (context->profile))
    wanted.flags &= HECTO_PROFILE_HIDE_RUNTIME | HECTO_PROFILE_INVERT;

  result->free_extra = (GDestroyNotify) hecto_call_tree_unref;
  if (earlier != NULL && earlier->context == context
      && g_str_equal (earlier->query.search, query->search))
    result->extra = hecto_call_tree_ref (earlier->extra);
  else
    result->extra = hecto_call_tree_new (query->trace, context->profile, wanted, query->search);
}

/* Tells whether a path of the one call tree means the same in the other. */
static gboolean
are_alike (const HectoCallTree *a, const HectoCallTree *b)
{
  return ((a->flags ^ b->flags) & HECTO_PROFILE_INVERT) == 0
         && hecto_input_equal (hecto_trace_get_input (a->trace), hecto_trace_get_input (b->trace));
}

static void
hecto_profile_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  HectoProfilePage *self = HECTO_PROFILE_PAGE (page);

  if (get_result (self) == NULL
      || (earlier != NULL && !are_alike (earlier->extra, get_call_tree (self))))
    forget_zoom (self);

  if (get_result (self) != NULL)
    {
      const HectoCallTree *tree = get_call_tree (self);

      gtk_widget_set_visible (self->measure_button, hecto_profile_has_totals (tree->profile));
      gtk_button_set_label (self->hide_button, hecto_profile_samples_threads (tree->trace)
                                                   ? _ ("Hide Waiting")
                                                   : _ ("Hide Runtime"));
    }

  show_graph (self);
}

static void
set_option_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  hecto_table_page_query_again (self);
}

static void
set_measure_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoProfilePage *self = user_data;
  HectoProfileFlags flag;

  if (!hecto_profile_parse_measure (g_variant_get_string (state, NULL), &flag))
    return;

  gtk_menu_button_set_label (GTK_MENU_BUTTON (self->measure_button),
                             flag == HECTO_PROFILE_BY_ALLOCATION ? _ ("Allocation")
                             : flag == HECTO_PROFILE_BY_ENTRIES  ? _ ("Entries")
                                                                 : _ ("Time"));
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "profile-sort",
                                      flag == HECTO_PROFILE_DEFAULT ? g_variant_new_string ("self")
                                                                    : state);
  set_option_cb (action, state, self);
}

static void
chosen_thread_changed_cb (HectoProfilePage *self)
{
  if (get_result (self) != NULL && hecto_profile_samples_threads (get_result (self)->query.trace))
    hecto_table_page_query_again (HECTO_TABLE_PAGE (self));
}

/* It is a choice, since the timeline's stacks follow it too. */
static void
hide_runtime_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  hecto_view_options_set_hidden (get_view_options (self), HECTO_RUNTIME_STACKS_ID,
                                 g_variant_get_boolean (state));
}

static void
hidden_tracks_changed_cb (HectoProfilePage *self)
{
  gboolean hides = hecto_view_options_is_hidden (get_view_options (self), HECTO_RUNTIME_STACKS_ID);

  if (hides != is_on (self, "profile-hide-runtime"))
    set_option_cb (
        G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "profile-hide-runtime")),
        g_variant_new_boolean (hides), self);
}

static void
hecto_profile_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "profile-invert", NULL, NULL, "false", set_option_cb },
    { "profile-hide-runtime", NULL, NULL, "false", hide_runtime_cb },
    { "profile-by", NULL, "s", "'time'", set_measure_cb },
    { "profile-zoom", NULL, "s", "''", set_zoom_cb },
  };
  HectoProfilePage *self = HECTO_PROFILE_PAGE (page);

  HECTO_DETAILS_PAGE_CLASS (hecto_profile_page_parent_class)->set_up (page, actions);

  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  hecto_diagram_view_follow_view_options (self->view, get_view_options (self));

  g_signal_connect_swapped (self->table, "pointed-changed", G_CALLBACK (row_pointed_cb), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (row_activated_cb), self);
  g_signal_connect_object (get_view_options (self), "notify::highlighted-centre",
                           G_CALLBACK (highlight_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_view_options (self), "notify::hidden-tracks",
                           G_CALLBACK (hidden_tracks_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_view_options (self), "notify::chosen-thread",
                           G_CALLBACK (chosen_thread_changed_cb), self, G_CONNECT_SWAPPED);
  hidden_tracks_changed_cb (self);
}

/* The type */

static HectoPicture *
hecto_profile_page_to_picture (HectoDetailsPage *page)
{
  return hecto_diagram_view_to_picture (HECTO_PROFILE_PAGE (page)->view);
}

static void
hecto_profile_page_unmap (GtkWidget *widget)
{
  highlight (HECTO_PROFILE_PAGE (widget), NULL);

  GTK_WIDGET_CLASS (hecto_profile_page_parent_class)->unmap (widget);
}

static void
hecto_profile_page_class_init (HectoProfilePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  widget_class->unmap = hecto_profile_page_unmap;
  page_class->to_picture = hecto_profile_page_to_picture;
  page_class->set_up = hecto_profile_page_set_up;

  table_class->type = &hecto_profile_table;
  table_class->decorate = decorate;
  table_class->complete_query = hecto_profile_page_complete_query;
  table_class->prepare = prepare;
  table_class->result_changed = hecto_profile_page_result_changed;

  /* The zoom of the flame graph would be lost with the result. */
  HECTO_DETAILS_PAGE_CLASS (klass)->drop_results = NULL;

  g_type_ensure (HECTO_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-profile-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoProfilePage, view);
  gtk_widget_class_bind_template_child (widget_class, HectoProfilePage, table_button);
  gtk_widget_class_bind_template_child (widget_class, HectoProfilePage, measure_button);
  gtk_widget_class_bind_template_child (widget_class, HectoProfilePage, hide_button);
  gtk_widget_class_bind_template_callback (widget_class, show_parts);
  gtk_widget_class_bind_template_callback (widget_class, frame_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, frame_pointed_cb);
}

static void
hecto_profile_page_init (HectoProfilePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->table = hecto_table_page_get_table (HECTO_TABLE_PAGE (self));

  GtkWidget *bin = gtk_widget_get_parent (GTK_WIDGET (get_paned (self)));

  g_signal_connect_swapped (bin, "notify::is-narrow", G_CALLBACK (narrow_changed_cb), self);
  g_signal_connect_swapped (bin, "resized", G_CALLBACK (resized_cb), self);
}
