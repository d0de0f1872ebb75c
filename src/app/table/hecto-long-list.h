#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A list of any number of equally high rows. GtkListView measures its content in an int of
 * pixels, which overflows at some tens of millions of rows; this counts rows in 64 bits and has
 * widgets only for those on screen.
 *
 * Signals, both only for what the user does:
 *   selection-changed ()
 *   activate-row (guint64 row)    Enter or a double click
 */
#define HECTO_TYPE_LONG_LIST (hecto_long_list_get_type ())
G_DECLARE_FINAL_TYPE (HectoLongList, hecto_long_list, HECTO, LONG_LIST, GtkWidget)

#define HECTO_NO_ROW G_MAXUINT64

typedef GtkWidget *(*HectoRowCreateFunc) (gpointer user_data);

/* Makes @widget show @row, and returns what a screen reader should say for it. If the row's data
 * has yet to come it may return NULL, and call hecto_long_list_refresh() later. */
typedef char *(*HectoRowBindFunc) (gpointer user_data, GtkWidget *widget, guint64 row);

void hecto_long_list_set_factory (HectoLongList *self, HectoRowCreateFunc create,
                                  HectoRowBindFunc bind, gpointer user_data);

/* Keeps as much of the position and the selection as still exists, and binds the rows anew. */
void hecto_long_list_set_n_rows (HectoLongList *self, guint64 n_rows);
void hecto_long_list_refresh (HectoLongList *self);

/* The user's position in the list. */
typedef struct
{
  guint64 first;   /* on screen */
  guint64 current; /* or HECTO_NO_ROW */
  guint64 anchor;  /* the other end of the selection */
} HectoListPosition;

/* These two let the owner keep the user's position when it inserts rows. */
HectoListPosition hecto_long_list_get_position (HectoLongList *self);
void hecto_long_list_set_position (HectoLongList *self, guint64 n_rows, HectoListPosition position);

/* Tells whether the list is scrolled as far down as it goes. */
gboolean hecto_long_list_shows_end (HectoLongList *self);

/* These count a row as on screen even if only a part of it is. */
guint64 hecto_long_list_get_first_visible (HectoLongList *self);
guint hecto_long_list_get_n_visible (HectoLongList *self);
void hecto_long_list_scroll_to (HectoLongList *self, guint64 first);

/* Returns the row that the keyboard is on, or HECTO_NO_ROW. */
guint64 hecto_long_list_get_current (HectoLongList *self);

/* Returns the lower edge of the row in pixels, or 0 if the row is not on screen. */
int hecto_long_list_get_current_bottom (HectoLongList *self);

/* Returns how many rows are selected, from @first on. */
guint64 hecto_long_list_get_selection (HectoLongList *self, guint64 *first);

/* Selects only @row, and centres it unless it is on screen. HECTO_NO_ROW selects none. */
void hecto_long_list_select (HectoLongList *self, guint64 row);

/* Centres @row unless it is on screen, and leaves the selection as it is. */
void hecto_long_list_reveal (HectoLongList *self, guint64 row);

G_END_DECLS
