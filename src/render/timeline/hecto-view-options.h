/* What the user has chosen to see: which tracks, which thread, which heap bands and so on. */

#pragma once

#include <glib-object.h>

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/path/hecto-path.h"
#include "base/containers/hecto-id-set.h"
#include "model/hecto-cap-set.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_HEAP_STACKED,
  HECTO_HEAP_NORMALISED,
  HECTO_HEAP_STREAM,
  HECTO_HEAP_LINES,
} HectoHeapForm;

/* The name of each form, and then NULL. */
extern const char *const hecto_heap_form_names[];

/* The value of an optional id that is not set. It equals HECTO_NO_THREAD. */
#define HECTO_NO_ID G_MAXUINT32

/* Read the fields directly. Each is also a property, which the window offers as an action and a
 * setting. The property of a set or an optional id is its text form in the manual, so code changes
 * those with the setters below. To add an option, add a field here and a row to the table in
 * hecto-view-options.c. */
#define HECTO_TYPE_VIEW_OPTIONS (hecto_view_options_get_type ())
G_DECLARE_FINAL_TYPE (HectoViewOptions, hecto_view_options, HECTO, VIEW_OPTIONS, GObject)

struct _HectoViewOptions
{
  GObject parent_instance;

  GStrv hidden_tracks;      /* ids of groups and of kinds of track */
  HectoCapSet capabilities; /* those to show */
  gboolean show_labels;
  gboolean greyscale;

  HectoHeapForm heap_form;
  guint heap_bands;    /* how many are drawn apart; 0 for all */
  guint heap_skipped;  /* how many of the largest are left out, to show those after them */
  double heap_maximum; /* the top of the axis in bytes; 0 to fit it */
  HectoIdSet *isolated_bands;
  HectoIdSet *highlighted_bands;

  HectoThreadId chosen_thread; /* or HECTO_NO_THREAD */
  HectoIdSet *pinned_threads;
  HectoIdSet *open_families; /* each by its lowest thread */
  HectoRange lanes_range;    /* the threads alive in it get lanes; no action and no setting */

  char *start_prefix; /* of the messages that make intervals */
  char *stop_prefix;
  char *chosen_label; /* of intervals, or empty */

  guint32 highlighted_centre; /* a cost centre, or HECTO_NO_ID */
  guint32 enlarged_stacks;    /* the capability whose stacks have more room, or HECTO_NO_ID */

  HectoPath *path; /* to draw over the lanes, or NULL; this option is no action and no setting */
};

HectoViewOptions *hecto_view_options_new (void);

/* A worker or a picture takes a copy, so that it does not see later changes. */
HectoViewOptions *hecto_view_options_copy (const HectoViewOptions *self);

/* Tells whether both agree in every option that decides which tracks there are. */
gboolean hecto_view_options_leave_same_tracks (const HectoViewOptions *a,
                                               const HectoViewOptions *b);

/* Tells whether both agree in every option that a group's passes read. */
gboolean hecto_view_options_need_same_passes (const HectoViewOptions *a, const HectoViewOptions *b);

/* Sets the options with the names that follow to their defaults. */
void hecto_view_options_reset (HectoViewOptions *self, const char *name,
                               ...) G_GNUC_NULL_TERMINATED;

/* Undoes what clicks in the tracks have singled out. */
void hecto_view_options_restore (HectoViewOptions *self);

/* The result borrows the texts. */
HectoPrefixes hecto_view_options_get_prefixes (const HectoViewOptions *self);

/* In these three, the option @name is a set of ids, or an optional id, which acts as a set that
 * keeps only its lowest member. */
HectoIdSet *hecto_view_options_dup_ids (const HectoViewOptions *self, const char *name);
void hecto_view_options_set_ids (HectoViewOptions *self, const char *name, const guint32 *ids,
                                 gsize n_ids);
void hecto_view_options_toggle_id (HectoViewOptions *self, const char *name, guint32 id);

void hecto_view_options_set_thread (HectoViewOptions *self, HectoThreadId thread);
void hecto_view_options_set_lanes_range (HectoViewOptions *self, HectoRange range);
void hecto_view_options_set_caps (HectoViewOptions *self, const HectoCapSet *caps);

gboolean hecto_view_options_is_hidden (const HectoViewOptions *self, const char *id);
void hecto_view_options_set_hidden (HectoViewOptions *self, const char *id, gboolean hidden);

G_END_DECLS
