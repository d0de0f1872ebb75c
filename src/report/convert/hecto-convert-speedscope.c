/* Writes the time profile in speedscope's format, with one sampled profile for each lane. A .prof
 * file gives one profile, with a weighted sample for each stack. The names in the output are not
 * translated. */

#include "config.h"

#include <glib/gi18n.h>

#include "report/convert/hecto-convert-private.h"
#include "report/profile/hecto-profile-text.h"

/* Speedscope recognises its own files by this address. */
#define SCHEMA "https://www.speedscope.app/file-format-schema.json"

static void
write_frame (HectoConverter *self, const HectoProfile *profile, guint32 cost_centre)
{
  g_autofree char *name = hecto_profile_dup_name (profile, self->trace, cost_centre);

  hecto_json_begin_object (self->json, NULL);
  hecto_json_add_text (self->json, "name", name);
  hecto_json_add_text (self->json, "file",
                       hecto_profile_find_centre (self->trace, cost_centre).location);
  hecto_json_end_object (self->json);
}

/* Returns the number of each stack's innermost frame. */
static guint *
write_frames (HectoConverter *self, const HectoProfile *profile)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &n_stacks);
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  guint *frames = g_new0 (guint, n_stacks);

  for (gsize i = 0; i < n_stacks && hecto_converter_can_continue (self); i++)
    {
      gpointer key = GUINT_TO_POINTER (stacks[i].cost_centre);

      if (!g_hash_table_contains (numbers, key))
        {
          write_frame (self, profile, stacks[i].cost_centre);
          g_hash_table_insert (numbers, key, GUINT_TO_POINTER (g_hash_table_size (numbers)));
        }

      frames[i] = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));
    }

  return frames;
}

static void
add_stack (HectoJsonWriter *json, const HectoCallStack *stacks, const guint *frames,
           HectoStackId id)
{
  g_autofree guint *path = g_new (guint, stacks[id].depth + 1U);
  guint depth = 0;

  for (; id != HECTO_ROOT_STACK; id = stacks[id].parent)
    path[depth++] = frames[id];

  hecto_json_begin_array (json, NULL);
  hecto_json_add_number (json, NULL, frames[HECTO_ROOT_STACK]);
  while (depth > 0)
    hecto_json_add_number (json, NULL, path[--depth]);
  hecto_json_end_array (json);
}

static void
begin_profile (HectoConverter *self, const char *name, const char *unit, guint64 total)
{
  hecto_json_begin_object (self->json, NULL);
  hecto_json_add_text (self->json, "type", "sampled");
  hecto_json_add_text (self->json, "name", name);
  hecto_json_add_text (self->json, "unit", unit);
  hecto_json_add_number (self->json, "startValue", 0);
  hecto_json_add_number (self->json, "endValue", total);
}

static void
write_totals (HectoConverter *self, const HectoProfile *profile, const guint *frames)
{
  HectoTime tick = self->measure == HECTO_PROFILE_DEFAULT ? hecto_profile_get_tick (profile) : 0;
  gboolean is_bytes = self->measure == HECTO_PROFILE_BY_ALLOCATION;
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &n_stacks);
  g_autofree guint64 *counts =
      hecto_profile_count_stacks (profile, (HectoProfileQuery){ self->range, self->measure });
  guint64 total = 0;

  for (gsize i = 0; i < n_stacks; i++)
    total += counts[i] *= MAX (tick, 1);

  begin_profile (self,
                 is_bytes                                    ? "Allocation"
                 : self->measure == HECTO_PROFILE_BY_ENTRIES ? "Entries"
                                                             : "Time",
                 is_bytes   ? "bytes"
                 : tick > 0 ? "nanoseconds"
                            : "none",
                 total);
  hecto_json_begin_array (self->json, "samples");
  for (HectoStackId i = 0; i < n_stacks && hecto_converter_can_continue (self); i++)
    if (counts[i] > 0)
      add_stack (self->json, stacks, frames, i);
  hecto_json_end_array (self->json);

  hecto_json_begin_array (self->json, "weights");
  for (gsize i = 0; i < n_stacks; i++)
    if (counts[i] > 0)
      hecto_json_add_number (self->json, NULL, counts[i]);
  hecto_json_end_array (self->json);
  hecto_json_end_object (self->json);
}

static void
write_lane (HectoConverter *self, const HectoProfile *profile, const guint *frames, guint lane)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  HectoThreadId thread = hecto_profile_get_lane_thread (profile, lane);
  guint64 weight = MAX (tick, 1);
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &n_stacks);
  gsize count;
  const HectoProfileSample *samples =
      hecto_profile_get_samples (profile, lane, self->range, &count);
  g_autofree char *name = thread != HECTO_NO_THREAD ? g_strdup_printf ("Thread %u", thread)
                                                    : g_strdup_printf ("Cap %u", lane);

  begin_profile (self, name, tick > 0 ? "nanoseconds" : "none", weight * count);
  hecto_json_begin_array (self->json, "samples");
  for (gsize i = 0; i < count && hecto_converter_can_continue (self); i++)
    {
      add_stack (self->json, stacks, frames, samples[i].stack);
      hecto_converter_report_time (self, samples[i].time);
    }
  hecto_json_end_array (self->json);

  hecto_json_begin_array (self->json, "weights");
  for (gsize i = 0; i < count && hecto_converter_can_continue (self); i++)
    hecto_json_add_number (self->json, NULL, weight);
  hecto_json_end_array (self->json);
  hecto_json_end_object (self->json);
}

void
hecto_convert_to_speedscope (HectoConverter *self)
{
  g_autofree char *program = hecto_process_dup_program_name (hecto_trace_get_process (self->trace));
  g_autofree guint *frames = NULL;
  const HectoProfile *profile = NULL;

  if (hecto_profile_is_recorded (self->trace))
    profile = hecto_profile_get (self->trace, NULL, self->cancellable, &self->error);
  else
    /* Translators: %s is a sentence on how to record one */
    g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The log has no time profile. %s"), hecto_profile_get_advice ());
  if (profile == NULL || !hecto_profile_check_measure (profile, self->measure, &self->error))
    return;

  self->json = hecto_json_writer_new (self->stream, HECTO_JSON_ROWS, self->cancellable);
  hecto_json_begin_object (self->json, NULL);
  hecto_json_add_text (self->json, "$schema", SCHEMA);
  hecto_json_add_text (self->json, "exporter", "hectograph");
  hecto_json_add_text (self->json, "name", program != NULL ? program : "Haskell");

  hecto_json_begin_object (self->json, "shared");
  hecto_json_begin_array (self->json, "frames");
  frames = write_frames (self, profile);
  hecto_json_end_array (self->json);
  hecto_json_end_object (self->json);

  hecto_json_begin_array (self->json, "profiles");
  if (self->measure != HECTO_PROFILE_DEFAULT || !hecto_trace_has_time_axis (self->trace))
    write_totals (self, profile, frames);
  else
    for (guint lane = 0; lane < hecto_profile_get_n_lanes (profile); lane++)
      write_lane (self, profile, frames, lane);
  hecto_json_end_array (self->json);
  hecto_json_end_object (self->json);
}
