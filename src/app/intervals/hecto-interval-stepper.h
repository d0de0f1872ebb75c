#pragma once

#include <adwaita.h>

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Moves the selection from one instance of the chosen label to the next, and says where it is. */
#define HECTO_TYPE_INTERVAL_STEPPER (hecto_interval_stepper_get_type ())
G_DECLARE_FINAL_TYPE (HectoIntervalStepper, hecto_interval_stepper, HECTO, INTERVAL_STEPPER, GtkBox)

/* Adds next-interval and previous-interval, which work while the stepper is hidden too. */
void hecto_interval_stepper_set_up (HectoIntervalStepper *self, HectoSession *session,
                                    GActionMap *actions);

G_END_DECLS
