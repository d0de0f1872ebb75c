#include "config.h"

#include "report/findings/hecto-findings.h"

#include <glib/gi18n.h>

#include "report/findings/hecto-finding-text.h"
#include "report/hecto-units.h"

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
  HectoRecords missing = hecto_rules_get_missing_records (trace);
  g_autoptr (GString) names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (records); i++)
    if ((missing & records[i].record) != 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", _ (records[i].name));

  return missing != 0 ? g_strdup_printf (_ ("Not in the log, so not checked: %s."), names->str)
                      : NULL;
}

static char *
describe_censuses (HectoTrace *trace, HectoRange range)
{
  HectoTime time = hecto_rules_get_census_time (trace, range);
  HectoTime whole =
      hecto_range_length (hecto_range_intersect (range, hecto_trace_get_span (trace)));
  g_autofree char *duration = hecto_format_duration (time);

  return time > whole / 100
             ? g_strdup_printf (_ ("Collections for heap censuses took %s. That is the "
                                   "profiler’s doing, so the findings leave it out."),
                                duration)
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
  g_autoptr (GArray) results = hecto_rules_find (trace, range, progress, cancellable, error);
  HectoFindings *self;

  if (results == NULL)
    return NULL;

  self = g_new0 (HectoFindings, 1);
  self->unchecked = describe_unchecked (trace);
  self->censuses = describe_censuses (trace, range);
  self->findings = g_array_new (FALSE, FALSE, sizeof (HectoFinding));
  g_array_set_clear_func (self->findings, clear_finding);

  for (guint i = 0; i < results->len; i++)
    {
      HectoFinding finding =
          hecto_finding_data_describe (&g_array_index (results, HectoFindingData, i), trace);

      g_array_append_val (self->findings, finding);
    }

  return self;
}

void
hecto_findings_free (HectoFindings *self)
{
  g_array_unref (self->findings);
  g_free (self->unchecked);
  g_free (self->censuses);
  g_free (self);
}

static gboolean
has_finding (const HectoFindings *self, const char *id)
{
  for (guint i = 0; i < self->findings->len; i++)
    if (g_str_equal (g_array_index (self->findings, HectoFinding, i).id, id))
      return TRUE;

  return FALSE;
}

char *
hecto_findings_describe_gone (const HectoFindings *self, const HectoFindings *before)
{
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < before->findings->len; i++)
    {
      const HectoFinding *finding = &g_array_index (before->findings, HectoFinding, i);

      if (!has_finding (self, finding->id))
        g_string_append_printf (titles, "%s%s", titles->len > 0 ? "; " : "", finding->title);
    }

  /* Translators: %s lists the titles of findings */
  return titles->len > 0 ? g_strdup_printf (_ ("Found only in the run before: %s"), titles->str)
                         : NULL;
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

  if (self->censuses != NULL)
    g_string_append_printf (out, "\n%s\n", self->censuses);
  if (self->unchecked != NULL)
    g_string_append_printf (out, "\n%s\n", self->unchecked);

  return out;
}
