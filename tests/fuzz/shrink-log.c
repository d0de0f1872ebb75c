/* Usage: shrink-log LOG SEED
 * Makes a seed of a log: the first few events of each type, under a header that declares all. */

#include "eventlog/format/hecto-writer.h"
#include "model/events/hecto-event-cursor.h"
#include "model/load/hecto-loader.h"

#define EVENTS_PER_TYPE 8
#define BLOCK_SIZE 1024

static void
copy_events (HectoTrace *trace, GOutputStream *stream)
{
  g_autoptr (HectoHeader) header = hecto_writer_make_header ();
  g_autoptr (HectoWriter) writer = hecto_writer_new (stream, header, BLOCK_SIZE);
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  guint counts[HECTO_EVENT_UNKNOWN] = { 0 };

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    if (event->tag != HECTO_EVENT_UNKNOWN && counts[event->tag]++ < EVENTS_PER_TYPE)
      {
        HectoValue values[HECTO_MAX_FIELDS] = { 0 };

        hecto_event_get_values (event, values);
        hecto_writer_add (writer, event->cap, event->time, event->tag, values);
      }

  hecto_writer_finish (writer, NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_path (argc == 3 ? argv[1] : "");
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  g_autoptr (HectoTrace) trace = hecto_loader_load (loader, NULL, NULL);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  /* Some fixtures are there to be refused. */
  if (trace == NULL)
    return argc == 3 ? EXIT_SUCCESS : EXIT_FAILURE;

  copy_events (trace, stream);
  return g_file_set_contents (argv[2], g_memory_output_stream_get_data (memory),
                              (gssize) g_memory_output_stream_get_data_size (memory), NULL)
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}
