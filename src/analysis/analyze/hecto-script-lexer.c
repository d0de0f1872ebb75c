/* Splits a report script into words, numbers and strings, with Haskell's comments and escapes. */

#include "config.h"

#include "analysis/analyze/hecto-script-lexer.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static gboolean
is_line_end (const char *place)
{
  return place[0] == '\n' || (place[0] == '\r' && place[1] != '\n');
}

gboolean
hecto_lexer_fail (const HectoLexer *self, const char *place, GError **error, const char *format,
                  ...)
{
  g_autofree char *message = NULL;
  guint line = 1;
  guint column = 1;
  va_list arguments;

  for (const char *p = self->source; p < place; p = g_utf8_next_char (p))
    {
      line += is_line_end (p) ? 1 : 0;
      column = is_line_end (p) ? 1 : column + 1;
    }

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_set_error (error, HECTO_ERROR, HECTO_ERROR_BAD_SCRIPT, _ ("line %u, column %u: %s"), line,
               column, message);
  return FALSE;
}

static gboolean
take (HectoLexer *self, const char *text)
{
  if (strncmp (self->next, text, strlen (text)) != 0)
    return FALSE;

  self->next += strlen (text);
  return TRUE;
}

static void
skip_space (HectoLexer *self)
{
  while (*self->next == '\v' || g_unichar_isspace (g_utf8_get_char (self->next)))
    self->next = g_utf8_next_char (self->next);
}

static gboolean
skip_block_comment (HectoLexer *self, GError **error)
{
  for (guint depth = 1; depth > 0;)
    {
      if (take (self, "{-"))
        depth++;
      else if (take (self, "-}"))
        depth--;
      else if (*self->next != '\0')
        self->next++;
      else
        return hecto_lexer_fail (self, self->start, error, _ ("This comment never ends."));
    }

  return TRUE;
}

static gboolean
skip_layout (HectoLexer *self, GError **error)
{
  for (;;)
    {
      skip_space (self);
      self->start = self->next;

      if (take (self, "--"))
        self->next += strcspn (self->next, "\r\n");
      else if (!take (self, "{-"))
        return TRUE;
      else if (!skip_block_comment (self, error))
        return FALSE;
    }
}

/* Returns FALSE if there are no digits, or if their value exceeds 32 bits. */
static gboolean
take_digits (HectoLexer *self, guint base, guint32 *number)
{
  const char *start = self->next;
  guint64 value = 0;

  for (guint digit;
       value <= G_MAXUINT32 && (digit = (guint) g_ascii_xdigit_value (*self->next)) < base;
       self->next++)
    value = value * base + digit;

  *number = (guint32) value;
  return self->next > start && value <= G_MAXUINT32;
}

/* Reads what follows a backslash. Returns 0, which no string may contain, if that is not a valid
 * escape. */
static gunichar
take_escape (HectoLexer *self)
{
  static const char letters[] = "abfnrtv\\\"'";
  static const char meanings[] = "\a\b\f\n\r\t\v\\\"'";
  /* The names are listed from code 1 on, which also tries SOH before its prefix SO. */
  static const char *const names[] = {
    "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS",  "HT",  "LF",  "VT",
    "FF",  "CR",  "SO",  "SI",  "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN",
    "ETB", "CAN", "EM",  "SUB", "ESC", "FS",  "GS",  "RS",  "US",  "SP",
  };
  const char *letter = memchr (letters, *self->next, sizeof letters - 1);
  guint base = 10;
  guint32 code;

  if (letter != NULL)
    {
      self->next++;
      return (gunichar) meanings[letter - letters];
    }

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (take (self, names[i]))
      return i + 1;

  if (take (self, "DEL"))
    return 0x7f;
  if (take (self, "^"))
    return *self->next >= 'A' && *self->next <= '_' ? (gunichar) (*self->next++ - '@') : 0;

  if (take (self, "x"))
    base = 16;
  else if (take (self, "o"))
    base = 8;

  return take_digits (self, base, &code) && g_unichar_validate (code) ? code : 0;
}

/* Skips one of the two escapes that stand for nothing: \& and white space between two
 * backslashes. */
static gboolean
take_gap (HectoLexer *self)
{
  const char *start = self->next;

  if (take (self, "&"))
    return TRUE;

  skip_space (self);
  if (self->next > start && take (self, "\\"))
    return TRUE;

  self->next = start;
  return FALSE;
}

static gboolean
read_string (HectoLexer *self, GError **error)
{
  self->kind = HECTO_TOKEN_STRING;

  while (!take (self, "\""))
    {
      const char *place = self->next;

      if (*place == '\0' || is_line_end (place))
        return hecto_lexer_fail (self, self->start, error,
                                 _ ("This string does not end on its line."));

      if (!take (self, "\\"))
        g_string_append_c (self->text, *self->next++);
      else if (!take_gap (self))
        {
          gunichar character = take_escape (self);

          if (character == 0)
            return hecto_lexer_fail (self, place, error,
                                     _ ("This escape is not valid. Write \\\\ for a backslash."));
          g_string_append_unichar (self->text, character);
        }
    }

  return TRUE;
}

static gboolean
read_number (HectoLexer *self, GError **error)
{
  guint base = 10;

  self->kind = HECTO_TOKEN_NUMBER;
  if (take (self, "0x") || take (self, "0X"))
    base = 16;
  else if (take (self, "0o") || take (self, "0O"))
    base = 8;

  return take_digits (self, base, &self->number)
         || hecto_lexer_fail (self, self->start, error,
                              _ ("A thread’s number lies between 0 and %u."), G_MAXUINT32);
}

static gboolean
is_in_word (const char *place)
{
  return *place == '_' || *place == '\'' || g_unichar_isalnum (g_utf8_get_char (place));
}

static void
read_word (HectoLexer *self)
{
  self->kind = HECTO_TOKEN_WORD;

  do
    self->next = g_utf8_next_char (self->next);
  while (is_in_word (self->start) && is_in_word (self->next));
}

gboolean
hecto_lexer_advance (HectoLexer *self, GError **error)
{
  g_string_truncate (self->text, 0);

  if (!skip_layout (self, error))
    return FALSE;
  if (take (self, "\""))
    return read_string (self, error);

  if (*self->next == '\0')
    self->kind = HECTO_TOKEN_END;
  else if (!g_ascii_isdigit (*self->next))
    read_word (self);
  else if (!read_number (self, error))
    return FALSE;

  g_string_append_len (self->text, self->start, self->next - self->start);
  return TRUE;
}

gboolean
hecto_lexer_init (HectoLexer *self, const char *bytes, gsize length, GError **error)
{
  gsize n_marks = strlen (BYTE_ORDER_MARK);
  const char *bad;

  if (length >= n_marks && memcmp (bytes, BYTE_ORDER_MARK, n_marks) == 0)
    {
      bytes += n_marks;
      length -= n_marks;
    }

  *self = (HectoLexer){
    .source = g_strndup (length > 0 ? bytes : "", length),
    .text = g_string_new (NULL),
  };
  self->next = self->source;

  if (!g_utf8_validate_len (self->source, length, &bad))
    return hecto_lexer_fail (self, bad, error, _ ("This is not UTF-8 text. Save it as UTF-8."));

  return hecto_lexer_advance (self, error);
}

void
hecto_lexer_clear (HectoLexer *self)
{
  g_free ((char *) self->source);
  if (self->text != NULL)
    g_string_free (self->text, TRUE);
}
