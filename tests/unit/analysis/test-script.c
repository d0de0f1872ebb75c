#include "analysis/analyze/hecto-script.h"
#include "base/hecto-error.h"
#include "support/hecto-test-log.h"

static HectoScript *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  HectoScript *script = hecto_script_parse (text, strlen (text), &error);

  g_assert_no_error (error);
  return script;
}

static const HectoStatement *
get_statement (const HectoScript *script, guint index)
{
  g_assert_cmpuint (index, <, script->statements->len);
  return &g_array_index (script->statements, HectoStatement, index);
}

static const HectoTerm *
get_term (const HectoScript *script, guint statement, guint index)
{
  const GArray *terms = get_statement (script, statement)->terms;

  g_assert_cmpuint (index, <, terms->len);
  return &g_array_index (terms, HectoTerm, index);
}

static void
test_grammar (void)
{
  g_autoptr (HectoScript) script =
      parse ("\xef\xbb\xbf-- first\r\nsection{- a {- b -} -}\"S\" GC as \"pauses\"\n"
             "sum[0x10,[0o17 , user],thread]all thread\n\"-^w\" by start 4294967295 -- last");

  g_assert_cmpuint (script->statements->len, ==, 5);
  g_assert_cmpstr (get_statement (script, 0)->title, ==, "S");
  g_assert_cmpstr (get_statement (script, 1)->title, ==, "pauses");
  g_assert_cmpint (get_statement (script, 2)->kind, ==, HECTO_STATEMENT_SUM);
  g_assert_cmpint (get_term (script, 2, 0)->item.number, ==, 16);
  g_assert_cmpint (get_term (script, 2, 1)->item.number, ==, 15);
  g_assert_cmpint (get_term (script, 2, 2)->kind, ==, HECTO_TERM_LABELS);
  g_assert_null (get_term (script, 2, 3)->pattern);
  g_assert_cmpint (get_statement (script, 3)->order, ==, HECTO_ROWS_BY_START);
  g_assert_cmpstr (g_regex_get_pattern (get_term (script, 3, 0)->pattern), ==, "^w");
  g_assert_true (get_term (script, 3, 0)->is_negated);
  g_assert_cmpint (get_term (script, 4, 0)->item.number, ==, G_MAXUINT32);
}

static void
test_escapes (void)
{
  g_autoptr (HectoScript) script =
      parse ("\"é\\233\\xe9\\o351\\&1 \\t\\\"\\\\ \\SOH\\SO\\&H\\^A\\DEL\\SP a\\ \n \\b -- {-\"");

  g_assert_cmpstr (get_term (script, 0, 0)->item.label, ==,
                   "éééé1 \t\"\\ \001\016H\001\177  ab -- {-");
}

static void
test_errors (void)
{
  static const struct
  {
    const char *script;
    const char *message;
  } cases[] = {
    { "", "line 1, column 1: The script ends too soon. Expected section*" },
    { "GC\n  any [GC]", "line 2, column 3: “any” does not belong here.*" },
    { "GC\r\nGC\rGCs", "line 3, column 1: “GCs”*" },
    { "\"é\" as GC", "line 1, column 8: “GC”*double quotes." },
    { "section “S”", "line 1, column 9: ““”*straight*" },
    { "all user by size", "line 1, column 13: “size”*total, name or start." },
    { "all user as \"x\"", "line 1, column 10: “as”*" },
    { "sum []", "line 1, column 6: “]”*" },
    { "sum [GC user]", "line 1, column 9: *comma*" },
    { "sum [GC,", "line 1, column 9: The script ends*" },
    { "sum [GC]]", "line 1, column 9: “]”*" },
    { "GC\n{- {- -}", "line 2, column 1: This comment never ends." },
    { "GC \"a\nb\"", "line 1, column 4: This string does not end*" },
    { "all thread \"\\d\"", "line 1, column 13: This escape*" },
    { "\"\\0\"", "line 1, column 2: This escape*" },
    { "\"\\xd800\"", "line 1, column 2: This escape*" },
    { "\"\\", "line 1, column 2: This escape*" },
    { "all thread \"(\"", "line 1, column 12: *" },
    { "4294967296", "line 1, column 1: A thread’s number*" },
    { "GC\n\"caf\xe9\"", "line 2, column 5: This is not UTF-8*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hecto_script_parse (cases[i].script, strlen (cases[i].script), &error));
      g_assert_error (error, HECTO_ERROR, HECTO_ERROR_BAD_SCRIPT);
      if (!g_pattern_match_simple (cases[i].message, error->message))
        g_assert_cmpstr (error->message, ==, cases[i].message);
    }
}

static HectoScript *
parse_nested (gsize depth, GError **error)
{
  g_autofree char *opening = g_strnfill (depth, '[');
  g_autofree char *closing = g_strnfill (depth, ']');
  g_autofree char *text = g_strconcat ("sum", opening, "GC", closing, NULL);

  return hecto_script_parse (text, strlen (text), error);
}

static void
test_limits (void)
{
  g_autofree char *padded = g_strnfill (HECTO_SCRIPT_MAX_SIZE + 1, ' ');
  g_autoptr (HectoScript) deepest = parse_nested (HECTO_SCRIPT_MAX_DEPTH, NULL);
  g_autoptr (HectoScript) longest = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (deepest);
  g_assert_null (parse_nested (HECTO_SCRIPT_MAX_DEPTH + 1, &error));
  g_assert_cmpstr (error->message, ==, "line 1, column 104: Lists may be nested at most 100 deep.");
  g_clear_error (&error);

  padded[0] = '1';
  longest = hecto_script_parse (padded, HECTO_SCRIPT_MAX_SIZE, NULL);
  g_assert_nonnull (longest);
  g_assert_null (hecto_script_parse (padded, HECTO_SCRIPT_MAX_SIZE + 1, &error));
  g_assert_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT);
}

static void
test_damage (void)
{
  static const char signs[] = "\"\\[],{}-\n\r 0x^&\xc3\0";

  for (guint round = 0; round < 5000; round++)
    {
      gsize length = hecto_test_random (strlen (hecto_default_totals_script)) + 1;
      g_autofree char *bytes = g_memdup2 (hecto_default_totals_script, length);
      g_autoptr (HectoScript) script = NULL;
      g_autoptr (GError) error = NULL;

      for (guint64 i = hecto_test_random (6); i > 0; i--)
        bytes[hecto_test_random (length)] = signs[hecto_test_random (sizeof signs)];

      script = hecto_script_parse (bytes, length, &error);
      g_assert_true (script != NULL ? error == NULL : g_str_has_prefix (error->message, "line "));
      g_assert_true (script == NULL || memchr (bytes, '\0', length) == NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/script/grammar", test_grammar);
  g_test_add_func ("/script/escapes", test_escapes);
  g_test_add_func ("/script/errors", test_errors);
  g_test_add_func ("/script/limits", test_limits);
  g_test_add_func ("/script/damage", test_damage);
  return g_test_run ();
}
