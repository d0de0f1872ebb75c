#pragma once

#include "report/findings/hecto-finding-data.h"
#include "report/findings/hecto-findings.h"

/* @data in words. The caller frees the text and the advice. */
HectoFinding hecto_finding_data_describe (const HectoFindingData *data, HectoTrace *trace);
