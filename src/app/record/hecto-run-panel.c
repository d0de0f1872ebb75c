/* The bar under the window that runs a program. One worker builds and examines it, and a second
 * waits for it. The application stays until the program has ended, so that none is left behind. */

#include "config.h"

#include "app/record/hecto-run-panel.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_OUTPUT_CHARACTERS 50000
#define READ_SIZE 65536

/* A program that floods its output must not keep the window from drawing. */
#define READ_PRIORITY G_PRIORITY_DEFAULT_IDLE

struct _HectoRunPanel
{
  GtkBox parent_instance;

  GtkWidget *spinner;
  GtkLabel *status;
  GtkToggleButton *output_button;
  GtkWidget *stop_button;
  GtkWidget *again_button;
  GtkWidget *close_button;
  GtkWidget *scroller;
  GtkTextView *view;

  HectoRunRequest *request;
  HectoInput *log;
  GCancellable *stop; /* NULL unless a program runs */
  gboolean is_closed;
  int pipe_ends[2];
  guint read_source;

  /* A worker uses these while a program runs. */
  HectoRecording *recording;
  HectoOutcome outcome;
};

enum
{
  STARTED,
  ENDED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HectoRunPanel, hecto_run_panel, GTK_TYPE_BOX)

/* Showing */

static void
show_state (HectoRunPanel *self, const char *text)
{
  gboolean is_running = hecto_run_panel_is_running (self);

  gtk_label_set_text (self->status, text);
  gtk_widget_set_visible (self->spinner, is_running);
  gtk_widget_set_visible (self->stop_button, is_running);
  gtk_widget_set_visible (self->again_button, !is_running);
  gtk_widget_set_visible (self->close_button, !is_running);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
append_output (HectoRunPanel *self, const char *bytes, gssize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, size);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter start, end;

  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, text, -1);
  gtk_text_buffer_place_cursor (buffer, &end);

  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_get_iter_at_offset (
      buffer, &end, MAX (gtk_text_buffer_get_char_count (buffer) - MAX_OUTPUT_CHARACTERS, 0));
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_view_scroll_mark_onscreen (self->view, gtk_text_buffer_get_insert (buffer));
}

static gboolean
read_cb (int fd, GIOCondition condition, gpointer data)
{
  HectoRunPanel *self = data;
  g_autofree char *bytes = g_malloc (READ_SIZE);
  gssize size = read (fd, bytes, READ_SIZE);

  if (size > 0 && !self->is_closed)
    append_output (self, bytes, size);

  return G_SOURCE_CONTINUE;
}

static void
hide_cb (HectoRunPanel *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* Running */

static HectoLaunch
get_launch (HectoRunPanel *self)
{
  return (HectoLaunch){ self->pipe_ends[1], self->request->keeps_input, .stop = self->stop };
}

static void
prepare_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  HectoRunPanel *self = source;
  const HectoRunRequest *request = self->request;
  GError *error = NULL;
  g_autoptr (HectoProgram) program = hecto_program_new ((const char *const *) request->command,
                                                        request->folder, get_launch (self), &error);

  if (program != NULL)
    self->recording =
        hecto_recording_new (program, request->question, NULL, request->expected, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  HectoRunPanel *self = source;
  GError *error = NULL;

  hecto_recording_run (self->recording, get_launch (self), &self->outcome, &error);
  g_clear_pointer (&self->recording, hecto_recording_free);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
start_task (HectoRunPanel *self, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, done, NULL);

  g_task_run_in_thread (task, work);
}

static void
ended_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  HectoRunPanel *self = HECTO_RUN_PANEL (source);
  g_autoptr (GError) error = NULL;
  g_autofree char *end = NULL;

  g_clear_object (&self->stop);
  g_application_release (g_application_get_default ());
  if (g_task_propagate_boolean (G_TASK (result), &error))
    end = hecto_outcome_describe (self->outcome);
  else
    g_clear_object (&self->log);
  if (self->is_closed)
    return;

  /* After a good run, the findings need the room. */
  gtk_toggle_button_set_active (self->output_button,
                                error != NULL || self->outcome.wait_status != 0);
  show_state (self, error != NULL ? _ ("Nothing was recorded.") : end);
  if (error != NULL)
    append_output (self, error->message, -1);
  g_signal_emit (self, signals[ENDED], 0, self->log);
}

static void
prepared_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  HectoRunPanel *self = HECTO_RUN_PANEL (source);

  if (self->recording == NULL)
    {
      ended_cb (source, result, NULL);
      return;
    }

  g_autofree char *name = g_filename_display_basename (self->recording->program->path);
  g_autofree char *text = g_strdup_printf (_ ("%s is running"), name);

  self->log = hecto_input_new_for_argument (self->recording->log);
  if (!self->is_closed)
    {
      show_state (self, text);
      g_signal_emit (self, signals[STARTED], 0, self->log);
    }
  start_task (self, run_in_thread, ended_cb);
}

void
hecto_run_panel_start (HectoRunPanel *self, HectoRunRequest *request)
{
  g_return_if_fail (!hecto_run_panel_is_running (self));

  if (self->read_source == 0 && g_unix_open_pipe (self->pipe_ends, FD_CLOEXEC, NULL))
    self->read_source =
        g_unix_fd_add_full (READ_PRIORITY, self->pipe_ends[0], G_IO_IN, read_cb, self, NULL);

  g_clear_pointer (&self->request, hecto_run_request_free);
  g_clear_object (&self->log);
  self->request = request;
  self->stop = g_cancellable_new ();

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), "", 0);
  gtk_toggle_button_set_active (self->output_button, TRUE);
  show_state (self, _ ("Preparing the program…"));
  g_application_hold (g_application_get_default ());
  start_task (self, prepare_in_thread, prepared_cb);
}

void
hecto_run_panel_stop (HectoRunPanel *self)
{
  g_cancellable_cancel (self->stop);
}

gboolean
hecto_run_panel_is_running (HectoRunPanel *self)
{
  return self->stop != NULL;
}

const HectoRunRequest *
hecto_run_panel_get_request (HectoRunPanel *self)
{
  return self->request;
}

HectoInput *
hecto_run_panel_get_log (HectoRunPanel *self)
{
  return self->log;
}

/* The type */

static void
hecto_run_panel_unrealize (GtkWidget *widget)
{
  HECTO_RUN_PANEL (widget)->is_closed = TRUE;
  hecto_run_panel_stop (HECTO_RUN_PANEL (widget));

  GTK_WIDGET_CLASS (hecto_run_panel_parent_class)->unrealize (widget);
}

static void
hecto_run_panel_finalize (GObject *object)
{
  HectoRunPanel *self = HECTO_RUN_PANEL (object);

  for (guint i = 0; self->read_source != 0 && i < G_N_ELEMENTS (self->pipe_ends); i++)
    close (self->pipe_ends[i]);
  g_clear_handle_id (&self->read_source, g_source_remove);
  g_clear_pointer (&self->request, hecto_run_request_free);
  g_clear_object (&self->log);

  G_OBJECT_CLASS (hecto_run_panel_parent_class)->finalize (object);
}

static void
hecto_run_panel_class_init (HectoRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_run_panel_finalize;
  widget_class->unrealize = hecto_run_panel_unrealize;

  signals[STARTED] = g_signal_new ("started", HECTO_TYPE_RUN_PANEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, HECTO_TYPE_INPUT);
  signals[ENDED] = g_signal_new ("ended", HECTO_TYPE_RUN_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, HECTO_TYPE_INPUT);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-run-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, status);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, output_button);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, stop_button);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, again_button);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, close_button);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, HectoRunPanel, view);
  gtk_widget_class_bind_template_callback (widget_class, hide_cb);
}

static void
hecto_run_panel_init (HectoRunPanel *self)
{
  self->pipe_ends[1] = HECTO_OUTPUT_NOWHERE;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_bind_property (self->output_button, "active", self->scroller, "visible",
                          G_BINDING_DEFAULT);
}
