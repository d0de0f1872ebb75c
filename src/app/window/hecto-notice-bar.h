#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A bar that says what is wrong with the open log, or with its bookmarks. */
#define HECTO_TYPE_NOTICE_BAR (hecto_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (HectoNoticeBar, hecto_notice_bar, HECTO, NOTICE_BAR, AdwBin)

/* Shows plain @text, or hides the bar if that is NULL. */
void hecto_notice_bar_set_notice (HectoNoticeBar *self, const char *text, gboolean offer_reload);

G_END_DECLS
