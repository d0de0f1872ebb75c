/* Parses the report scripts of ghc-events-analyze, and holds the default scripts. */

#include "config.h"

#include "analysis/analyze/hecto-script.h"

#include <glib/gi18n.h>

#include "analysis/analyze/hecto-script-lexer.h"
#include "base/hecto-error.h"

#define MAX_QUOTED_CHARACTERS 40

const char hecto_default_totals_script[] =
    "GC\n"
    "section \"USER EVENTS (user events are corrected for GC)\"\n"
    "all user by total\n"
    "sum user\n"
    "section \"THREAD EVENTS\"\n"
    "all thread by name\n"
    "sum thread\n";

const char hecto_default_timed_script[] = "GC\n"
                                          "section \"USER EVENTS\"\n"
                                          "all user by name\n"
                                          "section \"THREAD EVENTS\"\n"
                                          "all thread by name\n";

/* Each function of the parser returns FALSE once it has set the error. */
typedef struct
{
  HectoLexer *lexer;
  HectoScript *script;
  GError **error;
} Parser;

static gboolean
advance (Parser *self)
{
  return hecto_lexer_advance (self->lexer, self->error);
}

static gboolean
is_at (const Parser *self, const char *word)
{
  return self->lexer->kind == HECTO_TOKEN_WORD && g_str_equal (self->lexer->text->str, word);
}

/* @wanted is a whole sentence that says what was expected. */
static gboolean
fail_unexpected (Parser *self, const char *wanted)
{
  const HectoLexer *lexer = self->lexer;
  glong length = g_utf8_pointer_to_offset (lexer->start, lexer->next);
  g_autofree char *found = g_utf8_substring (lexer->start, 0, MIN (length, MAX_QUOTED_CHARACTERS));

  if (lexer->kind == HECTO_TOKEN_END)
    /* Translators: a sentence that says what was expected */
    return hecto_lexer_fail (lexer, lexer->start, self->error, _ ("The script ends too soon. %s"),
                             wanted);

  /* Translators: a word of a script, then a sentence that says what was expected */
  return hecto_lexer_fail (lexer, lexer->start, self->error, _ ("“%s” does not belong here. %s"),
                           found, wanted);
}

static gboolean
parse_string (Parser *self, const char **text)
{
  if (self->lexer->kind != HECTO_TOKEN_STRING)
    return fail_unexpected (self, _ ("Expected text in straight double quotes."));

  *text = g_string_chunk_insert (self->script->texts, self->lexer->text->str);
  return advance (self);
}

static gboolean
parse_item (Parser *self, GArray *terms, const char *wanted)
{
  HectoTerm term = { .kind = HECTO_TERM_ITEM };

  if (self->lexer->kind == HECTO_TOKEN_STRING)
    term.item = (HectoItemKey){
      .kind = HECTO_ITEM_LABEL,
      .label = g_string_chunk_insert (self->script->texts, self->lexer->text->str),
    };
  else if (self->lexer->kind == HECTO_TOKEN_NUMBER)
    term.item = (HectoItemKey){ .kind = HECTO_ITEM_THREAD, .number = self->lexer->number };
  else if (is_at (self, "GC"))
    term.item = (HectoItemKey){ .kind = HECTO_ITEM_GC };
  else
    return fail_unexpected (self, wanted);

  g_array_append_val (terms, term);
  return advance (self);
}

static gboolean
parse_threads (Parser *self, GArray *terms)
{
  const HectoLexer *lexer = self->lexer;
  HectoTerm term = { .kind = HECTO_TERM_THREADS };
  g_autoptr (GError) error = NULL;

  if (lexer->kind == HECTO_TOKEN_STRING)
    {
      term.is_negated = lexer->text->str[0] == '-';
      term.pattern = g_regex_new (lexer->text->str + term.is_negated, G_REGEX_DEFAULT,
                                  G_REGEX_MATCH_DEFAULT, &error);
      if (term.pattern == NULL)
        return hecto_lexer_fail (lexer, lexer->start, self->error, "%s", error->message);
    }

  g_array_append_val (terms, term);
  return term.pattern == NULL || advance (self);
}

static gboolean
parse_term (Parser *self, GArray *terms)
{
  const HectoTerm labels = { .kind = HECTO_TERM_LABELS };

  if (is_at (self, "thread"))
    return advance (self) && parse_threads (self, terms);

  if (!is_at (self, "user"))
    return parse_item (
        self, terms,
        /* Translators: user, thread and GC are keywords */
        _ ("Expected user, thread, GC, a label in quotes, a thread’s number or a list in [ ]."));

  g_array_append_val (terms, labels);
  return advance (self);
}

/* Brackets only group a union, so counting their depth is enough and no recursion is needed. */
static gboolean
parse_filter (Parser *self, GArray *terms)
{
  guint depth = 0;

  do
    {
      while (is_at (self, "["))
        {
          if (++depth > HECTO_SCRIPT_MAX_DEPTH)
            return hecto_lexer_fail (self->lexer, self->lexer->start, self->error,
                                     _ ("Lists may be nested at most %d deep."),
                                     HECTO_SCRIPT_MAX_DEPTH);
          if (!advance (self))
            return FALSE;
        }

      if (!parse_term (self, terms))
        return FALSE;

      for (; depth > 0 && is_at (self, "]"); depth--)
        if (!advance (self))
          return FALSE;

      if (depth == 0)
        return TRUE;
      if (!is_at (self, ","))
        return fail_unexpected (self, _ ("Expected a comma or ]."));
    }
  while (advance (self));

  return FALSE;
}

static gboolean
parse_title (Parser *self, HectoStatement *statement)
{
  return !is_at (self, "as") || (advance (self) && parse_string (self, &statement->title));
}

static gboolean
parse_order (Parser *self, HectoStatement *statement)
{
  static const char *const names[] = {
    [HECTO_ROWS_BY_NAME] = "name",
    [HECTO_ROWS_BY_TOTAL] = "total",
    [HECTO_ROWS_BY_START] = "start",
  };

  if (!is_at (self, "by"))
    return TRUE;
  if (!advance (self))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (is_at (self, names[i]))
      {
        statement->order = (HectoRowOrder) i;
        return advance (self);
      }

  /* Translators: total, name and start are keywords */
  return fail_unexpected (self, _ ("Expected total, name or start."));
}

static gboolean
parse_statement (Parser *self, HectoStatement *statement)
{
  if (is_at (self, "section"))
    {
      statement->kind = HECTO_STATEMENT_SECTION;
      return advance (self) && parse_string (self, &statement->title);
    }

  if (is_at (self, "sum"))
    {
      statement->kind = HECTO_STATEMENT_SUM;
      return advance (self) && parse_filter (self, statement->terms)
             && parse_title (self, statement);
    }

  if (is_at (self, "all"))
    {
      statement->kind = HECTO_STATEMENT_ALL;
      return advance (self) && parse_filter (self, statement->terms)
             && parse_order (self, statement);
    }

  statement->kind = HECTO_STATEMENT_ITEM;
  return parse_item (self, statement->terms,
                     /* Translators: section, all, sum and GC are keywords */
                     _ ("Expected section, all, sum, GC, a label in quotes or a thread’s number."))
         && parse_title (self, statement);
}

static void
clear_term (gpointer data)
{
  HectoTerm *term = data;

  g_clear_pointer (&term->pattern, g_regex_unref);
}

static void
clear_statement (gpointer data)
{
  HectoStatement *statement = data;

  g_array_unref (statement->terms);
}

HectoScript *
hecto_script_parse (const char *bytes, gsize length, GError **error)
{
  g_autoptr (HectoScript) self = g_new (HectoScript, 1);
  g_auto (HectoLexer) lexer = { 0 };
  Parser parser = { &lexer, self, error };

  self->statements = g_array_new (FALSE, FALSE, sizeof (HectoStatement));
  self->texts = g_string_chunk_new (256);
  g_array_set_clear_func (self->statements, clear_statement);

  if (length > HECTO_SCRIPT_MAX_SIZE)
    {
      g_set_error_literal (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                           _ ("A script may be at most 1 MiB long."));
      return NULL;
    }

  if (!hecto_lexer_init (&lexer, bytes, length, error))
    return NULL;

  do
    {
      HectoStatement statement = { .terms = g_array_new (FALSE, FALSE, sizeof (HectoTerm)) };
      gboolean is_valid;

      g_array_set_clear_func (statement.terms, clear_term);
      is_valid = parse_statement (&parser, &statement);
      g_array_append_val (self->statements, statement);
      if (!is_valid)
        return NULL;
    }
  while (lexer.kind != HECTO_TOKEN_END);

  return g_steal_pointer (&self);
}

void
hecto_script_free (HectoScript *self)
{
  g_array_unref (self->statements);
  g_string_chunk_free (self->texts);
  g_free (self);
}
