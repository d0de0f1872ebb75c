/* Uses the cores that are free while GTK starts. If the log has loaded by then, the passes for its
 * findings begin at once, and the window finds them under way or done. */

#pragma once

#include "model/load/hecto-loader.h"

G_BEGIN_DECLS

/* Call this before @loader loads, and before the main loop runs. */
void hecto_early_passes_attach (HectoLoader *loader);

G_END_DECLS
