/* The base of every tab. It asks a tab to update only while the tab is on screen, and at a limited
 * rate while a log grows. */

#include "app/details/hecto-details-page.h"

#include "app/session/hecto-latest-task.h"
#include "app/session/hecto-update-throttle.h"

/* A hidden page keeps its derived data for this long, so that a glance at another tab does not cost
 * a new pass over the log. */
#define RELEASE_DELAY_MS 10000

/* Some figures, such as exact percentiles, take longer the longer the log is. A page whose update
 * is slow is held back until the log has grown by a share of its events. All its updates together
 * then cost in proportion to the log, and not to the log times the number of updates. */
#define SLOW_UPDATE (250 * G_TIME_SPAN_MILLISECOND)
#define GROWTH_DIVISOR 32

typedef struct
{
  HectoSession *session;
  gboolean is_current;
  guint release_source;

  /* While a log grows, a page stays with one trace until the throttle lets it move on. */
  HectoTrace *trace;
  HectoUpdateThrottle *update_throttle;
  gboolean may_move_on;
  gboolean has_skipped; /* the last update that the throttle offered */

  /* A page may be a part of another. It then shows that one's trace, and has no throttle itself. */
  HectoDetailsPage *outer;
  HectoDetailsPage *inner;
} HectoDetailsPagePrivate;

static guint shown_end_signal;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HectoDetailsPage, hecto_details_page, ADW_TYPE_BIN)

static HectoDetailsPagePrivate *
get_private (gpointer self)
{
  return hecto_details_page_get_instance_private (self);
}

/* Takes the newest trace if the page may, and returns whether it has. */
static gboolean
move_on (HectoDetailsPage *self)
{
  HectoDetailsPagePrivate *priv = get_private (self);

  if (priv->trace != NULL && !priv->may_move_on)
    return FALSE;

  g_set_object (&priv->trace, hecto_session_get_trace (priv->session));
  priv->may_move_on = priv->is_current = FALSE;
  if (priv->inner != NULL)
    get_private (priv->inner)->is_current = FALSE;
  g_signal_emit (self, shown_end_signal, 0);
  return TRUE;
}

static void
catch_up (HectoDetailsPage *self)
{
  HectoDetailsPagePrivate *priv = get_private (self);
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (self);
  HectoDetailsPage *whole = priv->outer != NULL ? priv->outer : self;
  HectoDetailsPage *other = priv->outer != NULL ? priv->outer : priv->inner;
  HectoTrace *trace = priv->session != NULL ? hecto_session_get_trace (priv->session) : NULL;
  HectoRange range;

  if (priv->is_current || trace == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (class->ignores_selection || !hecto_session_get_selection (priv->session, &range))
    range = HECTO_RANGE_ALL;

  gboolean has_moved_on = move_on (whole);

  priv->is_current = TRUE;
  class->update (self, get_private (whole)->trace, range);
  if (has_moved_on && other != NULL)
    catch_up (other);
}

static gboolean
has_grown_little (const HectoDetailsPagePrivate *priv)
{
  HectoTrace *newest = hecto_session_get_trace (priv->session);
  guint64 n_shown = priv->trace != NULL ? hecto_trace_get_n_events (priv->trace) : 0;

  return hecto_trace_is_growing (newest)
         && hecto_trace_get_n_events (newest) < n_shown + n_shown / GROWTH_DIVISOR;
}

/* The style keeps the signs of work from blinking at each update. */
static void
grow_cb (gpointer self)
{
  HectoDetailsPagePrivate *priv = get_private (self);

  /* A skipped update tells nothing of the cost. */
  gboolean is_slow = priv->has_skipped
                     || hecto_update_throttle_get_last_cost (priv->update_throttle) > SLOW_UPDATE;

  priv->may_move_on = TRUE;
  priv->has_skipped = is_slow && gtk_widget_get_mapped (self) && has_grown_little (priv);
  g_signal_emit (self, shown_end_signal, 0);
  if (priv->has_skipped)
    return;

  if (gtk_widget_get_mapped (self))
    gtk_widget_add_css_class (self, "growing");
  else
    gtk_widget_remove_css_class (self, "growing");

  priv->is_current = FALSE;
  catch_up (self);
}

static void
trace_changed_cb (HectoDetailsPage *self)
{
  HectoDetailsPagePrivate *priv = get_private (self);

  if (hecto_session_has_grown (priv->session))
    {
      hecto_update_throttle_request (priv->update_throttle);
      return;
    }

  hecto_update_throttle_reset (priv->update_throttle);
  g_clear_object (&priv->trace);
  priv->has_skipped = FALSE;
  hecto_details_page_invalidate (self);
}

static void
release_cb (gpointer self)
{
  HectoDetailsPagePrivate *priv = get_private (self);
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (self);

  priv->release_source = 0;
  if (class->drop_results != NULL || hecto_latest_tasks_are_busy (self))
    priv->is_current = FALSE;

  hecto_latest_tasks_reset (self);
  if (class->drop_results != NULL)
    class->drop_results (self);
}

static void
hecto_details_page_unmap (GtkWidget *widget)
{
  HectoDetailsPagePrivate *priv = get_private (widget);

  GTK_WIDGET_CLASS (hecto_details_page_parent_class)->unmap (widget);

  /* A page that has been disposed of has no session. */
  if (priv->session != NULL)
    priv->release_source = g_timeout_add_once (RELEASE_DELAY_MS, release_cb, widget);
}

static void
hecto_details_page_map (GtkWidget *widget)
{
  HectoDetailsPagePrivate *priv = get_private (widget);

  g_clear_handle_id (&priv->release_source, g_source_remove);
  GTK_WIDGET_CLASS (hecto_details_page_parent_class)->map (widget);

  catch_up (HECTO_DETAILS_PAGE (widget));
}

/* GTK may keep a page for longer than its closed window, whose actions its results would set. */
static void
hecto_details_page_unrealize (GtkWidget *widget)
{
  HectoDetailsPagePrivate *priv = get_private (widget);

  g_clear_handle_id (&priv->release_source, g_source_remove);
  hecto_latest_tasks_reset (widget);
  priv->is_current = FALSE;

  GTK_WIDGET_CLASS (hecto_details_page_parent_class)->unrealize (widget);
}

static void
hecto_details_page_dispose (GObject *object)
{
  HectoDetailsPagePrivate *priv = get_private (object);

  if (priv->session != NULL)
    g_signal_handlers_disconnect_by_data (priv->session, object);
  g_clear_handle_id (&priv->release_source, g_source_remove);
  priv->inner = priv->outer = NULL;
  g_clear_object (&priv->session);
  g_clear_object (&priv->trace);
  g_clear_pointer (&priv->update_throttle, hecto_update_throttle_free);

  G_OBJECT_CLASS (hecto_details_page_parent_class)->dispose (object);
}

static void
hecto_details_page_class_init (HectoDetailsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hecto_details_page_dispose;
  GTK_WIDGET_CLASS (klass)->map = hecto_details_page_map;
  GTK_WIDGET_CLASS (klass)->unmap = hecto_details_page_unmap;
  GTK_WIDGET_CLASS (klass)->unrealize = hecto_details_page_unrealize;

  shown_end_signal = g_signal_new ("shown-end-changed", HECTO_TYPE_DETAILS_PAGE, G_SIGNAL_RUN_LAST,
                                   0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hecto_details_page_init (HectoDetailsPage *self)
{
}

HectoSession *
hecto_details_page_get_session (HectoDetailsPage *self)
{
  const HectoDetailsPagePrivate *priv = get_private (self);

  return priv->session;
}

HectoViewOptions *
hecto_details_page_get_view_options (HectoDetailsPage *self)
{
  return hecto_session_get_view_options (hecto_details_page_get_session (self));
}

void
hecto_details_page_set_session (HectoDetailsPage *self, HectoSession *session)
{
  HectoDetailsPagePrivate *priv = get_private (self);

  g_return_if_fail (priv->session == NULL);

  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));

  priv->session = g_object_ref (session);
  priv->outer = HECTO_DETAILS_PAGE (gtk_widget_get_ancestor (parent, HECTO_TYPE_DETAILS_PAGE));
  if (priv->outer != NULL)
    {
      get_private (priv->outer)->inner = self;
      hecto_update_throttle_wait_for (get_private (priv->outer)->update_throttle, self);
    }
  else
    {
      priv->update_throttle = hecto_update_throttle_new (grow_cb, self);
      g_signal_connect_object (session, "notify::trace", G_CALLBACK (trace_changed_cb), self,
                               G_CONNECT_SWAPPED);
    }

  if (!HECTO_DETAILS_PAGE_GET_CLASS (self)->ignores_selection)
    g_signal_connect_object (session, "notify::selection",
                             G_CALLBACK (hecto_details_page_invalidate), self, G_CONNECT_SWAPPED);
}

void
hecto_details_page_invalidate (HectoDetailsPage *self)
{
  HectoDetailsPagePrivate *priv = get_private (self);

  gtk_widget_remove_css_class (GTK_WIDGET (self), "growing");
  priv->is_current = FALSE;
  catch_up (self);
}

HectoTime
hecto_details_page_get_shown_end (HectoDetailsPage *self)
{
  const HectoDetailsPagePrivate *priv = get_private (self);

  return priv->has_skipped && priv->may_move_on ? hecto_trace_get_span (priv->trace).to
                                                : HECTO_TIME_MAX;
}
