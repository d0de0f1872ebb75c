/* Checks every rule on a range of a trace, and puts the findings in order, causes first. */

#include "config.h"

#include "report/findings/hecto-findings.h"

#include <glib/gi18n.h>

#include "base/hecto-compare.h"
#include "report/findings/hecto-next-steps.h"
#include "report/findings/hecto-rule-words.h"
#include "report/hecto-units.h"
#include "report/source/hecto-source-text.h"

#define RULE(name) extern const HectoRule hecto_rule_##name;
#include "report/findings/hecto-rule-list.def"
#undef RULE

static const HectoRule *const rules[] = {
#define RULE(name) &hecto_rule_##name,
#include "report/findings/hecto-rule-list.def"
#undef RULE
};

static void
free_finding (gpointer data)
{
  HectoFinding *finding = data;

  g_ptr_array_foreach (finding->symptoms, (GFunc) (GCallback) free_finding, NULL);
  g_ptr_array_unref (finding->symptoms);
  g_ptr_array_unref (finding->explained_ids);
  g_free (finding);
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  double first = (*(const HectoFinding *const *) a)->cost;
  double second = (*(const HectoFinding *const *) b)->cost;

  return HECTO_COMPARE (second, first);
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

static HectoFindings *
make_empty (void)
{
  HectoFindings *self = g_new (HectoFindings, 1);

  *self = (HectoFindings){
    .findings = g_ptr_array_new_with_free_func (free_finding),
    .next_steps = g_ptr_array_new_with_free_func (g_free),
    .texts = g_ptr_array_new_with_free_func (g_free),
  };
  return self;
}

static HectoFindings *
copy_so_far (const HectoFindings *self)
{
  HectoFindings *copy = make_empty ();

  for (guint i = 0; i < self->findings->len; i++)
    {
      HectoFinding *finding = g_memdup2 (self->findings->pdata[i], sizeof *finding);
      const char **texts[] = { &finding->title,  &finding->figure,    &finding->text,
                               &finding->advice, &finding->rts_flags, &finding->label };

      for (gsize j = 0; j < G_N_ELEMENTS (texts); j++)
        g_ptr_array_add (copy->texts, (gpointer) (*texts[j] = g_strdup (*texts[j])));
      finding->symptoms = g_ptr_array_new ();
      finding->explained_ids = g_ptr_array_copy (finding->explained_ids, NULL, NULL);
      g_ptr_array_add (copy->findings, finding);
    }

  take_in_symptoms (copy->findings);
  return copy;
}

static gboolean
check_rules (HectoRuleContext *context, HectoFindingsFunc func, gpointer user_data, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      guint n_before = context->findings->findings->len;

      context->rule = rules[i];
      if (g_cancellable_set_error_if_cancelled (context->cancellable, error)
          || !rules[i]->check (context, error))
        return FALSE;
      if (func != NULL && context->findings->findings->len > n_before)
        func (copy_so_far (context->findings), user_data);
    }

  return TRUE;
}

static HectoRange
clip_to_log (HectoTrace *trace, HectoRange range)
{
  HectoRange span = hecto_trace_get_span (trace);

  return hecto_range_intersect (range, (HectoRange){ span.from, span.to + 1 });
}

void
hecto_findings_prepare (HectoTrace *trace, GCancellable *cancellable)
{
  HectoRange range = clip_to_log (trace, HECTO_RANGE_ALL);
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, range);

  if (summary->running.is_known)
    hecto_rule_context_get_threads (
        &(HectoRuleContext){ trace, range, summary, .cancellable = cancellable }, NULL);
}

HectoFindings *
hecto_findings_new (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                    GCancellable *cancellable, GError **error)
{
  return hecto_findings_new_reporting (trace, range, NULL, NULL, progress, cancellable, error);
}

HectoFindings *
hecto_findings_new_reporting (HectoTrace *trace, HectoRange range, HectoFindingsFunc func,
                              gpointer user_data, HectoProgress *progress,
                              GCancellable *cancellable, GError **error)
{
  HectoRange within = clip_to_log (trace, range);
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, within);
  g_autoptr (HectoFindings) self = make_empty ();
  HectoRuleContext context = {
    .trace = trace,
    .range = within,
    .summary = summary,
    .own_time = hecto_range_length (within) - hecto_rules_get_census_time (trace, within),
    .progress = progress,
    .cancellable = cancellable,
    .findings = self,
  };
  gboolean is_checked = context.own_time == 0 || check_rules (&context, func, user_data, error);

  g_datalist_clear (&context.shared);
  if (!is_checked)
    return NULL;

  take_in_symptoms (self->findings);
  hecto_add_next_steps (&context);
  return g_steal_pointer (&self);
}

void
hecto_findings_free (HectoFindings *self)
{
  g_ptr_array_unref (self->findings);
  g_ptr_array_unref (self->next_steps);
  g_ptr_array_unref (self->texts);
  g_free (self);
}

void
hecto_findings_quote (HectoFindings *self, HectoTrace *trace, const char *const *folders,
                      GCancellable *cancellable)
{
  g_autoptr (HectoSourceFinder) finder = hecto_source_finder_new (trace, folders);

  for (guint i = 0; i < self->findings->len; i++)
    {
      HectoFinding *finding = self->findings->pdata[i];
      HectoSourceMatch match = hecto_source_finder_find (finder, finding->place, cancellable);
      g_autofree char *line = hecto_source_match_quote (&match);

      if (match.state == HECTO_SOURCE_FOUND && line != NULL)
        {
          g_ptr_array_add (self->texts, g_strdup_printf ("%u │ %s", match.span.line, line));
          finding->quote = self->texts->pdata[self->texts->len - 1];
        }
    }
}

static gboolean
contains (const GPtrArray *findings, const char *id)
{
  for (guint i = 0; i < findings->len; i++)
    {
      const HectoFinding *finding = findings->pdata[i];

      if (g_str_equal (finding->id, id) || contains (finding->symptoms, id))
        return TRUE;
    }

  return FALSE;
}

GPtrArray *
hecto_findings_list_own (const HectoFindings *self, const HectoFindings *other)
{
  GPtrArray *own = g_ptr_array_new ();

  for (guint i = 0; i < self->findings->len; i++)
    if (!contains (other->findings, ((const HectoFinding *) self->findings->pdata[i])->id))
      g_ptr_array_add (own, self->findings->pdata[i]);

  return own;
}

char *
hecto_findings_join_titles (const GPtrArray *findings)
{
  GString *titles = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const HectoFinding *finding = findings->pdata[i];

      g_string_append_printf (titles, "%s%s (%s)", i > 0 ? "; " : "", finding->title,
                              finding->figure);
    }

  return g_string_free (titles, FALSE);
}

char *
hecto_finding_describe_symptoms (const HectoFinding *self)
{
  g_autofree char *titles = hecto_findings_join_titles (self->symptoms);

  /* Translators: %s lists the titles of findings */
  return self->symptoms->len > 0 ? g_strdup_printf (_ ("This also explains: %s."), titles) : NULL;
}

char *
hecto_findings_dup_notes (const HectoFindings *self)
{
  g_autoptr (GString) notes = g_string_new (NULL);

  for (guint i = 0; i < self->next_steps->len; i++)
    g_string_append_printf (notes, "%s\n", (const char *) self->next_steps->pdata[i]);
  if (self->unchecked != NULL)
    g_string_append_printf (notes, "%s\n", self->unchecked);

  return notes->len > 0 ? g_strndup (notes->str, notes->len - 1) : NULL;
}

GString *
hecto_findings_to_text (const HectoFindings *self)
{
  GString *out = g_string_new (NULL);
  g_autofree char *notes = hecto_findings_dup_notes (self);

  if (self->findings->len == 0)
    g_string_append_printf (out, "%s\n", _ ("No findings: nothing that was checked stands out."));

  for (guint i = 0; i < self->findings->len; i++)
    {
      const HectoFinding *finding = self->findings->pdata[i];
      g_autofree char *range = hecto_format_range (finding->range);
      g_autofree char *symptoms = hecto_finding_describe_symptoms (finding);

      g_string_append_printf (out, "%s%u. %s (%s), %s\n   %s\n", i > 0 ? "\n" : "", i + 1,
                              finding->title, finding->id, range, finding->text);
      if (symptoms != NULL)
        g_string_append_printf (out, "   %s\n", symptoms);
      g_string_append_printf (out, "   %s\n", finding->advice);
      if (finding->quote != NULL)
        g_string_append_printf (out, "     %s\n", finding->quote);
    }

  if (notes != NULL)
    g_string_append_printf (out, "\n%s\n", notes);

  return out;
}
