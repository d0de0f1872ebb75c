#pragma once

#include <adwaita.h>

#include "render/export/hecto-export.h"

G_BEGIN_DECLS

/* What a user can do with the picture of any chart. Each takes over @picture, draws it on a
 * worker, and tells how that went in a toast. */

/* Asks for a file and a format. */
void hecto_picture_export (HectoPicture *picture, AdwToastOverlay *toasts);

/* The format follows the extension of @file. */
void hecto_picture_export_to (HectoPicture *picture, GFile *file, AdwToastOverlay *toasts);

void hecto_picture_copy (HectoPicture *picture, AdwToastOverlay *toasts);

G_END_DECLS
