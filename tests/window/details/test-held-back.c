/* A page that is slow to update leaves out small growth of a log. on_desktop.py gives it a display.
 */

#include "app/details/hecto-details-page.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define N_STEPS 1000

G_DECLARE_FINAL_TYPE (SlowPage, slow_page, TEST, SLOW_PAGE, HectoDetailsPage)

struct _SlowPage
{
  HectoDetailsPage parent_instance;
  HectoTrace *shown; /* only ever compared */
};

G_DEFINE_FINAL_TYPE (SlowPage, slow_page, HECTO_TYPE_DETAILS_PAGE)

static void
slow_page_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  g_usleep (130 * G_TIME_SPAN_MILLISECOND);
  TEST_SLOW_PAGE (page)->shown = trace;
}

static void
slow_page_class_init (SlowPageClass *klass)
{
  HECTO_DETAILS_PAGE_CLASS (klass)->update = slow_page_update;
}

static void
slow_page_init (SlowPage *self)
{
}

typedef struct
{
  HectoPipeline *pipeline;
  gsize size;
  HectoSession *session;
  SlowPage *page;
  HectoDetailsPage *outer;
} Run;

static HectoTrace *
feed (const Run *self, guint step)
{
  g_assert_true (hecto_pipeline_feed (self->pipeline, self->size * step / N_STEPS, step == N_STEPS,
                                      NULL, NULL, NULL));
  return hecto_pipeline_snapshot (self->pipeline);
}

static void
note_signal_cb (gboolean *has_come)
{
  *has_come = TRUE;
}

/* Lets the log grow, and returns whether the page then shows all of it. */
static gboolean
grow (const Run *self, guint step)
{
  g_autoptr (HectoTrace) trace = feed (self, step);
  gboolean has_signalled = FALSE;
  gulong handler = g_signal_connect_swapped (self->outer, "shown-end-changed",
                                             G_CALLBACK (note_signal_cb), &has_signalled);

  hecto_session_grow_trace (self->session, trace);
  while (!has_signalled)
    g_main_context_iteration (NULL, TRUE);

  g_signal_handler_disconnect (self->outer, handler);
  g_assert_true (TEST_SLOW_PAGE (self->outer)->shown == self->page->shown);
  return self->page->shown == trace;
}

static HectoTime
get_end (const Run *self)
{
  return hecto_trace_get_span (hecto_session_get_trace (self->session)).to;
}

static void
check_growth (const Run *self)
{
  g_assert_true (grow (self, 901));

  HectoTime end = get_end (self);

  g_assert_false (grow (self, 910));
  g_assert_false (grow (self, 920));
  g_assert_cmpuint (hecto_details_page_get_shown_end (self->outer), ==, end);
  g_assert_true (grow (self, 980));

  g_assert_false (grow (self, 990));
  hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self->page));
  g_assert_true (self->page->shown == hecto_session_get_trace (self->session));
  g_assert_cmpuint (hecto_details_page_get_shown_end (self->outer), ==, HECTO_TIME_MAX);
  g_assert_true (TEST_SLOW_PAGE (self->outer)->shown == self->page->shown);

  g_assert_false (grow (self, 996));
  g_assert_true (grow (self, N_STEPS));
  g_assert_cmpuint (hecto_details_page_get_shown_end (self->outer), ==, HECTO_TIME_MAX);
}

static void
test_held_back (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 8);

  for (HectoTime time = 0; time < 50000; time++)
    hecto_test_log_add_message (log, 0, time, "message");

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoSession) session = hecto_session_new ();
  Run run = { pipeline, g_bytes_get_size (bytes), session,
              g_object_new (slow_page_get_type (), NULL),
              g_object_new (slow_page_get_type (), NULL) };
  g_autoptr (HectoTrace) first = feed (&run, 900);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", run.outer, NULL);

  /* Neither of the two pages is slow alone, but one is a part of the other. */
  adw_bin_set_child (ADW_BIN (run.outer), GTK_WIDGET (run.page));
  hecto_details_page_set_session (run.outer, session);
  hecto_details_page_set_session (HECTO_DETAILS_PAGE (run.page), session);
  hecto_session_update_trace (session, first);
  gtk_window_present (window);
  while (run.page->shown != first)
    g_main_context_iteration (NULL, TRUE);

  check_growth (&run);
  gtk_window_destroy (window);
  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  g_test_add_func ("/details-page/held-back", test_held_back);
  return g_test_run ();
}
