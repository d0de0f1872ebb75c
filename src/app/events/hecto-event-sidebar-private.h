#pragma once

#include "app/events/hecto-event-jobs.h"
#include "app/events/hecto-event-sidebar.h"
#include "app/events/hecto-event-view.h"
#include "app/events/hecto-filter-bar.h"
#include "app/session/hecto-update-throttle.h"

struct _HectoEventSidebar
{
  GtkWidget parent_instance;

  GtkEditable *entry;
  GtkToggleButton *regex_button;
  GtkWidget *result_bar;
  GtkLabel *result_label;
  GtkWidget *step_buttons;
  HectoFilterBar *filter_bar;
  GtkProgressBar *progress_bar;
  HectoEventView *view;

  HectoSession *session;
  HectoEventList *all;
  HectoEventList *shown; /* NULL until the filter has been applied */
  HectoEventList *matches;
  gboolean is_at_match;
  HectoEventPlace match;
  char *searched_text;
  gint64 step_deadline; /* a search that is over by this time goes to its first match */

  HectoLatestTask *filterer;
  HectoLatestTask *searcher;
  HectoLatestTask *stepper;
  HectoLatestTask *sampler;
  guint progress_source;

  /* These update the list while the log grows. They show no progress, and any request of the
   * user cancels them. */
  HectoUpdateThrottle *update_throttle;
  HectoLatestTask *list_extender;
  HectoLatestTask *match_extender;
};

/* hecto-event-sidebar.c */

/* Goes through all events for those that pass the filter and @pattern, which may be NULL. */
void hecto_event_sidebar_start_scan (HectoEventSidebar *self, HectoLatestTask *latest_task,
                                     const HectoJobClass *class, HectoPattern *pattern);

/* Adds the new events of a growing log to @list, unless that is NULL. */
void hecto_event_sidebar_extend (HectoEventSidebar *self, HectoEventList *list,
                                 HectoLatestTask *latest_task, const HectoJobClass *class);

/* hecto-event-sidebar-search.c */

void hecto_event_sidebar_bind_search (GtkWidgetClass *widget_class);
void hecto_event_sidebar_watch_view (HectoEventSidebar *self);
void hecto_event_sidebar_restart_search (HectoEventSidebar *self);
void hecto_event_sidebar_extend_matches (HectoEventSidebar *self);
guint64 hecto_event_sidebar_count_matches (HectoEventSidebar *self);
