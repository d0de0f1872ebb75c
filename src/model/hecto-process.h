#pragma once

#include "eventlog/format/hecto-event.h"

/* A release series of GHC, such as 9.10. */
typedef struct
{
  guint major;
  guint minor;
} HectoGhcVersion;

/* What a log says of the program that wrote it. What it does not say is NULL or 0. */
typedef struct
{
  const char *runtime;            /* such as "GHC-9.10.3 rts_thr" */
  HectoGhcVersion ghc_version;    /* as the runtime names it */
  const char *const *arguments;   /* the first is the program */
  const char *const *environment; /* may hold secrets: show it only on request */
  guint32 pid;
  guint32 parent_pid;
  guint n_tasks; /* the OS threads that ever ran Haskell */
  gboolean has_wall_clock;
  gint64 wall_clock_ns;   /* since 1970, at time 0 of the log */
  const char *start_date; /* as a .hp file words it */

  guint16 n_generations;
  guint64 max_heap_bytes;
  guint64 allocation_area_bytes;
  guint64 megablock_bytes;
  guint64 block_bytes;
} HectoProcess;

/* The program's name without its folder, safe to show; or NULL. */
char *hecto_process_dup_program_name (const HectoProcess *self);

/* Such as "GHC 9.10.3", safe to show; or NULL. */
char *hecto_process_dup_compiler (const HectoProcess *self);

/* These compare the GHC that the log names with @major.@minor. Both return FALSE if the log names
 * none. */
gboolean hecto_process_is_before (const HectoProcess *self, guint major, guint minor);
gboolean hecto_process_is_at_least (const HectoProcess *self, guint major, guint minor);

/* Returns the flags between +RTS and -RTS on the command line, in order. The array borrows them.
 * The log does not hold the flags that come from -with-rtsopts or from GHCRTS. */
GPtrArray *hecto_process_list_rts_flags (const HectoProcess *self);

/* Returns what follows @prefix in the last of those flags that begins with it, or NULL. */
const char *hecto_process_find_rts_flag (const HectoProcess *self, const char *prefix);

/* Returns the factor by which the old generation may grow between major collections: the value of
 * +RTS -F, or else the default. */
double hecto_process_get_old_factor (const HectoProcess *self);

/* Whether the log names a runtime of that way, such as "thr" for -threaded or "p" for -prof. */
gboolean hecto_process_has_way (const HectoProcess *self, const char *way);
