/* The Lines tab. It gives its table the source folders that the user has added. */

#include "app/source/hecto-lines-page.h"

#include "app/hecto-settings.h"
#include "app/source/hecto-source-folders.h"
#include "report/source/hecto-source-text.h"
#include "report/table/hecto-table-registry.h"

struct _HectoLinesPage
{
  HectoTablePage parent_instance;
};

G_DEFINE_FINAL_TYPE (HectoLinesPage, hecto_lines_page, HECTO_TYPE_TABLE_PAGE)

static void
hecto_lines_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer options)
{
  ((HectoSourceOptions *) options)->folders = hecto_source_folders_get ();
}

static void
hecto_lines_page_class_init (HectoLinesPageClass *klass)
{
  HECTO_TABLE_PAGE_CLASS (klass)->type = &hecto_annotate_table;
  HECTO_TABLE_PAGE_CLASS (klass)->complete_query = hecto_lines_page_complete_query;
}

static void
hecto_lines_page_init (HectoLinesPage *self)
{
  g_signal_connect_object (hecto_settings_get (), HECTO_SOURCE_FOLDERS_CHANGED,
                           G_CALLBACK (hecto_table_page_query_again), self, G_CONNECT_SWAPPED);
}
