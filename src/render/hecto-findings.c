#include "config.h"

#include "render/hecto-findings.h"

#include <glib/gi18n.h>

#include "render/hecto-finding-text.h"
#include "render/hecto-units.h"

static char *
describe_unchecked (HectoTrace *trace)
{
  static const struct
  {
    HectoRecords record;
    const char *name;
  } records[] = {
    { HECTO_RECORD_SCHEDULER, N_ ("threads (+RTS -ls)") },
    { HECTO_RECORD_COLLECTIONS, N_ ("statistics of collections (+RTS -lg)") },
    { HECTO_RECORD_SPARK_COUNTS, N_ ("spark counts (+RTS -lp)") },
    { HECTO_RECORD_SPARK_DURATIONS, N_ ("the sizes of sparks (+RTS -lf)") },
  };
  HectoRecords missing = hecto_symptoms_get_missing_records (trace);
  g_autoptr (GString) names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (records); i++)
    if ((missing & records[i].record) != 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", _ (records[i].name));

  return missing != 0 ? g_strdup_printf (_ ("Not in the log, so not checked: %s."), names->str)
                      : NULL;
}

static void
clear_finding (gpointer data)
{
  HectoFinding *finding = data;

  g_free (finding->text);
  g_free (finding->advice);
}

HectoFindings *
hecto_findings_new (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) symptoms = hecto_symptoms_find (trace, range, progress, cancellable, error);
  HectoFindings *self;

  if (symptoms == NULL)
    return NULL;

  self = g_new0 (HectoFindings, 1);
  self->unchecked = describe_unchecked (trace);
  self->findings = g_array_new (FALSE, FALSE, sizeof (HectoFinding));
  g_array_set_clear_func (self->findings, clear_finding);

  for (guint i = 0; i < symptoms->len; i++)
    {
      HectoFinding finding =
          hecto_symptom_describe (&g_array_index (symptoms, HectoSymptom, i), trace);

      g_array_append_val (self->findings, finding);
    }

  return self;
}

void
hecto_findings_free (HectoFindings *self)
{
  g_array_unref (self->findings);
  g_free (self->unchecked);
  g_free (self);
}

GString *
hecto_findings_to_text (const HectoFindings *self)
{
  GString *out = g_string_new (NULL);

  if (self->findings->len == 0)
    g_string_append_printf (out, "%s\n", _ ("No findings: nothing that was checked stands out."));

  for (guint i = 0; i < self->findings->len; i++)
    {
      const HectoFinding *finding = &g_array_index (self->findings, HectoFinding, i);
      g_autofree char *range = hecto_format_range (finding->range);

      g_string_append_printf (out, "%s%u. %s (%s), %s\n   %s\n   %s\n", i > 0 ? "\n" : "", i + 1,
                              finding->title, finding->id, range, finding->text, finding->advice);
    }

  if (self->unchecked != NULL)
    g_string_append_printf (out, "\n%s\n", self->unchecked);

  return out;
}
