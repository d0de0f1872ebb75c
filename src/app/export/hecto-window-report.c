/* The window's actions that write the HTML report, for the whole run unless the user asks for the
 * selection. A click on a finding also selects, and must not hide the other findings. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-export.h"
#include "app/source/hecto-source-folders.h"
#include "app/window/hecto-window-actions.h"
#include "render/html/hecto-html-report.h"

/* A job holds a reference to all that its report borrows. */
typedef struct
{
  HectoHtmlReport report;
  HectoViewOptions *view_options; /* It owns the prefixes. */
  HectoRange selection[HECTO_N_SIDES];
  gboolean is_for_selection;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_clear_object (&job->report.pair.traces[side]);
  g_array_unref (job->report.bookmarks);
  g_object_unref (job->view_options);
  g_free (job);
}

static Job *
create_job (HectoSession *session)
{
  Job *job = g_new0 (Job, 1);
  HectoPair *pair = &job->report.pair;
  HectoRange *selection = &job->selection[HECTO_AFTER];

  if (!hecto_session_get_selection (session, selection))
    *selection = (HectoRange){ 0 };
  if (hecto_session_get_baseline (session) != NULL)
    {
      job->selection[HECTO_BEFORE] =
          hecto_session_get_pair (session, *selection).ranges[HECTO_BEFORE];
      *pair = hecto_session_get_pair (session, HECTO_RANGE_ALL);
      g_object_ref (pair->traces[HECTO_BEFORE]);
    }

  job->view_options = hecto_view_options_copy (hecto_session_get_view_options (session));
  pair->traces[HECTO_AFTER] = g_object_ref (hecto_session_get_trace (session));
  pair->ranges[HECTO_AFTER] = HECTO_RANGE_ALL;
  pair->prefixes = hecto_view_options_get_prefixes (job->view_options);
  job->report.aligned_at = g_intern_string (hecto_session_get_aligned_at (session));
  job->report.bookmarks = g_array_ref (hecto_session_get_bookmarks (session));
  job->report.folders = hecto_source_folders_get ();
  return job;
}

static gboolean
write_report (GOutputStream *stream, gpointer data, HectoProgress *progress,
              GCancellable *cancellable, GError **error)
{
  Job *job = data;

  if (job->is_for_selection)
    memcpy (job->report.pair.ranges, job->selection, sizeof job->selection);
  return hecto_html_report_write (stream, &job->report, progress, cancellable, error);
}

static void
export_cb (GSimpleAction *action, GVariant *location, gpointer self)
{
  g_autoptr (GFile) file = hecto_file_export_parse_target (location);
  Job *job = create_job (hecto_window_get_session (self));
  HectoFileExport file_export = {
    .suffix = ".html",
    .source = hecto_trace_get_input (job->report.pair.traces[HECTO_AFTER]),
    .write = write_report,
    .data = job,
    .free_data = free_job,
    .options.entries = { { _ ("Include the program’s arguments"), &job->report.with_arguments } },
  };

  if (hecto_range_length (job->selection[HECTO_AFTER]) > 0)
    file_export.options.entries[1] =
        (HectoOutputOption){ _ ("Only the selection"), &job->is_for_selection };
  hecto_file_export_save (file_export, file, hecto_window_get_toasts (self));
}

static const GActionEntry entries[] = {
  { "export-report", export_cb },
  { "export-report-to", export_cb, "s" },
};

static void
refresh_actions (HectoWindow *self)
{
  hecto_window_enable_all (self, entries, G_N_ELEMENTS (entries),
                           hecto_session_get_trace (hecto_window_get_session (self)) != NULL);
}

void
hecto_window_add_report_actions (HectoWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  hecto_window_watch (self, hecto_window_get_session (self), "notify::trace",
                      G_CALLBACK (refresh_actions));
  refresh_actions (self);
}
