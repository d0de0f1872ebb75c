#pragma once

#include "analysis/hecto-symptoms.h"
#include "render/hecto-findings.h"

/* @symptom in words. The caller frees the text and the advice. */
HectoFinding hecto_symptom_describe (const HectoSymptom *symptom, HectoTrace *trace);
