#pragma once

/* Only the files that make up HectoWindow include this header. */

#include "app/details/hecto-details-pane.h"
#include "app/record/hecto-run-panel.h"
#include "app/session/hecto-pass-runner.h"
#include "app/source/hecto-source-sidebar.h"
#include "app/timeline/hecto-timeline-pair.h"
#include "app/timeline/hecto-track-chooser.h"
#include "app/widgets/hecto-width-bin.h"
#include "app/window/hecto-live-button.h"
#include "app/window/hecto-notice-bar.h"
#include "app/window/hecto-window-actions.h"

G_BEGIN_DECLS

struct _HectoWindow
{
  AdwApplicationWindow parent_instance;

  HectoSession *session;
  HectoSessionController *controller;
  HectoPassRunner *pass_runner;
  gboolean had_sidebar; /* before the window became narrow */

  /* Template children */
  AdwSplitButton *open_button;
  HectoLiveButton *live_button;
  AdwWindowTitle *title;
  GtkWidget *view_controls;
  HectoTrackChooser *track_chooser;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  HectoTimelineView *preview;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;
  HectoNoticeBar *notice_bar;
  HectoTimelinePair *timelines;
  HectoDetailsPane *details;
  HectoEventSidebar *events;
  HectoBookmarkSidebar *bookmarks;
  HectoSourceSidebar *source;
  GtkWidget *sidebar;
  GtkStack *sidebar_pages;
  GtkPaned *sidebar_paned;
  GtkRevealer *sidebar_revealer;
  HectoWidthBin *width_bin;
  GtkWidget *drop_highlight;
  HectoRunPanel *run_panel;
};

void hecto_window_focus_timeline (HectoWindow *self);

G_END_DECLS
