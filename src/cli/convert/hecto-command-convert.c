#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-compressor.h"
#include "base/hecto-output.h"
#include "cli/convert/hecto-convert.h"
#include "cli/hecto-cli.h"

#define FLUSH_SIZE ((gsize) 256 << 10)

typedef struct
{
  const char *name;
  const char *suffix;
  void (*convert) (HectoConversion *conversion);
} Format;

/* The first whose suffix fits is the default. */
static const Format formats[] = {
  { "speedscope", ".speedscope.json", hecto_convert_to_speedscope },
  { "chrome", ".json", hecto_convert_to_chrome },
  { "jsonl", ".jsonl", hecto_convert_to_json_lines },
  { "csv", ".csv", hecto_convert_to_csv },
};

typedef struct
{
  const Format *format;
  HectoConversion conversion;
} Job;

static void
flush (HectoConversion *self)
{
  if (self->error == NULL && self->stream != NULL)
    g_output_stream_write_all (self->stream, self->text->str, self->text->len, NULL, NULL,
                               &self->error);
  else if (self->error == NULL)
    hecto_cli_write (self->text, &self->error);

  g_string_truncate (self->text, 0);
}

gboolean
hecto_conversion_go_on (HectoConversion *self)
{
  if (self->text->len >= FLUSH_SIZE)
    flush (self);

  return self->error == NULL;
}

void
hecto_conversion_reach (HectoConversion *self, HectoTime time)
{
  atomic_store_explicit (&self->progress->done, time - self->range.from, memory_order_relaxed);
}

static gboolean
write_job (GOutputStream *stream, gpointer data, HectoProgress *progress, GCancellable *cancellable,
           GError **error)
{
  Job *job = data;
  HectoConversion *conversion = &job->conversion;
  g_autoptr (GString) text = g_string_new (NULL);

  conversion->text = text;
  conversion->stream = stream;
  conversion->progress = progress;
  hecto_progress_start (progress, hecto_range_length (conversion->range));

  job->format->convert (conversion);
  flush (conversion);
  if (conversion->error == NULL)
    return TRUE;

  g_propagate_error (error, conversion->error);
  return FALSE;
}

static gboolean
convert (Job *job, const char *output, GError **error)
{
  HectoProgress progress = { 0 };

  if (output == NULL)
    return write_job (NULL, job, &progress, NULL, error);

  g_autoptr (GFile) file = g_file_new_for_path (output);
  G_GNUC_UNUSED g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Converting"), &progress);

  if (hecto_output_write (file, write_job, job, &progress, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", output);
  return FALSE;
}

/* In either case, and before any suffix for compression, as in "app.JSON.gz". */
static gboolean
has_suffix (const char *output, const char *suffix)
{
  const char *compression = hecto_compressor_find_suffix (output);
  g_autofree char *name = g_ascii_strdown (output, compression != NULL ? compression - output : -1);

  return g_str_has_suffix (name, suffix);
}

static const Format *
find_format (const char *name, const char *output, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (name != NULL ? g_str_equal (name, formats[i].name)
                     : output != NULL && has_suffix (output, formats[i].suffix))
      return &formats[i];

  hecto_cli_fail_usage (error, _ ("--format must be chrome, speedscope, jsonl or csv."));
  return NULL;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *format = NULL;
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;
  gboolean with_environment = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The file to write (default: standard output)"), N_ ("OUT") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format,
      N_ ("chrome, speedscope, jsonl or csv (default: by the name of OUT)"), N_ ("FORMAT") },
    HECTO_CLI_START_ENTRY (&start),
    HECTO_CLI_STOP_ENTRY (&stop),
    HECTO_CLI_ENVIRONMENT_ENTRY (&with_environment),
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_convert, entries, &range, argc, argv, error);
  Job job = { path != NULL ? find_format (format, output, error) : NULL };
  g_autoptr (HectoTrace) trace = NULL;

  if (job.format == NULL
      || !hecto_cli_parse_prefixes (start, stop, &job.conversion.prefixes, error))
    return FALSE;

  trace = hecto_cli_load_events (path, error);
  if (trace == NULL)
    return FALSE;

  job.conversion.trace = trace;
  job.conversion.with_environment = with_environment;
  job.conversion.range =
      hecto_range_intersect (range, (HectoRange){ 0, hecto_trace_get_span (trace).to + 1 });
  return convert (&job, output, error);
}

const HectoCommand hecto_command_convert = {
  "convert",
  N_ ("Write a log as Chrome trace JSON, speedscope JSON, JSON Lines or CSV"),
  run,
};
