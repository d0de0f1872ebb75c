#pragma once

#include "eventlog/input/hecto-input.h"

/* GHC opens a named pipe for reading too, so it never learns that the reader has left, and hangs
 * once the pipe is full. A stand-in is a process that sleeps while we read. If we stop, even by
 * being killed, it reads on and drops what comes, and ends when the writer does. */
typedef struct _HectoPipeDrainer HectoPipeDrainer;

/* NULL if @input is not a named pipe, or no process can be started. */
HectoPipeDrainer *hecto_pipe_drainer_new (HectoInput *input);

/* The writer has left, so it ends without reading: what comes next belongs to another run. */
void hecto_pipe_drainer_dismiss (HectoPipeDrainer *self);

/* Unless it was dismissed, it takes over. */
void hecto_pipe_drainer_free (HectoPipeDrainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPipeDrainer, hecto_pipe_drainer_free)
