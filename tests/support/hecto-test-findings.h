/* Writes logs made to measure for the rules of findings, and checks what is found in them. */

#pragma once

#include "report/findings/hecto-findings.h"
#include "support/hecto-test-log.h"

#define MS HECTO_MILLISECOND
#define MIB ((guint64) 1 << 20)
#define END (1000 * MS)

/* Two capabilities, from 0 to END once it is examined. */
static inline HectoTestLog *
begin_log (void)
{
  HectoTestLog *log = hecto_test_log_new (1 << 16);

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_CREATE, { 0 });
  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_CREATE, { 1 });
  hecto_test_log_add (log, HECTO_NO_CAP, 0, HEAP_INFO, { 0 }, { 2 });
  return log;
}

/* Gives the log a runtime, such as "GHC-9.0.2 rts_thr_l", and one flag for it or NULL. */
static inline HectoTestLog *
with_runtime (HectoTestLog *log, const char *runtime, const char *flag)
{
  g_autofree char *arguments = g_strdup_printf ("main +RTS %s ", flag != NULL ? flag : "-l");
  gsize size = strlen (arguments);

  g_strdelimit (arguments, " ", '\0');
  hecto_test_log_add (log, HECTO_NO_CAP, 0, RTS_IDENTIFIER, { 0 }, HECTO_TEST_TEXT (runtime));
  hecto_test_log_add (log, HECTO_NO_CAP, 0, PROGRAM_ARGS, { 0 }, { .bytes = { arguments, size } });
  return log;
}

static inline void
add_run (HectoTestLog *log, HectoCap cap, HectoThreadId thread, HectoTime from, HectoTime to,
         HectoStopStatus status)
{
  hecto_test_log_add (log, cap, from, RUN_THREAD, { thread });
  hecto_test_log_add (log, cap, to, STOP_THREAD, { thread }, { status });
}

typedef struct
{
  HectoTime from;
  HectoTime sync;
  HectoTime pause;
  gboolean is_census;
  guint64 live;
  guint64 unused;
} Major;

static inline void
add_major (HectoTestLog *log, Major major)
{
  HectoTime end = major.from + major.sync + major.pause;

  hecto_test_log_add (log, 0, major.from, REQUEST_PAR_GC, { 0 });
  hecto_test_log_add (log, 0, major.from + major.sync, GC_START, { 0 });
  if (major.is_census)
    {
      hecto_test_log_add (log, HECTO_NO_CAP, end - 1, HEAP_PROF_SAMPLE_BEGIN, { 0 });
      hecto_test_log_add (log, HECTO_NO_CAP, end - 1, HEAP_PROF_SAMPLE_STRING, { 0 }, { 64 },
                          HECTO_TEST_TEXT ("band"));
      hecto_test_log_add (log, HECTO_NO_CAP, end - 1, HEAP_PROF_SAMPLE_END, { 0 });
    }
  hecto_test_log_add (log, 0, end, GC_STATS, { 0 }, { 1 }, { major.live }, { 0 }, { major.unused });
  hecto_test_log_add (log, 0, end, GC_END, { 0 });
  hecto_test_log_add (log, 0, end, HEAP_LIVE, { 0 }, { major.live });
  hecto_test_log_add (log, 0, end, HEAP_SIZE, { 0 }, { major.live + major.unused });
}

/* Takes @log, and checks the ids of its findings, in order, and what holds for all findings. */
static inline HectoFindings *
examine (HectoTestLog *log, const char *expected)
{
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GString) ids = g_string_new (NULL);
  HectoFindings *findings;

  hecto_test_log_add (log, HECTO_NO_CAP, END, CAP_DELETE, { 0 });
  trace = hecto_test_log_load (log);
  hecto_test_log_free (log);
  findings = hecto_findings_new (trace, HECTO_RANGE_ALL, NULL, NULL, NULL);

  for (guint i = 0; i < findings->findings->len; i++)
    {
      const HectoFinding *finding = findings->findings->pdata[i];

      g_string_append_printf (ids, "%s%s", i > 0 ? " " : "", finding->id);
      g_assert_nonnull (strstr (finding->text, finding->figure));
      g_assert_true (finding->rts_flags == NULL || strstr (finding->advice, finding->rts_flags));
    }
  g_assert_cmpstr (ids->str, ==, expected);
  g_assert_cmpuint (findings->findings->len + findings->next_steps->len, >, 0);
  return findings;
}

static inline const HectoFinding *
get_first (const HectoFindings *findings)
{
  return findings->findings->pdata[0];
}

#define assert_contains(text, part)                                                                \
  g_assert_cmpstr (strstr (text, part) != NULL ? (part) : (text), ==, part)

/* Takes @log, and checks its findings and a part of the first one's advice. */
static inline void
expect_advice (HectoTestLog *log, const char *ids, const char *advice)
{
  g_autoptr (HectoFindings) findings = examine (log, ids);

  assert_contains (get_first (findings)->advice, advice);
}

/* Takes @log, and checks that it has no finding, and a part of its next steps. */
static inline void
expect_next_step (HectoTestLog *log, const char *step)
{
  g_autoptr (HectoFindings) findings = examine (log, "");
  g_autofree char *notes = hecto_findings_dup_notes (findings);

  assert_contains (notes, step);
}

static inline void
expect (HectoTestLog *log, const char *ids)
{
  hecto_findings_free (examine (log, ids));
}
