/* Shows one timeline, or two while runs are compared, with their captions and the menu that
 * aligns them. */

#include "config.h"

#include "app/timeline/hecto-timeline-pair.h"

#include <glib/gi18n.h>

#include "app/compare/hecto-baseline-session.h"
#include "app/compare/hecto-highlight-sync.h"
#include "app/export/hecto-file-name.h"
#include "app/session/hecto-pass-runner.h"
#include "base/hecto-text.h"
#include "render/canvas/hecto-caption.h"
#include "render/export/hecto-picture-pair.h"
#include "report/compare/hecto-run-comparison.h"
#include "report/hecto-units.h"
#include "report/summary/hecto-process-tables.h"

#define MAX_OFFERED_MARKERS 40
#define MAX_MARKER_CHARACTERS 30

struct _HectoTimelinePair
{
  GtkBox parent_instance;

  HectoPassRunner *pass_runner; /* for the baseline's tracks */
  HectoHighlightSync *highlight_sync;

  GMenuModel *before_menu;
  GtkWidget *before_bar;
  GtkLabel *before_label;
  GtkMenuButton *align_button;
  HectoTimelineView *before_view;
  GtkLabel *after_label;
  GtkLabel *warning_label;
  HectoTimelineView *after_view;
};

G_DEFINE_FINAL_TYPE (HectoTimelinePair, hecto_timeline_pair, GTK_TYPE_BOX)

static void
describe (GtkLabel *label, HectoTrace *trace)
{
  g_autofree char *name = hecto_input_dup_title (hecto_trace_get_input (trace));
  g_autofree char *length =
      hecto_format_duration (hecto_range_length (hecto_trace_get_span (trace)));
  g_autofree char *run = hecto_describe_run (trace, length);
  /* Translators: of a log whose file now holds another run */
  const char *loss =
      hecto_trace_is_stale (trace) ? _ ("overwritten, so some details are missing") : NULL;
  g_autofree char *flags = hecto_run_dup_flags (trace);
  g_autofree char *text = flags != NULL ? g_strjoin (" · ", name, flags, run, loss, NULL)
                                        : g_strjoin (" · ", name, run, loss, NULL);

  gtk_label_set_text (label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
}

static void
show_warnings (GtkLabel *label, HectoTrace *before, HectoTrace *after)
{
  g_autoptr (GPtrArray) warnings = hecto_runs_list_warnings (before, after);
  g_autofree char *text = NULL;

  gtk_widget_set_visible (GTK_WIDGET (label), warnings->len > 0);
  g_ptr_array_add (warnings, NULL);
  text = g_strjoinv (" ", (char **) warnings->pdata);
  gtk_label_set_text (label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
}

static char *
name_marker (const char *marker)
{
  g_autofree char *start =
      g_utf8_substring (marker, 0, MIN (g_utf8_strlen (marker, -1), MAX_MARKER_CHARACTERS));
  g_autofree char *safe = hecto_text_dup_safe (start);

  return g_strconcat (safe, g_str_equal (start, marker) ? "" : "…", NULL);
}

static void
offer_marker (GMenu *menu, const char *name, const char *marker)
{
  g_autoptr (GString) label = g_string_new (name);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.align-at", "s", marker);
  g_menu_append_item (menu, item);
}

static void
offer_markers (GtkMenuButton *button, gpointer session)
{
  HectoPair pair = hecto_session_get_pair (session, HECTO_RANGE_ALL);
  g_autoptr (GPtrArray) markers = hecto_alignment_list_markers (pair.traces, MAX_OFFERED_MARKERS);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  offer_marker (menu, _ ("The Start"), "");
  for (guint i = 0; i < markers->len; i++)
    {
      g_autofree char *name = name_marker (markers->pdata[i]);

      if (name[0] != '\0')
        offer_marker (section, name, markers->pdata[i]);
    }

  if (g_menu_model_get_n_items (G_MENU_MODEL (section)) == 0)
    g_menu_append (section, _ ("None: see traceMarkerIO"), "win.none");
  g_menu_append_section (menu, _ ("Markers in Both Runs"), G_MENU_MODEL (section));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_alignment (HectoTimelinePair *self, const char *marker)
{
  g_autofree char *name = marker != NULL ? name_marker (marker) : NULL;
  /* Translators: %s is the text of a marker */
  g_autofree char *label = name != NULL ? g_strdup_printf (_ ("Aligned at “%s”"), name)
                                        : g_strdup (_ ("Aligned at the Start"));

  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (self->align_button)), label);
}

static void
refresh (HectoTimelinePair *self)
{
  HectoSession *session = hecto_timeline_view_get_session (self->after_view);
  HectoTrace *before = hecto_session_describe_baseline (session).trace;
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self));

  if (before == NULL && focus != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->after_view));

  gtk_widget_set_visible (self->before_bar, before != NULL);
  if (before == NULL)
    return;

  describe (self->before_label, before);
  describe (self->after_label, hecto_session_get_trace (session));
  show_warnings (self->warning_label, before, hecto_session_get_trace (session));
  show_alignment (self, hecto_session_get_aligned_at (session));
}

void
hecto_timeline_pair_set_session (HectoTimelinePair *self, HectoSession *session)
{
  g_return_if_fail (HECTO_IS_TIMELINE_PAIR (self) && self->pass_runner == NULL);

  g_autoptr (HectoSession) before = hecto_baseline_session_new (session);

  self->pass_runner = hecto_pass_runner_new (before);
  self->highlight_sync = hecto_highlight_sync_new (before, session);
  hecto_timeline_view_set_session (self->before_view, before);
  hecto_timeline_view_set_session (self->after_view, session);
  gtk_menu_button_set_create_popup_func (self->align_button, offer_markers, g_object_ref (session),
                                         g_object_unref);

  g_signal_connect_object (session, "notify::trace", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::baseline", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::aligned-at", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
}

HectoTimelineView *
hecto_timeline_pair_get_view (HectoTimelinePair *self, HectoSide side)
{
  g_return_val_if_fail (HECTO_IS_TIMELINE_PAIR (self), NULL);

  return side == HECTO_BEFORE ? self->before_view : self->after_view;
}

HectoPicture *
hecto_timeline_pair_to_picture (HectoTimelinePair *self)
{
  g_return_val_if_fail (HECTO_IS_TIMELINE_PAIR (self), NULL);

  HectoPicture *after = hecto_timeline_view_to_picture (self->after_view, 0);
  HectoPicture *before =
      after != NULL ? hecto_timeline_view_to_picture (self->before_view, after->width) : NULL;

  return before != NULL ? hecto_picture_pair_new (before, after) : after;
}

static void
hecto_timeline_pair_dispose (GObject *object)
{
  HectoTimelinePair *self = HECTO_TIMELINE_PAIR (object);

  if (self->pass_runner != NULL)
    g_signal_handlers_disconnect_by_data (hecto_timeline_view_get_session (self->after_view), self);
  g_clear_pointer (&self->pass_runner, hecto_pass_runner_free);
  g_clear_object (&self->highlight_sync);
  gtk_widget_dispose_template (GTK_WIDGET (self), HECTO_TYPE_TIMELINE_PAIR);

  G_OBJECT_CLASS (hecto_timeline_pair_parent_class)->dispose (object);
}

static void
hecto_timeline_pair_class_init (HectoTimelinePairClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_timeline_pair_dispose;

  g_type_ensure (HECTO_TYPE_TIMELINE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-timeline-pair.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, before_menu);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, before_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, before_label);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, align_button);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, before_view);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, after_label);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, warning_label);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelinePair, after_view);
}

static void
hecto_timeline_pair_init (HectoTimelinePair *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_timeline_view_link (self->before_view, self->after_view);
  hecto_timeline_view_set_menu (self->before_view, self->before_menu);
}
