/* The `export` command draws a view of a log into a PNG, SVG or PDF file. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/durations/hecto-cli-durations.h"
#include "cli/hecto-cli.h"
#include "cli/profile/hecto-cli-profile.h"
#include "render/export/hecto-export-views.h"
#include "render/timeline/hecto-track.h"
#include "report/hecto-units.h"

#define MIN_SCALE 0.25
#define MAX_SCALE 8.0

static void
clear_options (HectoExportOptions *options)
{
  g_free (options->output);
  g_free (options->view);
  g_free (options->before);
  g_free (options->aligned_at);
  g_free (options->kind_name);
  g_free (options->measure_name);
  g_free (options->label);
  g_free (options->start);
  g_free (options->stop);
  g_free (options->share);
  g_free (options->thread);
  g_free (options->search);
  g_free (options->caps);
  g_free (options->hidden);
  g_free (options->pinned);
  g_free (options->form);
  g_free (options->bands);
  g_free (options->y_axis);
  g_strfreev (options->markers.include);
  g_strfreev (options->markers.exclude);
  g_clear_object (&options->view_options);
  g_clear_pointer (&options->bookmarks, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoExportOptions, clear_options)

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
check_hidden (const char *list, GError **error)
{
  g_auto (GStrv) known = hecto_track_list_ids ();
  g_auto (GStrv) ids = g_strsplit (list, ",", -1);
  g_autofree char *names = g_strjoinv (", ", known);

  for (char **id = ids; *id != NULL; id++)
    if (!g_strv_contains ((const char *const *) known, *id))
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     /* Translators: what was given, then a list of names */
                     _ ("There is no track “%s”; the tracks are: %s"), *id, names);
        return FALSE;
      }

  return TRUE;
}

/* Checks everything that can be refused before the log is read. */
static gboolean
check_options (const HectoExportOptions *options, HectoImageFormat *format, GError **error)
{
  g_autoptr (GError) fault = NULL;
  int height = options->height != 0 ? options->height : HECTO_PICTURE_MIN_HEIGHT;

  if (options->output == NULL)
    return refuse (error, _ ("Name the picture to write with -o"));

  if (!(options->scale >= MIN_SCALE && options->scale <= MAX_SCALE))
    return refuse (error, _ ("--scale must be from 0.25 to 8"));

  if (options->caps != NULL && !hecto_cap_set_parse (&(HectoCapSet){ 0 }, options->caps))
    return refuse (error, _ ("--caps takes a list such as 0-3,7"));

  if (options->hidden != NULL && !check_hidden (options->hidden, error))
    return FALSE;

  if (!hecto_image_format_from_name (options->output, format, &fault)
      || !hecto_picture_check_size (options->width, height, *format, options->scale, &fault))
    return refuse (error, fault->message);

  return TRUE;
}

static gboolean
read_measure_options (HectoExportOptions *options, const HectoExportView *view, GError **error)
{
  if ((view->takes & HECTO_TAKES_PROFILE) && options->kind_name == NULL)
    return hecto_cli_parse_profile_measure (options->measure_name, &options->profile_measure,
                                            error);

  if (!(view->takes & HECTO_TAKES_DURATIONS)
      && (options->kind_name != NULL || options->measure_name != NULL))
    return refuse (error,
                   _ ("--of goes with --view histogram, and --by with that or --view profile"));

  if (options->measure_name != NULL
      && !hecto_measure_from_name (options->measure_name, &options->measure))
    return refuse (error, _ ("--by must be time or count"));

  return options->kind_name == NULL
         || hecto_cli_parse_duration_kind (options->kind_name, &options->kind, error);
}

static gboolean
check_profile_options (const HectoExportOptions *options, const HectoExportView *view,
                       GError **error)
{
  if (!(view->takes & HECTO_TAKES_PROFILE)
      && (options->inverts || options->hides_runtime || options->search != NULL))
    return refuse (error, _ ("--invert, --hide-runtime and --search go with --view profile"));

  if (options->search != NULL && !g_utf8_validate (options->search, -1, NULL))
    return refuse (error, _ ("--search takes text in UTF-8"));

  return TRUE;
}

static gboolean
read_heap_options (const HectoExportOptions *options, const HectoExportView *view, GError **error)
{
  const char *form = options->form != NULL ? options->form : "stacked";
  guint64 n_bands = options->view_options->heap_bands;
  double maximum = 0;

  if (!(view->takes & HECTO_TAKES_HEAP)
      && (options->form != NULL || options->bands != NULL || options->y_axis != NULL))
    return refuse (error, _ ("--form, --bands and --y-axis go with --view heap or timeline"));

  if (!g_strv_contains (hecto_heap_form_names, form))
    return refuse (error, _ ("--form must be stacked, normalised, stream or lines"));

  if (options->bands != NULL
      && !g_ascii_string_to_unsigned (options->bands, 10, 0, G_MAXUINT, &n_bands, NULL))
    return refuse (error, _ ("--bands takes a number, or 0 for all"));

  if (options->y_axis != NULL && !hecto_parse_size (options->y_axis, &maximum))
    return refuse (error, _ ("--y-axis takes a size in bytes, such as 512K, 200M or 1.5G"));

  if (maximum > 0 && (g_str_equal (form, "normalised") || g_str_equal (form, "lines")))
    return refuse (error, _ ("--y-axis goes with --form stacked or stream"));

  g_object_set (options->view_options, "heap-form", form, "heap-bands", (guint) n_bands,
                "heap-maximum", maximum, NULL);
  return TRUE;
}

static gboolean
read_interval_options (const HectoExportOptions *options, GError **error)
{
  HectoPrefixes prefixes;

  if (!hecto_cli_parse_prefixes (options->start, options->stop, &prefixes, error))
    return FALSE;

  g_object_set (options->view_options, "start-prefix", prefixes.start, "stop-prefix", prefixes.stop,
                "chosen-label", options->label != NULL ? options->label : "", NULL);
  return TRUE;
}

static gboolean
read_thread_options (const HectoExportOptions *options, const HectoExportView *view, GError **error)
{
  if (options->thread != NULL && (!(view->takes & HECTO_TAKES_THREAD) || options->before != NULL))
    return refuse (error, _ ("--thread goes with --view path, and not with --compare"));

  if (options->share != NULL && !(view->takes & HECTO_TAKES_SHARE))
    return refuse (error, _ ("--share goes with --view slowest"));

  if (options->pinned == NULL)
    return TRUE;

  if (!(view->takes & HECTO_TAKES_PINS))
    return refuse (error, _ ("--pin goes with --view threads"));

  gboolean is_valid;
  g_autoptr (HectoIdSet) ids = hecto_id_set_parse (options->pinned, &is_valid);

  if (!is_valid)
    return refuse (error, _ ("--pin takes the numbers of threads, such as 4,17"));

  hecto_view_options_set_ids (options->view_options, "pinned-threads", (guint32 *) ids->data,
                              ids->len);
  return TRUE;
}

static gboolean
read_timeline_options (HectoExportOptions *options, const HectoExportView *view, GError **error)
{
  if (!(view->takes & HECTO_TAKES_MARKERS) && hecto_marker_filter_is_set (&options->markers))
    return refuse (error, _ ("This view has no markers to filter"));

  options->view_options = g_object_new (
      HECTO_TYPE_VIEW_OPTIONS, "capabilities", options->caps != NULL ? options->caps : "all",
      "hidden-tracks", options->hidden != NULL ? options->hidden : "", "show-labels",
      options->labels, NULL);
  return read_heap_options (options, view, error) && read_interval_options (options, error)
         && read_thread_options (options, view, error);
}

static gboolean
check_comparison (const HectoExportOptions *options, const HectoExportView *view, GError **error)
{
  if (options->before == NULL)
    return options->aligned_at == NULL || refuse (error, _ ("--align-at goes with --compare"));

  if (!(view->takes & HECTO_TAKES_MARKERS))
    return refuse (error, _ ("--compare goes with a view over time"));

  if (options->pinned != NULL)
    return refuse (error,
                   _ ("--pin names the threads of one log, so it does not go with --compare"));

  if (options->height != 0 && options->height < 2 * HECTO_PICTURE_MIN_HEIGHT)
    return refuse (error, _ ("With --compare, --height must be at least 320"));

  return TRUE;
}

static const char *
parse_options (HectoExportOptions *options, int argc, char **argv, GError **error)
{
  g_autofree char *views = hecto_export_views_dup_names ();
  g_autofree char *view_help =
      g_strdup_printf (_ ("What to draw, by default the first of: %s"), views);
  g_auto (GStrv) ids = hecto_track_list_ids ();
  g_autofree char *tracks = g_strjoinv (", ", ids);
  g_autofree char *hide_help = g_strdup_printf (_ ("Leave out any of: %s"), tracks);
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
      N_ ("The picture to write: a .png, .svg or .pdf file"), N_ ("OUT") },
    { "view", 0, 0, G_OPTION_ARG_STRING, &options->view, view_help, N_ ("VIEW") },
    { "compare", 0, 0, G_OPTION_ARG_FILENAME, &options->before,
      N_ ("Draw this log above, on the same scale"), N_ ("BEFORE") },
    { "align-at", 0, 0, G_OPTION_ARG_FILENAME, &options->aligned_at,
      N_ ("Align the two at this marker (default: at their starts)"), N_ ("TEXT") },
    { "of", 0, 0, G_OPTION_ARG_STRING, &options->kind_name,
      N_ ("For a histogram: sparks, gc, runs or intervals (default: the first recorded)"),
      N_ ("KIND") },
    { "by", 0, 0, G_OPTION_ARG_STRING, &options->measure_name,
      N_ ("For a histogram: time or count. For a time profile: time, allocation or entries"),
      N_ ("MEASURE") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME, &options->label,
      N_ ("For intervals: the label to single out"), N_ ("LABEL") },
    HECTO_CLI_START_ENTRY (&options->start),
    HECTO_CLI_STOP_ENTRY (&options->stop),
    { "share", 0, 0, G_OPTION_ARG_STRING, &options->share,
      N_ ("For the slowest instances: how many of them to take"), N_ ("PERCENT") },
    { "thread", 0, 0, G_OPTION_ARG_STRING, &options->thread,
      N_ ("For the critical path: the thread to end on"), "N" },
    { "pin", 0, 0, G_OPTION_ARG_STRING, &options->pinned,
      N_ ("For threads: give these a lane at the top, such as 4,17"), N_ ("LIST") },
    { "width", 0, 0, G_OPTION_ARG_INT, &options->width, N_ ("The width (default: 1400)"),
      N_ ("PIXELS") },
    { "height", 0, 0, G_OPTION_ARG_INT, &options->height,
      N_ ("The height (default: what the view needs)"), N_ ("PIXELS") },
    { "scale", 0, 0, G_OPTION_ARG_DOUBLE, &options->scale,
      N_ ("Multiply the pixels of a PNG, such as by 2 for dense screens"), N_ ("FACTOR") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &options->dark, N_ ("Draw on a dark background"), NULL },
    { "greyscale", 0, 0, G_OPTION_ARG_NONE, &options->greyscale,
      N_ ("Draw without colour, for print"), NULL },
    { "labels", 0, 0, G_OPTION_ARG_NONE, &options->labels,
      N_ ("Write the events’ text under the lanes"), NULL },
    { "caps", 0, 0, G_OPTION_ARG_STRING, &options->caps,
      N_ ("Draw only these capabilities, such as 0-3,7"), N_ ("LIST") },
    { "hide", 0, 0, G_OPTION_ARG_STRING, &options->hidden, hide_help, N_ ("TRACK,…") },
    { "form", 0, 0, G_OPTION_ARG_STRING, &options->form,
      N_ ("For a heap profile: stacked (default), normalised, stream or lines"), N_ ("FORM") },
    { "bands", 0, 0, G_OPTION_ARG_STRING, &options->bands,
      N_ ("For a heap profile: bands to draw apart (default: 15; 0 for all)"), N_ ("N") },
    { "y-axis", 0, 0, G_OPTION_ARG_STRING, &options->y_axis,
      N_ ("For a heap profile: the top of the axis, such as 200M"), N_ ("BYTES") },
    { "invert", 0, 0, G_OPTION_ARG_NONE, &options->inverts,
      N_ ("For a time profile: put the innermost cost centres on top"), NULL },
    { "hide-runtime", 0, 0, G_OPTION_ARG_NONE, &options->hides_runtime,
      N_ ("For a time profile: leave out GC, idling and the runtime itself"), NULL },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &options->search,
      N_ ("For a time profile: highlight the cost centres that contain this"), N_ ("TEXT") },
    { "include", 'i', 0, G_OPTION_ARG_STRING_ARRAY, &options->markers.include,
      N_ ("Draw the markers that contain this; may be repeated"), N_ ("TEXT") },
    { "exclude", 'x', 0, G_OPTION_ARG_STRING_ARRAY, &options->markers.exclude,
      N_ ("Leave out the markers that contain this; may be repeated"), N_ ("TEXT") },
    { "no-markers", 0, 0, G_OPTION_ARG_NONE, &options->markers.keeps_none, N_ ("Draw no markers"),
      NULL },
    { "include-trace-events", 0, 0, G_OPTION_ARG_NONE, &options->markers.adds_messages,
      N_ ("Draw messages as markers too"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  return hecto_cli_parse (&hecto_command_export, entries, &options->range, argc, argv, error);
}

static void
warn_of_missing_caps (const char *path, const char *list, guint n_caps)
{
  HectoCapSet missing = { 0 };
  g_autofree char *text = NULL;

  if (list == NULL || g_str_equal (list, "all") || !hecto_cap_set_parse (&missing, list))
    return;

  for (guint cap = 0; cap < n_caps; cap++)
    hecto_cap_set_put (&missing, (HectoCap) cap, FALSE);

  text = hecto_cap_set_format (&missing, HECTO_MAX_CAPS);
  if (text[0] != '\0')
    /* Translators: a file, and a list such as "4–7, 9" */
    hecto_cli_report (_ ("warning: %s: --caps names capabilities that the log lacks: %s"), path,
                      text);
}

static HectoPicture *
create_picture (const HectoExportView *view, HectoTrace *trace, HectoExportOptions options,
                GError **error)
{
  g_autoptr (HectoTrace) before =
      options.before != NULL ? hecto_cli_load (options.before, error) : NULL;
  HectoTrace *traces[] = { [HECTO_BEFORE] = before, [HECTO_AFTER] = trace };
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  options.progress = &progress;
  if (options.before == NULL)
    return view->create (view, trace, &options, error);

  return before != NULL ? hecto_export_view_compare (view, traces, &options, error) : NULL;
}

static gboolean
run_export (int argc, char **argv, GError **error)
{
  g_auto (HectoExportOptions) options = { .width = HECTO_PICTURE_DEFAULT_WIDTH, .scale = 1 };
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoPicture) picture = NULL;
  g_autoptr (GFile) output = NULL;
  const char *path = parse_options (&options, argc, argv, error);
  HectoImageFormat format = HECTO_FORMAT_PNG;
  const HectoExportView *view;

  if (path == NULL || !check_options (&options, &format, error))
    return FALSE;

  view = hecto_export_view_find (options.view, error);
  if (view == NULL || !check_comparison (&options, view, error)
      || !read_measure_options (&options, view, error)
      || !check_profile_options (&options, view, error)
      || !read_timeline_options (&options, view, error))
    return FALSE;

  trace = hecto_cli_load (path, error);
  if (trace == NULL)
    return FALSE;

  warn_of_missing_caps (path, options.caps, hecto_trace_get_n_caps (trace));
  options.bookmarks = hecto_cli_read_bookmarks (trace);
  picture = create_picture (view, trace, options, error);
  if (picture == NULL)
    return FALSE;

  hecto_picture_complete (picture, NULL);
  output = g_file_new_for_path (options.output);
  if (hecto_picture_save (picture, format, options.scale, output, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", options.output);
  return FALSE;
}

const HectoCommand hecto_command_export = {
  .name = "export",
  .summary = N_ ("Draw a log as a PNG, SVG or PDF picture"),
  .run = run_export,
  .names_code = TRUE,
};
