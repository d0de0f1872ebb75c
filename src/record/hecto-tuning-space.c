/* Lists the dimensions of the search, the most promising first. */

#include "record/hecto-tuning-space.h"

typedef enum
{
  NEEDS_NOTHING,
  NEEDS_THREADS,
  NEEDS_CORES,
  NEEDS_MANY_CORES,
  NEEDS_NONMOVING,
} Need;

/* In the flags, %u stands for the number of cores, and %h for half of it. */
static const struct
{
  const char *prefix;
  const char *findings; /* that speak for it, between spaces */
  const char *choices[HECTO_N_GOALS];
  Need need;
} dimensions[] = {
  { "-A",
    " gc-heavy long-pause ",
    { "-A16m -A64m -A256m -A4m", "-A512k -A1m -A4m -A64m", "-A256k -A1m" } },
  { "-N", " gc-sync sparks-wasted runnable-wait ", { "-N%u -N1", "-N%u -N1", "-N1" }, NEEDS_CORES },
  { "-qg", " gc-sync ", { "-qg -qg1", "-qg -qg1", "-qg" }, NEEDS_CORES },
  { "-F", " gc-heavy fragmentation ", { "-F4", "-F4", "-F1.5 -F1.2" } },
  { "-n", "", { "-n2m", "", "" }, NEEDS_CORES },
  { "-qn", " gc-sync ", { "-qn%h", "-qn%h", "" }, NEEDS_MANY_CORES },
  { "-I", " idle-gc ", { "-I0", "-I0", "" }, NEEDS_THREADS },
  { "--nonmoving-gc",
    " long-pause ",
    { "--nonmoving-gc", "--nonmoving-gc", "--nonmoving-gc" },
    NEEDS_NONMOVING },
};

G_STATIC_ASSERT (G_N_ELEMENTS (dimensions) <= HECTO_MAX_DIMENSIONS);

static gboolean
is_met (Need need, const HectoProcess *process)
{
  gboolean is_threaded = hecto_process_has_way (process, "thr");

  switch (need)
    {
    case NEEDS_THREADS:
      return is_threaded;
    case NEEDS_CORES:
      return is_threaded && g_get_num_processors () > 1;
    case NEEDS_MANY_CORES:
      return is_threaded && g_get_num_processors () >= 4;
    case NEEDS_NONMOVING:
      return is_threaded && hecto_process_is_at_least (process, 8, 10)
             && !hecto_process_has_way (process, "p");
    default:
      return TRUE;
    }
}

/* An allocation area that is above the bound on memory by itself is not even tried. */
static void
add_choice (HectoDimension *self, const char *flag, guint64 max_memory)
{
  gboolean is_too_large = max_memory > 0 && g_str_has_prefix (flag, "-A")
                          && g_str_has_suffix (flag, "m")
                          && g_ascii_strtoull (flag + 2, NULL, 10) << 20 >= max_memory;

  for (guint i = 0; i < self->n_choices; i++)
    if (g_str_equal (self->choices[i], flag))
      return;

  if (!is_too_large && self->n_choices < HECTO_MAX_CHOICES)
    self->choices[self->n_choices++] = g_intern_string (flag);
}

static HectoDimension
make_dimension (guint index, const HectoTuningQuery *query, const HectoFindings *findings)
{
  g_autoptr (GString) text = g_string_new (dimensions[index].choices[query->goal]);
  g_autofree char *all = g_strdup_printf ("%u", g_get_num_processors ());
  g_autofree char *half = g_strdup_printf ("%u", g_get_num_processors () / 2);
  HectoDimension self = { 0 };

  for (guint i = 0; query->goal != HECTO_GOAL_MEMORY && i < findings->findings->len; i++)
    {
      const char *advised = ((const HectoFinding *) findings->findings->pdata[i])->rts_flags;

      if (advised != NULL && g_str_has_prefix (advised, dimensions[index].prefix)
          && !g_str_equal (advised, "-N"))
        add_choice (&self, advised, query->max_memory);
    }

  g_string_replace (text, "%u", all, 0);
  g_string_replace (text, "%h", half, 0);

  g_auto (GStrv) flags = g_strsplit (text->str, " ", -1);

  for (char **flag = flags; *flag != NULL; flag++)
    add_choice (&self, *flag, query->max_memory);

  return self;
}

static gboolean
is_advised (guint index, const HectoFindings *findings)
{
  for (guint i = 0; i < findings->findings->len; i++)
    {
      g_autofree char *word =
          g_strconcat (" ", ((const HectoFinding *) findings->findings->pdata[i])->id, " ", NULL);

      if (strstr (dimensions[index].findings, word) != NULL)
        return TRUE;
    }

  return FALSE;
}

HectoTuningSpace
hecto_tuning_space_make (const HectoProgram *program, const HectoTuningQuery *query,
                         const HectoFindings *findings)
{
  HectoTuningSpace self = { 0 };

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < G_N_ELEMENTS (dimensions); i++)
      if (is_advised (i, findings) == (pass == 0) && is_met (dimensions[i].need, &program->process))
        self.dimensions[self.n_dimensions++] = make_dimension (i, query, findings);

  return self;
}
