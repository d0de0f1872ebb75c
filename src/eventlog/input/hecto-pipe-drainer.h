#pragma once

#include "eventlog/input/hecto-input.h"

/* GHC opens a named pipe for reading too, so it never learns that the reader has left, and hangs
 * once the pipe is full. A drainer is a child process that sleeps while we read. If we stop, even
 * by being killed, it reads the pipe and drops what comes until the writer ends. */
typedef struct _HectoPipeDrainer HectoPipeDrainer;

/* Returns NULL if @input is not a named pipe, or if no process can be started. */
HectoPipeDrainer *hecto_pipe_drainer_new (HectoInput *input);

/* Makes the child exit without reading. Call this when the writer has left, because what comes next
 * belongs to another run. */
void hecto_pipe_drainer_dismiss (HectoPipeDrainer *self);

/* Unless the child was dismissed, it starts to drain the pipe. */
void hecto_pipe_drainer_free (HectoPipeDrainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPipeDrainer, hecto_pipe_drainer_free)
