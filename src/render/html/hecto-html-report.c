/* Chooses the parts of the report, from the same queries and pictures as the window's. */

#include "config.h"

#include "render/html/hecto-html-report.h"

#include <glib/gi18n.h>

#include "bookmarks/hecto-bookmark.h"
#include "render/export/hecto-export-views.h"
#include "render/html/hecto-html.h"
#include "report/compare/hecto-change-text.h"
#include "report/compare/hecto-run-comparison.h"
#include "report/hecto-units.h"
#include "report/slowest/hecto-slowest-table.h"
#include "report/source/hecto-source-text.h"
#include "report/summary/hecto-process-tables.h"
#include "report/summary/hecto-summary-tables.h"

#define WIDTH 1000
#define MAX_HEIGHT 900
#define MAX_ROWS 20
#define MAX_HOVER_AREAS 800
#define MAX_PICTURED_FINDINGS 4

/* Pictures are made for dense screens until the page has this size, so that it can be mailed. */
#define MAX_SHARP_BYTES (1 << 20)
#define SHARP_SCALE 2

/* The first fault is kept in @error, and then no more is measured. */
typedef struct
{
  const HectoHtmlReport *report;
  HectoTrace *trace;
  HectoRange range;
  HectoProgress *progress;
  GCancellable *cancellable;
  GError *error;

  GString *html;
  GString *links;
} Writer;

static gboolean
has_failed (Writer *self)
{
  return self->error != NULL
         || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);
}

static void
add_tables (Writer *self, const GPtrArray *tables)
{
  for (guint i = 0; i < tables->len; i++)
    hecto_html_add_table (self->html, tables->pdata[i]);
}

/* Pictures */

typedef struct
{
  const char *view;
  HectoRange range;
  gboolean compares; /* draws the run before too, if there is one and the view can */
  const char *hidden_tracks;
  const char *label;
} PictureRequest;

/* @areas may be NULL. */
static GBytes *
draw (Writer *self, PictureRequest request, gboolean dark, GArray *areas)
{
  const HectoPair *pair = &self->report->pair;
  const HectoExportView *view = hecto_export_view_find (request.view, NULL);
  gboolean compares =
      request.compares && pair->traces[HECTO_BEFORE] != NULL && (view->takes & HECTO_TAKES_MARKERS);
  g_autoptr (HectoViewOptions) view_options =
      g_object_new (HECTO_TYPE_VIEW_OPTIONS, "start-prefix", pair->prefixes.start, "stop-prefix",
                    pair->prefixes.stop, "hidden-tracks",
                    request.hidden_tracks != NULL ? request.hidden_tracks : "", NULL);
  HectoExportOptions options = { .width = WIDTH,
                                 .dark = dark,
                                 .range = request.range,
                                 .progress = self->progress,
                                 .cancellable = self->cancellable,
                                 .aligned_at = (char *) self->report->aligned_at,
                                 .label = (char *) request.label,
                                 .bookmarks = self->report->bookmarks,
                                 .view_options = view_options };

  /* The first picture has the height that the view asks for. */
  for (; !has_failed (self); options.height = MAX_HEIGHT)
    {
      g_autoptr (HectoPicture) picture =
          compares ? hecto_export_view_compare (view, pair->traces, &options, &self->error)
                   : view->create (view, self->trace, &options, &self->error);

      if (picture == NULL)
        break;

      hecto_picture_complete (picture, self->cancellable);
      if (picture->height > MAX_HEIGHT && options.height == 0)
        continue;

      if (areas != NULL && picture->explain != NULL)
        picture->explain (picture, 0, areas);
      return hecto_picture_encode (picture, HECTO_FORMAT_PNG,
                                   self->html->len < MAX_SHARP_BYTES ? SHARP_SCALE : 1,
                                   &self->error);
    }

  return NULL;
}

static void
add_picture (Writer *self, PictureRequest request, const char *description)
{
  g_autoptr (GArray) areas = hecto_hover_areas_new ();
  g_autoptr (GBytes) light = draw (self, request, FALSE, areas);
  g_autoptr (GBytes) dark = draw (self, request, TRUE, NULL);

  g_array_set_size (areas, MIN (areas->len, MAX_HOVER_AREAS));
  if (light != NULL && dark != NULL)
    hecto_html_add_picture (self->html, light, dark, WIDTH, description, areas);
}

/* Findings */

static void
add_evidence (Writer *self, const HectoFinding *finding)
{
  HectoTime margin = MAX (hecto_range_length (finding->range) / 2, 1);
  HectoRange around = { finding->range.from - MIN (margin, finding->range.from),
                        finding->range.to + margin };
  PictureRequest request = { "timeline", hecto_range_intersect (around, self->range) };

  switch (finding->evidence)
    {
    case HECTO_EVIDENCE_CAPABILITIES:
    case HECTO_EVIDENCE_GC_PAUSES:
      request.hidden_tracks = "heap,sparks,threads";
      break;
    case HECTO_EVIDENCE_SPARKS:
    case HECTO_EVIDENCE_SPARK_DURATIONS:
      request.hidden_tracks = "heap,memory,threads";
      break;
    case HECTO_EVIDENCE_MEMORY:
      request.view = "memory";
      break;
    case HECTO_EVIDENCE_HEAP:
      request.view = "heap";
      break;
    case HECTO_EVIDENCE_THREADS:
      request.view = "threads";
      break;
    case HECTO_EVIDENCE_SLOWEST:
    default:
      request = (PictureRequest){ "slowest", self->range, .label = finding->label };
    }

  if (hecto_range_length (request.range) > 0)
    add_picture (self, request, finding->text);
}

static void
add_findings (Writer *self, const HectoFindings *findings)
{
  g_autofree char *notes = hecto_findings_dup_notes (findings);

  hecto_html_add_section (self->html, self->links, _ ("Findings"));
  if (findings->findings->len == 0)
    hecto_html_add_text (self->html, "p", _ ("No findings: nothing that was checked stands out."));

  for (guint i = 0; i < findings->findings->len; i++)
    {
      const HectoFinding *finding = findings->findings->pdata[i];
      g_autofree char *range = hecto_format_range (finding->range);
      g_autofree char *symptoms = hecto_finding_describe_symptoms (finding);

      hecto_html_add_text (self->html, "h3", finding->title);
      hecto_html_add_text (self->html, "small", range);
      hecto_html_add_text (self->html, "p", finding->text);
      hecto_html_add_text (self->html, "p", symptoms);
      hecto_html_add_text (self->html, "p", finding->advice);
      hecto_html_add_text (self->html, "pre", finding->quote);
      if (i < MAX_PICTURED_FINDINGS)
        add_evidence (self, finding);
    }

  hecto_html_add_text (self->html, "small", notes);
}

/* The comparison */

static void
add_run (Writer *self, HectoTrace *trace, HectoRange range)
{
  g_autofree char *name = hecto_input_dup_name (hecto_trace_get_input (trace));
  g_autofree char *when =
      hecto_format_range (hecto_range_intersect (range, hecto_trace_get_span (trace)));
  g_autofree char *run = hecto_describe_run (trace, when);
  g_autofree char *line =
      g_strdup_printf (trace == self->trace ? "%s · %s" : _ ("Before: %s · %s"), name, run);
  g_autofree char *loss = hecto_trace_describe_loss (trace);

  hecto_html_add_text (self->html, "p", line);
  hecto_html_add_text (self->html, "small", loss);
}

static void
add_comparison (Writer *self, const HectoFindings *after)
{
  const HectoPair *pair = &self->report->pair;
  g_autoptr (GPtrArray) warnings =
      hecto_runs_list_warnings (pair->traces[HECTO_BEFORE], self->trace);
  g_autoptr (HectoFindings) before =
      hecto_findings_new (pair->traces[HECTO_BEFORE], pair->ranges[HECTO_BEFORE], self->progress,
                          self->cancellable, &self->error);
  g_autofree char *changes =
      before != NULL ? hecto_findings_describe_changes (before, after) : NULL;

  hecto_html_add_section (self->html, self->links, _ ("Changes"));
  add_run (self, pair->traces[HECTO_BEFORE], pair->ranges[HECTO_BEFORE]);
  for (guint i = 0; i < warnings->len; i++)
    hecto_html_add_text (self->html, "p", warnings->pdata[i]);
  hecto_html_add_text (self->html, "p", changes);

  for (HectoTopic topic = 0; topic < HECTO_N_TOPICS && !has_failed (self); topic++)
    {
      g_autoptr (HectoChanges) figures =
          hecto_compare (pair, topic, self->progress, self->cancellable, &self->error);

      if (figures == NULL || figures->list->len == 0)
        continue;

      g_autoptr (HectoTable) table = hecto_changes_to_table (figures->list, topic, MAX_ROWS / 2);

      hecto_html_add_table (self->html, table);
    }
}

/* The other parts */

typedef enum
{
  NO_OPTIONS,
  INTERVAL_OPTIONS,
  SLOWEST_OPTIONS,
  SOURCE_OPTIONS,
} PartOptions;

static const struct
{
  const HectoTableType *table;
  const char *view;
  PartOptions options;
  gboolean is_text; /* It has the tables of its command, and not one of its rows. */
} parts[] = {
  { &hecto_heap_table, "heap" },
  { &hecto_profile_table, "profile" },
  { &hecto_annotate_table, NULL, SOURCE_OPTIONS },
  { &hecto_intervals_table, "intervals", INTERVAL_OPTIONS },
  { &hecto_slowest_table, "slowest", SLOWEST_OPTIONS, TRUE },
  { &hecto_threads_table },
  { &hecto_scaling_table, "scaling", NO_OPTIONS, TRUE },
};

static void
add_part (Writer *self, guint index)
{
  const HectoTableType *type = parts[index].table;
  HectoIntervalOptions intervals = { self->report->pair.prefixes };
  gconstpointer options[] = {
    [INTERVAL_OPTIONS] = &intervals,
    [SLOWEST_OPTIONS] = &(HectoSlowestOptions){ intervals },
    [SOURCE_OPTIONS] = &(HectoSourceOptions){ .folders = self->report->folders },
  };
  g_autoptr (HectoTableResult) result =
      hecto_table_result_new (type, &(HectoTableQuery){ self->trace, .range = self->range,
                                                        .options = options[parts[index].options] });
  g_autoptr (GPtrArray) tables = hecto_tables_new ();

  if (has_failed (self) || !type->may_have_rows (self->trace)
      || !hecto_table_result_run (result, NULL, self->progress, self->cancellable, &self->error)
      || result->rows->len == 0)
    return;

  hecto_html_add_section (self->html, self->links, _ (type->title));
  if (parts[index].view != NULL)
    add_picture (self, (PictureRequest){ parts[index].view, self->range, TRUE }, _ (type->title));

  if (parts[index].is_text)
    hecto_table_result_add_text (result, MAX_ROWS, tables);
  else
    hecto_html_add_result (self->html, result, MAX_ROWS);
  add_tables (self, tables);
}

static void
add_bookmarks (Writer *self, const GArray *bookmarks)
{
  g_autoptr (HectoTable) table = hecto_table_new (NULL);

  for (guint i = 0; bookmarks != NULL && i < bookmarks->len; i++)
    {
      const HectoBookmark *bookmark = hecto_bookmarks_get (bookmarks, i);

      if (bookmark->range.from < self->range.to && bookmark->range.to >= self->range.from)
        hecto_table_add (table, bookmark->name,
                         hecto_range_length (bookmark->range) > 0
                             ? hecto_format_range (bookmark->range)
                             : hecto_format_time (bookmark->range.from, HECTO_MICROSECOND),
                         NULL);
    }

  if (table->n_rows == 0)
    return;

  hecto_html_add_section (self->html, self->links, _ ("Bookmarks"));
  hecto_html_add_table (self->html, table);
}

static void
add_overview (Writer *self)
{
  g_autoptr (HectoSummary) summary = hecto_summary_new (self->trace, self->range);
  g_autoptr (GPtrArray) tables = hecto_summary_to_tables (summary, self->trace);

  hecto_html_add_section (self->html, self->links, _ ("Timeline"));
  add_picture (self, (PictureRequest){ "timeline", self->range, TRUE, "heap" }, _ ("Timeline"));
  hecto_html_add_section (self->html, self->links, _ ("Summary"));
  add_tables (self, tables);
}

static void
add_process (Writer *self)
{
  g_autoptr (GPtrArray) tables =
      hecto_process_to_tables (self->trace, self->report->with_environment);

  hecto_html_add_section (self->html, self->links, _ ("Process"));
  add_tables (self, tables);
}

static void
add_body (Writer *self)
{
  const HectoHtmlReport *report = self->report;
  g_autoptr (HectoFindings) findings = hecto_findings_new (self->trace, self->range, self->progress,
                                                           self->cancellable, &self->error);

  if (findings == NULL)
    return;

  hecto_findings_quote (findings, self->trace, report->folders, self->cancellable);
  if (report->pair.traces[HECTO_BEFORE] != NULL)
    add_comparison (self, findings);
  add_findings (self, findings);

  if (hecto_trace_has_event_stream (self->trace)
      && hecto_range_length (hecto_trace_get_event_span (self->trace)) > 0)
    add_overview (self);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    add_part (self, i);
  add_bookmarks (self, report->bookmarks);
  if (report->with_arguments || report->with_environment)
    add_process (self);
}

gboolean
hecto_html_report_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                         GCancellable *cancellable, GError **error)
{
  const HectoHtmlReport *report = data;
  HectoTrace *trace = report->pair.traces[HECTO_AFTER];
  g_autofree char *title = hecto_input_dup_name (hecto_trace_get_input (trace));
  g_autoptr (GString) html = g_string_new (NULL);
  g_autoptr (GString) links = g_string_new ("<nav>");
  Writer self = { report, trace, report->pair.ranges[HECTO_AFTER], progress, cancellable, NULL,
                  html,   links };

  hecto_html_add_text (html, "h1", _ ("Hectograph Report"));
  add_run (&self, trace, self.range);

  gsize head_length = html->len;

  add_body (&self);
  if (has_failed (&self))
    {
      g_propagate_error (error, self.error);
      return FALSE;
    }

  g_string_insert (html, (gssize) head_length, g_string_append (links, "</nav>")->str);

  g_autoptr (GString) page = hecto_html_make_page (title, html);

  return g_output_stream_write_all (stream, page->str, page->len, NULL, cancellable, error);
}
