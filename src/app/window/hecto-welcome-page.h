#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Says how to record a log, and offers the sample and the recent files. */
#define HECTO_TYPE_WELCOME_PAGE (hecto_welcome_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoWelcomePage, hecto_welcome_page, HECTO, WELCOME_PAGE, AdwBin)

G_END_DECLS
