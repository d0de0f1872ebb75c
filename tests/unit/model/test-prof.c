/* The readers of .prof files, against random trees that the test writes in each form. */

#include "analysis/profile/hecto-profile.h"
#include "support/hecto-test-log.h"

#define N_NODES 200

static const char *const labels[] = { "f", "main.\\", "é", "CAF:lvl_r2", "$wgo", "+++" };
static const char *const locations[] = { "src/A b.hs:1:2-3", "<no location info>",
                                         "src\\U.hs:(1,1)-(2,2)" };

/* The nodes are in pre-order, and those with one label have one location. */
typedef struct
{
  guint depth;
  guint label;
  guint64 ticks;
  guint64 bytes;
  guint64 entries;
} Node;

typedef struct
{
  Node nodes[N_NODES];
  Node sum;
} Tree;

static Tree
make_tree (void)
{
  Tree tree = { 0 };

  for (guint i = 1; i < N_NODES; i++)
    {
      Node *node = &tree.nodes[i];
      guint depth = 1 + (guint) hecto_test_random (12);

      *node = (Node){ MIN (depth, node[-1].depth + 1),
                      (guint) hecto_test_random (G_N_ELEMENTS (labels)), hecto_test_random (100),
                      hecto_test_random ((guint64) 1 << 40), hecto_test_random (1000) };
      tree.sum.ticks += node->ticks;
      tree.sum.bytes += node->bytes;
    }

  return tree;
}

static void
append_padded (GString *out, guint indent, const char *text, glong width)
{
  g_string_append_printf (out, "%*s%s%*s", (int) indent, "", text,
                          (int) (width - indent - g_utf8_strlen (text, -1)), "");
}

static void
append_share (GString *out, guint64 part, guint64 whole)
{
  guint64 thousandths = (part * 1000 + whole / 2) / whole;

  g_string_append_printf (out, " %4u.%u", (guint) (thousandths / 10), (guint) (thousandths % 10));
}

/* The row with the index @torn loses its second half. */
static GString *
write_text (const Tree *tree, gboolean is_exact, const char *line_break, guint torn)
{
  GString *out = g_string_new ("\tWed Dec 30 09:20 2026 Time and Allocation Profiling Report  "
                               "(Final)\n\n\t   app +RTS -p -RTS\n\n");

  g_string_append_printf (out,
                          "\ttotal time  =  1.00 secs   (%" G_GUINT64_FORMAT
                          " ticks @ 1000 us, 1 processor)\n\ttotal alloc = %" G_GUINT64_FORMAT
                          " bytes\n\n",
                          tree->sum.ticks, tree->sum.bytes);
  g_string_append_printf (out, "%-30s%-8s%-25s no. entries %%time %%alloc %%time %%alloc%s\n\n",
                          "COST CENTRE", "MODULE", "SRC", is_exact ? " ticks bytes" : "");
  for (guint i = 0; i < N_NODES; i++)
    {
      const Node *node = &tree->nodes[i];
      Node all = *node;

      for (guint j = i + 1; j < N_NODES && tree->nodes[j].depth > node->depth; j++)
        all = (Node){ .ticks = all.ticks + tree->nodes[j].ticks,
                      .bytes = all.bytes + tree->nodes[j].bytes };

      append_padded (out, node->depth, i > 0 ? labels[node->label] : "MAIN", 30);
      append_padded (out, 0, i > 0 ? "Main" : "MAIN", 8);
      if (i != torn)
        {
          append_padded (out, 0, i > 0 ? locations[node->label % 3] : "<built-in>", 25);
          g_string_append_printf (out, " %u %" G_GUINT64_FORMAT, i, node->entries);
          append_share (out, node->ticks, tree->sum.ticks);
          append_share (out, node->bytes, tree->sum.bytes);
          append_share (out, all.ticks, tree->sum.ticks);
          append_share (out, all.bytes, tree->sum.bytes);
        }
      if (i != torn && is_exact)
        g_string_append_printf (out, " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, node->ticks,
                                node->bytes);
      g_string_append_c (out, '\n');
    }

  g_string_replace (out, "\n", line_break, 0);
  return out;
}

/* Like old runtimes, it escapes no backslash. */
static GString *
write_json (const Tree *tree)
{
  GString *out =
      g_string_new ("{\n\"program\": \"app\",\n\"tick_interval\": 1000,\n\"cost_centres\": [\n");

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    g_string_append_printf (out,
                            "{\"id\": %u, \"label\": \"%s\", \"module\": \"Main\", \"src_loc\": "
                            "\"%s\", \"is_caf\": false}, ",
                            70 - i, labels[i], locations[i % 3]);
  g_string_append (out, "{\"id\": 1, \"label\": \"MAIN\", \"module\": \"MAIN\", \"src_loc\": "
                        "\"<built-in>\", \"is_caf\": false}],\n\"profile\": ");

  for (guint i = 0; i < N_NODES; i++)
    {
      const Node *node = &tree->nodes[i];
      guint next_depth = i + 1 < N_NODES ? node[1].depth : 0;

      g_string_append_printf (
          out,
          "{\"id\": %u, \"entries\": %" G_GUINT64_FORMAT ", \"alloc\": %" G_GUINT64_FORMAT
          ", \"ticks\": %" G_GUINT64_FORMAT ", \"children\": [",
          i > 0 ? 70 - node->label : 1, node->entries, node->bytes, node->ticks);
      for (guint depth = next_depth; depth <= node->depth; depth++)
        g_string_append (out, depth == node->depth && next_depth > 0 ? "]}\n," : "]}");
    }

  return g_string_append (out, "\n}\n");
}

static HectoTrace *
load (GString *text)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);

  return hecto_test_load_bytes (bytes, NULL);
}

/* Adds up the nodes with @label, and for the total also all below them. */
static HectoCentreFigures
sum_naively (const Tree *tree, guint label, gsize member, guint torn)
{
  HectoCentreFigures figures = { 0 };
  guint inside_depth = G_MAXUINT;

  for (guint i = 1; i < N_NODES; i++)
    {
      const Node *node = &tree->nodes[i];
      guint64 value = i != torn ? G_STRUCT_MEMBER (guint64, node, member) : 0;

      if (node->depth <= inside_depth)
        inside_depth = node->label == label && i != torn ? node->depth : G_MAXUINT;
      figures.self_samples += node->label == label ? value : 0;
      figures.total_samples += inside_depth != G_MAXUINT ? value : 0;
    }

  return figures;
}

/* The figures may be off by the share @slack of the whole. */
static void
check (HectoTrace *trace, const Tree *tree, guint torn, double slack)
{
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);
  const HectoProfileFlags flags[] = { HECTO_PROFILE_DEFAULT, HECTO_PROFILE_BY_ALLOCATION,
                                      HECTO_PROFILE_BY_ENTRIES };
  const gsize members[] = { offsetof (Node, ticks), offsetof (Node, bytes),
                            offsetof (Node, entries) };

  for (guint measure = 0; measure < G_N_ELEMENTS (flags); measure++)
    {
      guint64 sum;
      g_autoptr (GArray) all = hecto_profile_measure (
          profile, (HectoProfileQuery){ HECTO_RANGE_ALL, flags[measure] }, &sum);
      double allowed = (measure < 2 ? slack * (double) sum : 0) + 0.5;
      guint n_checked = 0;

      for (guint i = 0; i < all->len; i++)
        for (guint label = 0; label < G_N_ELEMENTS (labels); label++)
          {
            HectoCentreFigures got = g_array_index (all, HectoCentreFigures, i);
            HectoCostCentre centre = hecto_profile_find_centre (trace, got.cost_centre);
            HectoCentreFigures want = sum_naively (tree, label, members[measure], torn);

            if (!g_str_equal (centre.label, labels[label]))
              continue;

            g_assert_cmpstr (centre.location, ==, locations[label % 3]);
            g_assert_cmpfloat_with_epsilon ((double) got.self_samples, (double) want.self_samples,
                                            allowed);
            g_assert_cmpfloat_with_epsilon ((double) got.total_samples, (double) want.total_samples,
                                            allowed);
            n_checked++;
          }

      g_assert_cmpuint (n_checked, ==, G_N_ELEMENTS (labels));
      if (measure < 2 && torn == N_NODES)
        g_assert_cmpuint (sum, ==, G_STRUCT_MEMBER (guint64, &tree->sum, members[measure]));
    }
}

static void
test_forms_agree (void)
{
  Tree tree = make_tree ();
  GString *exact[] = { write_text (&tree, TRUE, "\n", N_NODES),
                       write_text (&tree, TRUE, "\r\n", N_NODES), write_json (&tree) };
  g_autoptr (HectoTrace) rounded = load (write_text (&tree, FALSE, "\n", N_NODES));

  for (gsize i = 0; i < G_N_ELEMENTS (exact); i++)
    {
      g_autoptr (HectoTrace) trace = load (exact[i]);
      g_autofree char *loss = hecto_trace_describe_loss (trace);

      g_assert_cmpstr (loss, ==, NULL);
      g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
      check (trace, &tree, N_NODES, 0);
    }
  check (rounded, &tree, N_NODES, 0.03);
}

static void
test_a_torn_row_costs_that_row (void)
{
  for (guint round = 0; round < 20; round++)
    {
      Tree tree = make_tree ();
      guint torn = 1 + (guint) hecto_test_random (N_NODES - 1);
      g_autoptr (HectoTrace) trace = load (write_text (&tree, TRUE, "\n", torn));
      g_autofree char *loss = hecto_trace_describe_loss (trace);
      g_autofree char *place = g_strdup_printf ("in line %u.", torn + 10);

      g_assert_nonnull (strstr (loss, place));
      check (trace, &tree, torn, 0);
    }
}

/* What is cut short gives less and says so, or is refused. It never passes for whole. */
static void
test_cut_short (void)
{
  Tree tree = make_tree ();

  for (guint round = 0; round < 100; round++)
    {
      GString *text = round % 2 == 0 ? write_json (&tree) : write_text (&tree, TRUE, "\n", N_NODES);
      g_autoptr (HectoTrace) trace =
          load (g_string_truncate (text, hecto_test_random (text->len * 9 / 10)));
      guint64 sum = 0;

      if (trace == NULL)
        continue;

      g_array_unref (hecto_profile_measure (
          hecto_profile_get (trace, NULL, NULL, NULL),
          (HectoProfileQuery){ HECTO_RANGE_ALL, HECTO_PROFILE_BY_ALLOCATION }, &sum));
      g_assert_cmpuint (sum, <, tree.sum.bytes);
      g_assert_cmpint (hecto_trace_get_state (trace), !=, HECTO_TRACE_COMPLETE);
    }
}

static void
test_too_deep (void)
{
  GString *text = g_string_new ("{\"program\": \"app\", \"profile\": ");

  for (guint i = 0; i < 2 * HECTO_MAX_STACK_DEPTH; i++)
    g_string_append (text, "{\"id\": 1, \"ticks\": 1, \"children\": [");

  g_autoptr (HectoTrace) trace = load (text);
  g_autofree char *loss = hecto_trace_describe_loss (trace);

  g_assert_nonnull (strstr (loss, "over 60,000 frames"));
  g_assert_cmpuint (hecto_trace_get_prof_report (trace)->n_nodes, ==, HECTO_MAX_STACK_DEPTH);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/prof/forms-agree", test_forms_agree);
  g_test_add_func ("/prof/torn-row", test_a_torn_row_costs_that_row);
  g_test_add_func ("/prof/cut-short", test_cut_short);
  g_test_add_func ("/prof/too-deep", test_too_deep);
  return g_test_run ();
}
