#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "report/table/hecto-csv.h"
#include "report/table/hecto-table.h"

/* A comparison in words. Each text is newly allocated. */

const char *hecto_topic_get_title (HectoTopic topic);

/* Returns what the change is about, translated unless the name comes from the log. It is empty
 * for the whole run. */
char *hecto_change_dup_subject (const HectoChange *self, HectoTopic topic);

/* A dash stands for what is not known. */
char *hecto_change_format_figure (const HectoChange *self, HectoSide side);

/* These return, for example, "+1.20 ms" and "+12%". If nothing changed they return "no change"
 * and an empty text. */
char *hecto_change_format_difference (const HectoChange *self);
char *hecto_change_format_share (const HectoChange *self);

/* The changes of the first @max_subjects, or of all for 0. */
HectoTable *hecto_changes_to_table (const GPtrArray *changes, HectoTopic topic, guint max_subjects);

#define HECTO_CHANGES_CSV_HEADER "key,before,after"

void hecto_changes_add_csv (const GPtrArray *changes, HectoCsv *csv);
