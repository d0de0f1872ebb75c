#pragma once

#include <gtk/gtk.h>

#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* The controls for the heap chart: its form, how many bands it has, and the top of its axis. */
#define HECTO_TYPE_HEAP_OPTIONS (hecto_heap_options_get_type ())
G_DECLARE_FINAL_TYPE (HectoHeapOptions, hecto_heap_options, HECTO, HEAP_OPTIONS, GtkBox)

/* Call it once. */
void hecto_heap_options_bind (HectoHeapOptions *self, HectoViewOptions *view_options);

G_END_DECLS
