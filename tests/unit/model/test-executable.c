/* Names for bands from a program's symbols. The program is this test itself, which has info tables
 * as GHC lays them out, and is built both position-independent and not. */

#include <glib/gstdio.h>

#include "model/executable/hecto-z-encoding.h"
#include "model/load/hecto-follower.h"
#include "model/load/hecto-loader.h"
#include "support/hecto-test-log.h"

#define TABLE_SIZE 16
#define N_OWN 8

/* The tables differ in length, so that moving them does not give tables again. */
#define TABLE(type, label, length)                                                                 \
  ".balign 8\n.quad 0\n.long " #type ", 0\n" label ".skip " #length "\n"
#define NAMED(type, length, symbol) TABLE (type, ".globl " #symbol "\n" #symbol ":\n", length)

/* clang-format off */
__asm__ (".pushsection .text\n"
         NAMED (1, 8, Main_Own_Main_0_con_info) NAMED (1, 24, Main_Own_Main_1_con_info)
         NAMED (1, 8, Main_Own_Main_2_con_info) NAMED (1, 40, Main_Own_Main_3_con_info)
         NAMED (1, 8, Main_Own_Main_4_con_info) NAMED (1, 56, Main_Own_Main_5_con_info)
         NAMED (1, 8, Main_Own_Main_6_con_info) NAMED (1, 72, Main_Own_Main_7_con_info)
         NAMED (4, 16, ghczmprim_GHCziTypes_ZC_con_info)
         NAMED (1, 8, containerszm0zi7_DataziMapziInternal_Bin_con_info)
         TABLE (15, "", 32)
         NAMED (14, 48, containerszm0zi7_DataziMapziInternal_zdwinsert_info)
         NAMED (42, 64, stg_ARR_WORDS_info)
         ".popsection\n");

extern const char Main_Own_Main_0_con_info[], Main_Own_Main_1_con_info[], Main_Own_Main_2_con_info[],
  Main_Own_Main_3_con_info[], Main_Own_Main_4_con_info[], Main_Own_Main_5_con_info[],
  Main_Own_Main_6_con_info[], Main_Own_Main_7_con_info[], ghczmprim_GHCziTypes_ZC_con_info[],
  containerszm0zi7_DataziMapziInternal_Bin_con_info[],
  containerszm0zi7_DataziMapziInternal_zdwinsert_info[], stg_ARR_WORDS_info[];
/* clang-format on */

static char *program;

typedef struct
{
  const char *constructor; /* as the IPE entries name it; NULL for a log without any */
  guint64 own_shift;       /* how far the program's own tables have moved */
  guint64 library_shift;
  const char *named;  /* the program that the log names */
  const char *chosen; /* or NULL */
  gboolean is_followed;
} Case;

static guint64
get_table (const char *symbol)
{
  return (guint64) GPOINTER_TO_SIZE (symbol) - TABLE_SIZE;
}

static HectoTrace *
follow_to_end (HectoInput *input, const char *executable)
{
  g_autoptr (HectoFollower) follower = hecto_follower_new (input, executable);

  while (hecto_follower_get_state (follower) != HECTO_FOLLOW_ENDED)
    g_main_context_iteration (NULL, TRUE);

  return g_object_ref (hecto_follower_get_trace (follower));
}

/* Returns the labels of the bands, and then the note. */
static char *
name_bands (Case c)
{
  const char *const own[N_OWN] = { Main_Own_Main_0_con_info, Main_Own_Main_1_con_info,
                                   Main_Own_Main_2_con_info, Main_Own_Main_3_con_info,
                                   Main_Own_Main_4_con_info, Main_Own_Main_5_con_info,
                                   Main_Own_Main_6_con_info, Main_Own_Main_7_con_info };
  const guint64 library[] = { get_table (ghczmprim_GHCziTypes_ZC_con_info),
                              get_table (containerszm0zi7_DataziMapziInternal_Bin_con_info),
                              get_table (containerszm0zi7_DataziMapziInternal_zdwinsert_info),
                              get_table (stg_ARR_WORDS_info),
                              get_table (containerszm0zi7_DataziMapziInternal_Bin_con_info) + 8
                                  + TABLE_SIZE };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 16);
  GString *result = g_string_new (NULL);

  hecto_test_log_add (log, HECTO_NO_CAP, 0, PROGRAM_ARGS, { 0 }, HECTO_TEST_TEXT (c.named));
  for (guint i = 0; c.constructor != NULL && i < N_OWN; i++)
    hecto_test_log_add (log, HECTO_NO_CAP, 0, IPE, { get_table (own[i]) + c.own_shift },
                        HECTO_TEST_TEXT (c.constructor), HECTO_TEST_TEXT ("1"));

  hecto_test_log_add (log, HECTO_NO_CAP, 1, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (library); i++)
    {
      g_autofree char *label =
          g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", library[i] + c.library_shift);

      hecto_test_log_add (log, HECTO_NO_CAP, 1, HEAP_PROF_SAMPLE_STRING, { 0 }, { 8 },
                          HECTO_TEST_TEXT (label));
    }
  hecto_test_log_add (log, HECTO_NO_CAP, 1, HEAP_PROF_SAMPLE_END, { 0 });

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);

  hecto_loader_set_executable (loader, c.chosen);

  g_autoptr (HectoTrace) trace =
      c.is_followed ? follow_to_end (input, c.chosen) : hecto_loader_load (loader, NULL, NULL);

  for (HectoBandId band = 0; band < G_N_ELEMENTS (library); band++)
    g_string_append_printf (
        result, "%s; ", hecto_heap_profile_get_band (hecto_trace_get_heap (trace), band)->label);
  if (hecto_trace_get_naming_note (trace) != NULL)
    g_string_append (result, hecto_trace_get_naming_note (trace));

  g_file_delete (file, NULL, NULL);
  return g_string_free (result, FALSE);
}

static void
expect (Case c, const char *pattern)
{
  g_autofree char *result = name_bands (c);

  g_assert_cmpstr (g_pattern_match_simple (pattern, result) ? pattern : result, ==, pattern);
}

#define NAMES                                                                                      \
  "(:) (GHC.Types); Bin (Data.Map.Internal); $winsert (Data.Map.Internal); ARR_WORDS; THUNK 0x* "  \
  "(Data.Map.Internal); "
#define ADDRESSES "0x*; 0x*; 0x*; 0x*; 0x*; "

static void
test_names (void)
{
  expect ((Case){ "Own_Main_0_con_info", .named = program }, NAMES);
  expect ((Case){ "Own_Main_0_con_info", .named = program, .is_followed = TRUE }, NAMES);
  expect ((Case){ "Own_Main_0_con_info", .named = "gone", .chosen = program, .is_followed = TRUE },
          NAMES);
  expect ((Case){ "Own_Main_0_con_info", .named = "gone", .chosen = program }, NAMES);
  expect ((Case){ "Own_Main_0_con_info", .named = "gone" }, ADDRESSES "*was not found.");
  expect ((Case){ "Own_Main_0_con_info", .named = "gone", .chosen = "/dev/null" },
          ADDRESSES "*not a 64-bit program*");
  expect ((Case){ NULL, .named = program },
          IS_POSITION_INDEPENDENT ? ADDRESSES "*position-independent*" : NAMES);
}

static void
test_another_build_gives_no_names (void)
{
  expect ((Case){ "Renamed_Main_0_con_info", .named = program }, ADDRESSES "*not the build*");
  for (guint64 shift = 8; shift <= 64; shift += 8)
    {
      expect ((Case){ "Own_Main_0_con_info", shift, shift, program }, ADDRESSES "*not the build*");
      expect ((Case){ "Own_Main_0_con_info", 0, shift, program }, ADDRESSES "*not the build*");
    }
}

static void
test_z_encoding (void)
{
  static const char *const pairs[][2] = {
    { "GHCziTypes", "GHC.Types" },
    { "zdwzzipZZzq", "$wzipZ'" },
    { "Z3T", "(,,)" },
    { "Z2H", "(#,#)" },
    { "Z0T", "()" },
    { "ZMZN", "[]" },
    { "z3bbUx", "λx" },
    { "z", "z" },
    { "Z99999999999T", "Z99999999999T" },
    { "z0d800U", "z0d800U" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *decoded = hecto_z_decode (pairs[i][0]);

      g_assert_cmpstr (decoded, ==, pairs[i][1]);
    }

  g_auto (HectoSymbolName) name =
      hecto_symbol_name_parse ("QuickCheckzm2zi14_TestziQuickCheck_Gen_con_info");

  g_assert_cmpstr (name.module, ==, "Test.QuickCheck");
  g_assert_cmpstr (name.name, ==, "Gen");
}

int
main (int argc, char **argv)
{
  program = g_canonicalize_filename (argv[0], NULL);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/executable/names", test_names);
  g_test_add_func ("/executable/another-build", test_another_build_gives_no_names);
  g_test_add_func ("/executable/z-encoding", test_z_encoding);
  return g_test_run ();
}
