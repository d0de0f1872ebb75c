/* The code and the symbols of a Haskell program, from its 64-bit ELF file. All addresses here are
 * those in the file, of the code that follows an info table. */

#pragma once

#include "base/hecto-time.h"

typedef struct _HectoExecutable HectoExecutable;

/* The error's translated message names the cause but not the file. */
HectoExecutable *hecto_executable_open (const char *path, GError **error);
void hecto_executable_free (HectoExecutable *self);

/* Whether the system loads it at an address of its own choice. */
gboolean hecto_executable_is_position_independent (const HectoExecutable *self);

/* Returns the addresses of its main section of code. */
HectoRange hecto_executable_get_code (const HectoExecutable *self);

/* Returns the word in which an info table before @address would have its closure type; or 0. */
guint32 hecto_executable_read_closure_type (const HectoExecutable *self, guint64 address);

/* Returns the symbol of the info table at @address, or NULL. Local functions and thunks have none.
 */
const char *hecto_executable_find_symbol (const HectoExecutable *self, guint64 address);

/* Returns the module that has the symbols on both sides of @address, or NULL. */
char *hecto_executable_dup_module_at (const HectoExecutable *self, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoExecutable, hecto_executable_free)
