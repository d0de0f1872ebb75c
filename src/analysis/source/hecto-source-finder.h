/* Finds the source file that a log names. It looks in the folders that the user gave, in the log's
 * own folder, and in the Cabal or Stack project around that.
 *
 * A log is someone else's data, so a path in it is never opened. It is only compared with the names
 * of the source files under those folders, which are listed without following any link. */

#pragma once

#include "analysis/source/hecto-place.h"
#include "analysis/source/hecto-source-file.h"

/* The search looks at this many names in all, those in the highest folders first. */
#define HECTO_MAX_SEARCHED_NAMES 100000

/* One thread at a time may use a finder. It is slow, so that should be a worker. */
typedef struct _HectoSourceFinder HectoSourceFinder;

/* @folders may be NULL. This reads nothing yet. */
HectoSourceFinder *hecto_source_finder_new (HectoTrace *trace, const char *const *folders);
void hecto_source_finder_free (HectoSourceFinder *self);

typedef enum
{
  HECTO_SOURCE_MISSING,
  HECTO_SOURCE_FOUND,
  HECTO_SOURCE_CHANGED,   /* the file is newer than the log, or too short for the span */
  HECTO_SOURCE_AMBIGUOUS, /* another file fits just as well */
} HectoSourceState;

typedef struct
{
  HectoSourceState state;
  HectoSourceFile *file; /* belongs to the finder; NULL if it is missing */
  HectoSourceSpan span;
} HectoSourceMatch;

HectoSourceMatch hecto_source_finder_find (HectoSourceFinder *self, HectoPlace place,
                                           GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSourceFinder, hecto_source_finder_free)
