#pragma once

#include "model/hecto-trace.h"

/* Returns whether to go on, and otherwise sets @error. */
typedef gboolean (*HectoEventFunc) (const HectoEvent *event, gpointer user_data, GError **error);

/* Hands out the events as they lie in the file. With an @earlier snapshot of the same log, only
 * those that it lacks. */
gboolean hecto_walk_in_file_order (HectoTrace *trace, HectoTrace *earlier, HectoEventFunc func,
                                   gpointer user_data, GError **error);
