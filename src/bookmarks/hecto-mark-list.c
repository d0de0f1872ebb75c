/* Merges the user's bookmarks and the program's markers into one list. A log may hold millions
 * of markers, so the list stores only the rows of the bookmarks, and finds a marker by
 * subtraction. */

#include "bookmarks/hecto-mark-list.h"

typedef struct
{
  const HectoBookmark *bookmark;
  gsize row;
} BookmarkRow;

struct _HectoMarkList
{
  HectoTrace *trace;
  GArray *bookmarks;
  GArray *bookmark_rows; /* the markers fill the rows between these */
  const HectoMarker *markers;
  gsize n_markers;
  GArray *matches; /* holds the markers, if they were filtered */
};

static gboolean
matches (const HectoPattern *pattern, const char *text)
{
  gsize start;
  gsize end;

  return pattern == NULL || hecto_pattern_find (pattern, text, &start, &end);
}

static gboolean
filter_markers (HectoMarkList *self, const HectoPattern *pattern, GCancellable *cancellable,
                GError **error)
{
  self->matches = g_array_new (FALSE, FALSE, sizeof (HectoMarker));
  for (gsize i = 0; i < self->n_markers; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (matches (pattern, self->markers[i].text))
        g_array_append_val (self->matches, self->markers[i]);
    }

  self->markers = &g_array_index (self->matches, HectoMarker, 0);
  self->n_markers = self->matches->len;
  return TRUE;
}

HectoMarkList *
hecto_mark_list_new (HectoTrace *trace, GArray *bookmarks, gboolean with_markers,
                     const HectoPattern *pattern, GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoMarkList) self = g_new0 (HectoMarkList, 1);

  self->trace = g_object_ref (trace);
  self->bookmarks = g_array_ref (bookmarks);
  self->bookmark_rows = g_array_new (FALSE, FALSE, sizeof (BookmarkRow));

  if (with_markers)
    self->markers = hecto_trace_get_markers (trace, HECTO_RANGE_ALL, &self->n_markers);
  if (pattern != NULL && !filter_markers (self, pattern, cancellable, error))
    return NULL;

  for (guint i = 0; i < bookmarks->len; i++)
    {
      const HectoBookmark *bookmark = hecto_bookmarks_get (bookmarks, i);
      gsize n_before =
          hecto_markers_count_before (self->markers, self->n_markers, bookmark->range.from);
      BookmarkRow entry = { bookmark, self->bookmark_rows->len + n_before };

      if (matches (pattern, bookmark->name))
        g_array_append_val (self->bookmark_rows, entry);
    }

  return g_steal_pointer (&self);
}

void
hecto_mark_list_free (HectoMarkList *self)
{
  g_clear_pointer (&self->matches, g_array_unref);
  g_array_unref (self->bookmark_rows);
  g_array_unref (self->bookmarks);
  g_object_unref (self->trace);
  g_free (self);
}

HectoTrace *
hecto_mark_list_get_trace (const HectoMarkList *self)
{
  return self->trace;
}

gsize
hecto_mark_list_get_n_rows (const HectoMarkList *self)
{
  return self->bookmark_rows->len + self->n_markers;
}

gsize
hecto_mark_list_get_n_bookmarks (const HectoMarkList *self)
{
  return self->bookmark_rows->len;
}

/* For an @index past the last bookmark, returns an entry whose row is greater than any real one. */
static BookmarkRow
get_bookmark_row (const HectoMarkList *self, gsize index)
{
  return index < self->bookmark_rows->len ? g_array_index (self->bookmark_rows, BookmarkRow, index)
                                          : (BookmarkRow){ NULL, G_MAXSIZE };
}

static gsize
count_bookmarks_above (const HectoMarkList *self, gsize row)
{
  gsize low = 0;

  for (gsize high = self->bookmark_rows->len; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (get_bookmark_row (self, middle).row < row)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

HectoMark
hecto_mark_list_get (const HectoMarkList *self, gsize row)
{
  gsize n_above = count_bookmarks_above (self, row);
  BookmarkRow next = get_bookmark_row (self, n_above);
  const HectoMarker *marker;

  g_assert (row < hecto_mark_list_get_n_rows (self));

  if (next.row == row)
    return (HectoMark){ next.bookmark, NULL, next.bookmark->range };

  marker = &self->markers[row - n_above];
  return (HectoMark){ NULL, marker, { marker->time, marker->time } };
}

gsize
hecto_mark_list_find_time (const HectoMarkList *self, HectoTime time)
{
  gsize n_bookmarks = 0;

  while (n_bookmarks < self->bookmark_rows->len
         && get_bookmark_row (self, n_bookmarks).bookmark->range.from < time)
    n_bookmarks++;

  return n_bookmarks + hecto_markers_count_before (self->markers, self->n_markers, time);
}

gsize
hecto_mark_list_find_bookmark (const HectoMarkList *self, const char *id)
{
  for (guint i = 0; i < self->bookmark_rows->len; i++)
    if (g_strcmp0 (get_bookmark_row (self, i).bookmark->id, id) == 0)
      return get_bookmark_row (self, i).row;

  return hecto_mark_list_get_n_rows (self);
}

GArray *
hecto_mark_list_dup_bookmarks (const HectoMarkList *self, gsize first, gsize n_rows)
{
  GArray *copy = hecto_bookmarks_new ();

  for (gsize i = count_bookmarks_above (self, first);
       get_bookmark_row (self, i).row < first + n_rows; i++)
    {
      const HectoBookmark *bookmark = get_bookmark_row (self, i).bookmark;

      hecto_bookmarks_append (copy, bookmark->id, bookmark->range, bookmark->name);
    }

  return copy;
}
