#pragma once

#include "eventlog/format/hecto-event-text.h"

/* A pattern is text to look for in events. It never changes, so threads may share it. */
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

/* A filter says which events to keep. One that is all zeros keeps every event. */
typedef struct
{
  HectoKindSet kinds; /* 0 for all */
  gboolean by_cap;
  HectoCap cap; /* may be HECTO_NO_CAP */
  gboolean by_thread;
  HectoThreadId thread;  /* see hecto_event_get_thread() */
  HectoPattern *pattern; /* or NULL; whoever keeps the filter takes a reference */
  gboolean by_tag;       /* set by hecto_event_filter_add_tags() */
  guint64 tag_bits[(HECTO_EVENT_UNKNOWN + 1) / 64];
} HectoEventFilter;

/* Makes the filter keep the events whose tags follow, and those of earlier calls, but no others.
 * It also sets the filter's kinds, so that chunks without such events are never read. */
#define hecto_event_filter_add_tags(self, ...)                                                     \
  hecto_event_filter_add_tag_list (self,                                                           \
                                   (const HectoEventTag[]){ __VA_ARGS__, HECTO_EVENT_UNKNOWN })

/* Does the work of hecto_event_filter_add_tags(). HECTO_EVENT_UNKNOWN ends @tags. */
void hecto_event_filter_add_tag_list (HectoEventFilter *self, const HectoEventTag *tags);

/* Makes the filter also keep the tags that @other keeps. Both must have been given tags. */
void hecto_event_filter_add_tags_of (HectoEventFilter *self, const HectoEventFilter *other);

/* Returns whether the filter looks at more than an event's capability. */
gboolean hecto_event_filter_needs_event (const HectoEventFilter *self);

/* Tests only the tag, which is the cheapest part of the filter, for inner loops. */
static inline gboolean
hecto_event_filter_allows_tag (const HectoEventFilter *self, HectoEventTag tag)
{
  return !self->by_tag || (self->tag_bits[tag / 64] >> (tag % 64) & 1) != 0;
}

/* A match cache holds the results that one thread has found for one filter. Most events repeat the
 * text of an earlier one, and then need not be formatted again. */
typedef struct _HectoMatchCache HectoMatchCache;

HectoMatchCache *hecto_match_cache_new (void);
void hecto_match_cache_free (HectoMatchCache *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoMatchCache, hecto_match_cache_free)

gboolean hecto_event_filter_matches (const HectoEventFilter *self, const HectoEvent *event,
                                     HectoMatchCache *match_cache);

/* Copies a filter and takes a reference to its pattern. NULL gives the filter that keeps
 * everything. */
HectoEventFilter hecto_event_filter_copy (const HectoEventFilter *self);
void hecto_event_filter_clear (HectoEventFilter *self);
