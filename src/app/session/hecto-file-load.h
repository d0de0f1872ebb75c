/* Loads a whole log on a worker. A load may begin before GTK has started, and so before the window
 * that will show it exists. */

#pragma once

#include "model/load/hecto-loader.h"

G_BEGIN_DECLS

typedef struct _HectoFileLoad HectoFileLoad;

/* Gets either the trace or the error, in the main loop. It may free the load. */
typedef void (*HectoFileLoadFunc) (gpointer owner, HectoTrace *trace, const GError *error);

/* Begins the load that hecto_file_load_start() will ask for before the main loop runs. NULL drops
 * one that has not been asked for. */
void hecto_file_load_begin_early (HectoInput *input);

/* @executable is NULL, or as for hecto_loader_set_executable(). */
HectoFileLoad *hecto_file_load_start (HectoInput *input, const char *executable,
                                      HectoFileLoadFunc done, gpointer owner);

/* Cancels the load without waiting for it. */
void hecto_file_load_free (HectoFileLoad *self);

HectoLoader *hecto_file_load_get_loader (const HectoFileLoad *self);

G_END_DECLS
