#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Spaces out the updates of a view while its log grows. An update lasts until the workers of its
 * owner are idle. The next neither interrupts it nor follows at once, so a view takes a bounded
 * share of the time however slow it is, and a slow view does not hold back a quick one. */
typedef struct _HectoUpdateThrottle HectoUpdateThrottle;

typedef void (*HectoUpdateFunc) (gpointer owner);

HectoUpdateThrottle *hecto_update_throttle_new (HectoUpdateFunc update, gpointer owner);
void hecto_update_throttle_free (HectoUpdateThrottle *self);

/* Asks for one update, however often it is called before that begins. */
void hecto_update_throttle_request (HectoUpdateThrottle *self);

/* Forgets the request, and what the last update cost. */
void hecto_update_throttle_reset (HectoUpdateThrottle *self);

G_END_DECLS
