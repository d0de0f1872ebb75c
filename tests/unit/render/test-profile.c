/* The figures and views of a time profile, against a naive count of the samples. */

#include "analysis/hecto-derived.h"
#include "analysis/profile/hecto-stack-index.h"
#include "analysis/profile/hecto-ticky.h"
#include "render/profile/hecto-flame-graph.h"
#include "report/profile/hecto-profile-text.h"
#include "support/hecto-test-hover.h"
#include "support/hecto-test-log.h"
#include "support/hecto-test-model.h"

/* A cost centre's id is its letter, so that a stack is a string, outermost first. */
#define MAIN 'M'
#define GC "G"
#define LETTERS "abcd"

#define N_CAPS 3
#define TICK 1000
#define MAX_DEPTH 6

typedef struct
{
  HectoTime time;
  HectoCap cap;
  char stack[MAX_DEPTH + 1];
} Sample;

static HectoTestLog *
begin_log (void)
{
  HectoTestLog *log = hecto_test_log_new (1 << 10);

  hecto_test_log_add (log, HECTO_NO_CAP, 0, PROF_BEGIN, { TICK });
  hecto_test_log_add (log, HECTO_NO_CAP, 0, COST_CENTRE, { MAIN }, HECTO_TEST_TEXT ("MAIN"),
                      HECTO_TEST_TEXT ("MAIN"), HECTO_TEST_TEXT ("<built-in>"));
  hecto_test_log_add (log, HECTO_NO_CAP, 0, COST_CENTRE, { GC[0] }, HECTO_TEST_TEXT ("GC"),
                      HECTO_TEST_TEXT ("GC"), HECTO_TEST_TEXT ("<built-in>"));
  for (const char *letter = LETTERS; *letter != '\0'; letter++)
    hecto_test_log_add (log, HECTO_NO_CAP, 0, COST_CENTRE, { (guint8) *letter },
                        { .bytes = { letter, 1 } }, HECTO_TEST_TEXT ("X"),
                        HECTO_TEST_TEXT ("X.hs:1"));

  return log;
}

static void
write_sample (HectoTestLog *log, HectoTime time, HectoCap cap, const char *stack)
{
  guint32 ids[MAX_DEPTH];
  gsize depth = strlen (stack);

  for (gsize i = 0; i < depth; i++)
    ids[depth - 1 - i] = GUINT32_TO_BE ((guint8) stack[i]);

  hecto_test_log_add (log, HECTO_NO_CAP, time, PROF_SAMPLE_COST_CENTRE, { cap }, { 0 }, { depth },
                      { .bytes = { (const char *) ids, depth * sizeof *ids } });
}

/* With so few letters most stacks are recursive. */
static GArray *
write_random_samples (HectoTestLog *log, guint n_samples)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (Sample));

  for (guint i = 0; i < n_samples; i++)
    {
      Sample sample = { 1 + i / 2, (HectoCap) hecto_test_random (N_CAPS), GC };

      if (hecto_test_random (5) > 0)
        sample.stack[0] = '\0';
      for (guint64 j = 0, depth = sample.stack[0] == '\0' ? hecto_test_random (MAX_DEPTH + 1) : 0;
           j < depth; j++)
        sample.stack[j] = LETTERS[hecto_test_random (1 + hecto_test_random (strlen (LETTERS)))];

      write_sample (log, sample.time, sample.cap, sample.stack);
      g_array_append_val (samples, sample);
    }

  return samples;
}

/* On any capability if @cap is HECTO_NO_CAP. */
static GPtrArray *
list_stacks (const GArray *samples, HectoCap cap, HectoRange range, HectoProfileFlags flags)
{
  GPtrArray *stacks = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < samples->len; i++)
    {
      const Sample *sample = &g_array_index (samples, Sample, i);

      if (sample->time >= range.from && sample->time < range.to
          && (cap == HECTO_NO_CAP || cap == sample->cap)
          && !((flags & HECTO_PROFILE_HIDE_RUNTIME) && g_str_equal (sample->stack, GC)))
        g_ptr_array_add (stacks, flags & HECTO_PROFILE_INVERT
                                     ? g_strreverse (g_strdup (sample->stack))
                                     : g_strdup (sample->stack));
    }

  return stacks;
}

static gboolean
equals (const char *stack, const char *text)
{
  return g_str_equal (stack, text);
}

static gboolean
contains (const char *stack, const char *text)
{
  return strstr (stack, text) != NULL;
}

static guint
count (const GPtrArray *stacks, gboolean (*accepts) (const char *, const char *), const char *text)
{
  guint n = 0;

  for (guint i = 0; i < stacks->len; i++)
    n += accepts (stacks->pdata[i], text) ? 1 : 0;

  return n;
}

static void
check_figures (const HectoProfile *profile, const GArray *samples, HectoRange range,
               HectoProfileFlags flags)
{
  g_autoptr (GPtrArray) stacks =
      list_stacks (samples, HECTO_NO_CAP, range, flags & HECTO_PROFILE_HIDE_RUNTIME);
  guint64 n_samples;
  g_autoptr (GArray) all =
      hecto_profile_measure (profile, (HectoProfileQuery){ range, flags }, &n_samples);
  guint n_sampled = stacks->len > 0;
  guint64 previous = G_MAXUINT64;

  for (const char *letter = GC LETTERS; *letter != '\0'; letter++)
    n_sampled += count (stacks, contains, (char[]){ *letter, '\0' }) > 0;
  g_assert_cmpuint (all->len, ==, n_sampled);
  g_assert_cmpuint (n_samples, ==, stacks->len);

  for (guint i = 0; i < all->len; i++)
    {
      HectoCentreFigures row = g_array_index (all, HectoCentreFigures, i);
      char name[] = { (char) (row.cost_centre != MAIN ? row.cost_centre : 0), '\0' };

      g_assert_cmpuint (row.total_samples, ==, count (stacks, contains, name));
      g_assert_cmpuint (row.self_samples, ==,
                        count (stacks, name[0] != '\0' ? g_str_has_suffix : equals, name));
      g_assert_cmpuint (row.self_samples, <=, previous);
      previous = row.self_samples;
    }
}

static void
check_children (const HectoCallTree *call_tree, guint32 parent)
{
  const HectoCallNode *node = &call_tree->nodes[parent];
  guint64 offset = node->offset;
  guint64 previous = G_MAXUINT64;

  for (guint32 i = parent + 1; i < call_tree->ends[parent]; i = call_tree->ends[i])
    {
      const HectoCallNode *child = &call_tree->nodes[i];

      g_assert_cmpuint (child->parent, ==, parent);
      g_assert_cmpuint (child->depth, ==, node->depth + 1U);
      g_assert_cmpuint (child->offset, ==, offset);
      g_assert_cmpuint (child->total_samples, >, 0);
      g_assert_cmpuint (child->total_samples, <=, previous);
      offset += previous = child->total_samples;
    }

  g_assert_cmpuint (offset + node->self_samples, ==, node->offset + node->total_samples);
}

static void
check_tree (HectoTrace *trace, const GArray *samples, HectoRange range, HectoProfileFlags flags)
{
  g_autoptr (GPtrArray) stacks = list_stacks (samples, HECTO_NO_CAP, range, flags);
  g_autoptr (HectoCallTree) call_tree = hecto_call_tree_new (
      trace, hecto_profile_peek (trace), (HectoProfileQuery){ range, flags }, "x.B");
  g_autoptr (GString) stack = g_string_new (NULL);

  g_assert_cmpuint (call_tree->nodes->cost_centre, ==, MAIN);
  g_assert_cmpuint (call_tree->matched_samples, ==, count (stacks, contains, "b"));

  for (guint32 i = 0; i < call_tree->n_nodes; i++)
    {
      const HectoCallNode *node = &call_tree->nodes[i];
      g_autofree char *path = hecto_call_tree_dup_path (call_tree, i);

      if (i > 0)
        g_string_append_c (g_string_truncate (stack, node->depth - 1U), (char) node->cost_centre);

      g_assert_cmpuint (node->total_samples, ==, count (stacks, g_str_has_prefix, stack->str));
      g_assert_cmpuint (node->self_samples, ==, count (stacks, equals, stack->str));
      g_assert_cmpint (node->is_runtime, ==, g_str_equal (stack->str, GC));
      g_assert_cmpint (hecto_call_tree_has_match (call_tree, i, i + 1), ==,
                       node->cost_centre == 'b');
      g_assert_cmpuint (hecto_call_tree_follow_path (call_tree, path), ==, i);
      check_children (call_tree, i);
    }
}

static char *
spell (const HectoCallStack *stacks, HectoStackId id)
{
  GString *text = g_string_new (NULL);

  for (; id != HECTO_ROOT_STACK; id = stacks[id].parent)
    g_string_prepend_c (text, (char) stacks[id].cost_centre);

  return g_string_free (text, FALSE);
}

static void
check_index (HectoTrace *trace, const GArray *samples, HectoCap cap, HectoRange range,
             HectoProfileFlags flags)
{
  const HectoStackIndex *index = hecto_stack_index_get (trace, NULL, NULL, NULL);
  g_autoptr (GPtrArray) sampled = list_stacks (samples, cap, range, HECTO_PROFILE_DEFAULT);
  g_autoptr (GPtrArray) shown = list_stacks (samples, cap, range, flags);
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (hecto_profile_peek (trace), &n_stacks);
  HectoStackId id = HECTO_ROOT_STACK;

  hecto_stack_index_find_typical (index, cap, (HectoTime[]){ range.from, range.to }, 1, flags, &id);
  g_assert_cmpint (id != HECTO_NO_STACK, ==, sampled->len > 0);

  g_autofree char *typical = spell (stacks, id != HECTO_NO_STACK ? id : HECTO_ROOT_STACK);

  g_assert_true (shown->len == 0 || count (shown, equals, typical) > 0);
  for (id = 0; id < n_stacks; id++)
    {
      g_autofree char *stack = spell (stacks, id);

      g_assert_cmpuint (hecto_stack_index_count (index, cap, range, id), ==,
                        count (sampled, g_str_has_prefix, stack));
      g_assert_true (2 * count (shown, g_str_has_prefix, stack) <= shown->len
                     || g_str_has_prefix (typical, stack));
    }
}

static void
check (HectoTrace *trace, const GArray *samples, guint n_ranges)
{
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);

  for (guint i = 0; i < n_ranges; i++)
    {
      HectoTime from = hecto_test_random (samples->len / 2);
      HectoRange range = i == 0 ? HECTO_RANGE_ALL
                                : (HectoRange){ from, from + hecto_test_random (i % 2 ? 10 : 300) };
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);

      check_index (trace, samples, cap, range, HECTO_PROFILE_DEFAULT);
      check_index (trace, samples, cap, range, HECTO_PROFILE_HIDE_RUNTIME);
      for (guint flags = 0; flags <= (HECTO_PROFILE_HIDE_RUNTIME | HECTO_PROFILE_INVERT); flags++)
        {
          check_figures (profile, samples, range, flags);
          check_tree (trace, samples, range, flags);
        }
    }
}

static void
test_against_naive (void)
{
  g_autoptr (HectoTestLog) log = begin_log ();
  g_autoptr (GArray) samples = write_random_samples (log, 900);
  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

  check (trace, samples, 30);
}

static void
index_stacks (HectoTrace *trace)
{
  g_assert_nonnull (hecto_stack_index_get (trace, NULL, NULL, NULL));
}

static void
test_growing_log (void)
{
  g_autoptr (HectoTestLog) log = begin_log ();
  g_autoptr (GArray) samples = write_random_samples (log, 900);
  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (HectoTrace) trace = hecto_test_load_growing (bytes, index_stacks);

  check (trace, samples, 4);
}

static void
measure_ticky (HectoTrace *trace)
{
  g_array_unref (hecto_ticky_measure (trace, HECTO_RANGE_ALL, NULL, NULL, NULL));
}

static void
test_growing_ticky (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (512);
  guint64 entries[3] = { 0 };

  for (HectoTime time = 0; time < 2000; time++)
    {
      guint64 id = time < G_N_ELEMENTS (entries) ? time : hecto_test_random (3);
      guint64 count = hecto_test_random (100);

      entries[id] += count;
      hecto_test_log_add (log, (HectoCap) hecto_test_random (2), time, TICKY_COUNTER_SAMPLE, { id },
                          { count });
    }
  hecto_test_log_add (log, 0, 2000, TICKY_COUNTER_DEF, { 1 }, [3] = HECTO_TEST_TEXT ("go"));

  g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
  g_autoptr (HectoTrace) trace = hecto_test_load_growing (bytes, measure_ticky);
  g_autoptr (GArray) rows = hecto_ticky_measure (trace, HECTO_RANGE_ALL, NULL, NULL, NULL);

  g_assert_cmpuint (rows->len, ==, G_N_ELEMENTS (entries));
  for (guint i = 0; i < rows->len; i++)
    {
      const HectoTickyRow *row = &g_array_index (rows, HectoTickyRow, i);

      g_assert_cmpuint (row->entries, ==, entries[row->id]);
      g_assert_true (g_str_equal (row->name, "go") == (row->id == 1));
    }
}

/* Its nodes, depth first, are MAIN, a, ab, ac, d and dc. */
static HectoTrace *
load_small_profile (void)
{
  static const char *const stacks[] = { "ab", "ab", "ab", "ab", "ac", "ac", "dc", "dc" };
  g_autoptr (HectoTestLog) log = begin_log ();

  for (gsize i = 0; i < G_N_ELEMENTS (stacks); i++)
    write_sample (log, (i + 1) * TICK, 0, stacks[i]);

  HectoTrace *trace = hecto_test_log_load (log);

  g_assert_nonnull (hecto_stack_index_get (trace, NULL, NULL, NULL));
  return trace;
}

static void
test_flame_graph (void)
{
  g_autoptr (HectoTrace) trace = load_small_profile ();
  g_autoptr (HectoCallTree) call_tree =
      hecto_call_tree_new (trace, hecto_profile_peek (trace),
                           (HectoProfileQuery){ HECTO_RANGE_ALL, HECTO_PROFILE_DEFAULT }, "");
  g_autoptr (HectoDiagram) whole = hecto_flame_graph_new (call_tree, HECTO_ROOT_NODE);
  g_autoptr (HectoDiagram) zoomed = hecto_flame_graph_new (call_tree, 1);
  g_autoptr (HectoTypesetter) typesetter = hecto_typesetter_new (NULL);
  HectoCanvas canvas =
      hecto_canvas_make (NULL, hecto_palette_get (HECTO_PALETTE_LIGHT), typesetter, 1);
  const HectoDiagramClass *class = whole->class;
  g_autoptr (HectoTip) tip = class->explain (whole, 2);
  g_autofree char *body = hecto_tip_dup_body (tip);

  /* In the lower box the rows are too many for their full height. */
  for (int height = 200; height > 0; height -= 140)
    for (HectoDiagramPart part = 0; part < 6; part++)
      {
        HectoBox box = { 0, 0, 800, height };
        const HectoDiagram *graph = part < 4 ? zoomed : whole;
        HectoBox frame = class->locate (graph, &canvas, box, part);

        g_assert_cmpint (class->hit_test (graph, &canvas, box, frame.x + frame.width / 2,
                                          frame.y + frame.height / 2),
                         ==, part);
      }

  g_assert_cmpint (class->step (whole, 3, HECTO_STEP_RIGHT), ==, 5);
  g_assert_cmpint (class->step (whole, 4, HECTO_STEP_LEFT), ==, 1);
  g_assert_cmpint (class->step (whole, 2, HECTO_STEP_DOWN), ==, HECTO_NO_PART);
  g_assert_cmpint (class->step (zoomed, 3, HECTO_STEP_RIGHT), ==, HECTO_NO_PART);
  g_assert_cmpint (class->step (zoomed, HECTO_NO_PART, HECTO_STEP_UP), ==, 1);
  g_assert_cmpint (class->step (zoomed, 1, HECTO_STEP_UP), ==, 0);
  g_assert_cmpint (class->step (zoomed, 0, HECTO_STEP_RIGHT), ==, 1);

  g_assert_cmpstr (tip->title, ==, "b");
  g_assert_true (
      g_pattern_match_simple ("In X, at X.hs:1\nTotal: 4*s, 50% of all\nSelf: 4*", body));
}

static void
test_track (void)
{
  g_autoptr (HectoTrace) trace = load_small_profile ();

  hecto_test_assert_hover (trace, "stacks", (HectoRange){ 0, 8000 }, 3500,
                           "a\nIn X, at X.hs:1\n*\nIn 6 of 6 samples");
  hecto_test_assert_hover (trace, "stacks", (HectoRange){ 7200, 7300 }, 7250,
                           "d\n*\nIn the sample just before");
  hecto_test_assert_hover (trace, "stacks", (HectoRange){ 0, 8000 }, 500,
                           "Capability 0\n*\n0 samples*");
}

static void
test_file_and_line (void)
{
  static const char *const cases[][2] = {
    { "src/A/B.hs:(33,54)-(35,71)", "B.hs:33" },
    { "B.hs:4:1-50", "B.hs:4" },
    { "<built-in>", "<built-in>" },
    { "C:\\B.hs:4:1", "C:\\B.hs:4:1" },
    { "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = hecto_format_file_and_line (cases[i][0]);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profile/against-naive", test_against_naive);
  g_test_add_func ("/profile/growing-log", test_growing_log);
  g_test_add_func ("/profile/flame-graph", test_flame_graph);
  g_test_add_func ("/profile/track", test_track);
  g_test_add_func ("/profile/file-and-line", test_file_and_line);
  g_test_add_func ("/ticky/growing-log", test_growing_ticky);

  return g_test_run ();
}
