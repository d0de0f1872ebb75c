/* The Findings tab: it checks the rules on a worker, lists the findings, and opens the view that
 * shows the one clicked. */

#include "config.h"

#include "app/findings/hecto-findings-page.h"

#include <glib/gi18n.h>

#include "app/findings/hecto-finding-row.h"
#include "app/source/hecto-source-folders.h"
#include "app/widgets/hecto-busy-view.h"
#include "app/widgets/hecto-diagram-view.h"
#include "render/findings/hecto-time-breakdown-bar.h"
#include "render/timeline/hecto-track.h"
#include "report/compare/hecto-run-comparison.h"

struct _HectoFindingsPage
{
  HectoDetailsPage parent_instance;

  HectoBusyView *busy_view;
  HectoDiagramView *account;
  GtkListBox *list;
  GtkLabel *verdict;
  GtkLabel *changes;
  GtkLabel *notes;
  GtkWidget *heap_button;
  GtkWidget *time_button;
  GtkWidget *sparks_button;
  GActionGroup *actions; /* the window's, which outlives the page */

  HectoLatestTask *latest_task;
  HectoFindings *shown; /* or NULL */
  HectoTrace *trace;    /* that they borrow from */
};

typedef struct
{
  HectoTrace *trace;
  HectoTrace *baseline; /* or NULL */
  const char *const *folders;
  gboolean shows_parts;
  HectoDiagram *account;
  HectoFindings *findings;
  char *changes;
} Job;

G_DEFINE_FINAL_TYPE (HectoFindingsPage, hecto_findings_page, HECTO_TYPE_DETAILS_PAGE)

/* Showing */

/* The rows are kept, so that the focus stays while a log grows. */
static void
show_rows (HectoFindingsPage *self)
{
  int count = self->shown != NULL ? (int) self->shown->findings->len : 0;
  GtkListBoxRow *row;

  for (int i = 0; i < count; i++)
    {
      row = gtk_list_box_get_row_at_index (self->list, i);
      if (row == NULL)
        gtk_list_box_append (self->list,
                             GTK_WIDGET (row = g_object_new (HECTO_TYPE_FINDING_ROW, NULL)));
      hecto_finding_row_show (HECTO_FINDING_ROW (row), self->shown->findings->pdata[i]);
    }

  while ((row = gtk_list_box_get_row_at_index (self->list, count)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  gtk_widget_set_visible (GTK_WIDGET (self->list), count > 0);
}

static void
show_unless_null (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

/* Asking */

static void
post_findings (HectoFindings *so_far, gpointer unused)
{
  hecto_latest_task_post (so_far);
}

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  g_autoptr (HectoSummary) summary = hecto_summary_new (job->trace, HECTO_RANGE_ALL);

  job->account = hecto_time_breakdown_bar_new (summary, job->trace, HECTO_RANGE_ALL);
  job->findings = hecto_findings_new_reporting (job->trace, HECTO_RANGE_ALL, post_findings, NULL,
                                                progress, cancellable, error);
  if (job->findings != NULL)
    hecto_findings_quote (job->findings, job->trace, job->folders, cancellable);
  if (job->findings == NULL || job->baseline == NULL)
    return job->findings != NULL;

  /* Checking a baseline whose file was overwritten may fail, and that must not hide the findings
   * of the current run. */
  g_autoptr (HectoFindings) before =
      hecto_findings_new (job->baseline, HECTO_RANGE_ALL, progress, cancellable, NULL);

  job->changes = before != NULL ? hecto_findings_describe_changes (before, job->findings) : NULL;
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

/* The tab gives no count while there is none, or while it is not known for what is on show. */
static void
show_count (HectoFindingsPage *self, guint count)
{
  GtkWidget *stack = gtk_widget_get_parent (GTK_WIDGET (self));
  g_autofree char *title = g_strdup_printf (_ ("Findings (%u)"), count);

  if (GTK_IS_STACK (stack))
    gtk_stack_page_set_title (gtk_stack_get_page (GTK_STACK (stack), GTK_WIDGET (self)),
                              count > 0 ? title : _ ("Findings"));
}

/* An open tab is about to be measured again, and a hidden one is not. */
static void
outdated_cb (HectoFindingsPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_count (self, 0);
}

/* Takes ownership of @findings, which may be NULL. */
static void
show_findings (HectoFindingsPage *self, const Job *job, HectoFindings *findings)
{
  g_autofree char *notes = findings != NULL ? hecto_findings_dup_notes (findings) : NULL;

  g_clear_pointer (&self->shown, hecto_findings_free);
  self->shown = findings;
  g_set_object (&self->trace, job->trace);

  hecto_diagram_view_set_diagram (self->account, job->account);
  gtk_widget_set_visible (GTK_WIDGET (self->account), job->account != NULL);
  show_rows (self);
  show_unless_null (self->notes, notes);
  gtk_widget_set_visible (self->heap_button, findings != NULL && findings->wants_heap_profile);
  gtk_widget_set_visible (self->time_button, findings != NULL && findings->wants_time_profile);
  gtk_widget_set_visible (self->sparks_button, findings != NULL && findings->wants_sparks);
}

/* The list of a growing log would shrink at each update, so it waits for all findings. */
static void
job_take_part (gpointer owner, gpointer data, gpointer so_far)
{
  HectoFindingsPage *self = owner;
  const Job *job = data;

  if (!job->shows_parts)
    {
      hecto_findings_free (so_far);
      return;
    }

  show_findings (self, job, so_far);
  show_count (self, 0);
  show_unless_null (self->changes, NULL);
  show_unless_null (self->verdict, _ ("Looking for more…"));
  hecto_busy_view_undim (self->busy_view);
}

static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  HectoFindingsPage *self = owner;
  Job *job = data;

  hecto_busy_view_stop (self->busy_view);
  show_findings (self, job, g_steal_pointer (&job->findings));
  show_count (self, self->shown != NULL ? self->shown->findings->len : 0);
  show_unless_null (self->changes, job->changes);

  if (error != NULL)
    show_unless_null (self->verdict, error->message);
  else
    show_unless_null (self->verdict,
                      self->shown->findings->len == 0
                              && hecto_range_length (hecto_trace_get_span (job->trace)) > 0
                          ? _ ("Nothing stands out in this run")
                          : NULL);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->findings, hecto_findings_free);
  g_clear_pointer (&job->account, hecto_diagram_unref);
  g_object_unref (job->trace);
  g_clear_object (&job->baseline);
  g_free (job->changes);
  g_free (job);
}

static void
hecto_findings_page_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  static const HectoJobClass class = { job_run, job_done, job_free, job_take_part,
                                       (GDestroyNotify) hecto_findings_free };
  HectoFindingsPage *self = HECTO_FINDINGS_PAGE (page);
  Job *job = g_new (Job, 1);

  *job =
      (Job){ g_object_ref (trace), .folders = hecto_source_folders_get (),
             .shows_parts = trace != self->trace
                            && !hecto_session_has_grown (hecto_details_page_get_session (page)) };
  g_set_object (&job->baseline, hecto_session_get_baseline (hecto_details_page_get_session (page)));
  hecto_latest_task_submit (self->latest_task, &class, job);
  hecto_busy_view_start (self->busy_view, self->latest_task);
}

/* Going to the evidence */

static void
set_state (HectoFindingsPage *self, const char *action, const char *state)
{
  g_action_group_change_action_state (self->actions, action, g_variant_new_string (state));
}

static void
go_to (HectoFindingsPage *self, guint index)
{
  static const struct
  {
    const HectoGroupType *group;
    const char *tab; /* or NULL to stay */
    const char *option;
    const char *value;
  } views[] = {
    [HECTO_EVIDENCE_CAPABILITIES] = { &hecto_group_capabilities },
    [HECTO_EVIDENCE_SPARKS] = { &hecto_group_sparks },
    [HECTO_EVIDENCE_SPARK_DURATIONS] = { &hecto_group_sparks, "durations", "durations-of",
                                         "sparks" },
    [HECTO_EVIDENCE_GC_PAUSES] = { &hecto_group_capabilities, "durations", "durations-of", "gc" },
    [HECTO_EVIDENCE_MEMORY] = { &hecto_group_memory },
    [HECTO_EVIDENCE_HEAP] = { &hecto_group_heap, "heap", "heap-sort", "leak" },
    [HECTO_EVIDENCE_THREADS] = { &hecto_group_threads, "threads" },
    [HECTO_EVIDENCE_SLOWEST] = { &hecto_group_threads, "slowest", "slowest-share", "1%" },
  };
  HectoSession *session = hecto_details_page_get_session (HECTO_DETAILS_PAGE (self));

  if (self->shown == NULL || index >= self->shown->findings->len)
    return;

  const HectoFinding finding = *(const HectoFinding *) self->shown->findings->pdata[index];

  hecto_session_look_at (session, finding.range);

  /* A selection would narrow the slowest instances down to this one. */
  if (finding.label != NULL)
    {
      hecto_session_set_selection (session, (HectoRange){ 0 });
      set_state (self, "chosen-label", finding.label);
    }
  else
    hecto_session_go_to (session, finding.range);
  if (finding.moment > 0)
    hecto_session_set_cursor (session, finding.moment);
  if (finding.thread != HECTO_NO_THREAD)
    hecto_view_options_set_thread (hecto_session_get_view_options (session), finding.thread);
  hecto_session_reveal_group (session, views[finding.evidence].group->id);
  hecto_session_show_source (session, finding.place);

  if (views[finding.evidence].option != NULL)
    set_state (self, views[finding.evidence].option, views[finding.evidence].value);
  if (views[finding.evidence].tab != NULL)
    set_state (self, "details-page", views[finding.evidence].tab);
}

static void
row_activated_cb (HectoFindingsPage *self, GtkListBoxRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-timeline", NULL);
  go_to (self, (guint) gtk_list_box_row_get_index (row));
}

static void
go_to_cb (GSimpleAction *action, GVariant *index, gpointer self)
{
  go_to (self, g_variant_get_uint32 (index));
}

static void
hecto_findings_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "go-to-finding", go_to_cb, "u" } };
  HectoFindingsPage *self = HECTO_FINDINGS_PAGE (page);

  self->actions = G_ACTION_GROUP (actions);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (hecto_details_page_get_session (page), "notify::baseline",
                           G_CALLBACK (hecto_details_page_invalidate), page, G_CONNECT_SWAPPED);
  g_signal_connect_object (hecto_details_page_get_session (page), "notify::trace",
                           G_CALLBACK (outdated_cb), page, G_CONNECT_SWAPPED);
  hecto_diagram_view_follow_view_options (
      self->account, hecto_session_get_view_options (hecto_details_page_get_session (page)));
}

/* The type */

static char *
hecto_findings_page_dup_text (HectoDetailsPage *page)
{
  HectoFindingsPage *self = HECTO_FINDINGS_PAGE (page);
  GString *text;

  if (self->shown == NULL)
    return NULL;

  text = hecto_findings_to_text (self->shown);
  if (gtk_widget_get_visible (GTK_WIDGET (self->changes)))
    g_string_append_printf (text, "\n%s\n", gtk_label_get_text (self->changes));
  return g_string_free (text, FALSE);
}

static void
hecto_findings_page_dispose (GObject *object)
{
  HectoFindingsPage *self = HECTO_FINDINGS_PAGE (object);

  if (self->latest_task != NULL)
    hecto_busy_view_stop (self->busy_view);
  g_clear_pointer (&self->latest_task, hecto_latest_task_free);
  g_clear_object (&self->trace);
  g_clear_pointer (&self->shown, hecto_findings_free);

  G_OBJECT_CLASS (hecto_findings_page_parent_class)->dispose (object);
}

static void
hecto_findings_page_class_init (HectoFindingsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_findings_page_dispose;
  page_class->update = hecto_findings_page_update;
  page_class->dup_text = hecto_findings_page_dup_text;
  page_class->set_up = hecto_findings_page_set_up;

  /* A click on a finding selects its range, which must not change the list. */
  page_class->ignores_selection = TRUE;

  g_type_ensure (HECTO_TYPE_BUSY_VIEW);
  g_type_ensure (HECTO_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-findings-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, busy_view);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, account);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, list);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, changes);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, notes);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, heap_button);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, time_button);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingsPage, sparks_button);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
hecto_findings_page_init (HectoFindingsPage *self)
{
  self->latest_task = hecto_latest_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
