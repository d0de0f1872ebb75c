#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Returns a session whose trace is the baseline of @after, or NULL while there is none. The two
 * sessions keep the same visible range, cursor and selection, and share the view options that
 * hold no ids. */
HectoSession *hecto_baseline_session_new (HectoSession *after);

G_END_DECLS
