#include "config.h"

#include "app/threads/hecto-threads-page.h"

#include <glib/gi18n.h>

#include "app/table/hecto-bar-cell.h"
#include "app/table/hecto-bar-legend.h"
#include "app/threads/hecto-thread-query.h"
#include "render/threads/hecto-thread-states.h"
#include "report/hecto-units.h"
#include "report/threads/hecto-thread-tables.h"

struct _HectoThreadsPage
{
  HectoTablePage parent_instance;

  GtkButton *pin_button;
  HectoBarLegend *legend;
  HectoDataTable *table;
  GSimpleAction *go_to_wait; /* the window's, which outlives the page */

  HectoThreadQuery *shown; /* or NULL */
};

G_DEFINE_FINAL_TYPE (HectoThreadsPage, hecto_threads_page, HECTO_TYPE_TABLE_PAGE)

/* Rows */

enum
{
  COLUMN_THREAD,
  COLUMN_LABEL,
  COLUMN_BAR,
  COLUMN_RUNNING,
  COLUMN_RUNNABLE,
  COLUMN_FOREIGN,
  COLUMN_BLOCKED,
  COLUMN_REASONS, /* one for each blocked state */
  COLUMN_RUNS = COLUMN_REASONS + HECTO_N_THREAD_STATES - HECTO_THREAD_BLOCKED_MVAR,
  COLUMN_MIGRATIONS,
  COLUMN_WAIT,
  N_COLUMNS,
};

static const HectoDataColumn columns[N_COLUMNS] = {
  { N_ ("Thread"), NULL, HECTO_CELL_ORDINAL, "id", 7 },
  { N_ ("Label"), NULL, HECTO_CELL_TEXT, "label", 11, 2 },
  { N_ ("Spent"), N_ ("The share of each state in the thread’s time"), HECTO_CELL_BAR, NULL, 8, 1,
    1 },
  { N_ ("Running"), N_ ("Running Haskell code"), HECTO_CELL_NUMBER, "running", 7 },
  { N_ ("Runnable"), N_ ("Ready, and waiting for a capability or the collector"), HECTO_CELL_NUMBER,
    "runnable", 7, 0, 3 },
  { N_ ("Foreign"), N_ ("In a safe call of foreign code"), HECTO_CELL_NUMBER, "foreign", 7, 0, 6 },
  { N_ ("Blocked"), N_ ("Blocked for any reason"), HECTO_CELL_NUMBER, "blocked", 7, 0, 2 },
  { N_ ("MVar"), N_ ("Blocked on an MVar"), HECTO_CELL_NUMBER, "mvar", 7, 0, 7 },
  { N_ ("STM"), N_ ("Blocked in an STM transaction that retried"), HECTO_CELL_NUMBER, "stm", 7, 0,
    7 },
  { N_ ("Black hole"), N_ ("Blocked on a value that another thread evaluates"), HECTO_CELL_NUMBER,
    "black-hole", 7, 0, 7 },
  { N_ ("I/O"), N_ ("Blocked until input or output completed"), HECTO_CELL_NUMBER, "io", 7, 0, 7 },
  { N_ ("Delay"), N_ ("Asleep in threadDelay"), HECTO_CELL_NUMBER, "delay", 7, 0, 7 },
  { N_ ("throwTo"), N_ ("Blocked in throwTo until the exception was received"), HECTO_CELL_NUMBER,
    "throw-to", 7, 0, 7 },
  { N_ ("Other wait"), N_ ("Blocked for another reason"), HECTO_CELL_NUMBER, "other", 7, 0, 7 },
  { N_ ("Runs"), N_ ("How often it began to run"), HECTO_CELL_NUMBER, "runs", 7, 0, 4 },
  { N_ ("Migrations"), N_ ("How often it was moved to another capability"), HECTO_CELL_NUMBER,
    "migrations", 7, 0, 5 },
  { N_ ("Longest Wait"), N_ ("Blocked or runnable without a break. Click one to go there."),
    HECTO_CELL_LINK, "wait", 7 },
};

static guint
get_column (HectoThreadState state)
{
  return state < HECTO_THREAD_BLOCKED_MVAR ? COLUMN_RUNNING + state
                                           : COLUMN_REASONS + state - HECTO_THREAD_BLOCKED_MVAR;
}

static const HectoThreadFigures *
get_row (HectoThreadsPage *self, guint row)
{
  return &g_array_index (self->shown->rows, HectoThreadFigures, row);
}

/* Empty cells let the others stand out. */
static char *
format_any (HectoTime length)
{
  return length > 0 ? hecto_format_duration (length) : NULL;
}

static void
fill_row (gpointer owner, guint row, const HectoPalette *palette, HectoRowContent *content)
{
  HectoThreadsPage *self = owner;
  const HectoThreadFigures *figures = get_row (self, row);
  HectoCell *cells = content->cells;
  HectoBarPart parts[HECTO_N_THREAD_STATES];
  HectoTime total = 0;

  for (HectoThreadState state = 0; state < HECTO_N_THREAD_STATES; state++)
    {
      HectoTime time = figures->states.times[state];

      cells[get_column (state)].text = format_any (time);
      parts[state] = (HectoBarPart){ hecto_thread_state_get_label (state),
                                     palette->thread_states[state], time };
      total += time;
    }

  hecto_bar_cell_fill (&cells[COLUMN_BAR], parts, HECTO_N_THREAD_STATES, total);
  cells[COLUMN_THREAD].text = g_strdup_printf ("%u", figures->thread);
  cells[COLUMN_LABEL].text =
      g_strdup (hecto_trace_get_thread_label (self->shown->trace, figures->thread));
  cells[COLUMN_BLOCKED].text = format_any (hecto_state_times_get_blocked (&figures->states));
  cells[COLUMN_RUNS].text = hecto_format_count (figures->n_runs);
  cells[COLUMN_MIGRATIONS].text = hecto_format_count (figures->n_migrations);
  cells[COLUMN_WAIT].text = format_any (hecto_range_length (figures->longest_wait));
}

static guint64
get_key (gpointer owner, guint row)
{
  const HectoThreadsPage *self = owner;

  return g_array_index (self->shown->threads, HectoThreadId, row);
}

static void
fill_legend (gpointer owner, const HectoPalette *palette, GArray *legend)
{
  const HectoThreadsPage *self = owner;

  for (HectoThreadState state = 0; self->shown != NULL && state < HECTO_N_THREAD_STATES; state++)
    if (self->shown->occurs[state])
      hecto_legend_add (legend,
                        (HectoLegendEntry){ .color = palette->thread_states[state],
                                            .label = hecto_thread_state_get_label (state) });
}

/* Asking */

static void
listed_cb (gpointer owner, gpointer query, const GError *error)
{
  HectoThreadsPage *self = owner;

  g_clear_pointer (&self->shown, hecto_thread_query_unref);
  if (error != NULL)
    {
      hecto_table_page_show_note (owner, error->message, NULL);
      return;
    }

  self->shown = hecto_thread_query_ref (query);
  for (HectoThreadState state = HECTO_THREAD_FOREIGN; state < HECTO_N_THREAD_STATES; state++)
    hecto_data_table_set_column_visible (self->table, get_column (state),
                                         self->shown->occurs[state]);

  hecto_bar_legend_refresh (self->legend);
  hecto_table_page_show_rows (owner, self->shown->rows->len,
                              _ ("No thread lived in the selection"));
}

static gpointer
hecto_threads_page_ask (HectoTablePage *page, const HectoTableQuestion *question)
{
  HectoThreadsPage *self = HECTO_THREADS_PAGE (page);

  if (hecto_thread_index_is_recorded (question->trace))
    return hecto_thread_query_new (question, self->shown);

  g_clear_pointer (&self->shown, hecto_thread_query_unref);
  hecto_table_page_show_note (page, _ ("This log has no threads"), hecto_threads_get_advice ());
  return NULL;
}

/* The timeline */

static void
hecto_threads_page_choose (HectoTablePage *page, guint row, HectoViewOptions *view_options)
{
  hecto_view_options_set_thread (view_options, row != HECTO_NO_DATA_ROW
                                                   ? (HectoThreadId) get_key (page, row)
                                                   : HECTO_NO_THREAD);
}

static guint
hecto_threads_page_find_chosen (HectoTablePage *page, const HectoViewOptions *view_options)
{
  const GArray *threads = HECTO_THREADS_PAGE (page)->shown->threads;
  HectoThreadId chosen = view_options->chosen_thread;

  for (guint row = 0; chosen != HECTO_NO_THREAD && row < threads->len; row++)
    if (g_array_index (threads, HectoThreadId, row) == chosen)
      return row;

  return HECTO_NO_DATA_ROW;
}

static gboolean
has_wait (HectoThreadsPage *self, guint row)
{
  return row != HECTO_NO_DATA_ROW && hecto_range_length (get_row (self, row)->longest_wait) > 0;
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
  HectoViewOptions *view_options =
      hecto_session_get_view_options (hecto_details_page_get_session (page));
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

static char *
hecto_threads_page_dup_text (HectoDetailsPage *page)
{
  const HectoThreadQuery *shown = HECTO_THREADS_PAGE (page)->shown;
  HectoTrace *trace = hecto_session_get_trace (hecto_details_page_get_session (page));

  if (trace != NULL && !hecto_thread_index_is_recorded (trace))
    return g_strdup (hecto_threads_get_advice ());

  return shown != NULL ? hecto_thread_query_to_text (shown) : NULL;
}

static gboolean
hecto_threads_page_to_file_export (HectoDetailsPage *page, HectoFileExport *file_export)
{
  HectoThreadQuery *shown = HECTO_THREADS_PAGE (page)->shown;

  if (shown != NULL)
    *file_export = hecto_thread_query_to_csv (shown);

  return shown != NULL;
}

static void
hecto_threads_page_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_THREADS_PAGE (object)->shown, hecto_thread_query_unref);

  G_OBJECT_CLASS (hecto_threads_page_parent_class)->finalize (object);
}

static void
hecto_threads_page_class_init (HectoThreadsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_threads_page_finalize;
  page_class->dup_text = hecto_threads_page_dup_text;
  page_class->to_file_export = hecto_threads_page_to_file_export;
  page_class->set_up = hecto_threads_page_set_up;

  table_class->name = "threads";
  table_class->label = N_ ("Threads");
  table_class->search_label = N_ ("Search by label or id");
  table_class->default_sort_key = "running";
  table_class->source = (HectoDataSource){ columns, N_COLUMNS, fill_row, get_key };
  table_class->ask = hecto_threads_page_ask;
  table_class->job_class =
      (HectoJobClass){ hecto_thread_query_run, listed_cb, hecto_thread_query_unref };
  table_class->choice = "chosen-thread";
  table_class->choose = hecto_threads_page_choose;
  table_class->find_chosen = hecto_threads_page_find_chosen;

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
