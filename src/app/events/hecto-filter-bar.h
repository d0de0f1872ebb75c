#pragma once

#include <gtk/gtk.h>

#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

G_BEGIN_DECLS

/* Lets the user choose events by kind, capability and thread, and then emits "changed". */
#define HECTO_TYPE_FILTER_BAR (hecto_filter_bar_get_type ())
G_DECLARE_FINAL_TYPE (HectoFilterBar, hecto_filter_bar, HECTO, FILTER_BAR, GtkBox)

/* Keeps the filter if @trace is a newer reading of the same file. It does not emit "changed". */
void hecto_filter_bar_set_trace (HectoFilterBar *self, HectoTrace *trace);

HectoEventFilter hecto_filter_bar_get_filter (HectoFilterBar *self);

/* A @thread of HECTO_NO_THREAD lets the events of any thread pass. */
void hecto_filter_bar_set_thread (HectoFilterBar *self, HectoThreadId thread);

/* @cap is one of the trace's. */
void hecto_filter_bar_set_cap (HectoFilterBar *self, HectoCap cap);

/* Lets every event pass. */
void hecto_filter_bar_clear (HectoFilterBar *self);

G_END_DECLS
