#pragma once

#include "analysis/hecto-derived.h"
#include "render/canvas/hecto-legend.h"
#include "render/canvas/hecto-tip.h"
#include "render/timeline/hecto-draw-context.h"

/* Above and below the tracks of a group, in ems. */
#define HECTO_GROUP_PADDING 0.25

/* One row of the timeline. A kind of track is one file that fills in a HectoTrackClass; its own
 * struct, if it needs one, begins with a HectoTrack. */
typedef struct _HectoTrack HectoTrack;

typedef struct
{
  /* For a kind that can be hidden apart from its group; otherwise NULL. */
  const char *id;
  const char *title; /* marked with N_() */

  /* In ems. The timeline picks a height between the limits to suit its room. A track
   * whose maximum is INFINITY takes what the others leave. */
  double min_height;
  double natural_height;
  double max_height;

  /* Computes what draw() needs from the trace, as one block for g_free(), which draw() finds as
   * the context's answer. It may run on any thread, so @context has only the trace, the view
   * options, the axis and the scale. The function may be NULL, but must not return NULL. */
  gpointer (*query) (const HectoTrack *self, const HectoDrawContext *context);

  /* @plot is the track's row without the gutter, where it draws its name. */
  void (*draw) (HectoTrack *self, HectoDrawContext *context, HectoBox plot);

  /* What is under a point of the row, or NULL. May itself be NULL. */
  HectoTip *(*explain) (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                        double y);

  /* A click on a point of the row, with Shift if it @adds. Changes @view_options, and returns
   * whether the click meant anything there. May be NULL. */
  gboolean (*activate) (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                        double y, gboolean adds, HectoViewOptions *view_options);

  /* Highlight in @view_options what the pointer is on, and undo that when it leaves. Both or
   * neither may be NULL. */
  void (*point) (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                 double y, HectoViewOptions *view_options);
  void (*leave) (HectoViewOptions *view_options);

  /* The keyboard explains, points at and activates the middle of the row, at the cursor's @x or in
   * the gutter. A track with more to reach, such as bands, appends a HectoPoint for each part: as
   * many, and in the same order, for any @x. May be NULL. */
  void (*list_parts) (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                      GArray *points);

  /* These two say whether the track must be redrawn when the selection or the focus time
   * changes. */
  gboolean follows_selection;
  gboolean follows_focus_time;

  gboolean draws_total_shares; /* so the query for them should start early */

  /* Whether it has text across its row. Other tracks are cut off where a compared run ends. */
  gboolean is_never_cut;

  /* The lane of a capability or of a thread has this, so that the critical path is drawn over it.
   * It returns the lane's coloured bar, and sets *@thread unless the track has a capability. */
  HectoBox (*get_lane) (const HectoTrack *self, const HectoDrawContext *context, HectoBox plot,
                        HectoThreadId *thread);

  /* Returns a name that comes from the log, for which the gutter widens. May be NULL. */
  char *(*dup_name) (const HectoTrack *self, HectoTrace *trace);

  /* May be NULL, for always. See hecto_view_options_leave_same_tracks(). */
  gboolean (*is_wanted) (const HectoViewOptions *view_options);

  GDestroyNotify free; /* required; g_free() suits hecto_track_new() */
} HectoTrackClass;

struct _HectoTrack
{
  const HectoTrackClass *class;
  HectoCap cap;               /* the capability that it shows, or HECTO_NO_CAP */
  gboolean is_only_on_screen; /* pictures leave it out */
  double min_height;          /* in ems, if it needs more than its class says */
};

/* A group of tracks under a heading. Each is a row of the table in hecto-track.c. */
typedef struct
{
  const char *id;
  const char *title; /* marked with N_() */
  gboolean starts_folded;
  gboolean folds_for_heap;      /* in a window it starts folded if a heap profile needs the room */
  const char *const *track_ids; /* of its kinds of track that have one, ended by NULL; or NULL */
  gboolean has_options;         /* its heading has a button for them */

  /* Returns text to follow the title, or NULL. May itself be NULL. */
  char *(*describe) (HectoTrace *trace);

  /* Makes the slow passes that its tracks need, on a worker. Until that is done they must make do
   * without; afterwards they are added anew. May be NULL. */
  gboolean (*prepare) (HectoTrace *trace, const HectoViewOptions *view_options,
                       HectoProgress *progress, GCancellable *cancellable, GError **error);

  /* Returns whether something outside the group shows what its passes find, so that they must run
   * even while it is hidden or folded. May be NULL. */
  gboolean (*is_needed_elsewhere) (const HectoViewOptions *view_options);

  /* A group that adds no tracks is left out. See hecto_view_options_leave_same_tracks(). */
  void (*add_tracks) (HectoTrace *trace, const HectoViewOptions *view_options, GPtrArray *tracks);

  /* Called after the tracks were drawn. May be NULL. */
  void (*fill_legend) (const HectoDrawContext *context, GArray *legend);
} HectoGroupType;

extern const HectoGroupType hecto_group_activity;
extern const HectoGroupType hecto_group_capabilities;
extern const HectoGroupType hecto_group_counters;
extern const HectoGroupType hecto_group_intervals;
extern const HectoGroupType hecto_group_intervals_by_thread;
extern const HectoGroupType hecto_group_memory;
extern const HectoGroupType hecto_group_heap;
extern const HectoGroupType hecto_group_nonmoving;
extern const HectoGroupType hecto_group_perf;
extern const HectoGroupType hecto_group_sparks;
extern const HectoGroupType hecto_group_sparks_by_capability;
extern const HectoGroupType hecto_group_threads;
extern const HectoGroupType hecto_group_stacks;

/* All groups from the top of the timeline down, ended by NULL. */
extern const HectoGroupType *const hecto_group_types[];

/* Bit n stands for hecto_group_types[n]. */
typedef guint32 HectoGroupSet;

/* Returns the groups that have passes and need them: those that are neither hidden nor @folded. */
HectoGroupSet hecto_groups_find_needed (const HectoViewOptions *view_options, HectoGroupSet folded);

/* Runs the passes of @groups, whose results @scope then holds. A pass fails only if the file was
 * overwritten, which its tracks then say. */
void hecto_groups_prepare (HectoGroupSet groups, HectoTrace *trace,
                           const HectoViewOptions *view_options, HectoDerivedScope *scope,
                           GCancellable *cancellable);

/* A group, or a kind of track in the group before it, that the user may hide. */
typedef struct
{
  const char *id;
  const char *title; /* translated */
  gboolean is_group;
} HectoTrackOffer;

/* The HectoTrackOffers for what @trace has, from the top. */
GArray *hecto_track_list_offers (HectoTrace *trace);

/* Every id that may be hidden, whatever the log. */
GStrv hecto_track_list_ids (void);

/* The tracks of a group that @view_options leaves. With NULL, all of them. */
GPtrArray *hecto_group_create_tracks (const HectoGroupType *type, HectoTrace *trace,
                                      const HectoViewOptions *view_options);

/* Whether @trace has a heap profile, and nothing for the lanes to show. */
gboolean hecto_track_only_heap_shows (HectoTrace *trace);

/* A track with no data of its own. */
HectoTrack *hecto_track_new (const HectoTrackClass *class, HectoCap cap);
void hecto_track_free (HectoTrack *self);

/* Starts a tip with the title of the track's class, @range, and whether the log lacks events in
 * that range. */
HectoTip *hecto_track_begin_tip (const HectoTrack *self, const HectoDrawContext *context,
                                 HectoRange range);

/* Says why there is nothing to draw, and what would record it. */
HectoTrack *hecto_note_track_new (const char *title, const char *advice);
