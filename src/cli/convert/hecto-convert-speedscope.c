/* One sampled profile for each capability. Its names are not translated. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-text.h"
#include "cli/convert/hecto-convert.h"
#include "cli/hecto-json.h"
#include "report/profile/hecto-profile-tables.h"

/* The format's reader knows its files by this. */
#define SCHEMA "https://www.speedscope.app/file-format-schema.json"

static void
write_frame (HectoConversion *self, const HectoProfile *profile, guint32 cost_centre)
{
  g_autofree char *name = hecto_profile_dup_name (profile, self->trace, cost_centre);

  g_string_append (self->text, "\n{\"name\":");
  hecto_json_append_string (self->text, name);
  g_string_append (self->text, ",\"file\":");
  hecto_json_append_string (self->text,
                            hecto_profile_find_centre (self->trace, cost_centre).location);
  g_string_append_c (self->text, '}');
}

/* Returns the number of each stack's innermost frame. */
static guint *
write_frames (HectoConversion *self, const HectoProfile *profile)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &n_stacks);
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  guint *frames = g_new0 (guint, n_stacks);

  for (gsize i = 0; i < n_stacks && hecto_conversion_go_on (self); i++)
    {
      gpointer key = GUINT_TO_POINTER (stacks[i].cost_centre);

      if (!g_hash_table_contains (numbers, key))
        {
          hecto_text_append (self->text, ",", i > 0);
          write_frame (self, profile, stacks[i].cost_centre);
          g_hash_table_insert (numbers, key, GUINT_TO_POINTER (g_hash_table_size (numbers)));
        }

      frames[i] = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));
    }

  return frames;
}

static void
append_stack (GString *out, const HectoCallStack *stacks, const guint *frames, HectoStackId id)
{
  guint path[HECTO_MAX_STACK_DEPTH];
  guint depth = 0;

  for (; id != HECTO_ROOT_STACK; id = stacks[id].parent)
    path[depth++] = frames[id];

  g_string_append (out, "[0");
  while (depth > 0)
    {
      g_string_append_c (out, ',');
      hecto_text_append_decimal (out, path[--depth]);
    }
  g_string_append_c (out, ']');
}

static void
write_cap (HectoConversion *self, const HectoProfile *profile, const guint *frames, HectoCap cap)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  guint64 weight = MAX (tick, 1);
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (profile, &n_stacks);
  gsize count;
  const HectoProfileSample *samples = hecto_profile_get_samples (profile, cap, self->range, &count);

  g_string_append_printf (self->text,
                          "\n{\"type\":\"sampled\",\"name\":\"Cap "
                          "%u\",\"unit\":\"%s\",\"startValue\":0,\"endValue\":%" G_GUINT64_FORMAT
                          ",\n\"samples\":[",
                          cap, tick > 0 ? "nanoseconds" : "none", weight * count);
  for (gsize i = 0; i < count && hecto_conversion_go_on (self); i++)
    {
      hecto_text_append (self->text, ",", i > 0);
      append_stack (self->text, stacks, frames, samples[i].stack);
      hecto_conversion_reach (self, samples[i].time);
    }

  g_string_append (self->text, "],\n\"weights\":[");
  for (gsize i = 0; i < count && hecto_conversion_go_on (self); i++)
    {
      hecto_text_append (self->text, ",", i > 0);
      hecto_text_append_decimal (self->text, weight);
    }
  g_string_append (self->text, "]}");
}

void
hecto_convert_to_speedscope (HectoConversion *self)
{
  g_autofree char *program = hecto_process_dup_program_name (hecto_trace_get_process (self->trace));
  g_autofree guint *frames = NULL;
  const HectoProfile *profile = NULL;

  if (hecto_profile_is_recorded (self->trace))
    profile = hecto_profile_get (self->trace, NULL, NULL, &self->error);
  else
    /* Translators: %s is a sentence on how to record one */
    g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The log has no time profile. %s"), hecto_profile_get_advice ());
  if (profile == NULL)
    return;

  g_string_append (self->text, "{\"$schema\":\"" SCHEMA "\",\"exporter\":\"hectograph\",\"name\":");
  hecto_json_append_string (self->text, program != NULL ? program : "Haskell");
  g_string_append (self->text, ",\"shared\":{\"frames\":[");
  frames = write_frames (self, profile);

  g_string_append (self->text, "]},\n\"profiles\":[");
  for (guint cap = 0; cap < hecto_profile_get_n_caps (profile); cap++)
    {
      hecto_text_append (self->text, ",", cap > 0);
      write_cap (self, profile, frames, (HectoCap) cap);
    }
  g_string_append (self->text, "]}\n");
}
