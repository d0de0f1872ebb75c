#pragma once

#include "model/load/hecto-follower.h"

/* One change in the state of a followed log. */
typedef struct
{
  HectoFollowState state;
  HectoTrace *trace; /* or NULL if there is no newer one */
  guint run;
  GError *error;
} HectoFollowUpdate;

/* The function takes ownership of the trace and the error of @update. */
typedef void (*HectoFollowFunc) (const HectoFollowUpdate *update, gpointer user_data);

/* Follows @input on this thread until it fails or is cancelled, and tells @func of each change. */
void hecto_follow_loop_run (HectoInput *input, const char *executable, HectoFollowFunc func,
                            gpointer user_data, HectoProgress *progress, GCancellable *cancellable);
