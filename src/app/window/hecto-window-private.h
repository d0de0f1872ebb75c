#pragma once

#include "app/bookmarks/hecto-bookmark-sidebar.h"
#include "app/bookmarks/hecto-bookmark-sync.h"
#include "app/details/hecto-details-pane.h"
#include "app/events/hecto-event-sidebar.h"
#include "app/session/hecto-live-trace.h"
#include "app/session/hecto-pass-runner.h"
#include "app/session/hecto-session.h"
#include "app/timeline/hecto-timeline-pair.h"
#include "app/timeline/hecto-track-chooser.h"
#include "app/window/hecto-live-button.h"
#include "app/window/hecto-notice-bar.h"
#include "app/window/hecto-window.h"
#include "model/load/hecto-loader.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_WINDOW_EMPTY,
  HECTO_WINDOW_LOADING,
  HECTO_WINDOW_READY,
  HECTO_WINDOW_FAILED,
} HectoWindowStatus;

struct _HectoWindow
{
  AdwApplicationWindow parent_instance;

  HectoSession *session;
  HectoPassRunner *pass_runner;

  /* The file whose trace the session has, or which @error refused. With both a trace and an
   * error, it was a reload that failed. */
  HectoInput *input;
  GError *error;
  GFileMonitor *monitor;
  gboolean is_stale;
  HectoLiveTrace *live_trace; /* while it is followed */
  gboolean is_stream;

  /* Set while a load runs. Cancelling it leaves the fields above as they were. */
  HectoInput *loading_input;
  HectoLoader *loader;
  HectoLiveTrace *loading_live_trace; /* in place of a loader, until it has something to show */
  GCancellable *load_cancellable;
  guint progress_source;

  GCancellable *baseline_cancellable; /* while the run to compare with loads */
  guint baseline_source;
  HectoTrace *previous_run; /* of the same file, or NULL */

  HectoBookmarkSync *bookmark_sync;
  GArray *removed_bookmarks; /* that Undo would bring back, or NULL */

  /* Kept while their panes are hidden. */
  int sidebar_width;
  double details_share;

  /* Template children */
  AdwSplitButton *open_button;
  HectoLiveButton *live_button;
  AdwWindowTitle *title;
  GtkWidget *view_controls;
  HectoTrackChooser *track_chooser;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;
  HectoNoticeBar *notice_bar;
  HectoTimelinePair *timelines;
  HectoTimelineView *timeline; /* that of the session, in the pair */
  HectoDetailsPane *details;
  HectoEventSidebar *events;
  HectoBookmarkSidebar *bookmarks;
  GtkWidget *sidebar;
  GtkStack *sidebar_pages;
  GtkWidget *drop_highlight;
};

/* hecto-window.c */
HectoWindowStatus hecto_window_get_status (HectoWindow *self);

/* Brings the page, title, notice and actions into line with the fields above. */
void hecto_window_refresh (HectoWindow *self);

/* hecto-window-actions.c */
void hecto_window_init_actions (HectoWindow *self);
void hecto_window_refresh_actions (HectoWindow *self);

/* Sets the state of an action without carrying it out. Takes a floating @state. */
void hecto_window_publish (HectoWindow *self, const char *action, GVariant *state);

void hecto_window_enable (HectoWindow *self, const char *action, gboolean is_enabled);

/* The change_state of an action that only reports. */
void hecto_window_keep_state (GSimpleAction *action, GVariant *state, gpointer self);

/* Also opens the sidebar. */
void hecto_window_show_sidebar_page (HectoWindow *self, const char *name);

/* hecto-window-bookmarks.c */
void hecto_window_init_bookmarks (HectoWindow *self);
void hecto_window_dispose_bookmarks (HectoWindow *self);
void hecto_window_refresh_bookmark_actions (HectoWindow *self);

/* hecto-window-compare.c */
void hecto_window_init_compare (HectoWindow *self);
void hecto_window_refresh_compare (HectoWindow *self);
void hecto_window_cancel_baseline (HectoWindow *self);
void hecto_window_forget_comparison (HectoWindow *self);

/* Call it before @next replaces the trace on show. Returns whether that is another run. */
gboolean hecto_window_offer_previous_run (HectoWindow *self, HectoTrace *next);

/* hecto-window-threads.c */
void hecto_window_init_threads (HectoWindow *self);
void hecto_window_refresh_thread_actions (HectoWindow *self);

/* hecto-window-follow.c */
void hecto_window_init_follow (HectoWindow *self);
void hecto_window_refresh_follow (HectoWindow *self);
void hecto_window_take_update (HectoWindow *self, HectoLiveTraceChange change);

/* hecto-window-load.c. Unlike hecto_window_open(), the first stops following a file. */
void hecto_window_load (HectoWindow *self, HectoInput *input);

/* To open such a stream afresh would lose what has come, and give each reader part of the rest. */
gboolean hecto_window_is_reading_stream (HectoWindow *self, HectoInput *input);

/* As if its file had just been opened. */
void hecto_window_show_trace (HectoWindow *self, HectoTrace *trace);

void hecto_window_cancel_load (HectoWindow *self);
void hecto_window_forget_file (HectoWindow *self);

/* hecto-window-cut.c */
void hecto_window_init_cut (HectoWindow *self);

/* hecto-window-layout.c */
void hecto_window_init_layout (HectoWindow *self);

/* hecto-window-pointer.c */
void hecto_window_init_pointer (HectoWindow *self);

/* hecto-window-drop.c */
void hecto_window_init_drop (HectoWindow *self);

G_END_DECLS
