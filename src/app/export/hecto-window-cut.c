/* The window's actions that save events: the selection or a stream as an eventlog, or the log in
 * the format of another tool. The program's environment may hold secrets, so it is left out unless
 * the user asks for it. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-unpaired-stops.h"
#include "analysis/profile/hecto-profile.h"
#include "app/export/hecto-file-export.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-actions.h"
#include "edit/hecto-cut.h"
#include "edit/hecto-trace-save.h"
#include "model/load/hecto-importer.h"
#include "report/convert/hecto-convert.h"

static void
free_slice (gpointer data)
{
  HectoSlice *slice = data;

  g_object_unref (slice->trace);
  g_free (slice);
}

/* Returns whether there is a selection that can be saved. */
static gboolean
get_selection (HectoWindow *self, HectoRange *range)
{
  HectoTrace *trace = hecto_session_get_trace (hecto_window_get_session (self));

  return trace != NULL && hecto_trace_has_event_stream (trace)
         && hecto_session_get_selection (hecto_window_get_session (self), range);
}

static gboolean
is_on (HectoWindow *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self), action);

  return g_variant_get_boolean (state);
}

static gboolean
declares_environment (const HectoHeader *header)
{
  for (guint id = 0; id < header->n_ids; id++)
    if (header->framing[id].tag == HECTO_EVENT_PROGRAM_ENV)
      return TRUE;

  return FALSE;
}

/* In a log that is not complete, the environment may lie in bytes that could not be decoded.
 * GHC 8.8 and later do not record it. */
static gboolean
may_hold_environment (HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);

  if (process->environment != NULL)
    return TRUE;
  if (!hecto_trace_has_event_stream (trace)
      || hecto_trace_get_state (trace) == HECTO_TRACE_COMPLETE)
    return FALSE;
  if (hecto_process_is_at_least (process, 8, 8))
    return FALSE;

  return declares_environment (hecto_trace_get_header (trace));
}

/* This resets "include-environment", because asking for secrets in one file is not asking for
 * them in the next. */
static gboolean
take_environment_request (HectoWindow *self)
{
  gboolean is_wanted = is_on (self, "include-environment");

  hecto_window_set_action_state (self, "include-environment", g_variant_new_boolean (FALSE));
  return is_wanted;
}

static HectoSlice *
create_slice (HectoWindow *self, HectoTrace *trace, HectoRange range)
{
  HectoSlice *slice = g_new (HectoSlice, 1);

  *slice = (HectoSlice){ g_object_ref (trace), range,
                         .with_environment = take_environment_request (self) };
  return slice;
}

static HectoOutputOption
make_environment_option (HectoTrace *trace, gboolean *is_on)
{
  return (HectoOutputOption){
    may_hold_environment (trace) ? _ ("Include the environment, which may hold secrets") : NULL,
    is_on,
  };
}

/* Asks where to save if @location is NULL. */
static void
save (HectoWindow *self, HectoFileExport file_export, GVariant *location)
{
  g_autoptr (GFile) file = hecto_file_export_parse_target (location);

  hecto_file_export_save (file_export, file, hecto_window_get_toasts (self));
}

typedef struct
{
  HectoSlice *slice;
  HectoViewOptions *view_options; /* a copy, which has the prefixes of intervals */
} Selection;

static void
free_selection (gpointer data)
{
  g_autofree Selection *selection = data;

  free_slice (selection->slice);
  g_object_unref (selection->view_options);
}

static gboolean
write_selection (GOutputStream *stream, gpointer data, HectoProgress *progress,
                 GCancellable *cancellable, GError **error)
{
  const Selection *selection = data;
  HectoSlice slice = *selection->slice;
  g_autoptr (HectoUnpairedStops) stops = hecto_unpaired_stops_find (
      slice.trace, hecto_view_options_get_prefixes (selection->view_options), slice.range,
      cancellable, error);

  slice.unpaired_stops = stops;
  return stops != NULL && hecto_slice_write (stream, &slice, progress, cancellable, error);
}

static void
save_selection_cb (GSimpleAction *action, GVariant *location, gpointer self)
{
  HectoSession *session = hecto_window_get_session (self);
  HectoRange range;

  if (!get_selection (self, &range))
    return;

  HectoSlice *slice = create_slice (self, hecto_session_get_trace (session), range);
  Selection selection = { slice,
                          hecto_view_options_copy (hecto_session_get_view_options (session)) };

  slice->is_redacted = is_on (self, "redact");
  save (self,
        (HectoFileExport){
            .suffix = "-selection.eventlog",
            .source = hecto_trace_get_input (slice->trace),
            .write = write_selection,
            .data = g_memdup2 (&selection, sizeof selection),
            .free_data = free_selection,
            .options.entries = { { _ ("Leave out the program’s arguments"), &slice->is_redacted },
                                 make_environment_option (slice->trace, &slice->with_environment) },
        },
        location);
}

/* A stream is saved byte for byte, unless there may be an environment to leave out. */
static gboolean
write_stream (GOutputStream *stream, gpointer data, HectoProgress *progress,
              GCancellable *cancellable, GError **error)
{
  HectoSlice *slice = data;

  if (may_hold_environment (slice->trace) && !slice->with_environment)
    return hecto_slice_write (stream, slice, progress, cancellable, error);

  return hecto_trace_write (stream, slice->trace, progress, cancellable, error);
}

/* Saves all that has been received, even if the window is paused or behind. */
static void
save_stream_cb (GSimpleAction *action, GVariant *location, gpointer self)
{
  HectoSlice *slice =
      create_slice (self, hecto_load_controller_get_received (hecto_window_get_log (self)),
                    (HectoRange){ 0, HECTO_TIME_MAX });
  g_autofree char *suffix =
      g_strconcat ("-saved", hecto_trace_get_importer (slice->trace)->suffixes[0], NULL);

  save (self,
        (HectoFileExport){
            .suffix = suffix,
            .source = hecto_load_controller_get_input (hecto_window_get_log (self)),
            .write = write_stream,
            .data = slice,
            .free_data = free_slice,
            .options.entries = { make_environment_option (slice->trace, &slice->with_environment) },
        },
        location);
}

/* A format's action that shows the dialog is named by this and the format's name. */
#define CONVERT_PREFIX "convert-"

typedef struct
{
  HectoConversion conversion;
  HectoViewOptions *view_options; /* It owns the conversion's prefixes. */
} ConvertJob;

static void
free_convert_job (gpointer data)
{
  ConvertJob *job = data;

  g_object_unref (job->conversion.trace);
  g_object_unref (job->view_options);
  g_free (job);
}

/* Converts the selection, or the whole log if there is none. */
static void
convert_cb (GSimpleAction *action, GVariant *location, gpointer user_data)
{
  HectoWindow *self = user_data;
  const HectoConvertFormat *format =
      location != NULL ? hecto_convert_format_find (NULL, g_variant_get_string (location, NULL))
                       : hecto_convert_format_find (
                           g_action_get_name (G_ACTION (action)) + strlen (CONVERT_PREFIX), NULL);
  HectoTrace *trace = hecto_session_get_trace (hecto_window_get_session (self));
  HectoOutputOptions options = { 0 };
  HectoRange range;
  ConvertJob *job;

  if (format == NULL)
    {
      hecto_toast (hecto_window_get_toasts (self), "%s",
                   _ ("The name must end in .json, .speedscope.json, .jsonl or .csv"));
      return;
    }

  if (!format->needs_profile && !hecto_trace_has_event_stream (trace))
    {
      hecto_toast (hecto_window_get_toasts (self), "%s",
                   _ (hecto_trace_get_importer (trace)->contents));
      return;
    }

  job = g_new (ConvertJob, 1);
  job->view_options =
      hecto_view_options_copy (hecto_session_get_view_options (hecto_window_get_session (self)));
  job->conversion = (HectoConversion){
    .format = format,
    .trace = g_object_ref (trace),
    .range = get_selection (self, &range) ? range : HECTO_RANGE_ALL,
    .prefixes = hecto_view_options_get_prefixes (job->view_options),
    .with_environment = take_environment_request (self),
  };
  if (format->has_event_text)
    options.entries[0] = make_environment_option (trace, &job->conversion.with_environment);

  save (self,
        (HectoFileExport){
            .suffix = format->suffix,
            .source = hecto_trace_get_input (trace),
            .write = hecto_conversion_write,
            .data = job,
            .free_data = free_convert_job,
            .options = options,
        },
        location);
}

static void
refresh_cb (HectoWindow *self)
{
  HectoRange range;
  gboolean can_save = get_selection (self, &range);
  HectoTrace *trace = hecto_session_get_trace (hecto_window_get_session (self));
  gboolean has_events = trace != NULL && hecto_trace_has_event_stream (trace);
  gboolean has_profile = trace != NULL && hecto_profile_is_recorded (trace);
  gboolean has_stream = hecto_load_controller_get_received (hecto_window_get_log (self)) != NULL;

  hecto_window_enable (self, "save-selection", can_save);
  hecto_window_enable (self, "save-selection-to", can_save);
  hecto_window_enable (self, "save-stream", has_stream);
  hecto_window_enable (self, "save-stream-to", has_stream);
  hecto_window_enable (self, "convert-to", has_events || has_profile);
  for (const HectoConvertFormat *format = hecto_convert_formats; format->name != NULL; format++)
    {
      g_autofree char *name = g_strconcat (CONVERT_PREFIX, format->name, NULL);

      hecto_window_enable (self, name, format->needs_profile ? has_profile : has_events);
    }
}

void
hecto_window_add_cut_actions (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "save-selection", save_selection_cb }, { "save-selection-to", save_selection_cb, "s" },
    { "save-stream", save_stream_cb },       { "save-stream-to", save_stream_cb, "s" },
    { "redact", NULL, NULL, "false" },       { "include-environment", NULL, NULL, "false" },
    { "convert-to", convert_cb, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (const HectoConvertFormat *format = hecto_convert_formats; format->name != NULL; format++)
    {
      g_autofree char *name = g_strconcat (CONVERT_PREFIX, format->name, NULL);

      g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ name, convert_cb }, 1,
                                       self);
    }

  hecto_window_watch (self, hecto_window_get_session (self), "notify", G_CALLBACK (refresh_cb));
  hecto_window_watch (self, hecto_window_get_log (self), "notify", G_CALLBACK (refresh_cb));
  refresh_cb (self);
}
