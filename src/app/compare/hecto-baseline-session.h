#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* A session for the other half of a comparison. Its trace is the baseline of @after, or NULL.
 * The two keep the same view, cursor and selection, and share the choices that hold no ids. */
HectoSession *hecto_baseline_session_new (HectoSession *after);

G_END_DECLS
