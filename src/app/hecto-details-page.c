#include "app/hecto-details-page.h"

typedef struct
{
  HectoSession *session;
  gboolean is_current;
} HectoDetailsPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HectoDetailsPage, hecto_details_page, ADW_TYPE_BIN)

static void
catch_up (HectoDetailsPage *self)
{
  HectoDetailsPagePrivate *priv = hecto_details_page_get_instance_private (self);
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (self);
  HectoTrace *trace = priv->session != NULL ? hecto_session_get_trace (priv->session) : NULL;
  HectoRange range;

  if (priv->is_current || trace == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (class->ignores_selection || !hecto_session_get_selection (priv->session, &range))
    range = HECTO_RANGE_ALL;

  priv->is_current = TRUE;
  class->update (self, trace, range);
}

static void
hecto_details_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hecto_details_page_parent_class)->map (widget);

  catch_up (HECTO_DETAILS_PAGE (widget));
}

static void
hecto_details_page_dispose (GObject *object)
{
  HectoDetailsPagePrivate *priv =
      hecto_details_page_get_instance_private (HECTO_DETAILS_PAGE (object));

  g_clear_object (&priv->session);

  G_OBJECT_CLASS (hecto_details_page_parent_class)->dispose (object);
}

static void
hecto_details_page_class_init (HectoDetailsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hecto_details_page_dispose;
  GTK_WIDGET_CLASS (klass)->map = hecto_details_page_map;
}

static void
hecto_details_page_init (HectoDetailsPage *self)
{
}

HectoSession *
hecto_details_page_get_session (HectoDetailsPage *self)
{
  const HectoDetailsPagePrivate *priv = hecto_details_page_get_instance_private (self);

  return priv->session;
}

void
hecto_details_page_set_session (HectoDetailsPage *self, HectoSession *session)
{
  HectoDetailsPagePrivate *priv = hecto_details_page_get_instance_private (self);

  g_return_if_fail (priv->session == NULL);

  priv->session = g_object_ref (session);
  g_signal_connect_object (session, "notify::trace", G_CALLBACK (hecto_details_page_invalidate),
                           self, G_CONNECT_SWAPPED);
  if (!HECTO_DETAILS_PAGE_GET_CLASS (self)->ignores_selection)
    g_signal_connect_object (session, "notify::selection",
                             G_CALLBACK (hecto_details_page_invalidate), self, G_CONNECT_SWAPPED);
}

void
hecto_details_page_invalidate (HectoDetailsPage *self)
{
  HectoDetailsPagePrivate *priv = hecto_details_page_get_instance_private (self);

  priv->is_current = FALSE;
  catch_up (self);
}
