/* Says what to do about a run when the rules have been checked: what the log could not tell, and
 * which recording would. */

#pragma once

#include "report/findings/hecto-rule.h"

void hecto_add_next_steps (HectoRuleContext *context);
