/* Names threads, quotes text from the log and lists things for the sentences of findings. */

#include "report/findings/hecto-rule-words.h"

#include "base/hecto-text.h"

#define MAX_QUOTE_LENGTH 80

const char *
hecto_rule_keep (HectoRuleContext *context, char *text)
{
  g_ptr_array_add (context->findings->texts, text);
  return text;
}

const char *
hecto_rule_quote (HectoRuleContext *context, const char *text)
{
  const char *safe = hecto_rule_keep (context, hecto_text_dup_safe (text));

  if (g_utf8_strlen (safe, -1) <= MAX_QUOTE_LENGTH)
    return safe;

  return FORMAT ("%s…", hecto_rule_keep (context, g_utf8_substring (safe, 0, MAX_QUOTE_LENGTH)));
}

const char *
hecto_rule_name_thread (HectoRuleContext *context, HectoThreadId thread)
{
  const char *label = hecto_trace_get_thread_label (context->trace, thread);

  return label != NULL ? FORMAT (_ ("thread %u “%s”"), thread, hecto_rule_quote (context, label))
                       : FORMAT (_ ("thread %u"), thread);
}

const char *
hecto_rule_list (HectoRuleContext *context, const char *const *names, guint n_named, guint n_all)
{
  const char *text = names[0];
  guint n_more = n_all - n_named;

  for (guint i = 1; i < n_named; i++)
    text = i + 1 < n_all ? FORMAT ("%s, %s", text, names[i])
                         : FORMAT (_ ("%s and %s"), text, names[i]);

  return n_more > 0
             ? FORMAT (ngettext ("%s and %u other", "%s and %u others", n_more), text, n_more)
             : text;
}
