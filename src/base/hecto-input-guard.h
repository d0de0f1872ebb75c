/* The files that this process is reading, which no output may replace. Every HectoSource holds a
 * guard, so code that writes a file need not know which logs are open. Any thread may call these.
 */

#pragma once

#include <gio/gio.h>
#include <sys/stat.h>

typedef struct _HectoInputGuard HectoInputGuard;

/* Protects @file until the guard is freed: the file that it is now, under any of its names,
 * and whichever file takes its path later. NULL protects standard input, if that is a file. */
HectoInputGuard *hecto_input_guard_new (GFile *file);
void hecto_input_guard_free (HectoInputGuard *self);

/* Tells the guard the next bytes of its input. A pipe does not say which file it comes from, so
 * the guard protects any file with the same size and the same beginning. */
void hecto_input_guard_add_content (HectoInputGuard *self, const void *data, gsize size);

/* Whether any guard protects the existing @file, of which stat() gave @status. */
gboolean hecto_input_guards_protect (GFile *file, const struct stat *status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoInputGuard, hecto_input_guard_free)
