/* The Durations tab: a histogram of sparks, pauses, runs or intervals for the selection,
 * computed on a worker. */

#include "app/durations/hecto-durations-page.h"

#include "app/durations/hecto-durations-panel.h"
#include "app/session/hecto-latest-task.h"
#include "app/widgets/hecto-busy-view.h"
#include "app/widgets/hecto-diagram-view.h"
#include "app/widgets/hecto-width-bin.h"
#include "render/durations/hecto-histogram-chart.h"
#include "report/durations/hecto-histogram-tables.h"

typedef struct
{
  HectoTrace *trace;
  HectoDurationKind kind;
  HectoRange range;
  HectoViewOptions *view_options;
  HectoHistogram *histogram; /* the answer */
} Query;

struct _HectoDurationsPage
{
  HectoDetailsPage parent_instance;

  GtkStack *stack;
  GtkLabel *problem;
  HectoBusyView *busy_view;
  HectoDiagramView *view;
  HectoDurationsPanel *panel;
  GActionMap *actions; /* the window's, which outlives the page */

  HectoDurationKind kind;
  gboolean kind_is_chosen; /* by the user, and so kept for the next log */
  HectoMeasure measure;
  HectoDiagramPart bar; /* the bar whose longest members are listed */

  HectoLatestTask *latest_task;
  const Query *running; /* while the worker is busy */
  gboolean is_behind;   /* the selection has changed since the running query began */
  Query shown;
};

G_DEFINE_FINAL_TYPE (HectoDurationsPage, hecto_durations_page, HECTO_TYPE_DETAILS_PAGE)

static void
query_clear (Query *query)
{
  g_clear_object (&query->trace);
  g_clear_object (&query->view_options);
  g_clear_pointer (&query->histogram, g_free);
}

static void
set_state (HectoDurationsPage *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, action)),
                             state);
}

/* Showing */

static const HectoBucket *
get_listed_bucket (HectoDurationsPage *self)
{
  return self->bar != HECTO_NO_PART ? &self->shown.histogram->buckets[self->bar] : NULL;
}

/* Lists the longest members of @bar. If the bar is empty, the panel shows the figures again. */
static void
list_bar (HectoDurationsPage *self, HectoDiagramPart bar)
{
  const HectoHistogram *histogram = self->shown.histogram;
  gboolean exists =
      histogram != NULL && bar >= 0 && bar < HECTO_N_BUCKETS && histogram->buckets[bar].count > 0;

  self->bar = exists ? bar : HECTO_NO_PART;
  hecto_diagram_view_set_chosen (self->view, self->bar);
  if (histogram != NULL)
    hecto_durations_panel_show (self->panel, histogram, get_listed_bucket (self));
  set_state (self, "durations-bar",
             g_variant_new_int64 (exists ? (gint64) histogram->buckets[bar].from : -1));
}

static void
show_chart (HectoDurationsPage *self, gboolean has_same_bars)
{
  const Query *shown = &self->shown;
  g_autoptr (HectoDiagram) chart =
      shown->histogram != NULL
          ? hecto_histogram_chart_new (shown->histogram, self->measure, shown->trace, shown->range)
          : NULL;

  if (has_same_bars)
    hecto_diagram_view_update_diagram (self->view, chart);
  else
    hecto_diagram_view_set_diagram (self->view, chart);
}

/* Asking */

static gboolean
query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Query *query = data;
  HectoDurationSource source = { query->kind, hecto_view_options_get_prefixes (query->view_options),
                                 query->view_options->chosen_label };

  query->histogram =
      hecto_histogram_new (query->trace, source, query->range, progress, cancellable, error);
  return query->histogram != NULL;
}

static gboolean
keeps_bars (const HectoHistogram *histogram, const HectoHistogram *before)
{
  if (histogram == NULL || before == NULL)
    return FALSE;

  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    if (before->buckets[i].count > 0 && histogram->buckets[i].count == 0)
      return FALSE;

  return TRUE;
}

static void
query_done (gpointer owner, gpointer data, const GError *error)
{
  HectoDurationsPage *self = owner;
  Query *query = data;
  HectoDiagramPart bar = query->kind == self->shown.kind ? self->bar : HECTO_NO_PART;
  gboolean has_same_bars =
      query->kind == self->shown.kind && keeps_bars (query->histogram, self->shown.histogram);

  query_clear (&self->shown);
  self->shown = *query;
  *query = (Query){ NULL };

  hecto_busy_view_stop (self->busy_view);
  show_chart (self, has_same_bars);
  list_bar (self, bar);
  gtk_label_set_text (self->problem, error != NULL ? error->message : "");
  gtk_stack_set_visible_child_name (self->stack, error != NULL ? "problem" : "chart");

  if (self->is_behind)
    hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self));
}

static void
query_free (gpointer query)
{
  query_clear (query);
  g_free (query);
}

static void
hecto_durations_page_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  static const HectoJobClass class = { query_run, query_done, query_free };
  HectoDurationsPage *self = HECTO_DURATIONS_PAGE (page);

  if (!self->kind_is_chosen)
    self->kind = hecto_histogram_chart_get_default_kind (trace);
  set_state (self, "durations-of",
             g_variant_new_string (hecto_duration_kind_get_name (self->kind)));

  /* A running query is not cancelled when only the selection changes. Otherwise a drag would
   * show nothing until it ended, and would keep restarting the pass over the log. */
  self->is_behind = hecto_latest_task_is_busy (self->latest_task) && self->running->trace == trace
                    && self->running->kind == self->kind;
  if (self->is_behind)
    return;

  Query *query = g_new (Query, 1);

  *query = (Query){ g_object_ref (trace), self->kind, range,
                    hecto_view_options_copy (
                        hecto_session_get_view_options (hecto_details_page_get_session (page))) };
  self->running = query;
  hecto_latest_task_submit (self->latest_task, &class, query);
  hecto_busy_view_start (self->busy_view, self->latest_task);
}

/* Actions */

static void
set_kind_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoDurationsPage *self = user_data;

  if (!hecto_duration_kind_from_name (g_variant_get_string (state, NULL), &self->kind))
    return;

  self->kind_is_chosen = TRUE;
  g_simple_action_set_state (action, state);
  hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self));
}

static void
set_measure_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoDurationsPage *self = user_data;

  if (!hecto_measure_from_name (g_variant_get_string (state, NULL), &self->measure))
    return;

  g_simple_action_set_state (action, state);
  show_chart (self, FALSE);
}

/* The action's state may be any duration that lies within the bar. */
static void
set_bar_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  gint64 duration = g_variant_get_int64 (state);

  list_bar (self, duration >= 0 ? (int) hecto_find_bucket ((HectoTime) duration) : HECTO_NO_PART);
}

static void
bar_activated_cb (HectoDurationsPage *self, HectoDiagramPart bar)
{
  list_bar (self, bar != self->bar ? bar : HECTO_NO_PART);
}

/* The selection is left alone, because changing it would change the list. */
static void
go_to_member_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoDurationsPage *self = user_data;
  HectoSession *session = hecto_details_page_get_session (HECTO_DETAILS_PAGE (self));
  const HectoBucket *bucket = get_listed_bucket (self);
  guint index = g_variant_get_uint32 (parameter);

  if (bucket == NULL || index >= bucket->n_longest)
    return;

  hecto_durations_panel_select (self->panel, index);
  hecto_session_look_at (session, bucket->longest[index].range);
}

static void
intervals_changed_cb (HectoDurationsPage *self)
{
  if (self->kind == HECTO_DURATIONS_INTERVALS)
    hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self));
}

static void
hecto_durations_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "durations-of", NULL, "s", "''", set_kind_cb },
    { "durations-by", NULL, "s", "'time'", set_measure_cb },
    { "durations-bar", NULL, "x", "int64 -1", set_bar_cb },
    { "go-to-member", go_to_member_cb, "u" },
  };
  HectoDurationsPage *self = HECTO_DURATIONS_PAGE (page);
  HectoViewOptions *view_options =
      hecto_session_get_view_options (hecto_details_page_get_session (page));
  const char *const signals[] = { "notify::chosen-label", "notify::start-prefix",
                                  "notify::stop-prefix" };

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (view_options, signals[i], G_CALLBACK (intervals_changed_cb), self,
                             G_CONNECT_SWAPPED);

  hecto_diagram_view_follow_view_options (self->view, view_options);
  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), page);
}

/* The type */

static char *
hecto_durations_page_dup_text (HectoDetailsPage *page)
{
  const Query *shown = &HECTO_DURATIONS_PAGE (page)->shown;

  if (shown->histogram == NULL)
    return NULL;

  g_autoptr (GPtrArray) tables = hecto_histogram_to_tables (shown->histogram, shown->trace);

  return g_string_free (hecto_tables_to_text (tables), FALSE);
}

static HectoPicture *
hecto_durations_page_to_picture (HectoDetailsPage *page)
{
  return hecto_diagram_view_to_picture (HECTO_DURATIONS_PAGE (page)->view);
}

static void
hecto_durations_page_dispose (GObject *object)
{
  HectoDurationsPage *self = HECTO_DURATIONS_PAGE (object);

  if (self->latest_task != NULL)
    hecto_busy_view_stop (self->busy_view);
  g_clear_pointer (&self->latest_task, hecto_latest_task_free);
  query_clear (&self->shown);

  G_OBJECT_CLASS (hecto_durations_page_parent_class)->dispose (object);
}

static void
hecto_durations_page_class_init (HectoDurationsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_durations_page_dispose;
  page_class->update = hecto_durations_page_update;
  page_class->dup_text = hecto_durations_page_dup_text;
  page_class->to_picture = hecto_durations_page_to_picture;
  page_class->set_up = hecto_durations_page_set_up;

  g_type_ensure (HECTO_TYPE_BUSY_VIEW);
  g_type_ensure (HECTO_TYPE_WIDTH_BIN);
  g_type_ensure (HECTO_TYPE_DIAGRAM_VIEW);
  g_type_ensure (HECTO_TYPE_DURATIONS_PANEL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-durations-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPage, problem);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPage, busy_view);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPage, view);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, bar_activated_cb);
}

static void
hecto_durations_page_init (HectoDurationsPage *self)
{
  self->bar = HECTO_NO_PART;
  self->latest_task = hecto_latest_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
