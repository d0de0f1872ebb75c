/* Shows a source file with a span marked, and the costs of its lines in the gutter. The file is
 * found and annotated on a worker, anew for each selection. */

#include "config.h"

#include "app/source/hecto-source-sidebar.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "app/hecto-settings.h"
#include "app/session/hecto-latest-task.h"
#include "app/source/hecto-source-folders.h"
#include "base/hecto-text.h"
#include "report/hecto-units.h"
#include "report/source/hecto-annotated-file.h"

/* A line with this share of a measure has its figure in bold. */
#define BOLD_SHARE 0.05

/* The sidebar shows at least this many columns once it has its width. */
#define MAX_UNSCROLLED_COLUMN 48

/* Each measure has a column in the gutter. */
static const struct
{
  gsize member;
  const char *name;
  HectoFormatFunc format;
} measures[] = {
  { offsetof (HectoCosts, samples), N_ ("samples"), hecto_format_count },
  { offsetof (HectoCosts, alloc_bytes), N_ ("allocated"), hecto_format_bytes },
  { offsetof (HectoCosts, peak_bytes), N_ ("most live"), hecto_format_bytes },
};

/* A HectoPlace that owns its texts. */
typedef struct
{
  char *location;
  char *module;
  char *name;
  gboolean is_estimate;
} Place;

struct _HectoSourceSidebar
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *missing_page;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkLabel *warning;
  GtkTextView *view;
  GtkSourceBuffer *buffer;
  GtkTextTag *span_tag;
  GtkLabel *line_title;
  GtkLabel *made;
  GtkSourceGutterRendererText *columns[G_N_ELEMENTS (measures)];

  HectoSession *session;
  HectoInput *log; /* that the place belongs to */
  HectoLatestTask *latest_task;
  Place place;     /* its location is NULL until one is chosen */
  gboolean is_new; /* the view has yet to scroll to the place */
  HectoAnnotatedFile *shown;
};

G_DEFINE_FINAL_TYPE (HectoSourceSidebar, hecto_source_sidebar, ADW_TYPE_BIN)

static Place
place_copy (HectoPlace place)
{
  return (Place){ g_strdup (place.location), g_strdup (place.module), g_strdup (place.name),
                  place.is_estimate };
}

static HectoPlace
place_borrow (const Place *self)
{
  return (HectoPlace){ self->location, self->module, self->name, self->is_estimate };
}

static void
place_clear (Place *self)
{
  g_clear_pointer (&self->location, g_free);
  g_clear_pointer (&self->module, g_free);
  g_clear_pointer (&self->name, g_free);
}

static gboolean
has_file (HectoSourceSidebar *self)
{
  return self->shown != NULL && self->shown->file != NULL;
}

/* The gutter */

static guint64
get_cost (const HectoCosts *costs, gsize measure)
{
  return G_STRUCT_MEMBER (guint64, costs, measures[measure].member);
}

static void
query_data_cb (HectoSourceSidebar *self, GObject *lines, guint line,
               GtkSourceGutterRendererText *column)
{
  const HectoAnnotation *annotation =
      has_file (self) ? hecto_annotated_file_get (self->shown, line + 1) : NULL;
  gsize measure = 0;

  while (self->columns[measure] != column)
    measure++;

  guint64 cost = annotation != NULL ? get_cost (&annotation->costs, measure) : 0;
  gboolean is_bold =
      cost > 0 && (double) cost >= BOLD_SHARE * (double) get_cost (&self->shown->totals, measure);
  g_autofree char *text = cost > 0 ? measures[measure].format (cost) : g_strdup ("");
  GdkRGBA color;

  /* Without a colour of its own, the current line's figure would get the faint one of its number.
   */
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (column)), &color);

  g_autofree char *markup = g_markup_printf_escaped (
      "<span weight='%s' color='#%02x%02x%02x'>%s</span>", is_bold ? "bold" : "normal",
      (guint) (color.red * 255), (guint) (color.green * 255), (guint) (color.blue * 255), text);

  gtk_source_gutter_renderer_text_set_markup (column, markup, -1);
}

/* Makes each column as wide as its widest figure, and returns the names of those that have any. */
static char *
fit_columns (HectoSourceSidebar *self)
{
  GString *names = g_string_new (NULL);

  for (gsize measure = 0; measure < G_N_ELEMENTS (measures); measure++)
    {
      GHashTableIter iter;
      int widest = 0;

      g_hash_table_iter_init (&iter, self->shown->annotations);
      for (gpointer annotation; g_hash_table_iter_next (&iter, NULL, &annotation);)
        {
          guint64 cost = get_cost (&((const HectoAnnotation *) annotation)->costs, measure);
          g_autofree char *text = measures[measure].format (cost);
          int width = 0;

          if (cost > 0)
            gtk_source_gutter_renderer_text_measure (self->columns[measure], text, &width, NULL);
          widest = MAX (widest, width);
        }

      g_object_set (self->columns[measure], "visible", widest > 0, "width-request", widest + 12,
                    NULL);
      gtk_widget_queue_draw (GTK_WIDGET (self->columns[measure]));
      if (widest > 0)
        g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                                _ (measures[measure].name));
    }

  return g_string_free (names, FALSE);
}

/* Showing */

const char *
hecto_source_sidebar_get_position (HectoSourceSidebar *self, guint *line)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  *line = (guint) gtk_text_iter_get_line (&cursor) + 1;
  return has_file (self) ? self->shown->file->path : NULL;
}

static void
show_line (HectoSourceSidebar *self)
{
  guint line;

  if (hecto_source_sidebar_get_position (self, &line) != NULL)
    {
      const HectoAnnotation *annotation = hecto_annotated_file_get (self->shown, line);
      g_autofree char *title = g_strdup_printf (_ ("Line %u"), line);

      gtk_label_set_text (self->line_title, title);
      gtk_label_set_text (self->made, annotation != NULL
                                          ? annotation->made->str
                                          : _ ("Nothing in this range begins on this line"));
    }

  g_signal_emit_by_name (self, "shown");
}

static GtkTextIter
find_position (HectoSourceSidebar *self, guint line, guint column)
{
  const char *text = hecto_source_file_get_line (self->shown->file, line);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line_offset (
      GTK_TEXT_BUFFER (self->buffer), &iter, (int) line - 1,
      text != NULL ? (int) hecto_source_line_find_column (text, column) : 0);
  return iter;
}

static void
load_text (HectoSourceSidebar *self)
{
  const HectoSourceSpan *span = &self->shown->span;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  g_autofree char *text = g_strjoinv ("\n", self->shown->file->lines);
  const char *language =
      g_str_has_suffix (self->shown->file->path, ".lhs") ? "haskell-literate" : "haskell";

  /* GTK would take a lone carriage return for a line break, which GHC does not. */
  gtk_text_buffer_set_text (buffer, g_strdelimit (text, "\r", ' '), -1);
  gtk_source_buffer_set_language (self->buffer,
                                  gtk_source_language_manager_get_language (
                                      gtk_source_language_manager_get_default (), language));

  GtkTextIter start = find_position (self, span->line, span->column);
  GtkTextIter end = find_position (self, span->last_line, span->last_column + 1);

  gtk_text_buffer_apply_tag (buffer, self->span_tag, &start, &end);
  gtk_text_buffer_place_cursor (buffer, &start);

  /* The sidebar may still be widening, so only a span far to the right is worth scrolling sideways.
   */
  if (span->column <= MAX_UNSCROLLED_COLUMN)
    gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_view_scroll_to_mark (
      self->view, gtk_text_buffer_create_mark (buffer, "shown", &start, TRUE), 0, TRUE, 1, 0.35);
}

static void
show_file (HectoSourceSidebar *self, gboolean has_other_text)
{
  const char *warning = hecto_source_state_describe (self->shown->state);
  g_autofree char *path = g_filename_display_name (self->shown->file->path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *columns = fit_columns (self);
  /* Translators: %s is a list such as "samples, allocated" */
  g_autofree char *margin = g_strdup_printf (_ ("In the margin: %s"), columns);
  g_autofree char *title = g_strdup_printf (self->place.is_estimate ? _ ("Near %s:%u") : "%s:%u",
                                            name, self->shown->span.line);

  gtk_label_set_text (self->title, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), path);
  gtk_label_set_text (self->subtitle,
                      columns[0] != '\0' ? margin : _ ("No line has a cost in this range"));
  gtk_label_set_text (self->warning, warning != NULL ? warning : "");
  gtk_widget_set_visible (GTK_WIDGET (self->warning), warning != NULL);
  gtk_stack_set_visible_child_name (self->stack, "file");
  if (has_other_text)
    load_text (self);
}

static void
show_missing (HectoSourceSidebar *self, const GError *error)
{
  g_autofree char *location = hecto_text_dup_safe (self->place.location);
  g_autofree char *text =
      error != NULL
          ? g_markup_escape_text (error->message, -1)
          : g_markup_printf_escaped (
              _ ("%s is not under the log’s folder, its project, or a folder that you added."),
              location);

  adw_status_page_set_description (self->missing_page, text);
  gtk_stack_set_visible_child_name (self->stack, "missing");
}

/* Asking */

typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  Place place;
  const char *const *folders;
  HectoAnnotatedFile *result;
} Job;

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->result = hecto_annotated_file_new (job->trace, job->range, place_borrow (&job->place),
                                          job->folders, cancellable, error);
  return job->result != NULL;
}

static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  HectoSourceSidebar *self = owner;
  g_autoptr (HectoAnnotatedFile) earlier = self->shown;

  self->shown = g_steal_pointer (&((Job *) data)->result);
  if (has_file (self))
    show_file (self, self->is_new || earlier == NULL || earlier->file == NULL
                         || earlier->file->modified != self->shown->file->modified
                         || !g_str_equal (earlier->file->path, self->shown->file->path));
  else
    show_missing (self, error);

  self->is_new = FALSE;
  show_line (self);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->result, hecto_annotated_file_free);
  place_clear (&job->place);
  g_object_unref (job->trace);
  g_free (job);
}

static void
update (HectoSourceSidebar *self)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  HectoTrace *trace = self->session != NULL ? hecto_session_get_trace (self->session) : NULL;
  Job job = { .range = HECTO_RANGE_ALL, .folders = hecto_source_folders_get () };

  if (trace == NULL || self->place.location == NULL)
    return;

  /* A place of one log means nothing in another. */
  if (!hecto_input_equal (self->log, hecto_trace_get_input (trace)))
    {
      hecto_latest_task_cancel (self->latest_task);
      place_clear (&self->place);
      g_clear_pointer (&self->shown, hecto_annotated_file_free);
      gtk_stack_set_visible_child_name (self->stack, "empty");
      show_line (self);
    }
  else if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      if (!hecto_session_get_selection (self->session, &job.range))
        job.range = HECTO_RANGE_ALL;
      job.trace = g_object_ref (trace);
      job.place = place_copy (place_borrow (&self->place));
      hecto_latest_task_submit (self->latest_task, &class, g_memdup2 (&job, sizeof job));
    }
}

void
hecto_source_sidebar_show (HectoSourceSidebar *self, const HectoPlace *place)
{
  place_clear (&self->place);
  self->place = place_copy (*place);
  self->is_new = TRUE;
  g_set_object (&self->log, hecto_trace_get_input (hecto_session_get_trace (self->session)));
  update (self);
}

void
hecto_source_sidebar_set_session (HectoSourceSidebar *self, HectoSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "notify::trace", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::selection", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hecto_settings_get (), HECTO_SOURCE_FOLDERS_CHANGED, G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
}

/* The type */

static void
follow_style (HectoSourceSidebar *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      self->buffer,
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  is_dark ? "Adwaita-dark" : "Adwaita"));
}

/* Finding the styles takes a few milliseconds, which a window that shows no source need not spend.
 */
static void
map_cb (HectoSourceSidebar *self)
{
  follow_style (self);
  update (self);
}

static void
hecto_source_sidebar_dispose (GObject *object)
{
  HectoSourceSidebar *self = HECTO_SOURCE_SIDEBAR (object);

  if (self->latest_task != NULL)
    g_signal_handlers_disconnect_by_data (self->buffer, self);
  self->session = NULL;
  place_clear (&self->place);
  g_clear_object (&self->log);
  g_clear_pointer (&self->latest_task, hecto_latest_task_free);
  g_clear_pointer (&self->shown, hecto_annotated_file_free);

  G_OBJECT_CLASS (hecto_source_sidebar_parent_class)->dispose (object);
}

static void
hecto_source_sidebar_class_init (HectoSourceSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_source_sidebar_dispose;
  g_signal_new ("shown", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  g_type_ensure (GTK_SOURCE_TYPE_BUFFER);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-source-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, missing_page);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, title);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, subtitle);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, warning);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, view);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, buffer);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, line_title);
  gtk_widget_class_bind_template_child (widget_class, HectoSourceSidebar, made);
  gtk_widget_class_bind_template_callback (widget_class, map_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_line);
}

static void
hecto_source_sidebar_init (HectoSourceSidebar *self)
{
  self->latest_task = hecto_latest_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->span_tag = gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), NULL, "background",
                                               "rgba(246,211,45,0.4)", NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);

  for (gsize i = 0; i < G_N_ELEMENTS (measures); i++)
    {
      self->columns[i] =
          g_object_new (GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad", 4,
                        "css-classes", (const char *[]){ "line-cost", NULL }, NULL);
      g_signal_connect_object (self->columns[i], "query-data", G_CALLBACK (query_data_cb), self,
                               G_CONNECT_SWAPPED);
      gtk_source_gutter_insert (
          gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT),
          GTK_SOURCE_GUTTER_RENDERER (self->columns[i]), (int) i);
    }
}
