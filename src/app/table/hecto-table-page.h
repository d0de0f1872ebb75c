/* A tab that shows one HectoTableType under a search entry, and queries it on a worker. It adds the
 * window actions NAME-sort, NAME-reverse, NAME-search and NAME-row.
 *
 * A plain table needs no subclass. A subclass adds colours, options or controls. Its template may
 * put widgets beside the entry, under the table and beside the whole, through the properties
 * "controls", "footer" and "side". */

#pragma once

#include "app/details/hecto-details-page.h"
#include "app/table/hecto-data-table.h"

G_BEGIN_DECLS

#define HECTO_TYPE_TABLE_PAGE (hecto_table_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (HectoTablePage, hecto_table_page, HECTO, TABLE_PAGE, HectoDetailsPage)

/* A subclass sets @type. Each of the other members may be NULL. */
struct _HectoTablePageClass
{
  HectoDetailsPageClass parent_class; /* Leave update() alone, and chain up in set_up(). */

  const HectoTableType *type;
  HectoDecorateFunc decorate;

  /* Fills in @options, the table's own struct, to which @query points. */
  void (*complete_query) (HectoTablePage *self, HectoTableQuery *query, gpointer options);

  /* Runs on the worker after the query, and may set the result's extra data. @earlier is the result
   * on show, or NULL. It is not called if the log lacks the table's data. */
  void (*prepare) (HectoTableResult *result, const HectoTableResult *earlier);

  /* Is called once a new result shows, or an error. @earlier showed before, and may be NULL. */
  void (*result_changed) (HectoTablePage *self, const HectoTableResult *earlier);

  /* If the selected row stands for a choice that other views share, @choice is that property of
   * HectoViewOptions. choose() sets it from a row, or from NULL. get_chosen_id() reads it back as
   * the id of a row. */
  const char *choice;
  void (*choose) (const HectoTableResult *result, gconstpointer row,
                  HectoViewOptions *view_options);
  guint64 (*get_chosen_id) (const HectoTableResult *result, const HectoViewOptions *view_options);
};

HectoTablePage *hecto_table_page_new (const HectoTableType *type);

HectoDataTable *hecto_table_page_get_table (HectoTablePage *self);

/* Returns the result on show. That is NULL before the first, after an error, and if the log lacks
 * the table's data. */
HectoTableResult *hecto_table_page_get_result (HectoTablePage *self);

/* A subclass calls this when its own options have changed. The new rows show from their top. */
void hecto_table_page_query_again (HectoTablePage *self);

G_END_DECLS
