/* Gives each label of intervals its colour, and each instance its tip. */

#include "config.h"

#include "render/intervals/hecto-interval-look.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-span-details.h"
#include "report/hecto-units.h"

#define MAX_TAGS 8
#define MAX_VALUE_CHARACTERS 80

/* In a comparison a label has the hue that it has in the run after, or else one after those. */
HectoColor
hecto_interval_get_color (const HectoIntervals *intervals, HectoLabelId label,
                          const HectoDrawContext *context)
{
  HectoTrace *leader = hecto_baseline_get_leader (&context->baseline);
  const HectoIntervals *theirs =
      leader != NULL
          ? hecto_intervals_peek (leader, hecto_view_options_get_prefixes (context->view_options))
          : NULL;
  HectoLabelId hue = label;

  if (theirs != NULL)
    hue = hecto_intervals_find_label (theirs, hecto_intervals_get_label (intervals, label));
  if (theirs != NULL && hue == HECTO_NO_LABEL)
    hue = hecto_intervals_get_n_labels (theirs) + label;

  return context->canvas.palette->intervals[hue % HECTO_N_INTERVAL_HUES];
}

static void
add_tags (const HectoSpanDetails *details, const HectoInterval *instance, HectoTip *tip)
{
  const HectoTag *tag = hecto_span_details_get_next_tag (details, instance, NULL);

  for (guint i = 0; tag != NULL && i < MAX_TAGS; i++)
    {
      glong length = g_utf8_strlen (tag->value, -1);
      g_autofree char *value = g_utf8_substring (tag->value, 0, MIN (length, MAX_VALUE_CHARACTERS));

      hecto_tip_add (tip, "%s: %s%s", tag->key[0] != '\0' ? tag->key : _ ("Event"), value,
                     length > MAX_VALUE_CHARACTERS ? "…" : "");
      tag = hecto_span_details_get_next_tag (details, instance, tag);
    }

  if (tag != NULL)
    hecto_tip_add (tip, "%s", _ ("The Tags tab has the other tags"));
}

void
hecto_interval_explain (const HectoIntervals *intervals, const HectoInterval *instance,
                        HectoTip *tip)
{
  const HectoSpanDetails *details = hecto_intervals_get_details (intervals);
  const HectoPhaseAllocation *allocation = hecto_span_details_get_allocation (details, instance);
  g_autofree char *length = hecto_format_duration (hecto_range_length (instance->range));
  g_autofree char *own = hecto_format_duration (instance->self_time);
  g_autofree char *when = hecto_format_range (instance->range);
  g_autofree char *bytes = allocation != NULL ? hecto_format_bytes (allocation->bytes) : NULL;

  tip->range = instance->range;
  hecto_tip_add (tip, "%s", when);
  if (instance->self_time < hecto_range_length (instance->range))
    hecto_tip_add (tip, _ ("Took %s, of which %s outside other intervals"), length, own);
  else
    /* Translators: %s is a duration */
    hecto_tip_add (tip, _ ("Took %s"), length);

  if (bytes != NULL)
    hecto_tip_add (tip, _ ("%s allocated"), bytes);
  add_tags (details, instance, tip);
  if (instance->thread != HECTO_NO_THREAD)
    {
      hecto_tip_add (tip, _ ("Started by thread %u"), instance->thread);
      hecto_tip_add_hint (tip, _ ("A click chooses that thread"), _ ("Space chooses that thread"));
    }
}
