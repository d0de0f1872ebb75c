/* Checks every rule on a range of a trace, and puts the findings in order, causes first. */

#include "config.h"

#include "report/findings/hecto-findings.h"

#include <glib/gi18n.h>

#include "report/findings/hecto-finding-text.h"
#include "report/findings/hecto-rule-words.h"
#include "report/hecto-units.h"

#define RULE(name) extern const HectoRule hecto_rule_##name;
#include "report/findings/hecto-rule-list.def"
#undef RULE

static const HectoRule *const rules[] = {
#define RULE(name) &hecto_rule_##name,
#include "report/findings/hecto-rule-list.def"
#undef RULE
  NULL,
};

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
free_finding (gpointer data)
{
  HectoFinding *finding = data;

  g_ptr_array_foreach (finding->symptoms, (GFunc) (GCallback) free_finding, NULL);
  g_ptr_array_unref (finding->symptoms);
  g_ptr_array_unref (finding->explained_ids);
  g_free (finding);
}

static gboolean
check_families (HectoRuleContext *context, GError **error)
{
  static HectoRules *const families[] = {
    hecto_check_serial_stretches,

    hecto_check_sparks,

    hecto_check_collections,

    hecto_check_memory,

    hecto_check_waiting,

    NULL,
  };
  g_autoptr (GArray) results = g_array_new (FALSE, TRUE, sizeof (HectoFindingData));

  context->results = results;
  for (gsize i = 0; families[i] != NULL; i++)
    if (!families[i](context, error))
      return FALSE;

  for (guint i = 0; i < results->len; i++)
    {
      HectoFinding old = hecto_finding_data_describe (&g_array_index (results, HectoFindingData, i),
                                                      context->trace);
      const HectoRule rule = { old.id, old.title, old.evidence };
      HectoFinding *finding;

      context->rule = &rule;
      finding = hecto_rule_report (context, old.range, old.cost);
      context->rule = NULL;
      finding->figure = PERCENT (old.cost);
      finding->text = hecto_rule_keep (context, (char *) old.text);
      finding->advice = hecto_rule_keep (context, (char *) old.advice);
      finding->thread = old.thread;
    }

  return TRUE;
}

static gboolean
check_rules (HectoRuleContext *context, GError **error)
{
  for (gsize i = 0; rules[i] != NULL; i++)
    {
      context->rule = rules[i];
      if (g_cancellable_set_error_if_cancelled (context->cancellable, error)
          || !rules[i]->check (context, error))
        return FALSE;
    }

  return check_families (context, error);
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  double first = (*(const HectoFinding *const *) a)->cost;
  double second = (*(const HectoFinding *const *) b)->cost;

  return (first < second) - (first > second);
}

/* Whether @cause, or one of the symptoms that it has taken in, explains the finding @id. */
static gboolean
explains (const HectoFinding *cause, const char *id)
{
  gboolean is_found =
      g_ptr_array_find_with_equal_func (cause->explained_ids, id, g_str_equal, NULL);

  for (guint i = 0; !is_found && i < cause->symptoms->len; i++)
    is_found = explains (cause->symptoms->pdata[i], id);

  return is_found;
}

/* Moves each finding that another explains into the symptoms of the costliest such cause. */
static void
take_in_symptoms (GPtrArray *findings)
{
  g_ptr_array_sort (findings, compare_costs);
  for (guint i = findings->len; i-- > 0;)
    {
      HectoFinding *symptom = findings->pdata[i];

      for (guint j = 0; j < findings->len; j++)
        {
          HectoFinding *cause = findings->pdata[j];

          if (j == i || !explains (cause, symptom->id))
            continue;

          cause->cost = MAX (cause->cost, symptom->cost);
          g_ptr_array_add (cause->symptoms, g_ptr_array_steal_index (findings, i));
          g_ptr_array_extend (cause->symptoms, symptom->symptoms, NULL, NULL);
          g_ptr_array_set_size (symptom->symptoms, 0);
          break;
        }
    }
  g_ptr_array_sort (findings, compare_costs);
}

HectoFindings *
hecto_findings_new (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                    GCancellable *cancellable, GError **error)
{
  HectoRange span = hecto_trace_get_span (trace);
  HectoRange within = hecto_range_intersect (range, (HectoRange){ span.from, span.to + 1 });
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, within);
  g_autoptr (HectoFindings) self = g_new (HectoFindings, 1);
  HectoRuleContext context = {
    .trace = trace,
    .range = within,
    .summary = summary,
    .own_time = hecto_range_length (within) - hecto_rules_get_census_time (trace, within),
    .progress = progress,
    .cancellable = cancellable,
    .findings = self,
  };
  gboolean is_checked;

  *self = (HectoFindings){
    .findings = g_ptr_array_new_with_free_func (free_finding),
    .next_steps = g_ptr_array_new_with_free_func (g_free),
    .unchecked = describe_unchecked (trace),
    .censuses = describe_censuses (trace, range),
    .texts = g_ptr_array_new_with_free_func (g_free),
  };
  is_checked = context.own_time == 0 || check_rules (&context, error);
  g_datalist_clear (&context.shared);
  if (!is_checked)
    return NULL;

  take_in_symptoms (self->findings);
  return g_steal_pointer (&self);
}

void
hecto_findings_free (HectoFindings *self)
{
  g_ptr_array_unref (self->findings);
  g_ptr_array_unref (self->next_steps);
  g_ptr_array_unref (self->texts);
  g_free (self->unchecked);
  g_free (self->censuses);
  g_free (self);
}

static gboolean
has_finding (const HectoFindings *self, const char *id)
{
  for (guint i = 0; i < self->findings->len; i++)
    if (g_str_equal (((const HectoFinding *) self->findings->pdata[i])->id, id))
      return TRUE;

  return FALSE;
}

char *
hecto_findings_describe_gone (const HectoFindings *self, const HectoFindings *before)
{
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < before->findings->len; i++)
    {
      const HectoFinding *finding = before->findings->pdata[i];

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
      const HectoFinding *finding = self->findings->pdata[i];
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
