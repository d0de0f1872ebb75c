/* Turns the name of a target in a Cabal or Stack project into the path of its program. */

#pragma once

#include "record/hecto-runner.h"

/* Builds @target with the tool of the project around @folder, and returns its program. @tool may
 * name that tool, or be NULL. Returns NULL without an error if there is no such project or target.
 */
char *hecto_project_build (const char *folder, const char *tool, const char *target,
                           HectoLaunch launch, GError **error);
