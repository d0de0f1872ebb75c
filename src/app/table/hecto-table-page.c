/* The tab of any table. It turns the selection and its actions into a query, runs that on a worker,
 * and shows the result or the reason that there is none. */

#include "config.h"

#include "app/table/hecto-table-page.h"

#include <glib/gi18n.h>

#include "app/session/hecto-latest-task.h"
#include "app/widgets/hecto-busy-view.h"
#include "app/widgets/hecto-width-bin.h"
#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"

typedef struct
{
  GtkPaned *paned;
  HectoBusyView *busy_view;
  GtkWidget *bar;
  GtkEditable *entry;
  AdwBin *controls;
  GtkLabel *count;
  GtkStack *stack;
  HectoDataTable *table;
  GtkLabel *note_title;
  GtkLabel *note_advice;
  AdwBin *footer;

  const HectoTableType *type;
  const char *file_suffix; /* interned, because an export can outlive the page */

  /* Their states make the query. They belong to the window, which outlives the page. */
  GAction *sort;
  GAction *reverse;
  GAction *search;
  GAction *row;

  HectoLatestTask *latest_task;
  HectoTrace *asked_trace; /* only ever compared */
  HectoInput *asked_log;
  HectoRange asked_range;
  gboolean is_behind; /* the selection has moved on since the job began */
  gboolean has_new_options;
  gboolean must_rewind;
  gboolean is_choosing;
  guint n_rows;
} HectoTablePagePrivate;

enum
{
  PROP_CONTROLS = 1,
  PROP_FOOTER,
  PROP_SIDE,
};

G_DEFINE_TYPE_WITH_PRIVATE (HectoTablePage, hecto_table_page, HECTO_TYPE_DETAILS_PAGE)

static HectoTablePagePrivate *
get_private (gpointer self)
{
  return hecto_table_page_get_instance_private (self);
}

/* It lasts until the state changes. */
static const char *
get_text_state (GAction *action)
{
  g_autoptr (GVariant) state = g_action_get_state (action);

  return g_variant_get_string (state, NULL);
}

static gboolean
is_reversed (HectoTablePage *self)
{
  g_autoptr (GVariant) state = g_action_get_state (get_private (self)->reverse);

  return g_variant_get_boolean (state);
}

/* The choice */

static HectoViewOptions *
get_view_options (HectoTablePage *self)
{
  return hecto_details_page_get_view_options (HECTO_DETAILS_PAGE (self));
}

static void
show_choice (HectoTablePage *self)
{
  HectoTablePagePrivate *priv = get_private (self);
  HectoTablePageClass *class = HECTO_TABLE_PAGE_GET_CLASS (self);

  if (class->choice == NULL || priv->is_choosing || priv->n_rows == 0)
    return;

  const HectoTableResult *result = hecto_data_table_get_result (priv->table);
  guint row =
      hecto_table_result_find (result, class->get_chosen_id (result, get_view_options (self)));

  if (row != hecto_data_table_get_selected (priv->table))
    hecto_data_table_select (priv->table, row);
}

static void
row_chosen_cb (HectoTablePage *self, guint row)
{
  HectoTablePagePrivate *priv = get_private (self);
  const HectoTableResult *result = hecto_data_table_get_result (priv->table);

  priv->is_choosing = TRUE;
  HECTO_TABLE_PAGE_GET_CLASS (self)->choose (result, hecto_table_result_get_row (result, row),
                                             get_view_options (self));
  priv->is_choosing = FALSE;
}

static void
show_source_cb (HectoTablePage *self, guint row)
{
  const HectoTableResult *result = hecto_data_table_get_result (get_private (self)->table);

  if (row != HECTO_NO_TABLE_ROW)
    hecto_session_show_source (
        hecto_details_page_get_session (HECTO_DETAILS_PAGE (self)),
        result->type->get_place (result, hecto_table_result_get_row (result, row)));
}

static void
follow_choice (HectoTablePage *self, const char *property)
{
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);

  g_signal_connect_object (get_view_options (self), signal, G_CALLBACK (show_choice), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (get_private (self)->table, "row-chosen", G_CALLBACK (row_chosen_cb),
                            self);
}

/* Querying */

typedef struct
{
  const HectoTablePageClass *class;
  HectoTableResult *result;
  HectoTableResult *earlier; /* or NULL */
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->earlier, hecto_table_result_unref);
  hecto_table_result_unref (job->result);
  g_free (job);
}

static gboolean
run_job (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  if (!hecto_table_result_run (job->result, job->earlier, progress, cancellable, error))
    return FALSE;

  if (job->class->prepare != NULL && !job->result->is_absent)
    job->class->prepare (job->result, job->earlier);
  return TRUE;
}

/* The note takes the place of a table without rows. Where no search could find any, the search
 * entry and the controls go too. */
static void
show_note (HectoTablePagePrivate *priv, const HectoTableResult *result, const GError *error)
{
  gboolean has_data = result != NULL && !result->is_absent;
  const char *title = result != NULL ? result->if_empty : error->message;
  const char *advice = result != NULL && result->is_absent ? result->note : NULL;

  if (has_data && result->query.search[0] != '\0')
    title = _ ("Nothing matches the search");

  gtk_widget_set_visible (priv->bar, has_data);
  gtk_label_set_text (priv->note_title, title);
  gtk_label_set_text (priv->note_advice, advice != NULL ? advice : "");
  gtk_stack_set_visible_child_name (priv->stack, priv->n_rows > 0 ? "table" : "note");
}

static void
job_done_cb (gpointer self, gpointer data, const GError *error)
{
  HectoTablePagePrivate *priv = get_private (self);
  const Job *job = data;
  HectoTableResult *result = error == NULL ? job->result : NULL;

  priv->n_rows = result != NULL ? result->rows->len : 0;
  hecto_data_table_set_result (priv->table, result);
  if (priv->must_rewind)
    hecto_data_table_rewind (priv->table);
  priv->must_rewind = priv->has_new_options;
  show_choice (self);

  g_autofree char *number = hecto_format_count (priv->n_rows);
  g_autofree char *count = g_strdup_printf (ngettext ("%s row", "%s rows", priv->n_rows), number);

  gtk_label_set_text (priv->count, count);
  gtk_widget_set_visible (GTK_WIDGET (priv->footer), priv->n_rows > 0);
  show_note (priv, result, error);
  hecto_busy_view_stop (priv->busy_view);

  if (job->class->result_changed != NULL)
    job->class->result_changed (self, job->earlier);
  if (priv->is_behind)
    hecto_details_page_invalidate (self);
}

static void
hecto_table_page_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  static const HectoJobClass job_class = { run_job, job_done_cb, free_job };
  HectoTablePage *self = HECTO_TABLE_PAGE (page);
  HectoTablePagePrivate *priv = get_private (self);

  /* A drag that cancelled each job would show nothing until it ended. */
  priv->is_behind = hecto_latest_task_is_busy (priv->latest_task) && trace == priv->asked_trace
                    && !priv->has_new_options;
  if (priv->is_behind)
    return;

  /* The ids of one log's rows mean nothing in another log. */
  if (priv->asked_log != NULL
      && !hecto_input_equal (priv->asked_log, hecto_trace_get_input (trace)))
    {
      hecto_data_table_select (priv->table, HECTO_NO_TABLE_ROW);
      priv->must_rewind = TRUE;
    }

  priv->must_rewind |= !hecto_range_equal (range, priv->asked_range);
  priv->asked_range = range;
  g_set_object (&priv->asked_log, hecto_trace_get_input (trace));
  priv->asked_trace = trace;
  priv->has_new_options = FALSE;

  HectoTableResult *earlier = hecto_table_page_get_result (self);
  g_autofree gpointer options = g_malloc0 (priv->type->options_size);
  HectoTableQuery query = {
    .trace = trace,
    .range = range,
    .options = options,
    .sort_key = get_text_state (priv->sort),
    .reverse = is_reversed (self),
    .search = get_text_state (priv->search),
  };
  Job *job = g_new (Job, 1);

  job->class = HECTO_TABLE_PAGE_GET_CLASS (self);
  hecto_data_table_show_sort (priv->table, query.sort_key, query.reverse);
  if (job->class->complete_query != NULL)
    job->class->complete_query (self, &query, options);

  job->result = hecto_table_result_new (priv->type, &query);
  job->earlier = earlier != NULL ? hecto_table_result_ref (earlier) : NULL;
  hecto_latest_task_submit (priv->latest_task, &job_class, job);
  hecto_busy_view_start (priv->busy_view, priv->latest_task);
}

static void
hecto_table_page_drop_results (HectoDetailsPage *page)
{
  HectoTablePagePrivate *priv = get_private (page);
  const HectoTablePageClass *class = HECTO_TABLE_PAGE_GET_CLASS (page);

  priv->n_rows = 0;
  hecto_data_table_set_result (priv->table, NULL);
  if (class->result_changed != NULL)
    class->result_changed (HECTO_TABLE_PAGE (page), NULL);
}

void
hecto_table_page_query_again (HectoTablePage *self)
{
  get_private (self)->has_new_options = get_private (self)->must_rewind = TRUE;
  hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self));
}

HectoDataTable *
hecto_table_page_get_table (HectoTablePage *self)
{
  return get_private (self)->table;
}

HectoTableResult *
hecto_table_page_get_result (HectoTablePage *self)
{
  HectoTableResult *result = hecto_data_table_get_result (get_private (self)->table);

  return result != NULL && !result->is_absent ? result : NULL;
}

/* Copying and exporting */

static void
hecto_table_page_list_results (HectoDetailsPage *page, GPtrArray *results)
{
  HectoTableResult *result = hecto_data_table_get_result (get_private (page)->table);

  if (result != NULL)
    g_ptr_array_add (results, hecto_table_result_ref (result));
}

static gboolean
hecto_table_page_to_file_export (HectoDetailsPage *page, HectoFileExport *file_export)
{
  HectoTableResult *result = hecto_table_page_get_result (HECTO_TABLE_PAGE (page));

  if (result != NULL)
    *file_export = (HectoFileExport){
      .suffix = get_private (page)->file_suffix,
      .source = hecto_trace_get_input (result->query.trace),
      .write = hecto_table_result_write_csv,
      .data = hecto_table_result_ref (result),
      .free_data = hecto_table_result_unref,
    };

  return result != NULL;
}

/* Actions */

static void
set_option_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  hecto_table_page_query_again (self);
}

static void
set_sort_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  if (hecto_table_type_find_sort_column (get_private (self)->type,
                                         g_variant_get_string (state, NULL))
      == NULL)
    return;

  g_simple_action_set_state (G_SIMPLE_ACTION (get_private (self)->reverse),
                             g_variant_new_boolean (FALSE));
  set_option_cb (action, state, self);
}

static void
set_search_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  GtkEditable *entry = get_private (self)->entry;
  const char *text = g_variant_get_string (state, NULL);

  if (g_str_equal (text, get_text_state (G_ACTION (action))))
    return;

  set_option_cb (action, state, self);
  if (!g_str_equal (text, gtk_editable_get_text (entry)))
    gtk_editable_set_text (entry, text);
}

static void
set_row_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  HectoTablePagePrivate *priv = get_private (self);
  gint64 row = g_variant_get_int64 (state);

  hecto_data_table_choose (priv->table,
                           row >= 0 && row < priv->n_rows ? (guint) row : HECTO_NO_TABLE_ROW);
}

static void
pointed_changed_cb (HectoTablePage *self)
{
  HectoTablePagePrivate *priv = get_private (self);
  guint row = hecto_data_table_get_selected (priv->table);

  g_simple_action_set_state (G_SIMPLE_ACTION (priv->row),
                             g_variant_new_int64 (row != HECTO_NO_TABLE_ROW ? (gint64) row : -1));
}

static void
sort_requested_cb (HectoTablePage *self, const char *key)
{
  HectoTablePagePrivate *priv = get_private (self);

  if (g_str_equal (key, get_text_state (priv->sort)))
    g_action_activate (priv->reverse, NULL);
  else
    g_action_change_state (priv->sort, g_variant_new_string (key));
}

static void
search_changed_cb (HectoTablePage *self)
{
  HectoTablePagePrivate *priv = get_private (self);

  g_action_change_state (priv->search, g_variant_new_string (gtk_editable_get_text (priv->entry)));
}

static void
stop_search_cb (HectoTablePage *self)
{
  gtk_editable_set_text (get_private (self)->entry, "");
}

static void
search_activated_cb (HectoTablePage *self)
{
  HectoTablePagePrivate *priv = get_private (self);

  if (priv->n_rows == 0)
    return;

  hecto_data_table_choose (priv->table, 0);
  hecto_data_table_focus_rows (priv->table);
}

/* One with a boolean state toggles. */
static GAction *
add_action (HectoTablePage *self, GActionMap *actions, const char *suffix, GVariant *state,
            GCallback change_state)
{
  g_autofree char *name = g_strconcat (get_private (self)->type->name, suffix, NULL);
  gboolean toggles = g_variant_is_of_type (state, G_VARIANT_TYPE_BOOLEAN);
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful (name, toggles ? NULL : g_variant_get_type (state), state);

  g_signal_connect_object (action, "change-state", change_state, self, 0);
  g_action_map_add_action (actions, G_ACTION (action));
  return G_ACTION (action);
}

static void
hecto_table_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  HectoTablePage *self = HECTO_TABLE_PAGE (page);
  HectoTablePagePrivate *priv = get_private (self);
  HectoTablePageClass *class = HECTO_TABLE_PAGE_GET_CLASS (self);
  const HectoTableType *type = priv->type = class->type != NULL ? class->type : priv->type;
  const char *sort_key = type->default_sort_key != NULL ? type->default_sort_key : "";
  const char *search_hint = type->search_hint != NULL ? _ (type->search_hint) : _ ("Search");
  g_autofree char *file_suffix = g_strdup_printf ("-%s.csv", type->name);

  priv->file_suffix = g_intern_string (file_suffix);
  priv->sort = add_action (self, actions, "-sort", g_variant_new_string (sort_key),
                           G_CALLBACK (set_sort_cb));
  priv->reverse = add_action (self, actions, "-reverse", g_variant_new_boolean (FALSE),
                              G_CALLBACK (set_option_cb));
  priv->search =
      add_action (self, actions, "-search", g_variant_new_string (""), G_CALLBACK (set_search_cb));
  priv->row = add_action (self, actions, "-row", g_variant_new_int64 (-1), G_CALLBACK (set_row_cb));

  hecto_data_table_set_up (priv->table, type, class->decorate);
  g_object_set (priv->entry, "placeholder-text", search_hint, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  search_hint, -1);
  hecto_data_table_follow_view_options (priv->table, get_view_options (self));
  if (class->choice != NULL)
    follow_choice (self, class->choice);
  if (type->get_place != NULL)
    g_signal_connect_swapped (priv->table, "row-chosen", G_CALLBACK (show_source_cb), self);
}

/* The type */

static void
hecto_table_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTROLS)
    adw_bin_set_child (get_private (object)->controls, g_value_get_object (value));
  else if (id == PROP_FOOTER)
    adw_bin_set_child (get_private (object)->footer, g_value_get_object (value));
  else
    g_object_set (get_private (object)->paned, "end-child", g_value_get_object (value), "focusable",
                  TRUE, NULL);
}

static void
hecto_table_page_dispose (GObject *object)
{
  HectoTablePagePrivate *priv = get_private (object);

  if (priv->latest_task != NULL)
    {
      hecto_busy_view_stop (priv->busy_view);
      g_signal_handlers_disconnect_by_data (priv->table, object);
      g_signal_handlers_disconnect_by_data (priv->entry, object);
    }
  g_clear_pointer (&priv->latest_task, hecto_latest_task_free);
  g_clear_object (&priv->asked_log);

  G_OBJECT_CLASS (hecto_table_page_parent_class)->dispose (object);
}

static void
add_slot (GObjectClass *class, guint id, const char *name)
{
  g_object_class_install_property (class, id,
                                   g_param_spec_object (name, NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
hecto_table_page_class_init (HectoTablePageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = hecto_table_page_set_property;
  object_class->dispose = hecto_table_page_dispose;
  HECTO_DETAILS_PAGE_CLASS (klass)->update = hecto_table_page_update;
  HECTO_DETAILS_PAGE_CLASS (klass)->drop_results = hecto_table_page_drop_results;
  HECTO_DETAILS_PAGE_CLASS (klass)->set_up = hecto_table_page_set_up;
  HECTO_DETAILS_PAGE_CLASS (klass)->list_results = hecto_table_page_list_results;
  HECTO_DETAILS_PAGE_CLASS (klass)->to_file_export = hecto_table_page_to_file_export;

  add_slot (object_class, PROP_CONTROLS, "controls");
  add_slot (object_class, PROP_FOOTER, "footer");
  add_slot (object_class, PROP_SIDE, "side");

  g_type_ensure (HECTO_TYPE_BUSY_VIEW);
  g_type_ensure (HECTO_TYPE_WIDTH_BIN);
  g_type_ensure (HECTO_TYPE_DATA_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-table-page.ui");
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, busy_view);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, paned);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, bar);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, entry);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, controls);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, count);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, stack);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, table);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, note_title);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, note_advice);
  gtk_widget_class_bind_template_child_private (widget_class, HectoTablePage, footer);
  gtk_widget_class_bind_template_callback (widget_class, pointed_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, sort_requested_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
}

static void
hecto_table_page_init (HectoTablePage *self)
{
  get_private (self)->latest_task = hecto_latest_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

HectoTablePage *
hecto_table_page_new (const HectoTableType *type)
{
  HectoTablePage *self = g_object_new (HECTO_TYPE_TABLE_PAGE, NULL);

  get_private (self)->type = type;
  return self;
}
