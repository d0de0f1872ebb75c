/* The flags that a search may try, as far as a program's runtime has them. */

#pragma once

#include "record/hecto-tuner.h"
#include "report/findings/hecto-findings.h"

#define HECTO_MAX_DIMENSIONS 8
#define HECTO_MAX_CHOICES 8

/* Flags that exclude one another, such as the sizes of the allocation area. They are interned. */
typedef struct
{
  const char *choices[HECTO_MAX_CHOICES];
  guint n_choices;
} HectoDimension;

typedef struct
{
  HectoDimension dimensions[HECTO_MAX_DIMENSIONS];
  guint n_dimensions;
} HectoTuningSpace;

/* The @findings of a first run decide the order, and add the flags that they advise. */
HectoTuningSpace hecto_tuning_space_make (const HectoProgram *program,
                                          const HectoTuningQuery *query,
                                          const HectoFindings *findings);
