#pragma once

#include "analysis/compare/hecto-comparison.h"

/* A value of --fail-if, such as "max_residency_bytes>+10%". */
typedef struct _HectoCondition HectoCondition;

/* Fails with a G_OPTION_ERROR. */
HectoCondition *hecto_condition_parse (const char *text, GError **error);
void hecto_condition_free (gpointer data);

const char *hecto_condition_get_key (const HectoCondition *self);

/* @change must be known. */
gboolean hecto_condition_holds (const HectoCondition *self, const HectoChange *change);
