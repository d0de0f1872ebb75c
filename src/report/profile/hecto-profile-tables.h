#pragma once

#include "analysis/profile/hecto-profile.h"
#include "report/table/hecto-csv.h"
#include "report/table/hecto-table.h"

/* That there is no time profile, and what would record one. */
const char *hecto_profile_describe_absence (void);
const char *hecto_profile_get_advice (void);

/* "1,200 samples of 1 ms each" */
char *hecto_profile_describe_samples (const HectoProfile *profile, guint64 n_samples);

/* The result of hecto_profile_measure(), with what it takes to put it into words. */
typedef struct
{
  HectoTrace *trace;
  const HectoProfile *profile;
  const GArray *figures;
  guint64 n_samples;
} HectoProfileReport;

/* With empty texts if the log does not define it. */
HectoCostCentre hecto_profile_find_centre (HectoTrace *trace, guint32 cost_centre);

/* "Main.hs:33" for "src/Main.hs:(33,54)-(35,71)", which a column has no room for. */
char *hecto_format_file_and_line (const char *location);

GPtrArray *hecto_profile_to_tables (const HectoProfileReport *report);

#define HECTO_PROFILE_CSV_HEADER "id,label,module,location,self_samples,total_samples"

/* Also finishes @csv. */
gboolean hecto_profile_write_csv (const HectoProfileReport *report, HectoCsv *csv, GError **error);
