/* Helps a rule to write its sentences. Every text returned here belongs to the findings, so it can
 * be passed on to another of these functions or stored in a HectoFinding, and is never freed. */

#pragma once

#include "config.h"

#include <glib/gi18n.h>

#include "report/findings/hecto-rule.h"
#include "report/hecto-units.h"

/* Takes ownership of @text. */
const char *hecto_rule_keep (HectoRuleContext *context, char *text);

/* These macros need the rule's context in a variable of that name. */
#define FORMAT(...) hecto_rule_keep (context, g_strdup_printf (__VA_ARGS__))
#define DURATION(time) hecto_rule_keep (context, hecto_format_duration (time))
#define BYTES(bytes) hecto_rule_keep (context, hecto_format_bytes (bytes))
#define COUNT(count) hecto_rule_keep (context, hecto_format_count (count))
#define PERCENT(share) hecto_rule_keep (context, hecto_format_percent (share))

/* Returns text from the log made safe, and short enough for a sentence. */
const char *hecto_rule_quote (HectoRuleContext *context, const char *text);

/* Returns, for example, `thread 7 “worker”`. */
const char *hecto_rule_name_thread (HectoRuleContext *context, HectoThreadId thread);

/* A sentence names at most this many threads or bands. */
#define HECTO_MAX_NAMED 3

/* Returns, for example, "a, b and 5 others", for the first @n_named of @n_all things. */
const char *hecto_rule_list (HectoRuleContext *context, const char *const *names, guint n_named,
                             guint n_all);
