#include "config.h"

#include "app/profile/hecto-ticky-page.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"
#include "report/profile/hecto-ticky-tables.h"

/* It never changes once it has its rows, so an export may share it. */
typedef struct
{
  HectoTrace *trace;
  HectoTickyQuery query;
  char *search;
  GArray *rows;
  gboolean has_locations;
} Query;

struct _HectoTickyPage
{
  HectoTablePage parent_instance;

  Query *shown; /* or NULL */
};

G_DEFINE_FINAL_TYPE (HectoTickyPage, hecto_ticky_page, HECTO_TYPE_TABLE_PAGE)

typedef enum
{
  COLUMN_NAME,
  COLUMN_ENTRIES,
  COLUMN_ALLOCATED,
  COLUMN_OWN,
  COLUMN_TYPE,
  COLUMN_LOCATION,
  N_COLUMNS,
} Column;

static const HectoDataColumn columns[N_COLUMNS] = {
  [COLUMN_NAME] = { N_ ("Name"),
                    N_ ("The function, thunk or constructor, as the compiler names it"),
                    HECTO_CELL_TEXT, "name", 16, 4 },
  [COLUMN_ENTRIES] = { N_ ("Entries"), N_ ("How often its code was entered"), HECTO_CELL_NUMBER,
                       "entries", 12 },
  [COLUMN_ALLOCATED] = { N_ ("Allocated"), N_ ("What its code allocated"), HECTO_CELL_NUMBER,
                         "allocated", 10 },
  [COLUMN_OWN] = { N_ ("Own closures"), N_ ("What was allocated for closures of it"),
                   HECTO_CELL_NUMBER, "own", 10, 0, 2 },
  [COLUMN_TYPE] = { N_ ("Type"), N_ ("Its Haskell type"), HECTO_CELL_TEXT, NULL, 12, 1, 3 },
  [COLUMN_LOCATION] = { N_ ("Location"), N_ ("Where it is in the source"), HECTO_CELL_TEXT,
                        "location", 18, 1, 1 },
};

static void
query_clear (gpointer data)
{
  Query *query = data;

  g_clear_pointer (&query->rows, g_array_unref);
  g_free (query->search);
  g_object_unref (query->trace);
}

static void
query_unref (gpointer query)
{
  g_atomic_rc_box_release_full (query, query_clear);
}

static const HectoTickyRow *
get_row (HectoTickyPage *self, guint row)
{
  return &g_array_index (self->shown->rows, HectoTickyRow, row);
}

static void
fill_row (gpointer self, guint index, const HectoPalette *palette, HectoRowContent *content)
{
  const HectoTickyRow *row = get_row (self, index);

  content->cells[COLUMN_NAME].text = g_strdup (row->name);
  content->cells[COLUMN_ENTRIES].text = hecto_format_count (row->entries);
  content->cells[COLUMN_ALLOCATED].text = hecto_format_bytes (row->allocated_bytes);
  content->cells[COLUMN_OWN].text = hecto_format_bytes (row->own_bytes);
  content->cells[COLUMN_TYPE].text = g_strdup (row->type);
  content->cells[COLUMN_LOCATION].text = g_strdup (row->location);
}

static guint64
get_key (gpointer self, guint row)
{
  return get_row (self, row)->id;
}

static gboolean
query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Query *query = data;

  query->rows = hecto_ticky_list (query->trace, &query->query, progress, cancellable, error);
  for (guint i = 0; query->rows != NULL && i < query->rows->len; i++)
    query->has_locations |= g_array_index (query->rows, HectoTickyRow, i).location[0] != '\0';

  return query->rows != NULL;
}

static void
listed_cb (gpointer owner, gpointer query, const GError *error)
{
  HectoTickyPage *self = owner;
  HectoDataTable *table = hecto_table_page_get_table (owner);

  g_clear_pointer (&self->shown, query_unref);
  if (error != NULL)
    {
      hecto_table_page_show_note (owner, error->message, NULL);
      return;
    }

  self->shown = g_atomic_rc_box_acquire (query);
  hecto_table_page_show_rows (owner, self->shown->rows->len,
                              _ ("No sample was taken in this range"));
  hecto_data_table_set_column_visible (table, COLUMN_TYPE, self->shown->has_locations);
  hecto_data_table_set_column_visible (table, COLUMN_LOCATION, self->shown->has_locations);
}

static gpointer
hecto_ticky_page_ask (HectoTablePage *page, const HectoTableQuestion *question)
{
  Query *query;

  if (!hecto_ticky_is_recorded (question->trace))
    {
      g_clear_pointer (&HECTO_TICKY_PAGE (page)->shown, query_unref);
      hecto_table_page_show_note (page, _ ("This log has no ticky counters"),
                                  hecto_ticky_get_advice ());
      return NULL;
    }

  query = g_atomic_rc_box_new0 (Query);
  query->trace = g_object_ref (question->trace);
  query->search = g_strdup (question->search);
  query->query =
      (HectoTickyQuery){ question->range, .reverse = question->reverse, .search = query->search };
  hecto_ticky_order_from_name (question->sort_key, &query->query.order);
  return query;
}

static char *
hecto_ticky_page_dup_text (HectoDetailsPage *page)
{
  const Query *shown = HECTO_TICKY_PAGE (page)->shown;

  return shown != NULL ? g_string_free (hecto_ticky_to_text (shown->rows, shown->trace), FALSE)
                       : NULL;
}

static gboolean
write_csv (GOutputStream *stream, gpointer query, HectoProgress *progress,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_file_export_csv_new (HECTO_TICKY_CSV_HEADER, stream);

  return hecto_ticky_write_csv (((const Query *) query)->rows, csv, error);
}

static gboolean
hecto_ticky_page_to_file_export (HectoDetailsPage *page, HectoFileExport *file_export)
{
  Query *shown = HECTO_TICKY_PAGE (page)->shown;

  if (shown != NULL)
    *file_export = (HectoFileExport){ "-ticky.csv", hecto_trace_get_input (shown->trace), write_csv,
                                      g_atomic_rc_box_acquire (shown), query_unref };

  return shown != NULL;
}

static void
hecto_ticky_page_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_TICKY_PAGE (object)->shown, query_unref);

  G_OBJECT_CLASS (hecto_ticky_page_parent_class)->finalize (object);
}

static void
hecto_ticky_page_class_init (HectoTickyPageClass *klass)
{
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_ticky_page_finalize;
  page_class->dup_text = hecto_ticky_page_dup_text;
  page_class->to_file_export = hecto_ticky_page_to_file_export;
  page_class->comes_first = hecto_ticky_is_recorded;

  table_class->name = "ticky";
  table_class->label = N_ ("Ticky Counters");
  table_class->search_label = N_ ("Search counters");
  table_class->default_sort_key = "allocated";
  table_class->source = (HectoDataSource){ columns, N_COLUMNS, fill_row, get_key };
  table_class->ask = hecto_ticky_page_ask;
  table_class->job_class = (HectoJobClass){ query_run, listed_cb, query_unref };
}

static void
hecto_ticky_page_init (HectoTickyPage *self)
{
}
