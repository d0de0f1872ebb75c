#pragma once

#include "analysis/analyze/hecto-item-key.h"

/* A report script in the language of ghc-events-analyze: see docs/other-tools.md. */

#define HECTO_SCRIPT_MAX_SIZE ((gsize) 1024 * 1024)
#define HECTO_SCRIPT_MAX_DEPTH 100

typedef enum
{
  HECTO_TERM_ITEM,
  HECTO_TERM_LABELS,
  HECTO_TERM_THREADS,
} HectoTermKind;

/* A filter is the union of its terms, however they were bracketed. */
typedef struct
{
  HectoTermKind kind;
  HectoItemKey item;
  GRegex *pattern; /* for threads; NULL for all of them */
  gboolean is_negated;
} HectoTerm;

typedef enum
{
  HECTO_STATEMENT_SECTION,
  HECTO_STATEMENT_ITEM,
  HECTO_STATEMENT_SUM,
  HECTO_STATEMENT_ALL,
} HectoStatementKind;

typedef enum
{
  HECTO_ROWS_BY_NAME,
  HECTO_ROWS_BY_TOTAL,
  HECTO_ROWS_BY_START,
} HectoRowOrder;

typedef struct
{
  HectoStatementKind kind;
  const char *title; /* of a section, or after "as"; or NULL */
  GArray *terms;     /* of HectoTerm; exactly one for an item */
  HectoRowOrder order;
} HectoStatement;

typedef struct
{
  GArray *statements; /* of HectoStatement */
  GStringChunk *texts;
} HectoScript;

extern const char hecto_default_totals_script[];
extern const char hecto_default_timed_script[];

/* Accepts any bytes. Fails with HECTO_ERROR_BAD_SCRIPT, whose message begins with a line and a
 * column, or with HECTO_ERROR_LIMIT if the script is too long. */
HectoScript *hecto_script_parse (const char *bytes, gsize length, GError **error);
void hecto_script_free (HectoScript *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoScript, hecto_script_free)
