#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Whether a log's events could have happened in that order. The checks are those of
 * `ghc-events validate`, under its names. */
typedef enum
{
  HECTO_CHECK_THREADS,
  HECTO_CHECK_THREAD_RUN,
  HECTO_CHECK_THREAD_POOL,
  HECTO_CHECK_TASKS,
  HECTO_CHECK_TASK_POOL,
  HECTO_CHECK_SPARKS,
  HECTO_N_CHECKS,
} HectoCheck;

/* A set with one bit for each HectoCheck. */
typedef guint HectoCheckSet;

#define HECTO_ALL_CHECKS ((1U << HECTO_N_CHECKS) - 1)

const char *hecto_check_get_name (HectoCheck check);

typedef struct
{
  HectoCheck check;
  const char *reason; /* translated */
  char *event;        /* its line in `show`; NULL if there is no offence */
  HectoTime time;
  guint64 offset;
} HectoOffence;

/* Finds the first event that fails any of @checks, by reading the whole log. Returns FALSE only
 * if the log cannot be read. */
gboolean hecto_validate (HectoTrace *trace, HectoCheckSet checks, HectoOffence *offence,
                         HectoProgress *progress, GError **error);
