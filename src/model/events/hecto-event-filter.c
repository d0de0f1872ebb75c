/* Tests events against a filter, and searches their text. Formatting an event is the slow part, so
 * results are cached by event type and by payload. */

#include "model/events/hecto-event-filter.h"

struct _HectoPattern
{
  HectoTextFlags text_flags;
  GRegex *regex;

  /* A pattern without a regex is plain text, which is much faster to find. */
  char *needle;
  gboolean ignore_case;
  gboolean ignores_digits;
};

#define MATCH_RESULT_BITS 10
#define MAX_REMEMBERED_PAYLOAD 32

typedef struct
{
  const HectoEventType *type;
  guint32 size;
  gboolean matches;
  guint8 payload[MAX_REMEMBERED_PAYLOAD];
} MatchResult;

typedef struct
{
  const HectoEventType *type;
  gboolean is_decided; /* all events of the type have the same result */
  gboolean matches;
} TypeMatchResult;

struct _HectoMatchCache
{
  GString *text;
  MatchResult *by_payload; /* both tables are made when first needed */
  TypeMatchResult *by_tag;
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
          self->ignores_digits = strpbrk (text, "0123456789") == NULL;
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

/* Unlike strcasestr(), this search does not depend on the locale, and it is faster on short
 * lines. */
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

void
hecto_event_filter_add_tag_list (HectoEventFilter *self, const HectoEventTag *tags)
{
  self->by_tag = TRUE;
  for (const HectoEventTag *tag = tags; *tag != HECTO_EVENT_UNKNOWN; tag++)
    {
      self->tag_bits[*tag / 64] |= (guint64) 1 << (*tag % 64);
      self->kinds |= HECTO_KIND_BIT (hecto_layout_get_newest (*tag)->kind);
    }
}

void
hecto_event_filter_add_tags_of (HectoEventFilter *self, const HectoEventFilter *other)
{
  g_return_if_fail (self->by_tag && other->by_tag);

  self->kinds |= other->kinds;
  for (gsize i = 0; i < G_N_ELEMENTS (self->tag_bits); i++)
    self->tag_bits[i] |= other->tag_bits[i];
}

gboolean
hecto_event_filter_needs_event (const HectoEventFilter *self)
{
  return self->kinds != 0 || self->by_thread || self->pattern != NULL;
}

HectoMatchCache *
hecto_match_cache_new (void)
{
  HectoMatchCache *self = g_new0 (HectoMatchCache, 1);

  self->text = g_string_new (NULL);
  return self;
}

void
hecto_match_cache_free (HectoMatchCache *self)
{
  g_string_free (self->text, TRUE);
  g_free (self->by_payload);
  g_free (self->by_tag);
  g_free (self);
}

static gboolean
test_text (const HectoPattern *pattern, const HectoEvent *event, GString *text)
{
  gsize start;
  gsize end;

  g_string_truncate (text, 0);
  hecto_event_append_text (event, text, pattern->text_flags);
  return hecto_pattern_find (pattern, text->str, &start, &end);
}

static gboolean
test_payload (const HectoPattern *pattern, const HectoEvent *event, HectoMatchCache *match_cache)
{
  MatchResult *match_result = &match_cache->by_payload[hecto_event_hash (event, MATCH_RESULT_BITS)];

  if (event->size > MAX_REMEMBERED_PAYLOAD)
    return test_text (pattern, event, match_cache->text);

  if (match_result->type != event->type || match_result->size != event->size
      || memcmp (match_result->payload, event->payload, event->size) != 0)
    {
      *match_result =
          (MatchResult){ event->type, event->size, test_text (pattern, event, match_cache->text) };
      memcpy (match_result->payload, event->payload, event->size);
    }

  return match_result->matches;
}

static gboolean
test_event (const HectoPattern *pattern, const HectoEvent *event, HectoMatchCache *match_cache)
{
  TypeMatchResult *match_result;

  if (match_cache->by_tag == NULL)
    {
      match_cache->by_tag = g_new0 (TypeMatchResult, HECTO_EVENT_UNKNOWN + 1);
      match_cache->by_payload = g_new0 (MatchResult, 1 << MATCH_RESULT_BITS);
    }

  match_result = &match_cache->by_tag[event->tag];
  if (match_result->type != event->type)
    *match_result = (TypeMatchResult){
      event->type,
      pattern->ignores_digits && hecto_event_type_varies_only_in_digits (event->type),
      test_text (pattern, event, match_cache->text),
    };

  return match_result->is_decided ? match_result->matches
                                  : test_payload (pattern, event, match_cache);
}

gboolean
hecto_event_filter_matches (const HectoEventFilter *self, const HectoEvent *event,
                            HectoMatchCache *match_cache)
{
  if ((self->kinds != 0 && !(self->kinds & HECTO_KIND_BIT (hecto_event_get_kind (event))))
      || !hecto_event_filter_allows_tag (self, event->tag)
      || (self->by_cap && event->cap != self->cap)
      || (self->by_thread && hecto_event_get_thread (event) != self->thread))
    return FALSE;

  return self->pattern == NULL || test_event (self->pattern, event, match_cache);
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
