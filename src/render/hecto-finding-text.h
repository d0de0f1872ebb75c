#pragma once

#include "analysis/hecto-findings.h"
#include "analysis/hecto-symptoms.h"

/* @symptom in words. The caller frees the text and the advice. */
HectoFinding hecto_symptom_describe (const HectoSymptom *symptom, HectoTrace *trace);
