#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Picture first: once a log is on screen, this makes the passes over it that some tracks need,
 * on a worker, and has the session emit "prepared" after each. */
typedef struct _HectoPassRunner HectoPassRunner;

HectoPassRunner *hecto_pass_runner_new (HectoSession *session);

/* Cancels, and does not wait. */
void hecto_pass_runner_free (HectoPassRunner *self);

G_END_DECLS
