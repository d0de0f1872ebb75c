/* One row of the event list: an event's time, capability, kind and text, with search matches
 * highlighted. */

#include "config.h"

#include "app/events/hecto-event-row.h"

#include <glib/gi18n.h>

#include "app/widgets/hecto-shorten.h"
#include "render/canvas/hecto-palette.h"
#include "report/hecto-units.h"

#define PANGO_CHANNEL(fraction) ((guint16) ((fraction) *G_MAXUINT16))

struct _HectoEventRow
{
  GtkBox parent_instance;

  GtkLabel *time;
  GtkLabel *cap;
  GtkLabel *dot;
  GtkInscription *text;
  char *tooltip;
};

G_DEFINE_FINAL_TYPE (HectoEventRow, hecto_event_row, GTK_TYPE_BOX)

HectoEventLine
hecto_event_line_make (HectoTrace *trace, const HectoEvent *event)
{
  g_autoptr (GString) text = g_string_new (NULL);
  HectoEventLine line = { event->time, event->offset, event->cap, hecto_event_get_kind (event) };
  const char *label = NULL;

  hecto_event_append_text (event, text, HECTO_WINDOW_TEXT_FLAGS);
  line.text = hecto_shorten (text->str);
  line.thread = hecto_event_get_thread (event);

  if (hecto_event_names_thread (event) && event->tag != HECTO_EVENT_THREAD_LABEL)
    label = hecto_trace_get_thread_label (trace, line.thread);

  if (label != NULL)
    {
      g_autofree char *safe = hecto_text_dup_safe (label);

      line.note = hecto_shorten (safe);
    }

  return line;
}

HectoEventLine
hecto_event_line_for_mark (HectoMark place)
{
  HectoEventLine line = { place.range.from, 0, HECTO_NO_CAP, HECTO_KIND_MARKER };
  g_autofree char *safe =
      hecto_text_dup_safe (place.marker != NULL ? place.marker->text : place.bookmark->name);

  line.text = hecto_shorten (safe);
  line.thread = HECTO_NO_THREAD;
  line.is_bookmark = place.marker == NULL;
  if (place.marker != NULL)
    line.cap = place.marker->cap;
  if (hecto_range_length (place.range) > 0)
    line.note = hecto_format_duration (hecto_range_length (place.range));

  return line;
}

void
hecto_event_line_clear (HectoEventLine *self)
{
  g_free (self->text);
  g_free (self->note);
}

static void
add_attribute (PangoAttrList *list, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = (guint) start;
  attribute->end_index = (guint) end;
  pango_attr_list_insert (list, attribute);
}

/* Setting a label's attributes lays it out again even if they are the same. */
static void
set_attributes (GtkLabel *label, PangoAttrList *attributes)
{
  if (!pango_attr_list_equal (gtk_label_get_attributes (label), attributes))
    gtk_label_set_attributes (label, attributes);
}

static const HectoPalette *
get_palette (void)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  return hecto_palette_get (dark ? HECTO_PALETTE_DARK : HECTO_PALETTE_LIGHT);
}

static PangoAttribute *
create_foreground (HectoColor color)
{
  return pango_attr_foreground_new (PANGO_CHANNEL (color.red), PANGO_CHANNEL (color.green),
                                    PANGO_CHANNEL (color.blue));
}

static void
show_kind (HectoEventRow *self, const HectoEventLine *line)
{
  const HectoPalette *palette = get_palette ();
  HectoColor color = line->is_bookmark ? palette->bookmark : palette->kinds[line->kind];
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, create_foreground (color));
  gtk_label_set_text (self->dot, line->is_bookmark ? "◆" : "●");
  set_attributes (self->dot, attributes);
}

static void
show_text (HectoEventRow *self, const HectoEventLine *line, const HectoPattern *highlight)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *text = g_strjoin ("  ", line->text, line->note, NULL);
  gsize start;
  gsize end;

  add_attribute (attributes, create_foreground (get_palette ()->dim_text), strlen (line->text),
                 strlen (text));

  if (highlight != NULL && hecto_pattern_find (highlight, line->text, &start, &end))
    {
      add_attribute (attributes, pango_attr_background_new (0xf8f8, 0xe4e4, 0x5c5c), start, end);
      add_attribute (attributes, pango_attr_foreground_new (0, 0, 0), start, end);
    }

  gtk_inscription_set_text (self->text, text);
  if (!pango_attr_list_equal (gtk_inscription_get_attributes (self->text), attributes))
    gtk_inscription_set_attributes (self->text, attributes);
}

/* Pads a number to the width of the widest one, so that the numbers of all rows line up. */
static void
show_number (GtkLabel *label, const char *text, const char *widest)
{
  g_autoptr (GString) padded = g_string_new (text);

  for (glong i = g_utf8_strlen (text, -1); i < g_utf8_strlen (widest, -1); i++)
    g_string_prepend (padded, "\u2007");

  gtk_label_set_text (label, padded->str);
}

static char *
describe (const HectoEventLine *line)
{
  g_autofree char *time = hecto_format_time (line->time, 1);
  /* Translators: short for "Capability 3" */
  g_autofree char *cap = g_strdup_printf (_ ("Cap %u"), line->cap);
  g_autofree char *text = g_strjoin (" · ", line->text, line->note, NULL);

  if (line->is_bookmark)
    return g_strdup_printf ("%s\n%s · %s", text, time, C_ ("noun", "Bookmark"));

  return g_strdup_printf ("%s\n%s · %s · %s", text, time,
                          line->cap != HECTO_NO_CAP ? cap : _ ("No capability"),
                          hecto_kind_get_title (line->kind));
}

char *
hecto_event_row_show (HectoEventRow *self, HectoTrace *trace, const HectoEventLine *line,
                      const HectoPattern *highlight)
{
  g_autofree char *time = hecto_format_seconds (line->time, HECTO_MICROSECOND);
  g_autofree char *last = hecto_format_seconds (hecto_trace_get_span (trace).to, HECTO_MICROSECOND);
  g_autofree char *cap = line->cap != HECTO_NO_CAP ? hecto_format_count (line->cap) : g_strdup ("");
  g_autofree char *last_cap = hecto_format_count (MAX (hecto_trace_get_n_caps (trace), 1) - 1);

  show_number (self->time, time, last);
  show_number (self->cap, cap, last_cap);
  show_kind (self, line);
  show_text (self, line, highlight);

  g_free (self->tooltip);
  self->tooltip = describe (line);
  return g_strdup (self->tooltip);
}

static gboolean
hecto_event_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  const char *text = HECTO_EVENT_ROW (widget)->tooltip;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
hecto_event_row_finalize (GObject *object)
{
  g_free (HECTO_EVENT_ROW (object)->tooltip);

  G_OBJECT_CLASS (hecto_event_row_parent_class)->finalize (object);
}

static void
hecto_event_row_class_init (HectoEventRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_event_row_finalize;
  widget_class->query_tooltip = hecto_event_row_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "eventrow");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-event-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoEventRow, time);
  gtk_widget_class_bind_template_child (widget_class, HectoEventRow, cap);
  gtk_widget_class_bind_template_child (widget_class, HectoEventRow, dot);
  gtk_widget_class_bind_template_child (widget_class, HectoEventRow, text);
}

static void
hecto_event_row_init (HectoEventRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
