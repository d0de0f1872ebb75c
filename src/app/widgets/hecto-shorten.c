/* Cuts very long text from a log to a length that a list row can lay out quickly. */

#include "app/widgets/hecto-shorten.h"

#define MAX_CHARACTERS 1000

char *
hecto_shorten (const char *text)
{
  g_autofree char *start = NULL;

  if (g_utf8_strlen (text, -1) <= MAX_CHARACTERS)
    return g_strdup (text);

  start = g_utf8_substring (text, 0, MAX_CHARACTERS);
  return g_strconcat (start, "…", NULL);
}
