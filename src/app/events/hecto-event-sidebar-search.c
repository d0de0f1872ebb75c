/* Searching the listed events, and stepping from match to match. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/events/hecto-event-sidebar-private.h"
#include "report/hecto-units.h"

/* Whoever has waited longer than this for a search no longer expects the view to move. */
#define PATIENCE_USEC (2 * G_USEC_PER_SEC)

guint64
hecto_event_sidebar_count_matches (HectoEventSidebar *self)
{
  return self->matches != NULL ? hecto_event_list_get_n_rows (self->matches) : 0;
}

/* Shows @text in the result bar, or hides the bar if @text is NULL. */
static void
show_result (HectoEventSidebar *self, const char *text)
{
  gtk_widget_set_visible (self->result_bar, text != NULL);
  gtk_label_set_text (self->result_label, text != NULL ? text : "");
  gtk_widget_set_sensitive (self->step_buttons, hecto_event_sidebar_count_matches (self) > 0);
}

static void
show_match (HectoEventSidebar *self, guint64 match)
{
  guint64 n_matches = hecto_event_sidebar_count_matches (self);
  g_autofree char *total = hecto_format_count (n_matches);
  g_autofree char *number = hecto_format_count (match + 1);
  g_autofree char *text =
      match == HECTO_NO_ROW
          ? g_strdup_printf (ngettext ("%s match", "%s matches", n_matches), total)
          /* Translators: which match this is, such as "3 of 1,204" */
          : g_strdup_printf (_ ("%s of %s"), number, total);

  show_result (self, n_matches > 0 ? text : _ ("No matches"));
}

static void
stepped_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    {
      hecto_event_view_set_error (self->view, error);
      return;
    }

  self->is_at_match = TRUE;
  self->match = job->place;
  hecto_event_view_go_to (self->view, job->place);
  show_match (self, job->row);
}

static void
step (HectoEventSidebar *self, int direction)
{
  static const HectoJobClass class = { hecto_event_job_step, stepped_cb, hecto_event_job_free };
  HectoEventJob *job;

  self->step_deadline =
      hecto_latest_task_is_busy (self->searcher) ? g_get_monotonic_time () + PATIENCE_USEC : 0;
  if (hecto_event_sidebar_count_matches (self) == 0)
    return;

  job = hecto_event_job_new (self->matches);
  job->place = hecto_event_view_get_place (self->view);
  job->direction = direction;
  hecto_latest_task_submit (self->stepper, &class, job);
}

static void
sampled_cb (gpointer owner, gpointer data, const GError *error)
{
  hecto_session_set_matches (HECTO_EVENT_SIDEBAR (owner)->session,
                             ((const HectoEventJob *) data)->times);
}

static void
mark_matches (HectoEventSidebar *self)
{
  static const HectoJobClass class = { hecto_event_job_sample, sampled_cb, hecto_event_job_free };
  HectoEventJob *job;

  if (self->matches == NULL)
    {
      hecto_latest_task_cancel (self->sampler);
      hecto_session_set_matches (self->session, NULL);
      return;
    }

  job = hecto_event_job_new (self->matches);
  job->range = hecto_session_get_visible_range (self->session);
  hecto_latest_task_submit (self->sampler, &class, job);
}

/* A user who has gone elsewhere is not taken back to a match. */
static void
forget_step (HectoEventSidebar *self)
{
  self->step_deadline = 0;
}

static void
visible_range_changed_cb (HectoEventSidebar *self)
{
  if (!hecto_session_has_grown (self->session) || !hecto_session_keeps_to_end (self->session))
    forget_step (self);
  mark_matches (self);
}

void
hecto_event_sidebar_watch_view (HectoEventSidebar *self)
{
  g_signal_connect_object (self->session, "notify::visible-range",
                           G_CALLBACK (visible_range_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notify::cursor", G_CALLBACK (forget_step), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notify::selection", G_CALLBACK (forget_step), self,
                           G_CONNECT_SWAPPED);
}

static void
set_matches (HectoEventSidebar *self, HectoEventList *matches)
{
  g_clear_pointer (&self->matches, hecto_event_list_unref);
  self->matches = matches != NULL ? hecto_event_list_ref (matches) : NULL;
  g_object_notify (G_OBJECT (self), "n-matches");
  mark_matches (self);
}

static void
searched_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    {
      show_result (self, error->message);
      return;
    }

  set_matches (self, job->list);
  show_match (self, HECTO_NO_ROW);
  if (g_get_monotonic_time () < self->step_deadline)
    step (self, 0);
}

void
hecto_event_sidebar_restart_search (HectoEventSidebar *self)
{
  static const HectoJobClass class = { hecto_event_job_filter, searched_cb, hecto_event_job_free };
  const char *text = gtk_editable_get_text (self->entry);
  gboolean is_regex = gtk_toggle_button_get_active (self->regex_button);
  g_autoptr (HectoPattern) pattern = NULL;
  g_autoptr (GError) error = NULL;

  g_free (self->searched_text);
  self->searched_text = g_strdup (text);
  self->step_deadline = 0;
  self->is_at_match = FALSE;
  hecto_latest_task_cancel (self->searcher);
  hecto_latest_task_cancel (self->stepper);
  hecto_latest_task_cancel (self->match_extender);
  set_matches (self, NULL);

  if (*text != '\0' && self->all != NULL)
    pattern =
        hecto_pattern_new (text, HECTO_PATTERN_IGNORE_CASE | (is_regex ? HECTO_PATTERN_REGEX : 0),
                           HECTO_WINDOW_TEXT_FLAGS, &error);

  hecto_event_view_set_highlight (self->view, pattern);
  show_result (self, pattern != NULL ? _ ("Searching…") : error != NULL ? error->message : NULL);
  if (pattern != NULL)
    hecto_event_sidebar_start_scan (self, self->searcher, &class, pattern);
}

/* The entry reports a change only after a pause in the typing, which Enter does not wait for. */
static void
text_changed_cb (HectoEventSidebar *self)
{
  if (g_strcmp0 (gtk_editable_get_text (self->entry), self->searched_text) != 0)
    hecto_event_sidebar_restart_search (self);
}

static void
stop_search_cb (HectoEventSidebar *self)
{
  hecto_event_sidebar_search (self, "");
}

static void
matches_extended_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    {
      show_result (self, error->message);
      return;
    }

  set_matches (self, job->list);
  if (job->place.offset == self->match.offset)
    show_match (self, self->is_at_match ? job->row : HECTO_NO_ROW);
}

void
hecto_event_sidebar_extend_matches (HectoEventSidebar *self)
{
  static const HectoJobClass class = { hecto_event_job_extend, matches_extended_cb,
                                       hecto_event_job_free };

  hecto_event_sidebar_extend (self, self->matches, self->match_extender, &class);
}

void
hecto_event_sidebar_bind_search (GtkWidgetClass *widget_class)
{
  gtk_widget_class_bind_template_callback (widget_class, hecto_event_sidebar_restart_search);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, text_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, hecto_event_sidebar_search_next);
}

void
hecto_event_sidebar_focus_search (HectoEventSidebar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

void
hecto_event_sidebar_search (HectoEventSidebar *self, const char *text)
{
  gtk_editable_set_text (self->entry, text);
  text_changed_cb (self);
}

void
hecto_event_sidebar_search_next (HectoEventSidebar *self)
{
  text_changed_cb (self);
  step (self, 1);
}

void
hecto_event_sidebar_search_previous (HectoEventSidebar *self)
{
  text_changed_cb (self);
  step (self, -1);
}
