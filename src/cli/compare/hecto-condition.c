/* Parses and evaluates the conditions of `compare --fail-if`. */

#include "config.h"

#include "cli/compare/hecto-condition.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"

/* The key may contain any characters, because labels can. */
#define SYNTAX "^\\s*(.+?)\\s*([<>])(=?)\\s*([+-]?)(\\d+(?:\\.\\d+)?)\\s*(\\pL*|%)\\s*$"

typedef enum
{
  PART_KEY = 1,
  PART_RELATION,
  PART_EQUAL,
  PART_SIGN,
  PART_NUMBER,
  PART_UNIT,
} Part;

struct _HectoCondition
{
  char *key;
  gboolean is_above;
  gboolean allows_equal;
  gboolean is_of_change; /* the limit is on the change, not on the later figure */
  gboolean is_percent;
  double limit;
};

/* Returns the factor of @unit, or 0 if that unit does not fit @key. */
static double
find_factor (const char *key, const char *unit)
{
  static const struct
  {
    const char *key_suffix;
    const char *name;
    double factor;
  } units[] = {
    { "", "", 1 },
    { "", "%", 1 },
    { "_ns", "ns", 1 },
    { "_ns", "us", 1e3 },
    { "_ns", "µs", 1e3 },
    { "_ns", "ms", 1e6 },
    { "_ns", "s", 1e9 },
    { "_bytes", "K", 0x1p10 },
    { "_bytes", "M", 0x1p20 },
    { "_bytes", "G", 0x1p30 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_has_suffix (key, units[i].key_suffix) && g_str_equal (unit, units[i].name))
      return units[i].factor;

  return 0;
}

HectoCondition *
hecto_condition_parse (const char *text, GError **error)
{
  g_autoptr (GRegex) syntax = g_regex_new (SYNTAX, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv) parts = g_regex_match (syntax, text, G_REGEX_MATCH_DEFAULT, &match)
                             ? g_match_info_fetch_all (match)
                             : NULL;
  double factor = parts != NULL ? find_factor (parts[PART_KEY], parts[PART_UNIT]) : 0;

  if (parts == NULL || factor == 0 || (parts[PART_UNIT][0] == '%' && parts[PART_SIGN][0] == '\0'))
    {
      /* Translators: %s is what was given */
      hecto_cli_fail_usage (error,
                            _ ("--fail-if takes a condition such as max_residency_bytes>+10%% or "
                               "gc.max_pause_ns>50ms, not “%s”."),
                            text);
      return NULL;
    }

  HectoCondition self = {
    .key = g_strdup (parts[PART_KEY]),
    .is_above = parts[PART_RELATION][0] == '>',
    .allows_equal = parts[PART_EQUAL][0] != '\0',
    .is_of_change = parts[PART_SIGN][0] != '\0',
    .is_percent = parts[PART_UNIT][0] == '%',
    .limit =
        g_ascii_strtod (parts[PART_NUMBER], NULL) * (parts[PART_SIGN][0] == '-' ? -factor : factor),
  };

  return g_memdup2 (&self, sizeof self);
}

void
hecto_condition_free (gpointer data)
{
  HectoCondition *self = data;

  g_free (self->key);
  g_free (self);
}

const char *
hecto_condition_get_key (const HectoCondition *self)
{
  return self->key;
}

gboolean
hecto_condition_holds (const HectoCondition *self, const HectoChange *change)
{
  double value = self->is_of_change ? hecto_change_get_difference (change)
                                    : (double) change->figures[HECTO_AFTER].value;
  double limit = self->limit;

  /* The comparison is multiplied out to avoid rounding, so that exactly 10% is not above 10%.
   * From 0 to 0 is a change of 0%. */
  if (self->is_percent && value != 0)
    {
      value *= 100;
      limit *= (double) change->figures[HECTO_BEFORE].value;
    }

  return value == limit ? self->allows_equal : (value > limit) == self->is_above;
}
