#pragma once

#include <adwaita.h>

#include "render/export/hecto-export.h"

G_BEGIN_DECLS

/* Both functions take ownership of @picture, draw it on a worker, and report in a toast. */

/* Saves @picture in the format that the extension of @file names. If @file is NULL, a dialog asks
 * for the file and the format. */
void hecto_picture_export (HectoPicture *picture, GFile *file, AdwToastOverlay *toasts);

/* Puts @picture on the clipboard as a PNG image. */
void hecto_picture_copy (HectoPicture *picture, AdwToastOverlay *toasts);

G_END_DECLS
