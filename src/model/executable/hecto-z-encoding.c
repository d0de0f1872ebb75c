/* Splits a symbol into its package, module and name, and decodes each. */

#include "model/executable/hecto-z-encoding.h"

#include <string.h>

/* GHC allows 64 fields in a tuple. */
#define MAX_TUPLE_SIZE 64

/* These list pairs: the letter after "z" or "Z", and what the two stand for. */
#define AFTER_LOWER_Z "zza&b|c^d$e=g>h#i.l<m-n!p+q'r\\s/t*u_v%"
#define AFTER_UPPER_Z "ZZL(R)M[N]C:"

static char
look_up (const char *pairs, char letter)
{
  for (; *pairs != '\0'; pairs += 2)
    if (pairs[0] == letter)
      return pairs[1];

  return '\0';
}

/* Decodes "z3bbU" for a character by its code, "Z3T" for (,,) and "Z3H" for (#,,#). Returns what
 * follows, or NULL if @code is none of these. */
static const char *
append_numbered (GString *out, const char *code)
{
  char *end;
  guint64 number = g_ascii_strtoull (code + 1, &end, code[0] == 'z' ? 16 : 10);

  if (code[0] == 'z' && *end == 'U' && number > 0 && number <= G_MAXINT32
      && g_unichar_validate ((gunichar) number))
    {
      g_string_append_unichar (out, (gunichar) number);
      return end + 1;
    }
  if (code[0] != 'Z' || (*end != 'T' && *end != 'H') || number > MAX_TUPLE_SIZE)
    return NULL;

  g_string_append (out, *end == 'H' ? "(#" : "(");
  for (guint64 i = 1; i < number; i++)
    g_string_append_c (out, ',');
  g_string_append (out, *end == 'H' ? "#)" : ")");
  return end + 1;
}

char *
hecto_z_decode (const char *encoded)
{
  GString *out = g_string_new (NULL);

  for (const char *at = encoded, *next; *at != '\0'; at = next)
    {
      gboolean is_escape = (*at == 'z' || *at == 'Z') && at[1] != '\0';
      char plain = is_escape ? look_up (*at == 'z' ? AFTER_LOWER_Z : AFTER_UPPER_Z, at[1]) : '\0';

      next = is_escape && g_ascii_isdigit (at[1]) ? append_numbered (out, at) : NULL;
      if (next == NULL)
        {
          g_string_append_c (out, plain != '\0' ? plain : *at);
          next = at + (plain != '\0' ? 2 : 1);
        }
    }

  return g_string_free (out, FALSE);
}

HectoSymbolName
hecto_symbol_name_parse (const char *symbol)
{
  g_autofree char *stem = g_strndup (symbol, strlen (symbol) - strlen ("_info"));
  g_auto (GStrv) parts = g_strsplit (stem, "_", 4);
  guint n_parts = g_strv_length (parts);
  g_autofree char *first = hecto_z_decode (n_parts > 0 ? parts[0] : "");

  /* The program's own modules have no package. The name of a package has a version after a dash,
   * or else is one of GHC's own, in lower case. */
  guint module = !g_ascii_isupper (first[0]) || strchr (first, '-') != NULL;

  if (g_str_has_prefix (stem, "stg_"))
    return (HectoSymbolName){ NULL, g_strdup (stem + strlen ("stg_")) };
  if (n_parts < module + 2 || !g_ascii_isupper (parts[module][0]))
    return (HectoSymbolName){ NULL, g_steal_pointer (&stem) };

  return (HectoSymbolName){ hecto_z_decode (parts[module]), hecto_z_decode (parts[module + 1]) };
}

void
hecto_symbol_name_clear (HectoSymbolName *self)
{
  g_free (self->module);
  g_free (self->name);
}
