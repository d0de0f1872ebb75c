#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* GTK 4.8 gives some of its own widgets poor accessible names, such as "_Open Open" and
 * "GtkToggleButton", and can draw buttons of its file chooser before they have a size. This
 * function arranges for each to be corrected when it is shown. Call it once. */
void hecto_gtk_workarounds_install (void);

G_END_DECLS
