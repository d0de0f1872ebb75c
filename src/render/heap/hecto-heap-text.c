/* Writes the tips that explain a heap band, a census and the form of the chart. */

#include "config.h"

#include "render/heap/hecto-heap-text.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

#define MAX_STACK_LINES 24

/* Whether the band is an info table that the log does not describe, and so has only an address. */
static gboolean
is_address (const HectoBand *band)
{
  return g_str_has_prefix (band->label, "0x");
}

static const char *
get_address_advice (HectoTrace *trace)
{
  return hecto_trace_has_event_stream (trace)
             ? _ ("For a name, build its package with -finfo-table-map")
             : _ ("For names, build with -finfo-table-map and open the eventlog");
}

static void
add_stack (HectoTip *tip, const char *const *stack)
{
  guint depth = g_strv_length ((char **) stack);

  for (guint i = 1; i < MIN (depth, MAX_STACK_LINES); i++)
    /* Translators: %s is a cost centre, under the one that it called */
    hecto_tip_add (tip, _ ("from %s"), stack[i]);

  if (depth > MAX_STACK_LINES)
    hecto_tip_add (tip, ngettext ("and %u more", "and %u more", depth - MAX_STACK_LINES),
                   depth - MAX_STACK_LINES);
}

static void
add_fact (HectoTip *tip, const char *name, const char *value)
{
  if (value != NULL)
    hecto_tip_add (tip, _ ("%s: %s"), name, value);
}

static void
add_size (HectoTip *tip, const HectoHeapProfile *heap, GBytes *slots, HectoHeapSlot slot,
          const HectoHeapPoint *point)
{
  const HectoCensus *peak = point->census;
  guint64 most = 0;
  g_autofree char *size = NULL;
  g_autofree char *share = NULL;
  g_autofree char *total = NULL;
  g_autofree char *time = NULL;

  for (const HectoCensus *census = point->census; census < point->census + point->n_censuses;
       census++)
    {
      guint64 bytes = slot != HECTO_NO_SLOT ? hecto_heap_sum_slot (heap, census, slots, slot)
                                            : census->total_bytes;

      if (bytes > most)
        {
          most = bytes;
          peak = census;
        }
    }

  size = hecto_format_bytes (most);
  share = hecto_format_percent ((double) most / (double) MAX (peak->total_bytes, 1));
  total = hecto_format_bytes (peak->total_bytes);
  time = hecto_format_time (peak->time, HECTO_MILLISECOND);

  if (slot == HECTO_NO_SLOT)
    /* Translators: a size, and a time */
    hecto_tip_add (tip, _ ("%s in the census at %s"), size, time);
  else
    /* Translators: as in "2 MiB, 25% of 8 MiB, in the census at 1.200 s" */
    hecto_tip_add (tip, _ ("%s, %s of %s, in the census at %s"), size, share, total, time);
}

static void
add_hint (HectoTip *tip, const HectoHeapLayers *layers, const HectoHeapLayer *layer)
{
  if (layer->kind == HECTO_LAYER_LARGER)
    hecto_tip_add_hint (tip, _ ("Click to go back to the larger bands"),
                        _ ("Space goes back to the larger bands"));
  else if (layer->band == HECTO_NO_BAND)
    {
      if (!layers->is_isolating && layer->n_bands > 0)
        hecto_tip_add_hint (tip, _ ("Click to open them"), _ ("Space opens them"));
    }
  else if (!layers->is_isolating)
    hecto_tip_add_hint (tip, _ ("Click to isolate it"), _ ("Space isolates it"));
  else if (layer->is_drawn && layers->stack->len == 1)
    hecto_tip_add_hint (tip, _ ("Click to show all bands again"),
                        _ ("Space shows all bands again"));
  else
    hecto_tip_add_hint (tip, _ ("Click to isolate it, Shift+click to add or remove it"),
                        _ ("Space isolates it, Shift+Space adds or removes it"));
}

HectoTip *
hecto_heap_explain (HectoTrace *trace, const HectoHeapLayers *layers, const HectoHeapLayer *layer,
                    const HectoHeapPoint *point)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  const HectoBand *band = layer != NULL && layer->band != HECTO_NO_BAND
                              ? hecto_heap_profile_get_band (heap, layer->band)
                              : NULL;
  gboolean has_stack = band != NULL && band->stack != NULL && band->stack[0] != NULL;
  const char *name = layer != NULL ? layer->label : _ ("All bands");
  HectoTip *tip = hecto_tip_new ("%s", has_stack ? band->stack[0] : name);
  guint slot = HECTO_NO_SLOT;

  if (has_stack)
    add_stack (tip, band->stack);

  if (point != NULL)
    {
      g_ptr_array_find (layers->stack, layer, &slot);
      add_size (tip, heap, layers->slots, (HectoHeapSlot) slot, point);
    }

  if (band != NULL)
    {
      add_fact (tip, _ ("Type"), g_strcmp0 (band->type, name) != 0 ? band->type : NULL);
      /* Translators: the kind of heap object, such as THUNK */
      add_fact (tip, _ ("Closure"), band->closure_type);
      add_fact (tip, _ ("Module"), g_strcmp0 (band->module, name) != 0 ? band->module : NULL);
      add_fact (tip, _ ("Location"), band->location);
      if (is_address (band))
        hecto_tip_add (tip, "%s", get_address_advice (trace));
    }

  if (layer != NULL)
    add_hint (tip, layers, layer);

  return tip;
}

HectoTip *
hecto_heap_explain_form (const HectoDrawContext *context)
{
  static const char *const meanings[] = {
    [HECTO_HEAP_STACKED] = N_ ("The live bytes of each band, on one another"),
    [HECTO_HEAP_NORMALISED] = N_ ("Each band’s share of what is drawn"),
    [HECTO_HEAP_STREAM] = N_ ("The live bytes of each band, stacked about the middle"),
    [HECTO_HEAP_LINES] = N_ ("Each band against its own peak in view"),
  };
  HectoTip *tip = hecto_tip_new ("%s", _ ("Heap Profile"));

  hecto_tip_add (tip, "%s", _ (meanings[context->view_options->heap_form]));
  hecto_tip_add (tip, "%s", _ ("The bands are the largest in the selection, or else in view"));
  return tip;
}
