#pragma once

#include "analysis/findings/hecto-finding-data.h"
#include "report/findings/hecto-findings.h"

/* @symptom in words. The caller frees the text and the advice. */
HectoFinding hecto_symptom_describe (const HectoSymptom *symptom, HectoTrace *trace);
