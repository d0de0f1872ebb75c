#include "config.h"

#include "app/compare/hecto-changes-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/heap/hecto-band-colors.h"
#include "report/compare/hecto-change-text.h"

typedef enum
{
  COLUMN_SUBJECT,
  COLUMN_FIGURE,
  COLUMN_BEFORE,
  COLUMN_AFTER,
  COLUMN_CHANGE,
  COLUMN_SHARE,
  COLUMN_BAR,
  N_COLUMNS,
} Column;

static const HectoDataColumn columns[N_COLUMNS] = {
  [COLUMN_SUBJECT] = { N_ ("Name"), N_ ("What was measured, matched by name"), HECTO_CELL_TEXT,
                       "name", 10, 3 },
  [COLUMN_FIGURE] = { N_ ("Figure"), N_ ("Which of its figures"), HECTO_CELL_TEXT, NULL, 12, 1 },
  [COLUMN_BEFORE] = { N_ ("Before"), N_ ("In the run that it is compared with"), HECTO_CELL_NUMBER,
                      NULL, 9, 0, 1 },
  [COLUMN_AFTER] = { N_ ("After"), N_ ("In this run"), HECTO_CELL_NUMBER, NULL, 9 },
  [COLUMN_CHANGE] = { N_ ("Change"), N_ ("After, less before"), HECTO_CELL_NUMBER, "change", 10 },
  [COLUMN_SHARE] = { N_ ("Relative"), N_ ("The change as a share of the figure before"),
                     HECTO_CELL_NUMBER, "share", 8, 0, 2 },
  [COLUMN_BAR] = { N_ ("Less or More"), N_ ("Blue is what has gone, and orange what has come"),
                   HECTO_CELL_BAR, NULL, 14, 1, 3 },
};

/* It never changes once it has its rows, so an export may share it. */
typedef struct
{
  HectoPair pair;
  HectoViewOptions *view_options;
  HectoTopic topic;
  const char *sort_key;
  gboolean reverse;
  char *search;

  GPtrArray *changes;
  GPtrArray *rows;       /* some of those */
  GHashTable *color_map; /* of bands, by their names; or NULL */
} Query;

struct _HectoChangesPage
{
  HectoTablePage parent_instance;

  HectoTopic topic;
  Query *shown; /* or NULL */
};

G_DEFINE_FINAL_TYPE (HectoChangesPage, hecto_changes_page, HECTO_TYPE_TABLE_PAGE)

static void
query_clear (gpointer data)
{
  Query *query = data;

  g_clear_pointer (&query->rows, g_ptr_array_unref);
  g_clear_pointer (&query->changes, g_ptr_array_unref);
  g_clear_pointer (&query->color_map, g_hash_table_unref);
  g_free (query->search);
  g_object_unref (query->view_options);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_object_unref (query->pair.traces[side]);
}

static void
query_unref (gpointer query)
{
  g_atomic_rc_box_release_full (query, query_clear);
}

/* Rows */

static void
fill_bar (const HectoChange *change, const HectoPalette *palette, HectoCell *cell)
{
  double before = (double) change->figures[HECTO_BEFORE].value;
  double after = (double) change->figures[HECTO_AFTER].value;
  double kept = MIN (before, after) / MAX (MAX (before, after), 1);

  if (!hecto_change_is_known (change) || before + after == 0)
    return;

  cell->parts[0] = (HectoCellPart){ hecto_color_fade (palette->text, 0.16), kept };
  cell->parts[1] = (HectoCellPart){ after > before ? palette->gc_work : palette->accent, 1 - kept };
}

static void
fill_row (gpointer self, guint row, const HectoPalette *palette, HectoRowContent *content)
{
  const Query *shown = HECTO_CHANGES_PAGE (self)->shown;
  const HectoChange *change = shown->rows->pdata[row];
  const char *figure = _ (change->metric->title);
  gboolean is_summary = shown->topic == HECTO_TOPIC_SUMMARY;
  gpointer color_id;

  if (shown->color_map != NULL && change->subject != NULL
      && g_hash_table_lookup_extended (shown->color_map, change->subject, NULL, &color_id))
    content->color =
        hecto_band_color_id_get_color ((HectoBandColorId) GPOINTER_TO_UINT (color_id), palette);

  content->cells[COLUMN_SUBJECT].text =
      is_summary ? g_strdup (figure) : hecto_change_dup_subject (change, shown->topic);
  content->cells[COLUMN_FIGURE].text = g_strdup (figure);
  content->cells[COLUMN_BEFORE].text = hecto_change_format_figure (change, HECTO_BEFORE);
  content->cells[COLUMN_AFTER].text = hecto_change_format_figure (change, HECTO_AFTER);
  content->cells[COLUMN_CHANGE].text = hecto_change_format_difference (change);
  content->cells[COLUMN_SHARE].text = hecto_change_format_share (change);
  fill_bar (change, palette, &content->cells[COLUMN_BAR]);
}

static guint64
get_key (gpointer self, guint row)
{
  return g_str_hash (
      ((const HectoChange *) HECTO_CHANGES_PAGE (self)->shown->rows->pdata[row])->key);
}

/* Asking */

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 ((*(const HectoChange *const *) a)->subject,
                    (*(const HectoChange *const *) b)->subject);
}

static double
get_magnitude (gconstpointer row)
{
  const HectoChange *change = *(const HectoChange *const *) row;

  return hecto_change_is_known (change) ? fabs (hecto_change_get_share (change)) : -1;
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  return (get_magnitude (a) < get_magnitude (b)) - (get_magnitude (a) > get_magnitude (b));
}

static gboolean
matches (const Query *query, const HectoChange *change)
{
  g_autofree char *subject = hecto_change_dup_subject (change, query->topic);
  g_autofree char *text = g_strjoin (" ", subject, _ (change->metric->title), NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return strstr (folded, query->search) != NULL;
}

/* As the charts have them. A name that several bands share takes that of the largest. */
static void
add_color_map (GHashTable *by_name, HectoTrace *trace, HectoTrace *leader)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  g_autofree HectoBandColorMap *color_map = hecto_band_color_map_new (trace, leader);
  g_autoptr (GArray) ranked =
      hecto_bands_rank (trace, HECTO_RANGE_ALL, hecto_heap_profile_get_n_bands (heap), NULL);

  for (guint i = ranked->len; i-- > 0;)
    {
      HectoBandId band = g_array_index (ranked, HectoBandId, i);

      g_hash_table_insert (by_name,
                           hecto_band_dup_lasting_name (hecto_heap_profile_get_band (heap, band)),
                           GUINT_TO_POINTER (hecto_band_color_map_get (color_map, trace, band)));
    }
}

static gboolean
query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Query *query = data;
  GPtrArray *rows = query->rows = g_ptr_array_new ();

  query->changes = hecto_compare (&query->pair, query->topic, progress, cancellable, error);
  if (query->changes == NULL)
    return FALSE;

  if (query->topic == HECTO_TOPIC_HEAP)
    {
      HectoTrace *const *traces = query->pair.traces;

      query->color_map = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      add_color_map (query->color_map, traces[HECTO_BEFORE], traces[HECTO_AFTER]);
      add_color_map (query->color_map, traces[HECTO_AFTER], NULL);
    }

  for (guint i = 0; i < query->changes->len; i++)
    if (hecto_change_is_worth_showing (query->changes->pdata[i])
        && (query->search[0] == '\0' || matches (query, query->changes->pdata[i])))
      g_ptr_array_add (rows, query->changes->pdata[i]);

  if (!g_str_equal (query->sort_key, "change"))
    g_ptr_array_sort (rows, g_str_equal (query->sort_key, "name") ? compare_names : compare_shares);

  for (guint i = 0; query->reverse && i < rows->len / 2; i++)
    {
      gpointer swapped = rows->pdata[i];

      rows->pdata[i] = rows->pdata[rows->len - 1 - i];
      rows->pdata[rows->len - 1 - i] = swapped;
    }

  return TRUE;
}

static void
listed_cb (gpointer owner, gpointer query, const GError *error)
{
  HectoChangesPage *self = owner;

  g_clear_pointer (&self->shown, query_unref);
  if (error != NULL)
    {
      hecto_table_page_show_note (owner, error->message, NULL);
      return;
    }

  self->shown = g_atomic_rc_box_acquire (query);
  hecto_table_page_show_rows (owner, self->shown->rows->len,
                              _ ("Neither run has any of this here"));
  hecto_data_table_set_column_visible (hecto_table_page_get_table (owner), COLUMN_FIGURE,
                                       self->shown->topic != HECTO_TOPIC_SUMMARY);
}

static gpointer
hecto_changes_page_ask (HectoTablePage *page, const HectoTableQuestion *question)
{
  HectoChangesPage *self = HECTO_CHANGES_PAGE (page);
  HectoSession *session = hecto_details_page_get_session (HECTO_DETAILS_PAGE (page));
  Query *query;

  if (hecto_session_get_baseline (session) == NULL)
    {
      g_clear_pointer (&self->shown, query_unref);
      hecto_table_page_show_note (page, "", NULL);
      return NULL;
    }

  /* Figures in different units keep their own order, which no heading describes. */
  if (!hecto_topic_is_ranked (self->topic) && g_str_equal (question->sort_key, "change"))
    hecto_data_table_show_sort (hecto_table_page_get_table (page), "", FALSE);

  query = g_atomic_rc_box_new (Query);
  *query = (Query){
    .pair = hecto_session_get_pair (session, question->range),
    .view_options = hecto_view_options_copy (hecto_session_get_view_options (session)),
    .topic = self->topic,
    .sort_key = question->sort_key,
    .reverse = question->reverse,
    .search = g_utf8_casefold (question->search, -1),
  };
  query->pair.prefixes = hecto_view_options_get_prefixes (query->view_options);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_object_ref (query->pair.traces[side]);

  return query;
}

void
hecto_changes_page_set_topic (HectoChangesPage *self, HectoTopic topic)
{
  if (self->topic == topic)
    return;

  self->topic = topic;
  hecto_table_page_ask_again (HECTO_TABLE_PAGE (self));
}

static void
hecto_changes_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  HectoSession *session = hecto_details_page_get_session (page);
  const struct
  {
    gpointer source;
    const char *signal;
  } causes[] = {
    { session, "notify::baseline" },
    { session, "notify::aligned-at" },
    { hecto_session_get_view_options (session), "notify::start-prefix" },
    { hecto_session_get_view_options (session), "notify::stop-prefix" },
  };

  HECTO_DETAILS_PAGE_CLASS (hecto_changes_page_parent_class)->set_up (page, actions);

  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    g_signal_connect_object (causes[i].source, causes[i].signal,
                             G_CALLBACK (hecto_table_page_ask_again), page, G_CONNECT_SWAPPED);
}

/* The type */

static char *
hecto_changes_page_dup_text (HectoDetailsPage *page)
{
  const Query *shown = HECTO_CHANGES_PAGE (page)->shown;
  g_autoptr (HectoTable) table =
      shown != NULL ? hecto_changes_to_table (shown->rows, shown->topic, 0) : NULL;
  GString *text;

  if (table == NULL)
    return NULL;

  text = g_string_new (NULL);
  hecto_table_append_text (table, text);
  return g_string_free (text, FALSE);
}

static gboolean
write_csv (GOutputStream *stream, gpointer query, HectoProgress *progress,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_file_export_csv_new (HECTO_CHANGES_CSV_HEADER, stream);

  hecto_changes_add_csv (((const Query *) query)->rows, csv);
  return hecto_csv_finish (csv, error);
}

static gboolean
hecto_changes_page_to_file_export (HectoDetailsPage *page, HectoFileExport *file_export)
{
  Query *shown = HECTO_CHANGES_PAGE (page)->shown;

  if (shown != NULL)
    *file_export =
        (HectoFileExport){ "-changes.csv", hecto_trace_get_input (shown->pair.traces[HECTO_AFTER]),
                           write_csv, g_atomic_rc_box_acquire (shown), query_unref };

  return shown != NULL;
}

static void
hecto_changes_page_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_CHANGES_PAGE (object)->shown, query_unref);

  G_OBJECT_CLASS (hecto_changes_page_parent_class)->finalize (object);
}

static void
hecto_changes_page_class_init (HectoChangesPageClass *klass)
{
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_changes_page_finalize;
  page_class->dup_text = hecto_changes_page_dup_text;
  page_class->to_file_export = hecto_changes_page_to_file_export;
  page_class->set_up = hecto_changes_page_set_up;

  table_class->name = "changes";
  table_class->label = N_ ("Figures before and after");
  table_class->search_label = N_ ("Search figures");
  table_class->default_sort_key = "change";
  table_class->source = (HectoDataSource){ columns, N_COLUMNS, fill_row, get_key };
  table_class->ask = hecto_changes_page_ask;
  table_class->job_class = (HectoJobClass){ query_run, listed_cb, query_unref };
}

static void
hecto_changes_page_init (HectoChangesPage *self)
{
}
