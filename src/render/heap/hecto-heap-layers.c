/* Chooses which heap bands are drawn separately, which are summed as "others", and in what order
 * they are stacked. */

#include "config.h"

#include "render/heap/hecto-heap-layers.h"

#include <glib/gi18n.h>

#include "analysis/heap/hecto-bands.h"
#include "report/hecto-units.h"

G_STATIC_ASSERT (HECTO_MAX_HEAP_BANDS + 2 < HECTO_NO_SLOT);

typedef enum
{
  ISOLATED = 1 << 0,
  HIGHLIGHTED = 1 << 1,
  PLACED = 1 << 2, /* so it is not among the others */
} Mark;

typedef struct
{
  HectoHeapLayers *layers;
  const HectoDrawContext *context;
  const HectoHeapProfile *heap;
  guint32 n_bands;
  guint8 *marks; /* for each band */
  const HectoBandColorMap *color_map;
  guint n_isolated;
} Builder;

guint
hecto_heap_layers_get_page_size (const HectoViewOptions *view_options)
{
  return view_options->heap_bands == 0 ? HECTO_MAX_HEAP_BANDS
                                       : MIN (view_options->heap_bands, HECTO_MAX_HEAP_BANDS);
}

HectoColor
hecto_heap_layer_get_color (const HectoHeapLayer *self, const HectoPalette *palette)
{
  if (self->band != HECTO_NO_BAND)
    return hecto_band_color_id_get_color (self->color_id, palette);

  return self->kind == HECTO_LAYER_FOUND ? palette->accent : palette->other_bands;
}

static guint
mark_bands (Builder *self, const HectoIdSet *ids, Mark mark)
{
  guint n_marked = 0;

  for (; n_marked < ids->len && g_array_index (ids, guint32, n_marked) < self->n_bands; n_marked++)
    self->marks[g_array_index (ids, guint32, n_marked)] |= mark;

  return n_marked;
}

static GArray *
rank (const HectoDrawContext *context, guint n_wanted, guint *n_all)
{
  HectoRange visible = { context->axis.range.from, context->axis.range.to + 1 };

  if (hecto_range_length (context->selection) > 0)
    {
      g_autoptr (GArray) ranked =
          hecto_bands_rank (context->trace, context->selection, n_wanted, n_all);

      if (*n_all > 0)
        return g_steal_pointer (&ranked);
    }

  return hecto_bands_rank (context->trace, visible, n_wanted, n_all);
}

static void
add_layer (Builder *self, HectoHeapLayer layer)
{
  if (layer.band != HECTO_NO_BAND)
    layer.color_id = hecto_band_color_map_get (self->color_map, self->context->trace, layer.band);

  g_array_append_val (self->layers->legend, layer);
}

static char *
dup_label (const Builder *self, HectoBandId band)
{
  return g_strdup (hecto_heap_profile_get_band (self->heap, band)->label);
}

static void
add_band (Builder *self, HectoBandId band)
{
  guint8 marks = self->marks[band];

  self->marks[band] |= PLACED;
  add_layer (self, (HectoHeapLayer){ HECTO_LAYER_BAND, band, 1, dup_label (self, band),
                                     .is_drawn = self->n_isolated == 0 || (marks & ISOLATED) != 0,
                                     .is_highlighted = (marks & HIGHLIGHTED) != 0 });
}

static void
add_larger (Builder *self, const GArray *ranked, guint n_bands)
{
  g_autofree char *count = hecto_format_count (n_bands);

  for (guint i = 0; i < n_bands; i++)
    if (!(self->marks[g_array_index (ranked, HectoBandId, i)] & ISOLATED))
      self->marks[g_array_index (ranked, HectoBandId, i)] |= PLACED;

  /* Translators: heap bands that are left out; a click goes back to them */
  add_layer (self, (HectoHeapLayer){
                       HECTO_LAYER_LARGER, HECTO_NO_BAND, n_bands,
                       g_strdup_printf (ngettext ("‹ %s larger", "‹ %s larger", n_bands), count) });
}

static gboolean
is_other (const Builder *self, HectoBandId band)
{
  return !(self->marks[band] & PLACED) && (self->n_isolated == 0 || (self->marks[band] & ISOLATED));
}

static char *
name_others (guint n_bands)
{
  g_autofree char *count = hecto_format_count (n_bands);

  /* Translators: heap bands that are drawn as one */
  return n_bands == 0 ? g_strdup (_ ("Others"))
                      : g_strdup_printf (ngettext ("%s other", "%s others", n_bands), count);
}

/* Even if all that were ranked are drawn apart, others may be in view outside the selection. */
static void
add_others (Builder *self, guint n_ranked)
{
  HectoHeapLayer found = { HECTO_LAYER_FOUND, .is_drawn = TRUE, .is_highlighted = TRUE };
  guint n_others = 0;

  for (HectoBandId band = 0; band < self->n_bands; band++)
    if (is_other (self, band))
      {
        n_others++;
        if (self->marks[band] & HIGHLIGHTED)
          found.band = found.n_bands++ == 0 ? band : HECTO_NO_BAND;
      }

  if (found.n_bands > 0)
    {
      found.label = found.n_bands == 1 ? dup_label (self, found.band) : name_others (found.n_bands);
      add_layer (self, found);
    }

  if (self->n_isolated > 0)
    n_ranked = n_others;
  if (n_ranked > 0 || (n_others > 0 && hecto_range_length (self->context->selection) > 0))
    add_layer (self, (HectoHeapLayer){ HECTO_LAYER_OTHERS, HECTO_NO_BAND, n_ranked,
                                       name_others (n_ranked), .is_drawn = TRUE });
}

/* Isolated bands are drawn whatever their rank, up to the limit. */
static void
add_isolated (Builder *self, const GArray *ranked)
{
  for (guint i = 0; i < ranked->len && self->layers->legend->len < HECTO_MAX_HEAP_BANDS; i++)
    if (is_other (self, g_array_index (ranked, HectoBandId, i)))
      add_band (self, g_array_index (ranked, HectoBandId, i));

  for (HectoBandId band = 0;
       band < self->n_bands && self->layers->legend->len < HECTO_MAX_HEAP_BANDS; band++)
    if (is_other (self, band))
      add_band (self, band);
}

static void
list_layers (Builder *self)
{
  const HectoViewOptions *view_options = self->context->view_options;
  guint page_size = hecto_heap_layers_get_page_size (view_options);
  guint first = MIN (view_options->heap_skipped, self->n_bands);
  guint n_all;
  g_autoptr (GArray) ranked =
      rank (self->context, self->n_isolated > 1 ? self->n_bands : first + page_size, &n_all);
  guint end;

  /* Zooming may leave fewer bands than were skipped. */
  if (first >= n_all)
    first = n_all - MIN (n_all, page_size);
  end = MIN (first + page_size, n_all);
  self->layers->n_skipped = first;

  if (first > 0)
    add_larger (self, ranked, first);
  for (guint i = first; i < end; i++)
    add_band (self, g_array_index (ranked, HectoBandId, i));
  if (self->n_isolated > 0)
    add_isolated (self, ranked);
  add_others (self, n_all - end);
}

/* A band's colour is fixed, so a band that looks like the one below it changes places with the
 * next. */
static void
separate_colors (GPtrArray *stack, const HectoPalette *palette)
{
  for (guint i = 1; i < stack->len; i++)
    {
      HectoColor below = hecto_heap_layer_get_color (stack->pdata[i - 1], palette);

      for (guint j = i; j < stack->len; j++)
        {
          const HectoHeapLayer *layer = stack->pdata[j];

          if (layer->kind != HECTO_LAYER_BAND)
            break;

          if (hecto_band_colors_differ (below, hecto_heap_layer_get_color (layer, palette)))
            {
              g_ptr_array_insert (stack, (int) i, g_ptr_array_steal_index (stack, j));
              break;
            }
        }
    }
}

static GBytes *
assign_slots (const Builder *self)
{
  const GPtrArray *stack = self->layers->stack;
  HectoHeapSlot *slots = g_new (HectoHeapSlot, self->n_bands);
  HectoHeapSlot by_kind[] = { [HECTO_LAYER_BAND] = HECTO_NO_SLOT,
                              [HECTO_LAYER_FOUND] = HECTO_NO_SLOT,
                              [HECTO_LAYER_OTHERS] = HECTO_NO_SLOT };

  for (guint band = 0; band < self->n_bands; band++)
    slots[band] = HECTO_NO_SLOT;

  for (guint slot = 0; slot < stack->len; slot++)
    {
      const HectoHeapLayer *layer = stack->pdata[slot];

      by_kind[layer->kind] = (HectoHeapSlot) slot;
      if (layer->kind == HECTO_LAYER_BAND)
        slots[layer->band] = (HectoHeapSlot) slot;
    }

  for (HectoBandId band = 0; band < self->n_bands; band++)
    if (is_other (self, band))
      slots[band] =
          by_kind[self->marks[band] & HIGHLIGHTED ? HECTO_LAYER_FOUND : HECTO_LAYER_OTHERS];

  return g_bytes_new_take (slots, self->n_bands);
}

GBytes *
hecto_heap_layers_slot_same_names (const HectoDrawContext *context, const HectoHeapProfile *other)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (context->trace);
  const HectoIdSet *isolated = context->view_options->isolated_bands;
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint32 n_bands = hecto_heap_profile_get_n_bands (other);
  HectoHeapSlot *slots = g_new (HectoHeapSlot, n_bands);

  for (guint i = 0; i < isolated->len; i++)
    {
      HectoBandId band = g_array_index (isolated, HectoBandId, i);

      if (band < hecto_heap_profile_get_n_bands (heap))
        g_hash_table_add (names,
                          hecto_band_dup_lasting_name (hecto_heap_profile_get_band (heap, band)));
    }

  for (HectoBandId band = 0; band < n_bands; band++)
    {
      g_autofree char *name =
          hecto_band_dup_lasting_name (hecto_heap_profile_get_band (other, band));

      slots[band] = g_hash_table_contains (names, name) ? 0 : HECTO_NO_SLOT;
    }

  return g_bytes_new_take (slots, n_bands);
}

static void
clear_layer (gpointer data)
{
  g_free (((HectoHeapLayer *) data)->label);
}

HectoHeapLayers *
hecto_heap_layers_new (const HectoDrawContext *context)
{
  HectoHeapLayers *self = g_new0 (HectoHeapLayers, 1);
  const HectoHeapProfile *heap = hecto_trace_get_heap (context->trace);
  g_autofree guint8 *marks = g_new0 (guint8, hecto_heap_profile_get_n_bands (heap));
  g_autofree HectoBandColorMap *color_map =
      hecto_band_color_map_new (context->trace, hecto_baseline_get_leader (&context->baseline));
  Builder builder = {
    self, context, heap, hecto_heap_profile_get_n_bands (heap), marks, color_map
  };

  builder.n_isolated = mark_bands (&builder, context->view_options->isolated_bands, ISOLATED);
  mark_bands (&builder, context->view_options->highlighted_bands, HIGHLIGHTED);
  self->is_isolating = builder.n_isolated > 0;

  self->legend = g_array_new (FALSE, FALSE, sizeof (HectoHeapLayer));
  g_array_set_clear_func (self->legend, clear_layer);
  list_layers (&builder);

  self->stack = g_ptr_array_new ();
  for (guint i = 0; i < self->legend->len; i++)
    {
      HectoHeapLayer *layer = &g_array_index (self->legend, HectoHeapLayer, i);

      if (layer->is_drawn)
        g_ptr_array_add (self->stack, layer);
      self->has_highlight |= layer->is_drawn && layer->is_highlighted;
    }

  separate_colors (self->stack, context->canvas.palette);
  self->slots = assign_slots (&builder);
  return self;
}

void
hecto_heap_layers_free (HectoHeapLayers *self)
{
  g_bytes_unref (self->slots);
  g_ptr_array_unref (self->stack);
  g_array_unref (self->legend);
  g_free (self);
}
