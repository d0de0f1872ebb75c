/* The Bookmarks page of the sidebar. It rebuilds its HectoMarkList on a worker whenever the log,
 * the bookmarks or the search text change, and holds the entry for renaming a bookmark. */

#include "config.h"

#include "app/bookmarks/hecto-bookmark-sidebar.h"

#include <glib/gi18n.h>

#include "app/session/hecto-latest-task.h"
#include "app/session/hecto-update-throttle.h"
#include "app/window/hecto-notice-bar.h"
#include "bookmarks/hecto-bookmark-store.h"
#include "report/hecto-units.h"

struct _HectoBookmarkSidebar
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkToggleButton *markers_button;
  HectoNoticeBar *notice_bar;
  GtkStack *stack;
  HectoMarkView *view;
  GtkStack *footer;
  GtkLabel *count_label;
  GtkEntry *name_entry;

  HectoSession *session;
  HectoLatestTask *list_task;
  HectoUpdateThrottle *update_throttle;
  char *renamed_id; /* set while the name entry is shown */
};

G_DEFINE_FINAL_TYPE (HectoBookmarkSidebar, hecto_bookmark_sidebar, ADW_TYPE_BIN)

/* Listing */

typedef struct
{
  HectoTrace *trace;
  GArray *bookmarks;
  gboolean with_markers;
  HectoPattern *pattern;
  gboolean has_grown; /* the log has grown, and nothing else has changed */
  HectoMarkList *list;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->list, hecto_mark_list_free);
  g_clear_pointer (&job->pattern, hecto_pattern_unref);
  g_array_unref (job->bookmarks);
  g_object_unref (job->trace);
  g_free (job);
}

static gboolean
run_job (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->list = hecto_mark_list_new (job->trace, job->bookmarks, job->with_markers, job->pattern,
                                   cancellable, error);
  return job->list != NULL;
}

static void
show_counts (HectoBookmarkSidebar *self, gsize n_bookmarks, gsize n_markers)
{
  g_autofree char *own = hecto_format_count (n_bookmarks);
  g_autofree char *logged = hecto_format_count (n_markers);
  g_autofree char *bookmarks =
      g_strdup_printf (ngettext ("%s bookmark", "%s bookmarks", n_bookmarks), own);
  g_autofree char *markers =
      g_strdup_printf (ngettext ("%s marker", "%s markers", n_markers), logged);
  g_autofree char *text = g_strjoin (" · ", bookmarks, n_markers > 0 ? markers : NULL, NULL);

  gtk_label_set_text (self->count_label, text);
}

static void
listed_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoBookmarkSidebar *self = owner;
  Job *job = data;
  gsize n_rows = hecto_mark_list_get_n_rows (job->list);
  gsize n_bookmarks = hecto_mark_list_get_n_bookmarks (job->list);
  const char *empty_page = job->pattern != NULL ? "no-matches" : "empty";

  show_counts (self, n_bookmarks, n_rows - n_bookmarks);
  gtk_stack_set_visible_child_name (self->stack, n_rows > 0 ? "rows" : empty_page);
  if (job->has_grown)
    hecto_mark_view_grow_list (self->view, g_steal_pointer (&job->list));
  else
    hecto_mark_view_set_list (self->view, g_steal_pointer (&job->list), job->pattern);
}

static void
make_list (HectoBookmarkSidebar *self, gboolean has_grown)
{
  static const HectoJobClass class = { run_job, listed_cb, free_job };
  HectoTrace *trace = hecto_session_get_trace (self->session);
  const char *text = gtk_editable_get_text (self->entry);
  Job *job;

  if (trace == NULL)
    {
      hecto_latest_task_cancel (self->list_task);
      hecto_mark_view_set_list (self->view, NULL, NULL);
      return;
    }

  job = g_new0 (Job, 1);
  job->trace = g_object_ref (trace);
  job->has_grown = has_grown;
  job->bookmarks = g_array_ref (hecto_session_get_bookmarks (self->session));
  job->with_markers = gtk_toggle_button_get_active (self->markers_button);
  if (*text != '\0')
    job->pattern = hecto_pattern_new (text, HECTO_PATTERN_IGNORE_CASE, HECTO_TEXT_DEFAULT, NULL);

  hecto_latest_task_submit (self->list_task, &class, job);
}

static void
update_list (HectoBookmarkSidebar *self)
{
  hecto_update_throttle_reset (self->update_throttle);
  make_list (self, FALSE);
}

static void
grow_cb (gpointer self)
{
  make_list (self, TRUE);
}

static void
trace_changed_cb (HectoBookmarkSidebar *self)
{
  if (hecto_session_has_grown (self->session))
    hecto_update_throttle_request (self->update_throttle);
  else
    update_list (self);
}

static void
stop_search_cb (HectoBookmarkSidebar *self)
{
  hecto_bookmark_sidebar_search (self, "");
}

static void
next_match_cb (HectoBookmarkSidebar *self)
{
  hecto_mark_view_step (self->view, TRUE);
}

/* Renaming */

static void
stop_renaming (HectoBookmarkSidebar *self)
{
  if (self->renamed_id == NULL)
    return;

  g_clear_pointer (&self->renamed_id, g_free);
  gtk_widget_child_focus (GTK_WIDGET (self->view), GTK_DIR_TAB_FORWARD);
  gtk_stack_set_visible_child_name (self->footer, "buttons");
}

static gboolean
cancel_renaming_cb (GtkWidget *entry, GVariant *arguments, gpointer self)
{
  stop_renaming (self);
  return TRUE;
}

static void
rename_cb (HectoBookmarkSidebar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.rename-bookmark", "(ss)", self->renamed_id,
                              gtk_editable_get_text (GTK_EDITABLE (self->name_entry)));
  stop_renaming (self);
}

static void
bookmarks_changed_cb (HectoBookmarkSidebar *self)
{
  if (hecto_bookmarks_find (hecto_session_get_bookmarks (self->session), self->renamed_id) == NULL)
    stop_renaming (self);

  update_list (self);
}

/* The type */

static void
hecto_bookmark_sidebar_dispose (GObject *object)
{
  HectoBookmarkSidebar *self = HECTO_BOOKMARK_SIDEBAR (object);

  g_clear_pointer (&self->update_throttle, hecto_update_throttle_free);
  g_clear_pointer (&self->list_task, hecto_latest_task_free);
  g_clear_pointer (&self->renamed_id, g_free);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (hecto_bookmark_sidebar_parent_class)->dispose (object);
}

static void
hecto_bookmark_sidebar_class_init (HectoBookmarkSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_bookmark_sidebar_dispose;

  g_type_ensure (HECTO_TYPE_NOTICE_BAR);
  g_type_ensure (HECTO_TYPE_MARK_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-bookmark-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, entry);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, markers_button);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, view);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, footer);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, count_label);
  gtk_widget_class_bind_template_child (widget_class, HectoBookmarkSidebar, name_entry);
  gtk_widget_class_bind_template_callback (widget_class, next_match_cb);
  gtk_widget_class_bind_template_callback (widget_class, rename_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_renaming);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, update_list);
}

static void
hecto_bookmark_sidebar_init (HectoBookmarkSidebar *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->list_task = hecto_latest_task_new (self);
  self->update_throttle = hecto_update_throttle_new (grow_cb, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_entry_set_max_length (self->name_entry, HECTO_MAX_BOOKMARK_NAME);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_callback_action_new (cancel_renaming_cb, self, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self->name_entry), keys);
}

void
hecto_bookmark_sidebar_set_session (HectoBookmarkSidebar *self, HectoSession *session)
{
  g_return_if_fail (HECTO_IS_BOOKMARK_SIDEBAR (self) && self->session == NULL);

  self->session = g_object_ref (session);
  hecto_mark_view_set_session (self->view, session);
  g_signal_connect_object (session, "notify::trace", G_CALLBACK (trace_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::bookmarks", G_CALLBACK (bookmarks_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

HectoMarkView *
hecto_bookmark_sidebar_get_view (HectoBookmarkSidebar *self)
{
  return self->view;
}

void
hecto_bookmark_sidebar_set_problem (HectoBookmarkSidebar *self, const char *problem)
{
  hecto_notice_bar_set_notice (self->notice_bar, problem, FALSE);
}

void
hecto_bookmark_sidebar_search (HectoBookmarkSidebar *self, const char *text)
{
  gtk_editable_set_text (self->entry, text);
}

void
hecto_bookmark_sidebar_ask_for_name (HectoBookmarkSidebar *self, const HectoBookmark *bookmark)
{
  g_free (self->renamed_id);
  self->renamed_id = g_strdup (bookmark->id);

  gtk_editable_set_text (GTK_EDITABLE (self->name_entry), bookmark->name);
  gtk_stack_set_visible_child_name (self->footer, "name");
  gtk_widget_grab_focus (GTK_WIDGET (self->name_entry));
  gtk_editable_select_region (GTK_EDITABLE (self->name_entry), 0, -1);
}
