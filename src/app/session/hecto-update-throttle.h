#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Spaces out the updates of a view while its log grows. An update lasts until every
 * HectoLatestTask of its owner is idle. The next update neither interrupts it nor follows at
 * once, so even a slow view takes a bounded share of the time, and does not hold back a quick
 * one. */
typedef struct _HectoUpdateThrottle HectoUpdateThrottle;

typedef void (*HectoUpdateFunc) (gpointer owner);

HectoUpdateThrottle *hecto_update_throttle_new (HectoUpdateFunc update, gpointer owner);
void hecto_update_throttle_free (HectoUpdateThrottle *self);

/* Makes the tasks of one more owner a part of each update. */
void hecto_update_throttle_wait_for (HectoUpdateThrottle *self, gconstpointer other_owner);

/* Asks for an update. All requests made before that update begins count as one. */
void hecto_update_throttle_request (HectoUpdateThrottle *self);

/* Drops any pending request, and the pause after the last update. */
void hecto_update_throttle_reset (HectoUpdateThrottle *self);

/* Returns how long the last finished update took, or 0 if there has been none since a reset. */
GTimeSpan hecto_update_throttle_get_last_cost (const HectoUpdateThrottle *self);

G_END_DECLS
