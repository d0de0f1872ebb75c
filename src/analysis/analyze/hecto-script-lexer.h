#pragma once

#include <glib.h>

/* The tokens of a report script, which follow Haskell's lexical rules. */

typedef enum
{
  HECTO_TOKEN_END,
  HECTO_TOKEN_WORD, /* or a single sign, such as a bracket */
  HECTO_TOKEN_STRING,
  HECTO_TOKEN_NUMBER,
} HectoTokenKind;

typedef struct
{
  const char *source;
  const char *next;

  /* The current token. */
  HectoTokenKind kind;
  const char *start;
  GString *text; /* the value of a string, or the spelling of any other token */
  guint32 number;
} HectoLexer;

/* Reads the first token. The lexer must be cleared even if that fails. */
gboolean hecto_lexer_init (HectoLexer *self, const char *bytes, gsize length, GError **error);
void hecto_lexer_clear (HectoLexer *self);

gboolean hecto_lexer_advance (HectoLexer *self, GError **error);

/* Sets a HECTO_ERROR_BAD_SCRIPT with the line and column of @place, and returns FALSE. */
gboolean hecto_lexer_fail (const HectoLexer *self, const char *place, GError **error,
                           const char *format, ...) G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoLexer, hecto_lexer_clear)
