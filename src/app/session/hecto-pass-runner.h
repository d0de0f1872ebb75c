#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Once a log is on screen, this runs the passes of the groups of tracks that are on show, on a
 * worker, and has the session emit "prepared" after each. */
typedef struct _HectoPassRunner HectoPassRunner;

HectoPassRunner *hecto_pass_runner_new (HectoSession *session);

/* Cancels the running pass without waiting for it, and frees @self. */
void hecto_pass_runner_free (HectoPassRunner *self);

G_END_DECLS
