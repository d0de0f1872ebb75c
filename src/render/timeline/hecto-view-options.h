#pragma once

#include <glib-object.h>

#include "analysis/intervals/hecto-intervals.h"
#include "model/hecto-cap-set.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_HEAP_STACKED,
  HECTO_HEAP_NORMALISED,
  HECTO_HEAP_STREAM,
  HECTO_HEAP_LINES,
} HectoHeapForm;

#define HECTO_TYPE_HEAP_FORM (hecto_heap_form_get_type ())
GType hecto_heap_form_get_type (void);

/* What the user has chosen to see. Each field is also a property, by which it must be set; the
 * window offers every property as an action of the same name. To add a choice, add a field here
 * and a line to hecto_view_options_class_init(). */
#define HECTO_TYPE_VIEW_OPTIONS (hecto_view_options_get_type ())
G_DECLARE_FINAL_TYPE (HectoViewOptions, hecto_view_options, HECTO, VIEW_OPTIONS, GObject)

struct _HectoViewOptions
{
  GObject parent_instance;

  char *hidden_tracks; /* ids of groups and of kinds of track, between commas */
  char *capabilities;  /* those to show, for hecto_cap_set_parse() */
  gboolean show_labels;
  gboolean greyscale;

  HectoHeapForm heap_form;
  guint heap_bands;     /* how many are drawn apart; 0 for all */
  guint heap_skipped;   /* how many of the largest are left out, to show those after them */
  double heap_maximum;  /* the top of the axis in bytes; 0 to fit it */
  char *isolated_bands; /* these two list HectoBandIds between commas */
  char *highlighted_bands;

  char *chosen_thread;  /* its id, or empty; see hecto_view_options_get_thread() */
  char *pinned_threads; /* ids between commas */
  char *open_families;  /* likewise, each family by its lowest thread */

  char *start_prefix; /* of the messages that make intervals */
  char *stop_prefix;
  char *chosen_label; /* of intervals, or empty */

  char *highlighted_centre; /* the id of a cost centre, or empty */
  char *enlarged_stacks;    /* the capability whose sampled stacks have more room, or empty */
};

HectoViewOptions *hecto_view_options_new (void);

/* For a worker or a picture, which must not see later changes. */
HectoViewOptions *hecto_view_options_copy (const HectoViewOptions *self);

/* Whether both leave the same tracks. It must compare all that any is_wanted() or add_tracks()
 * reads. */
gboolean hecto_view_options_leave_same_tracks (const HectoViewOptions *a,
                                               const HectoViewOptions *b);

/* Likewise for what any prepare() reads. */
gboolean hecto_view_options_need_same_passes (const HectoViewOptions *a, const HectoViewOptions *b);

/* Undoes what clicks in the tracks have singled out. */
void hecto_view_options_restore (HectoViewOptions *self);

/* HECTO_NO_THREAD stands for none. */
HectoThreadId hecto_view_options_get_thread (const HectoViewOptions *self);
void hecto_view_options_set_thread (HectoViewOptions *self, HectoThreadId thread);

/* It borrows the texts. */
HectoPrefixes hecto_view_options_get_prefixes (const HectoViewOptions *self);

/* All of them if the list cannot be read. */
HectoCapSet hecto_view_options_get_caps (const HectoViewOptions *self);

/* For a property that lists numbers: they as an ascending GArray of guint32, and the reverse. */
GArray *hecto_view_options_parse_ids (const char *list);
void hecto_view_options_set_ids (HectoViewOptions *self, const char *property, const guint32 *ids,
                                 gsize n_ids);

gboolean hecto_view_options_lists_id (const char *list, guint32 id);

/* Adds @id to such a property, or takes it out. */
void hecto_view_options_toggle_id (HectoViewOptions *self, const char *property, guint32 id);

/* For one that holds a number or is empty. */
gboolean hecto_view_options_get_id (const char *text, guint32 *id);

gboolean hecto_view_options_is_hidden (const HectoViewOptions *self, const char *id);
void hecto_view_options_set_hidden (HectoViewOptions *self, const char *id, gboolean hidden);

G_END_DECLS
