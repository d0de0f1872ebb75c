/* The Summary tab: the figures of `+RTS -s` for the selection, computed on a worker. */

#include "app/summary/hecto-summary-page.h"

#include "app/session/hecto-latest-task.h"
#include "app/table/hecto-tables-view.h"
#include "report/summary/hecto-summary-tables.h"

struct _HectoSummaryPage
{
  HectoDetailsPage parent_instance;

  HectoTablesView *view;
  HectoLatestTask *latest_task;
};

typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  GPtrArray *tables;
} Job;

G_DEFINE_FINAL_TYPE (HectoSummaryPage, hecto_summary_page, HECTO_TYPE_DETAILS_PAGE)

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  g_autoptr (HectoSummary) summary = hecto_summary_new (job->trace, job->range);

  job->tables = hecto_summary_to_tables (summary, job->trace);
  return TRUE;
}

static void
job_done (gpointer owner, gpointer data, const GError *error)
{
  hecto_tables_view_set_tables (HECTO_SUMMARY_PAGE (owner)->view, ((Job *) data)->tables);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->tables, g_ptr_array_unref);
  g_object_unref (job->trace);
  g_free (job);
}

static void
hecto_summary_page_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  Job *job = g_new (Job, 1);

  *job = (Job){ g_object_ref (trace), range };
  hecto_latest_task_submit (HECTO_SUMMARY_PAGE (page)->latest_task, &class, job);
}

static char *
hecto_summary_page_dup_text (HectoDetailsPage *page)
{
  return hecto_tables_view_dup_text (HECTO_SUMMARY_PAGE (page)->view);
}

static void
hecto_summary_page_dispose (GObject *object)
{
  g_clear_pointer (&HECTO_SUMMARY_PAGE (object)->latest_task, hecto_latest_task_free);

  G_OBJECT_CLASS (hecto_summary_page_parent_class)->dispose (object);
}

static void
hecto_summary_page_class_init (HectoSummaryPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hecto_summary_page_dispose;
  HECTO_DETAILS_PAGE_CLASS (klass)->update = hecto_summary_page_update;
  HECTO_DETAILS_PAGE_CLASS (klass)->dup_text = hecto_summary_page_dup_text;
}

static void
hecto_summary_page_init (HectoSummaryPage *self)
{
  self->latest_task = hecto_latest_task_new (self);
  self->view = g_object_new (HECTO_TYPE_TABLES_VIEW, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
}
