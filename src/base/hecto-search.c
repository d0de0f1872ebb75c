/* Matches the text of a search entry against the cells of a table. */

#include "base/hecto-search.h"

struct _HectoSearch
{
  gboolean is_empty;
  GRegex *pattern; /* NULL if the text is too long for one */
};

HectoSearch *
hecto_search_new (const char *text)
{
  HectoSearch *self = g_new (HectoSearch, 1);
  g_autofree char *literal = g_regex_escape_string (text != NULL ? text : "", -1);

  self->is_empty = literal[0] == '\0';
  self->pattern = g_regex_new (literal, G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT, NULL);
  return self;
}

void
hecto_search_free (HectoSearch *self)
{
  g_clear_pointer (&self->pattern, g_regex_unref);
  g_free (self);
}

gboolean
hecto_search_finds (const HectoSearch *self, const char *text)
{
  return self->is_empty
         || (text != NULL && self->pattern != NULL
             && g_regex_match (self->pattern, text, G_REGEX_MATCH_DEFAULT, NULL));
}
