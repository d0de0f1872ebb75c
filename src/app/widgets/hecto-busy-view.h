#pragma once

#include <adwaita.h>

#include "app/session/hecto-latest-task.h"

G_BEGIN_DECLS

/* Dims its child under a progress bar while a worker is slow to replace what that shows. */
#define HECTO_TYPE_BUSY_VIEW (hecto_busy_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoBusyView, hecto_busy_view, HECTO, BUSY_VIEW, AdwBin)

/* The view must be stopped before @latest_task is freed. */
void hecto_busy_view_start (HectoBusyView *self, const HectoLatestTask *latest_task);
void hecto_busy_view_stop (HectoBusyView *self);

/* Says that the view now shows a part of its new content, while the progress bar goes on. */
void hecto_busy_view_undim (HectoBusyView *self);

G_END_DECLS
