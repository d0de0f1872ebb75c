#include "model/hecto-event-filter.h"

struct _HectoPattern
{
  HectoTextFlags text_flags;
  GRegex *regex;

  /* Plain text, which is much faster to find. */
  char *needle;
  gboolean ignore_case;
};

HectoPattern *
hecto_pattern_new (const char *text, HectoPatternFlags flags, HectoTextFlags text_flags,
                   GError **error)
{
  g_autoptr (HectoPattern) self = g_atomic_rc_box_new0 (HectoPattern);
  g_autofree char *escaped = NULL;

  self->text_flags = text_flags;
  self->ignore_case = (flags & HECTO_PATTERN_IGNORE_CASE) != 0;

  if (!(flags & HECTO_PATTERN_REGEX))
    {
      if (!self->ignore_case || g_str_is_ascii (text))
        {
          self->needle = g_strdup (text);
          return g_steal_pointer (&self);
        }

      escaped = g_regex_escape_string (text, -1);
      text = escaped;
    }

  self->regex = g_regex_new (text, G_REGEX_OPTIMIZE | (self->ignore_case ? G_REGEX_CASELESS : 0),
                             G_REGEX_MATCH_DEFAULT, error);
  return self->regex != NULL ? g_steal_pointer (&self) : NULL;
}

HectoPattern *
hecto_pattern_ref (HectoPattern *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  HectoPattern *self = data;

  g_clear_pointer (&self->regex, g_regex_unref);
  g_free (self->needle);
}

void
hecto_pattern_unref (HectoPattern *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

/* Unlike strcasestr() it does not depend on the locale, and it is faster on short lines. */
static const char *
find_ignoring_case (const char *text, const char *needle)
{
  const char initials[] = { g_ascii_tolower (needle[0]), g_ascii_toupper (needle[0]), '\0' };
  gsize length = strlen (needle);

  while (length > 0 && (text = strpbrk (text, initials)) != NULL
         && g_ascii_strncasecmp (text, needle, length) != 0)
    text++;

  return text;
}

static gboolean
find_regex (const GRegex *regex, const char *text, gsize *start, gsize *end)
{
  g_autoptr (GMatchInfo) match = NULL;
  int from;
  int to;

  if (!g_regex_match (regex, text, G_REGEX_MATCH_DEFAULT, &match)
      || !g_match_info_fetch_pos (match, 0, &from, &to))
    return FALSE;

  *start = (gsize) from;
  *end = (gsize) to;
  return TRUE;
}

gboolean
hecto_pattern_find (const HectoPattern *self, const char *text, gsize *start, gsize *end)
{
  const char *found;

  if (self->regex != NULL)
    return find_regex (self->regex, text, start, end);

  found = self->ignore_case ? find_ignoring_case (text, self->needle) : strstr (text, self->needle);
  if (found == NULL)
    return FALSE;

  *start = (gsize) (found - text);
  *end = *start + strlen (self->needle);
  return TRUE;
}

gboolean
hecto_event_filter_needs_event (const HectoEventFilter *self)
{
  return self->kinds != 0 || self->tags != 0 || self->by_thread || self->pattern != NULL;
}

gboolean
hecto_event_filter_matches (const HectoEventFilter *self, const HectoEvent *event, GString *scratch)
{
  gsize start;
  gsize end;

  if ((self->kinds != 0 && !(self->kinds & HECTO_KIND_BIT (hecto_event_get_kind (event))))
      || !hecto_event_filter_allows_tag (self, event->tag)
      || (self->by_cap && event->cap != self->cap)
      || (self->by_thread && hecto_event_get_thread (event) != self->thread))
    return FALSE;

  if (self->pattern == NULL)
    return TRUE;

  g_string_truncate (scratch, 0);
  hecto_event_append_text (event, scratch, self->pattern->text_flags);
  return hecto_pattern_find (self->pattern, scratch->str, &start, &end);
}

HectoEventFilter
hecto_event_filter_copy (const HectoEventFilter *self)
{
  if (self == NULL)
    return (HectoEventFilter){ 0 };

  if (self->pattern != NULL)
    hecto_pattern_ref (self->pattern);

  return *self;
}

void
hecto_event_filter_clear (HectoEventFilter *self)
{
  g_clear_pointer (&self->pattern, hecto_pattern_unref);
}
