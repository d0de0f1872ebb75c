/* The `validate` command checks that a log is whole and that its events are consistent. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/events/hecto-validation.h"
#include "cli/hecto-cli.h"

static gboolean
parse_check (const char *name, HectoCheckSet *checks, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (HectoCheck check = 0; check < HECTO_N_CHECKS; check++)
    {
      *checks = 1U << check;
      if (g_str_equal (name, hecto_check_get_name (check)))
        return TRUE;
      g_string_append_printf (known, "%s%s", check > 0 ? ", " : "", hecto_check_get_name (check));
    }

  return hecto_cli_fail_usage (error, _ ("There is no kind “%s”. The kinds are: %s."), name,
                               known->str);
}

static gboolean
print_json (const HectoOffence *offence, const char *loss, GError **error)
{
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_PRETTY);

  hecto_json_begin_object (json, NULL);
  hecto_json_add_boolean (json, "valid", offence->event == NULL && loss == NULL);
  hecto_json_add_boolean (json, "complete", loss == NULL);
  if (offence->event != NULL)
    {
      hecto_json_add_text (json, "kind", hecto_check_get_name (offence->check));
      hecto_json_add_text (json, "event", offence->event);
      hecto_json_add_number (json, "time_ns", offence->time);
      hecto_json_add_number (json, "offset", offence->offset);
    }

  hecto_json_end_object (json);
  return hecto_json_writer_finish (json, error);
}

/* The first words are those of ghc-events, which scripts look for, so they are not translated. */
static gboolean
print_text (const HectoOffence *offence, const char *loss, GError **error)
{
  g_autoptr (GString) text = g_string_new (
      offence->event == NULL && loss == NULL ? "Valid event log\n" : "Invalid event log:\n");
  g_autofree char *offset = g_strdup_printf ("%" G_GUINT64_FORMAT, offence->offset);

  if (offence->event != NULL)
    /* Translators: an event; a sentence on what is wrong; a name such as "threads"; a number */
    g_string_append_printf (text, _ ("%s\n%s (check “%s”, at byte %s)\n"), offence->event,
                            offence->reason, hecto_check_get_name (offence->check), offset);
  if (loss != NULL)
    g_string_append_printf (text, "%s\n", loss);

  return hecto_cli_write (text, error);
}

static gboolean
validate (HectoTrace *trace, HectoCheckSet checks, HectoOffence *offence, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Checking"), &progress);

  return hecto_validate (trace, checks, offence, &progress, error);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  int n_words = hecto_cli_parse_words (&hecto_command_validate, _ ("[KIND] FILE"), entries, NULL,
                                       argc, argv, error);
  HectoCheckSet checks = HECTO_ALL_CHECKS;
  HectoOffence offence;

  if (n_words < 0 || (n_words == 2 && !parse_check (argv[1], &checks, error)))
    return FALSE;
  if (n_words != 1 && n_words != 2)
    return hecto_cli_fail_usage (error, _ ("“%s” takes exactly one FILE."), "validate");

  g_autoptr (HectoTrace) trace = hecto_cli_load_events (argv[n_words], error);

  if (trace == NULL || !validate (trace, checks, &offence, error))
    return FALSE;

  g_autofree char *event = offence.event;
  g_autofree char *loss = hecto_trace_describe_loss (trace);

  if (!(as_json ? print_json : print_text) (&offence, loss, error))
    return FALSE;
  if (event == NULL && loss == NULL)
    return TRUE;

  g_set_error (error, HECTO_CLI_VERDICT, HECTO_EXIT_FAILURE, _ ("%s is not valid."), argv[n_words]);
  return FALSE;
}

const HectoCommand hecto_command_validate = {
  "validate",
  N_ ("Check that a log is whole, and that its events can follow one another"),
  run,
};
