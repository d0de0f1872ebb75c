#pragma once

#include "app/details/hecto-details-page.h"
#include "app/session/hecto-latest-task.h"
#include "app/table/hecto-data-table.h"

G_BEGIN_DECLS

/* A tab that is one HectoDataTable under a search entry, filled by a worker. It adds the window
 * actions NAME-sort, NAME-reverse, NAME-search and NAME-row. The template of a subclass may put
 * widgets beside the entry, under the table and beside all this, through the properties
 * "controls", "footer" and "side". */
#define HECTO_TYPE_TABLE_PAGE (hecto_table_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (HectoTablePage, hecto_table_page, HECTO, TABLE_PAGE, HectoDetailsPage)

/* A job must copy the search and take a reference to the trace. */
typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  const char *sort_key; /* a column's own */
  gboolean reverse;
  const char *search; /* empty for none */
} HectoTableQuestion;

struct _HectoTablePageClass
{
  HectoDetailsPageClass parent_class; /* leave update() alone, and chain up in set_up() */

  const char *name;
  const char *label; /* these two are marked with N_() */
  const char *search_label;
  const char *default_sort_key;
  HectoDataSource source; /* its owner is the page */

  /* Makes a job of job_class, whose done() must call one of the two functions that show. Without
   * the need for a job it may call one of them itself, and return NULL. */
  gpointer (*ask) (HectoTablePage *self, const HectoTableQuestion *question);
  HectoJobClass job_class;

  /* Where the selected row stands for a choice that other views share: that property of
   * HectoViewOptions, and the ways there and back. Both know HECTO_NO_DATA_ROW. Or all NULL. */
  const char *choice;
  void (*choose) (HectoTablePage *self, guint row, HectoViewOptions *view_options);
  guint (*find_chosen) (HectoTablePage *self, const HectoViewOptions *view_options);
};

HectoDataTable *hecto_table_page_get_table (HectoTablePage *self);

/* @if_none says why there are no rows, unless that is due to the search. */
void hecto_table_page_show_rows (HectoTablePage *self, guint n_rows, const char *if_none);

/* In place of the table and its controls: what is missing or wrong. @advice may be NULL. */
void hecto_table_page_show_note (HectoTablePage *self, const char *title, const char *advice);

/* For a page whose own options have changed. The new rows show from their top. */
void hecto_table_page_ask_again (HectoTablePage *self);

G_END_DECLS
