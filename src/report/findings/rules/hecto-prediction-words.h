/* Lets a rule say what more cores would give. */

#pragma once

#include "report/findings/hecto-rule.h"

/* Adds a sentence to the text of @finding: how long the run would take at best on more cores, and
 * what limits that. */
gboolean hecto_finding_add_prediction (HectoRuleContext *context, HectoFinding *finding,
                                       GError **error);
