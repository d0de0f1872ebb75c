/* The window of a search for runtime flags: its goal, its progress, its trials and its result. */

#include "config.h"

#include "app/record/hecto-tune-window.h"

#include <glib/gi18n.h>

#include "app/widgets/hecto-clipboard.h"
#include "app/widgets/hecto-diagram-view.h"
#include "base/hecto-text.h"
#include "record/hecto-tuning-text.h"
#include "render/record/hecto-tuning-chart.h"

#define INDEX_KEY "hecto-trial-index"

struct _HectoTuneWindow
{
  AdwWindow parent_instance;

  GtkWidget *start_button;
  GtkWidget *stop_button;
  GtkWidget *compare_button;
  GtkLabel *verdict;
  GtkWidget *option_box;
  GtkLabel *option;
  GtkProgressBar *progress;
  GtkWidget *choices;
  AdwComboRow *goal;
  GtkSpinButton *budget;
  GtkSpinButton *max_memory;
  GtkWidget *results;
  GtkListBox *list;
  HectoDiagramView *view;

  HectoRunRequest *request;
  HectoTuningQuery query;
  char *folder;       /* of the trials' logs, or NULL */
  GCancellable *stop; /* NULL unless the search runs */
  GArray *ticked;     /* the indexes of trials, as guints */
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (HectoTuneWindow, hecto_tune_window, ADW_TYPE_WINDOW)

/* Showing */

static void
toggled_cb (GtkCheckButton *check, HectoTuneWindow *self)
{
  guint index = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (check), INDEX_KEY));

  for (guint i = self->ticked->len; i-- > 0;)
    if (g_array_index (self->ticked, guint, i) == index)
      g_array_remove_index (self->ticked, i);
  if (gtk_check_button_get_active (check))
    g_array_append_val (self->ticked, index);

  gtk_widget_set_sensitive (self->compare_button, self->ticked->len == 2);
}

static char *
describe_trial (const HectoTrial *trial)
{
  g_autofree char *time = hecto_trial_format (trial, HECTO_GOAL_TIME);
  g_autofree char *pause = hecto_trial_format (trial, HECTO_GOAL_PAUSES);
  g_autofree char *memory = hecto_trial_format (trial, HECTO_GOAL_MEMORY);

  if (hecto_trial_get_fault (trial) != NULL)
    return g_strdup (hecto_trial_get_fault (trial));

  return g_strdup_printf (ngettext ("%2$s in %1$u run\nLongest pause %3$s, memory %4$s",
                                    "%2$s in %1$u runs\nLongest pause %3$s, memory %4$s",
                                    trial->n_runs),
                          trial->n_runs, time, pause, memory);
}

/* A log can be opened only once no run will overwrite it. */
static void
add_row (HectoTuneWindow *self, const HectoTuning *tuning, guint index)
{
  const HectoTrial *trial = hecto_tuning_get_trial (tuning, index);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/hectograph/Hectograph/hecto-trial-row.ui");
  GObject *row = gtk_builder_get_object (builder, "row");
  GObject *check = gtk_builder_get_object (builder, "check");
  g_autofree char *subtitle = describe_trial (trial);

  g_object_set (row, "title", hecto_trial_get_title (trial), "subtitle", subtitle, NULL);
  g_object_set_data (check, INDEX_KEY, GUINT_TO_POINTER (index));
  g_signal_connect_object (check, "toggled", G_CALLBACK (toggled_cb), self, 0);
  g_object_set (
      check, "sensitive", self->stop == NULL && trial->n_runs > 0, "active",
      tuning->is_confirmed && self->stop == NULL && (index == 0 || index == tuning->leader), NULL);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static void
show_trials (HectoTuneWindow *self, const HectoTuning *tuning)
{
  g_autoptr (GArray) indexes = hecto_tuning_rank (tuning);
  g_autoptr (HectoDiagram) chart = hecto_tuning_chart_new (tuning);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < indexes->len; i++)
    add_row (self, tuning, g_array_index (indexes, guint, i));

  hecto_diagram_view_set_diagram (self->view, chart);
  gtk_progress_bar_set_fraction (self->progress, tuning->progress);
  gtk_widget_set_visible (self->results, indexes->len > 0);
}

static void
show_running (HectoTuneWindow *self, gboolean is_running)
{
  gtk_widget_set_visible (self->stop_button, is_running);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_running);
  gtk_widget_set_visible (self->start_button, FALSE);
  gtk_widget_set_visible (self->choices, FALSE);
}

/* Searching */

typedef struct
{
  HectoTuneWindow *window;
  HectoTuning *tuning;
} Update;

static void
update_cb (gpointer data)
{
  g_autofree Update *update = data;
  g_autoptr (HectoTuneWindow) self = update->window;
  g_autoptr (HectoTuning) tuning = update->tuning;

  if (!self->is_closed && self->stop != NULL)
    show_trials (self, tuning);
}

static void
post_update (const HectoTuning *tuning, gpointer self)
{
  g_idle_add_once (
      update_cb,
      g_memdup2 (&(Update){ g_object_ref (self), hecto_tuning_copy (tuning) }, sizeof (Update)));
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  HectoTuneWindow *self = source;
  GError *error = NULL;
  HectoTuning *tuning = NULL;
  g_autoptr (HectoProgram) program =
      hecto_program_new ((const char *const *) self->request->command, self->request->folder,
                         (HectoLaunch){ HECTO_OUTPUT_NOWHERE, .stop = self->stop }, &error);

  if (program != NULL)
    self->query.folder = self->folder = g_dir_make_tmp ("hectograph-XXXXXX", &error);
  if (self->folder != NULL)
    tuning = hecto_tune (program, &self->query, post_update, self, self->stop, &error);

  if (tuning != NULL)
    g_task_return_pointer (task, tuning, hecto_tuning_free);
  else
    g_task_return_error (task, error);
}

static void
remove_logs (HectoTuneWindow *self)
{
  if (self->folder != NULL)
    hecto_remove_scratch_folder (self->folder);
  g_clear_pointer (&self->folder, g_free);
}

static void
done_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  HectoTuneWindow *self = HECTO_TUNE_WINDOW (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoTuning) tuning = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *verdict =
      tuning != NULL ? hecto_tuning_dup_verdict (tuning) : g_strdup (error->message);
  g_autofree char *option = tuning != NULL ? hecto_tuning_dup_option (tuning) : NULL;

  g_clear_object (&self->stop);
  g_application_release (g_application_get_default ());
  if (self->is_closed)
    {
      remove_logs (self);
      return;
    }

  show_running (self, FALSE);
  gtk_label_set_text (self->verdict, verdict);
  gtk_label_set_text (self->option, option != NULL ? option : "");
  gtk_widget_set_visible (self->option_box, option != NULL);
  if (tuning != NULL)
    show_trials (self, tuning);
}

static void
start_cb (HectoTuneWindow *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, done_cb, NULL);

  gtk_spin_button_update (self->budget);
  gtk_spin_button_update (self->max_memory);
  self->query =
      (HectoTuningQuery){ adw_combo_row_get_selected (self->goal),
                          (HectoTime) gtk_spin_button_get_value_as_int (self->budget)
                              * HECTO_SECOND,
                          (guint64) gtk_spin_button_get_value_as_int (self->max_memory) << 20 };
  self->stop = g_cancellable_new ();

  gtk_window_set_default_widget (GTK_WINDOW (self), NULL);
  show_running (self, TRUE);
  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, search_in_thread);
}

static void
stop_cb (HectoTuneWindow *self)
{
  g_cancellable_cancel (self->stop);
}

/* Using the result */

static void
copy_cb (HectoTuneWindow *self)
{
  hecto_clipboard_set_text (GTK_WIDGET (self), gtk_label_get_text (self->option));
}

static void
compare_cb (HectoTuneWindow *self)
{
  const guint *ticked = (gconstpointer) self->ticked->data;
  g_autofree char *before = hecto_tuning_dup_log (self->folder, MIN (ticked[0], ticked[1]));
  g_autofree char *after = hecto_tuning_dup_log (self->folder, MAX (ticked[0], ticked[1]));

  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "compare",
                                  g_variant_new ("(^ay^ayb)", before, after, FALSE));
}

/* The type */

void
hecto_tune_window_present (GtkWindow *parent, HectoRunRequest *request)
{
  HectoTuneWindow *self = g_object_new (HECTO_TYPE_TUNE_WINDOW, "application",
                                        gtk_window_get_application (parent), NULL);
  g_autofree char *command = hecto_quote_words ((const char *const *) request->command);
  g_autofree char *safe = hecto_text_dup_safe (command);
  g_autofree char *text =
      g_strdup_printf (_ ("The search runs “%s” many times, with no input and its output hidden. "
                          "Keep the machine quiet meanwhile."),
                       safe);

  self->request = request;
  gtk_label_set_text (self->verdict, text);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->start_button);
}

static void
hecto_tune_window_unrealize (GtkWidget *widget)
{
  HectoTuneWindow *self = HECTO_TUNE_WINDOW (widget);

  self->is_closed = TRUE;
  if (self->stop != NULL)
    stop_cb (self);
  else
    remove_logs (self);

  GTK_WIDGET_CLASS (hecto_tune_window_parent_class)->unrealize (widget);
}

static void
hecto_tune_window_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_TUNE_WINDOW (object)->request, hecto_run_request_free);
  g_array_unref (HECTO_TUNE_WINDOW (object)->ticked);

  G_OBJECT_CLASS (hecto_tune_window_parent_class)->finalize (object);
}

static void
hecto_tune_window_class_init (HectoTuneWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_tune_window_finalize;
  widget_class->unrealize = hecto_tune_window_unrealize;

  g_type_ensure (HECTO_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-tune-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, start_button);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, stop_button);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, compare_button);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, verdict);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, option_box);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, option);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, choices);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, goal);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, budget);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, max_memory);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, results);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, list);
  gtk_widget_class_bind_template_child (widget_class, HectoTuneWindow, view);
  gtk_widget_class_bind_template_callback (widget_class, start_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_cb);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
  gtk_widget_class_bind_template_callback (widget_class, compare_cb);
}

static void
hecto_tune_window_init (HectoTuneWindow *self)
{
  self->ticked = g_array_new (FALSE, FALSE, sizeof (guint));
  gtk_widget_init_template (GTK_WIDGET (self));
}
