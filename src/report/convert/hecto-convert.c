/* Lists the formats that a log converts to, and runs a conversion. */

#include "base/hecto-compressor.h"
#include "report/convert/hecto-convert-private.h"

/* A file's name chooses the first format whose suffix fits, so longer suffixes come first. */
const HectoConvertFormat hecto_convert_formats[] = {
  { "speedscope", ".speedscope.json", hecto_convert_to_speedscope, .needs_profile = TRUE },
  { "chrome", ".json", hecto_convert_to_chrome },
  { "jsonl", ".jsonl", hecto_convert_to_json_lines, .has_event_text = TRUE },
  { "csv", ".csv", hecto_convert_to_csv, .has_event_text = TRUE },
  { NULL },
};

/* The suffix may be in either case and precede one for compression, as in "app.JSON.gz". */
static gboolean
has_suffix (const char *file_name, const char *suffix)
{
  const char *compression = hecto_compressor_find_suffix (file_name);
  g_autofree char *name =
      g_ascii_strdown (file_name, compression != NULL ? compression - file_name : -1);

  return g_str_has_suffix (name, suffix);
}

const HectoConvertFormat *
hecto_convert_format_find (const char *name, const char *file_name)
{
  for (const HectoConvertFormat *format = hecto_convert_formats; format->name != NULL; format++)
    if (name != NULL ? g_str_equal (name, format->name)
                     : file_name != NULL && has_suffix (file_name, format->suffix))
      return format;

  return NULL;
}

gboolean
hecto_converter_can_continue (HectoConverter *self)
{
  return self->error == NULL
         && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error)
         && (self->json == NULL || !hecto_json_writer_has_failed (self->json));
}

void
hecto_converter_report_time (HectoConverter *self, HectoTime time)
{
  atomic_store_explicit (&self->progress->done, time - self->range.from, memory_order_relaxed);
}

gboolean
hecto_conversion_write (GOutputStream *stream, gpointer conversion, HectoProgress *progress,
                        GCancellable *cancellable, GError **error)
{
  const HectoConversion *wanted = conversion;
  HectoRange whole = { 0, hecto_trace_get_span (wanted->trace).to + 1 };
  HectoProgress unwatched = { 0 };
  HectoConverter self = {
    .trace = wanted->trace,
    .range = hecto_range_intersect (wanted->range, whole),
    .prefixes = wanted->prefixes,
    .with_environment = wanted->with_environment,
    .measure = wanted->measure,
    .stream = stream,
    .progress = progress != NULL ? progress : &unwatched,
    .cancellable = cancellable,
  };

  hecto_progress_start (self.progress, hecto_range_length (self.range));
  wanted->format->convert (&self);
  if (self.json != NULL && self.error == NULL)
    hecto_json_writer_finish (self.json, &self.error);
  g_clear_pointer (&self.json, hecto_json_writer_free);

  if (self.error == NULL)
    return TRUE;

  g_propagate_error (error, self.error);
  return FALSE;
}
