#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Returns the one GSettings object of the application, which lives as long as the process. */
GSettings *hecto_settings_get (void);

/* Gives each action that has a key of its name that key's value, and from then on stores its
 * states. Changes of the key do not come back, so each window goes its own way. The prefixes are
 * left to hecto-window-prefixes.c. */
void hecto_settings_remember_actions (GActionGroup *actions);

G_END_DECLS
