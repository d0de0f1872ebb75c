/* A source file with what each of its lines cost in a range. */

#pragma once

#include "report/source/hecto-source-text.h"

typedef struct
{
  HectoCosts costs;
  GString *made; /* a line of words for each of the costliest things that the line made */
  guint n_items;
} HectoAnnotation;

/* It borrows nothing, so it may outlive its trace. */
typedef struct
{
  HectoSourceState state;
  HectoSourceSpan span;
  HectoSourceFile *file;   /* NULL if it is missing */
  GHashTable *annotations; /* by line */
  HectoCosts totals;       /* of the whole log in the range */
} HectoAnnotatedFile;

/* Finds the file of @place. It is slow, so call it on a worker. */
HectoAnnotatedFile *hecto_annotated_file_new (HectoTrace *trace, HectoRange range, HectoPlace place,
                                              const char *const *folders, GCancellable *cancellable,
                                              GError **error);
void hecto_annotated_file_free (HectoAnnotatedFile *self);

/* Returns NULL for a line that cost nothing. */
const HectoAnnotation *hecto_annotated_file_get (const HectoAnnotatedFile *self, guint line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoAnnotatedFile, hecto_annotated_file_free)
