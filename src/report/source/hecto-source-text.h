/* Puts places in the source, and what they cost, into words. */

#pragma once

#include "analysis/source/hecto-line-costs.h"
#include "analysis/source/hecto-source-finder.h"

/* The options of the table of lines. */
typedef struct
{
  const char *const *folders; /* in which to look for source files too; or NULL */
} HectoSourceOptions;

/* Returns a sentence on what is wrong with a file in this @state, or NULL. */
const char *hecto_source_state_describe (HectoSourceState state);

/* Returns the first line of the match's span, without its indentation and safe to show; or NULL. */
char *hecto_source_match_quote (const HectoSourceMatch *match);

/* Gives a text such as "120 samples, 3.1 MiB allocated". It leaves out what is 0. */
char *hecto_costs_describe (HectoCosts costs);
