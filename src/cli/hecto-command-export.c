#include "config.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"
#include "render/hecto-histogram-chart.h"
#include "render/hecto-memory-track.h"
#include "render/hecto-note-picture.h"
#include "render/hecto-sparks.h"
#include "render/hecto-timeline.h"
#include "render/hecto-track.h"
#include "render/hecto-units.h"

#define MIN_SCALE 0.25
#define MAX_SCALE 8.0

typedef struct
{
  char *output;
  char *view;
  char *kind_name;
  char *measure_name;
  int width;
  int height; /* 0 for what the view needs */
  double scale;
  gboolean dark;
  gboolean greyscale;
  gboolean labels;
  char *caps;
  char *hidden;
  HectoRange range;
  HectoDurationKind kind; /* if there is a kind_name */
  HectoMeasure measure;
} Options;

typedef struct _View View;

/* A value of --view. */
struct _View
{
  const char *name;
  HectoPicture *(*create) (const View *self, HectoTrace *trace, const Options *options,
                           GError **error);
  const char *const *groups; /* for a timeline: those to keep and unfold, or NULL for all */
};

static void
clear_options (Options *options)
{
  g_free (options->output);
  g_free (options->view);
  g_free (options->kind_name);
  g_free (options->measure_name);
  g_free (options->caps);
  g_free (options->hidden);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static const HectoPalette *
get_palette (const Options *options)
{
  if (options->greyscale)
    return hecto_palette_get (HECTO_PALETTE_GREY);

  return hecto_palette_get (options->dark ? HECTO_PALETTE_DARK : HECTO_PALETTE_LIGHT);
}

static HectoChoices *
create_choices (const Options *options)
{
  return g_object_new (HECTO_TYPE_CHOICES, "capabilities",
                       options->caps != NULL ? options->caps : "all", "hidden-tracks",
                       options->hidden != NULL ? options->hidden : "", "show-labels",
                       options->labels, NULL);
}

static HectoPicture *
refuse_range (HectoTrace *trace, GError **error)
{
  g_autofree char *span = hecto_format_range (hecto_trace_get_span (trace));

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("Nothing lies between --from and --to: the log covers %s"), span);
  return NULL;
}

static HectoPicture *
create_timeline (const View *self, HectoTrace *trace, const Options *options, GError **error)
{
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  g_autoptr (HectoChoices) choices = create_choices (options);
  HectoViewport viewport = {
    .visible = hecto_range_intersect (options->range, hecto_timeline_get_extent (timeline)),
    .width = options->width,
    .palette = get_palette (options),
  };

  if (hecto_range_length (viewport.visible) == 0)
    return refuse_range (trace, error);

  hecto_timeline_set_choices (timeline, choices);
  if (self->groups != NULL)
    {
      hecto_timeline_keep_groups (timeline, self->groups);
      for (guint i = 0; i < hecto_timeline_get_n_groups (timeline); i++)
        hecto_timeline_set_group_folded (timeline, i, FALSE);
    }

  return hecto_timeline_to_picture (timeline, &viewport, NULL, options->height);
}

static HectoPicture *
create_sparks (const View *self, HectoTrace *trace, const Options *options, GError **error)
{
  if (hecto_sparks_has_any (trace))
    return create_timeline (self, trace, options, error);

  return hecto_note_picture_new (trace, get_palette (options),
                                 hecto_sparks_describe_absence (trace), hecto_sparks_get_advice (),
                                 options->width, options->height);
}

static const char *const spark_groups[] = { "sparks", "sparks-by-capability", NULL };

static HectoPicture *
create_memory (const View *self, HectoTrace *trace, const Options *options, GError **error)
{
  if (hecto_memory_is_recorded (trace))
    return create_timeline (self, trace, options, error);

  return hecto_note_picture_new (trace, get_palette (options), hecto_memory_describe_absence (),
                                 hecto_memory_get_advice (), options->width, options->height);
}

static const char *const memory_groups[] = { "memory", NULL };

static HectoPicture *
create_histogram (const View *self, HectoTrace *trace, const Options *options, GError **error)
{
  HectoDurationKind kind =
      options->kind_name != NULL ? options->kind : hecto_histogram_chart_get_default_kind (trace);
  HectoRange span = hecto_trace_get_span (trace);
  g_autofree HectoHistogram *histogram = NULL;
  g_autoptr (HectoDiagram) chart = NULL;

  if (options->range.from > span.to || options->range.to <= span.from)
    return refuse_range (trace, error);

  histogram = hecto_cli_measure_durations (trace, kind, options->range, error);
  if (histogram == NULL)
    return NULL;

  chart = hecto_histogram_chart_new (histogram, options->measure, trace, options->range);
  return hecto_diagram_to_picture (chart, get_palette (options), NULL, options->width,
                                   options->height);
}

/* The first is the default. */
static const View views[] = {
  { "timeline", create_timeline, NULL },
  { "sparks", create_sparks, spark_groups },
  { "memory", create_memory, memory_groups },
  { "histogram", create_histogram, NULL },
};

static const View *
find_view (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      if (name == NULL || g_str_equal (name, views[i].name))
        return &views[i];
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", views[i].name);
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("There is no view “%s”; the views are: %s"), name, names->str);
  return NULL;
}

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
                     _ ("There is no track “%s”; the tracks are: %s"), *id, names);
        return FALSE;
      }

  return TRUE;
}

/* All that can be refused before the log is read. */
static gboolean
check_options (const Options *options, HectoImageFormat *format, GError **error)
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
read_histogram_options (Options *options, const View *view, GError **error)
{
  if (view->create != create_histogram
      && (options->kind_name != NULL || options->measure_name != NULL))
    return refuse (error, _ ("--of and --by go with --view histogram"));

  if (options->measure_name != NULL
      && !hecto_measure_from_name (options->measure_name, &options->measure))
    return refuse (error, _ ("--by must be time or count"));

  return options->kind_name == NULL
         || hecto_cli_parse_duration_kind (options->kind_name, &options->kind, error);
}

static const char *
parse_options (Options *options, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
      N_ ("The picture to write: a .png, .svg or .pdf file"), N_ ("OUT") },
    { "view", 0, 0, G_OPTION_ARG_STRING, &options->view, N_ ("What to draw (default: timeline)"),
      N_ ("VIEW") },
    { "of", 0, 0, G_OPTION_ARG_STRING, &options->kind_name,
      N_ ("For a histogram: sparks, gc or runs (default: the first recorded)"), N_ ("KIND") },
    { "by", 0, 0, G_OPTION_ARG_STRING, &options->measure_name,
      N_ ("For a histogram: bars show time or count (default: time)"), N_ ("MEASURE") },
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
    { "hide", 0, 0, G_OPTION_ARG_STRING, &options->hidden,
      N_ ("Leave out these tracks, such as activity,sparks"), N_ ("LIST") },
    G_OPTION_ENTRY_NULL,
  };

  return hecto_cli_parse (&hecto_command_export, entries, &options->range, argc, argv, error);
}

static gboolean
run_export (int argc, char **argv, GError **error)
{
  g_auto (Options) options = { .width = HECTO_PICTURE_DEFAULT_WIDTH, .scale = 1 };
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoPicture) picture = NULL;
  g_autoptr (GFile) output = NULL;
  const char *path = parse_options (&options, argc, argv, error);
  HectoImageFormat format = HECTO_FORMAT_PNG;
  const View *view;

  if (path == NULL || !check_options (&options, &format, error))
    return FALSE;

  view = find_view (options.view, error);
  if (view == NULL || !read_histogram_options (&options, view, error))
    return FALSE;

  trace = hecto_cli_load (path, error);
  if (trace == NULL)
    return FALSE;

  picture = view->create (view, trace, &options, error);
  if (picture == NULL)
    return FALSE;

  output = g_file_new_for_path (options.output);
  return hecto_picture_save (picture, format, options.scale, output, NULL, error);
}

const HectoCommand hecto_command_export = {
  .name = "export",
  .summary = N_ ("Draw a log as a PNG, SVG or PDF picture"),
  .run = run_export,
};
