/* Turns bytes from a log, which may hold anything, into text that is safe to print or draw. */

#include "base/hecto-text.h"

#define REPLACEMENT_CHARACTER 0xfffd
#define FIRST_CONTROL_PICTURE 0x2400
#define DELETE_PICTURE 0x2421
#define ASCII_DELETE 0x7f
#define ASCII_SHIFT_OUT 0x0e
#define INVALID_CHARACTER ((gunichar) -1)

/* Takes one character off @text, or else one byte, for which it gives INVALID_CHARACTER. */
static gunichar
next_character (HectoBytes *text)
{
  gunichar character = (guchar) text->data[0];
  gsize size = 1;

  if (character > ASCII_DELETE)
    {
      character = g_utf8_get_char_validated (text->data, (gssize) text->length);
      if (g_unichar_validate (character))
        size = (gsize) g_unichar_to_utf8 (character, NULL);
      else
        character = INVALID_CHARACTER;
    }

  text->data += size;
  text->length -= size;
  return character;
}

static gboolean
is_noncharacter (gunichar character)
{
  return (character >= 0xfdd0 && character <= 0xfdef) || (character & 0xfffe) == 0xfffe;
}

static gunichar
make_harmless (gunichar character, HectoTextFlags flags)
{
  if ((character == '\n' || character == '\t') && !(flags & HECTO_TEXT_ONE_LINE))
    return character;
  if (character < ' ')
    return FIRST_CONTROL_PICTURE + character;
  if (character == ASCII_DELETE)
    return DELETE_PICTURE;
  if (character == INVALID_CHARACTER || g_unichar_iscntrl (character))
    return REPLACEMENT_CHARACTER;
  if ((flags & HECTO_TEXT_FOR_DRAWING) && is_noncharacter (character))
    return REPLACEMENT_CHARACTER;
  if (character == 0x2028 || character == 0x2029) /* Pango breaks a line at these */
    return flags & HECTO_TEXT_ONE_LINE ? FIRST_CONTROL_PICTURE + '\n' : character;

  return character;
}

void
hecto_text_append_safe (GString *out, HectoBytes text, HectoTextFlags flags)
{
  while (text.length > 0)
    {
      gsize plain = 0;

      while (plain < text.length && (guchar) (text.data[plain] - ' ') < ASCII_DELETE - ' ')
        plain++;

      hecto_text_append (out, text.data, plain);
      text.data += plain;
      text.length -= plain;

      if (text.length > 0)
        g_string_append_unichar (out, make_harmless (next_character (&text), flags));
    }
}

char *
hecto_text_dup_safe (const char *text)
{
  g_autoptr (GString) out = g_string_new (NULL);

  hecto_text_append_safe (out, (HectoBytes){ text, strlen (text) }, HECTO_TEXT_ONE_LINE);

  /* A GString takes at least 128 bytes, and a caller may keep a million short names. */
  return g_strndup (out->str, out->len);
}

static gboolean
has_glyph (gunichar character)
{
  GUnicodeType type = g_unichar_type (character);

  return g_unichar_isprint (character) && type != G_UNICODE_PRIVATE_USE
         && type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

void
hecto_text_append_printable (GString *out, HectoBytes text)
{
  while (text.length > 0)
    {
      gunichar character = next_character (&text);

      g_string_append_unichar (out, has_glyph (character) ? character : '.');
    }
}

void
hecto_text_append_haskell (GString *out, HectoBytes text)
{
  static const char *const controls[] = {
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "a",   "b",   "t",   "n",
    "v",   "f",   "r",   "SO",  "SI",  "DLE", "DC1", "DC2", "DC3", "DC4", "NAK",
    "SYN", "ETB", "CAN", "EM",  "SUB", "ESC", "FS",  "GS",  "RS",  "US",
  };
  gunichar previous = 0;

  g_string_append_c (out, '"');

  while (text.length > 0)
    {
      gunichar character = next_character (&text);

      if (character == INVALID_CHARACTER)
        character = REPLACEMENT_CHARACTER;

      /* An empty escape keeps this character from extending the escape before it. */
      if ((previous > ASCII_DELETE && character >= '0' && character <= '9')
          || (previous == ASCII_SHIFT_OUT && character == 'H'))
        g_string_append (out, "\\&");

      if (character < G_N_ELEMENTS (controls))
        g_string_append_printf (out, "\\%s", controls[character]);
      else if (character == ASCII_DELETE)
        g_string_append (out, "\\DEL");
      else if (character > ASCII_DELETE)
        g_string_append_printf (out, "\\%u", character);
      else if (character == '"' || character == '\\')
        g_string_append_printf (out, "\\%c", (char) character);
      else
        g_string_append_c (out, (char) character);

      previous = character;
    }

  g_string_append_c (out, '"');
}

gboolean
hecto_text_next_item (HectoBytes *list, HectoBytes *item)
{
  gsize taken;

  while (list->length > 0 && list->data[list->length - 1] == '\0')
    list->length--;

  if (list->length == 0)
    return FALSE;

  *item = (HectoBytes){ list->data, strnlen (list->data, list->length) };
  taken = MIN (list->length, item->length + 1);
  list->data += taken;
  list->length -= taken;
  return TRUE;
}

/* This writes two digits at a time, straight to their places. */
void
hecto_text_append_long_decimal (GString *out, guint64 number)
{
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";
  const gsize max_digits = 20;
  gsize n_digits = number < 100000000 ? 1 : 9;

  for (guint64 limit = n_digits == 1 ? 10 : 1000000000; n_digits < max_digits && number >= limit;
       limit *= 10)
    n_digits++;

  if (G_UNLIKELY (out->len + n_digits >= out->allocated_len))
    g_string_set_size (out, out->len + n_digits);
  else
    out->len += n_digits;

  char *end = out->str + out->len;

  *end = '\0';
  for (; number >= 10; number /= 100)
    memcpy (end -= 2, &pairs[2 * (number % 100)], 2);
  if (n_digits % 2 == 1)
    end[-1] = (char) ('0' + number);
}
