#pragma once

#include "eventlog/format/hecto-event-text.h"

/* Text to look for in events. It never changes, so threads may share it. */
typedef struct _HectoPattern HectoPattern;

typedef enum
{
  HECTO_PATTERN_DEFAULT = 0,
  HECTO_PATTERN_REGEX = 1 << 0,
  HECTO_PATTERN_IGNORE_CASE = 1 << 1,
} HectoPatternFlags;

/* Matches the text that hecto_event_append_text() gives with @text_flags. Fails, with a
 * G_REGEX_ERROR, only for a bad regular expression. */
HectoPattern *hecto_pattern_new (const char *text, HectoPatternFlags flags,
                                 HectoTextFlags text_flags, GError **error);
HectoPattern *hecto_pattern_ref (HectoPattern *self);
void hecto_pattern_unref (HectoPattern *self);

/* Finds the bytes of the first match in @text, for highlighting. */
gboolean hecto_pattern_find (const HectoPattern *self, const char *text, gsize *start, gsize *end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPattern, hecto_pattern_unref)

/* It has room for the tags below 64: threads, sparks, collections and user messages. */
typedef guint64 HectoTagSet;

#define HECTO_TAG_BIT(tag) ((HectoTagSet) 1 << (tag))

/* Which events to keep. All zeros keeps every one. */
typedef struct
{
  HectoKindSet kinds; /* 0 for all */
  gboolean by_cap;
  HectoCap cap; /* may be HECTO_NO_CAP */
  gboolean by_thread;
  HectoThreadId thread;  /* see hecto_event_get_thread() */
  HectoPattern *pattern; /* or NULL; whoever keeps the filter takes a reference */
  HectoTagSet tags;      /* 0 for all; set the kinds too, since only they spare whole chunks */
} HectoEventFilter;

/* Whether it takes more than an event's capability to tell. */
gboolean hecto_event_filter_needs_event (const HectoEventFilter *self);

/* The cheapest part of the test, for inner loops. */
static inline gboolean
hecto_event_filter_allows_tag (const HectoEventFilter *self, HectoEventTag tag)
{
  return self->tags == 0 || (tag < 64 && (self->tags & HECTO_TAG_BIT (tag)) != 0);
}

/* What one thread remembers while it tests events against one filter. Most events repeat the text
 * of an earlier one, and then need not be written out again. */
typedef struct _HectoMatchCache HectoMatchCache;

HectoMatchCache *hecto_match_cache_new (void);
void hecto_match_cache_free (HectoMatchCache *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoMatchCache, hecto_match_cache_free)

gboolean hecto_event_filter_matches (const HectoEventFilter *self, const HectoEvent *event,
                                     HectoMatchCache *match_cache);

/* Takes a reference to the pattern. NULL gives the filter that keeps everything. */
HectoEventFilter hecto_event_filter_copy (const HectoEventFilter *self);
void hecto_event_filter_clear (HectoEventFilter *self);
