#pragma once

#include "render/export/hecto-export.h"

/* Takes two pictures of one width, and puts them one above the other. */
HectoPicture *hecto_picture_pair_new (HectoPicture *before, HectoPicture *after);
