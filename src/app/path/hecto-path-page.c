/* The Path tab. While it is open, the lanes show its path. It also walks the cursor along that. */

#include "app/path/hecto-path-page.h"

#include "app/table/hecto-bar-cell.h"
#include "base/hecto-text.h"
#include "render/threads/hecto-thread-states.h"
#include "report/path/hecto-path-table.h"

struct _HectoPathPage
{
  HectoTablePage parent_instance;

  GtkLabel *step;
  GActionMap *actions; /* the window's, which outlives the page */
};

G_DEFINE_FINAL_TYPE (HectoPathPage, hecto_path_page, HECTO_TYPE_TABLE_PAGE)

static HectoSession *
get_session (gpointer self)
{
  return hecto_details_page_get_session (self);
}

/* Returns NULL unless the tab is on screen and has a path. */
static HectoPath *
get_path (gpointer self)
{
  const HectoTableResult *result = hecto_table_page_get_result (self);

  return result != NULL && result->measured->len > 0 && gtk_widget_get_mapped (self)
             ? result->context
             : NULL;
}

/* Showing */

static void
decorate (const HectoTableResult *result, gconstpointer row, const HectoPalette *palette,
          HectoColor *swatch, HectoCell *drawing)
{
  const HectoPathTotal *total = row;
  HectoBarPart part = { hecto_cause_get_title (total->cause),
                        hecto_cause_get_color (total->cause, palette), total->time };

  hecto_bar_cell_fill (drawing, &part, 1,
                       hecto_range_length (((const HectoPath *) result->context)->range));
}

static void
hecto_path_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer options)
{
  g_autofree char *thread = NULL;

  g_object_get (hecto_session_get_view_options (get_session (page)), "chosen-thread", &thread,
                NULL);
  ((HectoPathOptions *) options)->thread = g_intern_string (thread);
}

static void
describe_step (HectoPathPage *self)
{
  const HectoPath *path = get_path (self);
  g_autofree char *text = NULL;
  HectoTime cursor;

  if (path == NULL)
    text = g_strdup ("");
  else if (hecto_session_get_cursor (get_session (self), &cursor)
           && hecto_range_contains (path->range, cursor))
    text = hecto_path_describe_step (path, hecto_path_find_step (path, cursor));
  else
    text = g_strdup (hecto_table_page_get_result (HECTO_TABLE_PAGE (self))->note);

  g_autofree char *safe = hecto_text_dup_safe (text);

  gtk_label_set_text (self->step, safe);
}

static void
publish_path (HectoPathPage *self)
{
  HectoPath *path = get_path (self);

  g_object_set (hecto_session_get_view_options (get_session (self)), "path", path, NULL);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "next-step")), path != NULL);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "previous-step")), path != NULL);
  describe_step (self);
}

static void
hecto_path_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  publish_path (HECTO_PATH_PAGE (page));
}

/* Walking. From a cursor outside the path, a walk begins at one of its ends. */

static void
step_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean goes_on = g_str_equal (g_action_get_name (G_ACTION (action)), "next-step");
  const HectoPath *path = get_path (self);
  gsize last = path->steps.length - 1;
  gsize index = goes_on ? 0 : last;
  HectoTime cursor;

  if (hecto_session_get_cursor (get_session (self), &cursor)
      && hecto_range_contains (path->range, cursor))
    {
      index = hecto_path_find_step (path, cursor);
      index = goes_on ? MIN (index + 1, last) : index - MIN (index, 1);
    }

  hecto_session_set_cursor (get_session (self), hecto_path_get_step (path, index)->from);
  hecto_session_reveal (get_session (self), hecto_path_get_step (path, index)->from);
}

static void
row_activated_cb (HectoPathPage *self, guint row)
{
  const HectoPathTotal *total =
      hecto_table_result_get_row (hecto_table_page_get_result (HECTO_TABLE_PAGE (self)), row);

  hecto_session_look_at (get_session (self), total->longest);
}

/* The type */

static void
hecto_path_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "next-step", step_cb }, { "previous-step", step_cb } };
  HectoPathPage *self = HECTO_PATH_PAGE (page);

  HECTO_DETAILS_PAGE_CLASS (hecto_path_page_parent_class)->set_up (page, actions);

  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  publish_path (self);

  g_signal_connect_after (self, "map", G_CALLBACK (publish_path), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (publish_path), NULL);
  g_signal_connect_swapped (hecto_table_page_get_table (HECTO_TABLE_PAGE (page)), "row-activated",
                            G_CALLBACK (row_activated_cb), self);
  g_signal_connect_object (get_session (page), "notify::cursor", G_CALLBACK (describe_step), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hecto_session_get_view_options (get_session (page)),
                           "notify::chosen-thread", G_CALLBACK (hecto_table_page_query_again), self,
                           G_CONNECT_SWAPPED);
}

static void
hecto_path_page_class_init (HectoPathPageClass *klass)
{
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  HECTO_DETAILS_PAGE_CLASS (klass)->set_up = hecto_path_page_set_up;

  table_class->type = &hecto_path_table;
  table_class->decorate = decorate;
  table_class->complete_query = hecto_path_page_complete_query;
  table_class->result_changed = hecto_path_page_result_changed;

  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               "/org/hectograph/Hectograph/hecto-path-page.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), HectoPathPage, step);
}

static void
hecto_path_page_init (HectoPathPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
