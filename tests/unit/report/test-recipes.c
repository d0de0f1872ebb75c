/* Advice on recording, for logs of each kind of runtime. */

#include "report/heap/hecto-no-census.h"
#include "report/hecto-recipes.h"
#include "support/hecto-test-log.h"

typedef enum
{
  PLAIN,
  TIME_PROFILE,
  HEAP_PROFILE,
  NONMOVING,
} Run;

static HectoTrace *
make_trace (const char *runtime, Run run)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);

  hecto_test_log_add (log, HECTO_NO_CAP, 0, CAP_CREATE, { 0 });
  if (runtime != NULL)
    hecto_test_log_add (log, HECTO_NO_CAP, 0, RTS_IDENTIFIER, { 0 }, HECTO_TEST_TEXT (runtime));

  if (run == TIME_PROFILE)
    hecto_test_log_add (log, HECTO_NO_CAP, 1, PROF_BEGIN, { HECTO_MILLISECOND });
  else if (run == HEAP_PROFILE)
    hecto_test_log_add (log, HECTO_NO_CAP, 1, HEAP_PROF_BEGIN, { 0 });
  else if (run == NONMOVING)
    {
      hecto_test_log_add (log, HECTO_NO_CAP, 1, CONC_MARK_BEGIN, { 0 });
      hecto_test_log_add (log, HECTO_NO_CAP, 2, CONC_MARK_END, { 0 });
    }

  return hecto_test_log_load (log);
}

/* A NULL @pattern stands for no advice. */
static void
expect (const char *(*advise) (HectoTrace *), const char *runtime, Run run, const char *pattern)
{
  g_autoptr (HectoTrace) trace = make_trace (runtime, run);
  const char *advice = advise (trace);

  if (pattern == NULL || advice == NULL || !g_pattern_match_simple (pattern, advice))
    g_assert_cmpstr (advice, ==, pattern);
}

static void
test_heap_profile (void)
{
  const char *(*advise) (HectoTrace *) = hecto_recipe_for_heap_profile;

  expect (advise, "GHC-7.10.3 rts_thr_l", PLAIN, "*+RTS -hT, *.hp file*");
  expect (advise, "GHC-8.0.2 rts_p", PLAIN, "*+RTS -hc, *.hp file*");
  expect (advise, "GHC-8.2.2 rts_thr_p", PLAIN, "*+RTS -l -hc to*");
  expect (advise, "GHC-8.4.3 rts_l_pm", PLAIN, "*+RTS -l -hT to*");
  expect (advise, "GHC-8.10.7 rts_p", PLAIN, "*+RTS -l -hT to*");
  expect (advise, "GHC-10.0.1 rts_v", PLAIN, "*+RTS -l -hT to*");
  expect (advise, "GHC-", PLAIN, "*+RTS -l -hT to*");
  expect (advise, NULL, PLAIN, "*+RTS -l -hT to*");
  expect (advise, "GHC-9.6.6 rts_p", TIME_PROFILE, "*+RTS -l -hT*without -p*");
  expect (advise, "GHC-9.6.6 rts_thr", NONMOVING, "*+RTS -l -hT*without --nonmoving-gc*");
}

static void
test_more_censuses (void)
{
  const char *(*advise) (HectoTrace *) = hecto_recipe_for_more_censuses;

  expect (advise, "GHC-9.6.6 rts_p", HEAP_PROFILE, "*+RTS -i0.01");
  expect (advise, "GHC-9.6.6 rts_p", TIME_PROFILE, "*+RTS -i0.01*without -p");
}

static void
test_log_without_heap_profile (void)
{
  expect (hecto_heap_get_advice, "GHC-9.6.6 rts_p", TIME_PROFILE, "*-hT*without -p*");
  expect (hecto_heap_get_advice, "GHC-9.6.6 rts_thr", NONMOVING, "*-hT*without --nonmoving-gc*");
}

static void
test_nonmoving_gc (void)
{
  const char *(*advise) (HectoTrace *) = hecto_recipe_for_nonmoving_gc;
  const char *with_conditions = "*--nonmoving-gc*-threaded*no profiling*";

  expect (advise, "GHC-8.8.4 rts_thr_l", PLAIN, NULL);
  expect (advise, "GHC-9.10.3 rts_thr", NONMOVING, NULL);
  expect (advise, "GHC-8.10.1 rts_thr_l", PLAIN, "*--nonmoving-gc");
  expect (advise, "GHC-9.10.3 rts_v", PLAIN, with_conditions);
  expect (advise, "GHC-9.10.3 rts_thr_p", PLAIN, with_conditions);
  expect (advise, "GHC-9.10.3 rts_thr", HEAP_PROFILE, with_conditions);
  expect (advise, NULL, PLAIN, with_conditions);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/recipes/heap-profile", test_heap_profile);
  g_test_add_func ("/recipes/more-censuses", test_more_censuses);
  g_test_add_func ("/recipes/log-without-heap-profile", test_log_without_heap_profile);
  g_test_add_func ("/recipes/nonmoving-gc", test_nonmoving_gc);

  return g_test_run ();
}
