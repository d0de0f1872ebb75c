/* Selects the markers, and optionally the messages, that an exported picture shows. */

#include "analysis/events/hecto-marker-filter.h"

#include "model/events/hecto-event-cursor.h"

gboolean
hecto_marker_filter_is_set (const HectoMarkerFilter *self)
{
  return self->include != NULL || self->exclude != NULL || self->keeps_none || self->adds_messages;
}

static gboolean
has_any (const char *text, char **parts)
{
  for (char **part = parts; part != NULL && *part != NULL; part++)
    if (strstr (text, *part) != NULL)
      return TRUE;

  return FALSE;
}

static gboolean
passes (const HectoMarkerFilter *self, const char *text)
{
  if (has_any (text, self->include))
    return TRUE;

  return self->exclude != NULL ? !has_any (text, self->exclude) : self->include == NULL;
}

static void
clear_marker (gpointer data)
{
  g_free ((char *) ((HectoMarker *) data)->text);
}

GArray *
hecto_marker_filter_apply (const HectoMarkerFilter *self, HectoTrace *trace, HectoRange range,
                           GError **error)
{
  g_autoptr (GArray) markers = g_array_new (FALSE, FALSE, sizeof (HectoMarker));
  HectoEventFilter filter = { 0 };
  g_autoptr (HectoEventCursor) cursor = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  GError *fault = NULL;
  const HectoEvent *event;

  if (self->keeps_none)
    return g_steal_pointer (&markers);

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_MARKER);
  if (self->adds_messages)
    hecto_event_filter_add_tags (&filter, HECTO_EVENT_USER_MSG, HECTO_EVENT_LOG_MSG);

  g_array_set_clear_func (markers, clear_marker);
  cursor = hecto_event_cursor_new (trace, &filter, range);
  while ((event = hecto_event_cursor_next (cursor, &fault)) != NULL)
    {
      hecto_text_append_safe (g_string_truncate (text, 0), hecto_event_get_bytes (event, "text"),
                              HECTO_TEXT_ONE_LINE);
      if (passes (self, text->str))
        g_array_append_vals (markers,
                             &(HectoMarker){ event->time, g_strdup (text->str), event->cap }, 1);
    }

  if (fault == NULL)
    return g_steal_pointer (&markers);

  g_propagate_error (error, fault);
  return NULL;
}
