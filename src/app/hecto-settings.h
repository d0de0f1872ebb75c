#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* NULL if the schema has not been compiled, as in a staged install. Nothing is remembered then. */
GSettings *hecto_settings_get (void);

/* Gives each action that has a key of its name that key's value, and from then on stores its
 * states. Changes of the key do not come back, so each window goes its own way. */
void hecto_settings_remember_actions (GActionGroup *actions);

G_END_DECLS
