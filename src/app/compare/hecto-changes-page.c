/* The tab that shows the changes between two runs. To its table it adds the bars, and the colours
 * of heap bands. */

#include "config.h"

#include "app/compare/hecto-changes-page.h"

#include "render/heap/hecto-band-colors.h"
#include "report/compare/hecto-changes-table.h"
#include "report/intervals/hecto-intervals-table.h"

struct _HectoChangesPage
{
  HectoTablePage parent_instance;

  HectoTopic topic;
};

G_DEFINE_FINAL_TYPE (HectoChangesPage, hecto_changes_page, HECTO_TYPE_TABLE_PAGE)

/* Adds the colours that the charts give the bands. A name that several bands share takes the colour
 * of the largest. */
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

/* For the heap, a result's extra data maps the names of bands to their colours. */
static void
prepare (HectoTableResult *result, const HectoTableResult *earlier)
{
  const HectoChangesOptions *options = result->query.options;

  if (options->topic != HECTO_TOPIC_HEAP)
    return;

  result->extra = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  result->free_extra = (GDestroyNotify) g_hash_table_unref;
  add_color_map (result->extra, result->query.baseline, result->query.trace);
  add_color_map (result->extra, result->query.trace, NULL);
}

static void
fill_bar (const HectoChange *change, const HectoPalette *palette, HectoCell *cell)
{
  double before = (double) change->figures[HECTO_BEFORE].value;
  double after = (double) change->figures[HECTO_AFTER].value;
  double kept = MIN (before, after) / MAX (MAX (before, after), 1);

  if (!hecto_change_is_known (change) || before + after == 0)
    return;

  cell->parts[0] = (HectoCellPart){ hecto_color_fade (palette->text, 0.16), kept };
  cell->parts[1] = (HectoCellPart){ after > before ? palette->more : palette->less, 1 - kept };
}

static void
decorate (const HectoTableResult *result, gconstpointer row, const HectoPalette *palette,
          HectoColor *swatch, HectoCell *drawing)
{
  const HectoChange *change = row;
  gpointer color_id;

  if (result->extra != NULL && change->subject != NULL
      && g_hash_table_lookup_extended (result->extra, change->subject, NULL, &color_id))
    *swatch =
        hecto_band_color_id_get_color ((HectoBandColorId) GPOINTER_TO_UINT (color_id), palette);

  fill_bar (change, palette, drawing);
}

static void
hecto_changes_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer data)
{
  HectoSession *session = hecto_details_page_get_session (HECTO_DETAILS_PAGE (page));
  HectoChangesOptions *options = data;

  if (hecto_session_get_baseline (session) == NULL)
    return;

  HectoPair pair = hecto_session_get_pair (session, query->range);

  query->trace = pair.traces[HECTO_AFTER];
  query->baseline = pair.traces[HECTO_BEFORE];
  query->range = pair.ranges[HECTO_AFTER];
  options->baseline_range = pair.ranges[HECTO_BEFORE];
  options->topic = HECTO_CHANGES_PAGE (page)->topic;
  options->prefixes = hecto_prefixes_intern (
      hecto_view_options_get_prefixes (hecto_session_get_view_options (session)));

  /* Figures in different units keep their own order, which no heading describes. */
  if (!hecto_topic_is_ranked (options->topic) && g_str_equal (query->sort_key, "change"))
    hecto_data_table_show_sort (hecto_table_page_get_table (page), "", FALSE);
}

void
hecto_changes_page_set_topic (HectoChangesPage *self, HectoTopic topic)
{
  if (self->topic == topic)
    return;

  self->topic = topic;
  hecto_table_page_query_again (HECTO_TABLE_PAGE (self));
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
                             G_CALLBACK (hecto_table_page_query_again), page, G_CONNECT_SWAPPED);
}

static void
hecto_changes_page_class_init (HectoChangesPageClass *klass)
{
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  page_class->set_up = hecto_changes_page_set_up;

  table_class->type = &hecto_changes_table;
  table_class->decorate = decorate;
  table_class->complete_query = hecto_changes_page_complete_query;
  table_class->prepare = prepare;
}

static void
hecto_changes_page_init (HectoChangesPage *self)
{
}
