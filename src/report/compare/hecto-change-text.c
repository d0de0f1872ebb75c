/* Puts the changes between two runs into words, tables and CSV. */

#include "config.h"

#include "report/compare/hecto-change-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/durations/hecto-histogram-tables.h"
#include "report/hecto-units.h"

#define UNKNOWN "–"

const char *
hecto_topic_get_title (HectoTopic topic)
{
  static const char *const titles[HECTO_N_TOPICS] = {
    N_ ("Summary"),      N_ ("Durations"), N_ ("Heap Profile"),  N_ ("Intervals"),
    N_ ("Time Profile"), N_ ("Slowest"),   N_ ("Critical Path"), N_ ("Scaling"),
  };

  return _ (titles[topic]);
}

char *
hecto_change_dup_subject (const HectoChange *self, HectoTopic topic)
{
  HectoDurationKind kind;

  if (topic == HECTO_TOPIC_DURATIONS && hecto_duration_kind_from_name (self->subject, &kind))
    return g_strdup (hecto_duration_kind_get_title (kind));
  if (self->subject != NULL)
    return g_strdup (self->subject);

  return g_strdup (topic == HECTO_TOPIC_HEAP ? _ ("All bands") : "");
}

static char *
format_value (guint64 value, HectoUnit unit)
{
  if (unit == HECTO_UNIT_TIME)
    return hecto_format_duration (value);

  return unit == HECTO_UNIT_BYTES ? hecto_format_bytes (value) : hecto_format_count (value);
}

char *
hecto_change_format_figure (const HectoChange *self, HectoSide side)
{
  return self->figures[side].is_known ? format_value (self->figures[side].value, self->metric->unit)
                                      : g_strdup (UNKNOWN);
}

/* Takes ownership of @size. */
static char *
add_sign (const HectoChange *self, char *size)
{
  char *text = g_strconcat (hecto_change_get_difference (self) > 0 ? "+" : "−", size, NULL);

  g_free (size);
  return text;
}

char *
hecto_change_format_difference (const HectoChange *self)
{
  guint64 before = self->figures[HECTO_BEFORE].value;
  guint64 after = self->figures[HECTO_AFTER].value;

  if (!hecto_change_is_known (self))
    return g_strdup (UNKNOWN);
  if (before == after)
    return g_strdup (_ ("no change"));

  return add_sign (self,
                   format_value (MAX (before, after) - MIN (before, after), self->metric->unit));
}

char *
hecto_change_format_share (const HectoChange *self)
{
  double share = fabs (hecto_change_get_share (self));
  g_autofree char *number = NULL;

  if (!hecto_change_is_known (self) || share == 0)
    return g_strdup ("");
  if (isinf (share))
    /* Translators: in place of a percentage, for a figure that was 0 before */
    return g_strdup (_ ("new"));

  /* A fall is never rounded to −100%, which would mean that nothing is left. */
  if (share >= 0.995 && hecto_change_get_difference (self) < 0
      && self->figures[HECTO_AFTER].value > 0)
    number = g_strdup_printf ("%.1f", MIN (100 * share, 99.9));
  else
    number = g_strdup_printf (share < 0.0995 ? "%.1f" : "%.0f", 100 * share);
  return add_sign (self, g_strdup_printf (_ ("%s%%"), number));
}

static void
add_row (HectoTable *table, const HectoChange *change, HectoTopic topic, gboolean is_first)
{
  g_autofree char *subject = is_first ? hecto_change_dup_subject (change, topic) : g_strdup ("");
  char *before = hecto_change_format_figure (change, HECTO_BEFORE);
  char *after = hecto_change_format_figure (change, HECTO_AFTER);
  char *difference = hecto_change_format_difference (change);
  char *share = hecto_change_format_share (change);

  if (topic == HECTO_TOPIC_SUMMARY)
    hecto_table_add (table, _ (change->metric->title), before, after, difference, share, NULL);
  else
    hecto_table_add (table, subject, g_strdup (_ (change->metric->title)), before, after,
                     difference, share, NULL);
}

HectoTable *
hecto_changes_to_table (const GPtrArray *changes, HectoTopic topic, guint max_subjects)
{
  HectoTable *table = hecto_table_new (hecto_topic_get_title (topic));
  const char *subject = NULL;
  guint n_subjects = 0;

  if (topic == HECTO_TOPIC_SUMMARY)
    {
      hecto_table_add_heading (table, "", _ ("Before"), _ ("After"), _ ("Change"), "", NULL);
    }
  else
    {
      table->text_columns |= 1U << 1;
      hecto_table_add_heading (table, "", "", _ ("Before"), _ ("After"), _ ("Change"), "", NULL);
    }

  for (guint i = 0; i < changes->len; i++)
    {
      const HectoChange *change = changes->pdata[i];
      gboolean is_new = g_strcmp0 (change->subject, subject) != 0;

      subject = change->subject;
      n_subjects += is_new;
      if ((max_subjects == 0 || n_subjects <= max_subjects)
          && hecto_change_is_worth_showing (change))
        add_row (table, change, topic, is_new || i == 0);
    }

  if (max_subjects > 0 && n_subjects > max_subjects)
    /* Translators: two numbers; the rest of a long table is left out */
    table->note = g_strdup_printf (_ ("The largest changes: %u of %u."), max_subjects, n_subjects);

  return table;
}

void
hecto_changes_add_csv (const GPtrArray *changes, HectoCsv *csv)
{
  for (guint i = 0; i < changes->len; i++)
    {
      const HectoChange *change = changes->pdata[i];
      g_autofree char *key = hecto_change_dup_key (change);

      hecto_csv_add_text (csv, key);
      for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
        if (change->figures[side].is_known)
          hecto_csv_add_number (csv, change->figures[side].value);
        else
          hecto_csv_add_text (csv, NULL);
      hecto_csv_end_row (csv);
    }
}
