/* Writes the logs of the benchmarks that no small program can record. A shape always gives the
 * same bytes. */

#include <string.h>

#include "base/hecto-output.h"
#include "eventlog/format/hecto-writer.h"
#include "model/heap/hecto-heap-profile.h"

#define SEED 1

#define add_event(writer, cap, time, NAME, ...)                                                    \
  hecto_writer_add (writer, cap, time, HECTO_EVENT_##NAME,                                         \
                    (const HectoValue[HECTO_MAX_FIELDS]){ __VA_ARGS__ })

typedef struct
{
  const char *name;
  void (*write) (HectoWriter *writer, GRand *random, guint tenths);
  guint tenths; /* of the full size */
} Shape;

static HectoValue
text (const char *string)
{
  return (HectoValue){ .bytes = { string, strlen (string) } };
}

/* A profile by info table */

#define CENSUS_PERIOD (100 * HECTO_MILLISECOND)
#define BANDS_PER_CENSUS 2000
#define INFO_TABLES_PER_BAND 25
#define INFO_TABLES_PER_MODULE 500
#define N_LASTING_BANDS 200
#define LEAK_ONE_IN 50

static guint64
get_address (guint info_table)
{
  return 0x4000000 + (guint64) info_table * 40;
}

static void
add_info_table (HectoWriter *writer, GRand *random, guint index)
{
  static const char *const types[] = { "Map Text Value", "[Token]",         "Int",
                                       "Maybe Span",     "Env -> IO Reply", "ByteString" };
  guint module_index = index / INFO_TABLES_PER_MODULE;
  guint line = index % INFO_TABLES_PER_MODULE * 2 + 1;
  g_autofree char *symbol = g_strdup_printf ("sat_s%x_info", index);
  g_autofree char *closure_type = g_strdup_printf ("%d", g_rand_int_range (random, 1, 21));
  g_autofree char *binding = g_strdup_printf ("step%u", index / 8);
  g_autofree char *module = g_strdup_printf ("Service.Part%u", module_index);
  g_autofree char *location = g_strdup_printf ("src/Service/Part%u.hs:%u:5-%d", module_index, line,
                                               g_rand_int_range (random, 10, 80));

  add_event (writer, HECTO_NO_CAP, index, IPE, { get_address (index) }, text (symbol),
             text (closure_type), text (types[index % G_N_ELEMENTS (types)]), text (binding),
             text (module), text (location));
}

/* A few leak, and the rest rise and fall, each at its own pace. */
static guint64
get_band_bytes (GRand *random, guint band, guint census)
{
  guint64 scale = 1 + 2000000 / (band + 4);
  guint period = 20 + band * 7 % 90;

  if (band < N_LASTING_BANDS && band % LEAK_ONE_IN == LEAK_ONE_IN - 1)
    return 8 * (1 + scale * census / 200);

  return 8 * (scale + scale * (census % period) / period + g_rand_int (random) % scale / 8);
}

static void
add_census (HectoWriter *writer, GRand *random, guint census, guint first_passing)
{
  HectoTime time = (census + 1) * CENSUS_PERIOD;
  guint bands[BANDS_PER_CENSUS] = { 0 };

  /* The runtime lists the bands as it meets them, which differs from census to census. */
  for (guint i = 0; i < BANDS_PER_CENSUS; i++)
    {
      guint place = g_rand_int (random) % (i + 1);

      bands[i] = bands[place];
      bands[place] = i < N_LASTING_BANDS ? i : first_passing + i;
    }

  add_event (writer, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_BEGIN, { census });
  for (guint i = 0; i < BANDS_PER_CENSUS; i++)
    {
      guint band = bands[i];
      char label[32];

      g_snprintf (label, sizeof label, "0x%" G_GINT64_MODIFIER "x",
                  get_address (band * INFO_TABLES_PER_BAND));
      add_event (writer, HECTO_NO_CAP, time + i, HEAP_PROF_SAMPLE_STRING, { 0 },
                 { get_band_bytes (random, band, census) }, text (label));
    }
  add_event (writer, HECTO_NO_CAP, time + BANDS_PER_CENSUS, HEAP_PROF_SAMPLE_END, { census });
}

/* Some bands last all through the run; the others pass by, as the program moves on. */
static void
write_heap (HectoWriter *writer, GRand *random, guint tenths)
{
  guint n_censuses = 200 * tenths;
  guint n_bands = BANDS_PER_CENSUS * tenths;

  for (guint i = 0; i < n_bands * INFO_TABLES_PER_BAND; i++)
    add_info_table (writer, random, i);

  add_event (writer, HECTO_NO_CAP, HECTO_MILLISECOND, HEAP_PROF_BEGIN, { 0 }, { CENSUS_PERIOD },
             { HECTO_BREAKDOWN_INFO_TABLE });
  for (guint i = 0; i < n_censuses; i++)
    add_census (writer, random, i, (n_bands - BANDS_PER_CENSUS) * i / (n_censuses - 1));
}

/* A thread for each request */

#define REQUEST_CAPS 4
#define REQUESTS_IN_FLIGHT 10000

static void
write_threads (HectoWriter *writer, GRand *random, guint tenths)
{
  guint n_threads = 100000 * tenths;
  HectoTime time = 0;

  for (guint i = 1; i <= n_threads + REQUESTS_IN_FLIGHT; i++)
    {
      HectoCap cap = i % REQUEST_CAPS;
      HectoValue oldest = { i - REQUESTS_IN_FLIGHT };

      time += (HectoTime) g_rand_int_range (random, 4000, 20000);
      if (i <= n_threads)
        {
          add_event (writer, cap, time, CREATE_THREAD, { i });
          add_event (writer, cap, time + 200, RUN_THREAD, { i });
          add_event (writer, cap, time + 1500, STOP_THREAD, { i }, { HECTO_STOP_MVAR });
        }
      if (i > REQUESTS_IN_FLIGHT)
        {
          add_event (writer, cap, time + 1600, THREAD_WAKEUP, oldest, { cap });
          add_event (writer, cap, time + 1800, RUN_THREAD, oldest);
          add_event (writer, cap, time + 3900, STOP_THREAD, oldest, { HECTO_STOP_FINISHED });
        }
    }
}

/* A server, whose workers answer requests between parallel collections */

#define WORKERS_PER_CAP 8
#define REQUESTS_PER_ROUND 64 /* on each capability */
#define MAJOR_ONE_IN 50
#define REQUEST_TIME (20 * HECTO_MICROSECOND)
#define PAUSE_TIME (200 * HECTO_MICROSECOND)
#define WORK_TIME (REQUESTS_PER_ROUND * REQUEST_TIME)
#define ROUND_TIME (WORK_TIME + PAUSE_TIME)
#define WEEK (HECTO_SECOND * 60 * 60 * 24 * 7)

typedef struct
{
  HectoCap n_caps;
  guint n_rounds;
  HectoTime period; /* of the rounds */
  gboolean marks_requests;
} Server;

static void
add_workers (HectoWriter *writer, guint n_caps)
{
  for (guint i = 0; i < n_caps; i++)
    add_event (writer, HECTO_NO_CAP, i, CAP_CREATE, { i });

  for (guint i = 1; i <= n_caps * WORKERS_PER_CAP; i++)
    {
      g_autofree char *label = g_strdup_printf ("worker %u", i);

      add_event (writer, 0, n_caps + i, CREATE_THREAD, { i });
      add_event (writer, 0, n_caps + i, THREAD_LABEL, { i }, text (label));
    }
}

static void
add_requests (HectoWriter *writer, GRand *random, const Server *server, HectoCap cap, guint round)
{
  for (guint i = 0; i < REQUESTS_PER_ROUND; i++)
    {
      HectoValue worker = { 1U + cap * WORKERS_PER_CAP + i % WORKERS_PER_CAP };
      HectoTime from = ROUND_TIME + round * server->period + i * REQUEST_TIME;
      HectoTime to = from + 1000 + g_rand_int (random) % (REQUEST_TIME - 2000);
      gboolean is_interval = i == round % REQUESTS_PER_ROUND;
      char name[32];

      add_event (writer, cap, from, THREAD_WAKEUP, worker, { cap });
      add_event (writer, cap, from + 200, RUN_THREAD, worker);
      if (is_interval)
        add_event (writer, cap, from + 300, USER_MSG, text ("START request"));
      if (server->marks_requests)
        {
          g_snprintf (name, sizeof name, "request %u.%u.%u", round, cap, i);
          add_event (writer, cap, from + 400, USER_MARKER, text (name));
        }
      if (is_interval)
        add_event (writer, cap, to - 100, USER_MSG, text ("STOP request"));
      add_event (writer, cap, to, STOP_THREAD, worker, { HECTO_STOP_MVAR });
    }
}

static void
add_collection (HectoWriter *writer, GRand *random, const Server *server, guint round)
{
  HectoTime from = ROUND_TIME + round * server->period + WORK_TIME + 1000;
  HectoTime to = from + PAUSE_TIME / 4 + g_rand_int (random) % (PAUSE_TIME / 2);
  HectoCap leader = round % server->n_caps;
  gboolean is_major = round % MAJOR_ONE_IN == 0;
  guint64 copied = (to - from) * server->n_caps;
  guint64 live = (20 << 20) + copied;

  add_event (writer, leader, from - 1000, REQUEST_PAR_GC, { 0 });
  for (HectoCap cap = 0; cap < server->n_caps; cap++)
    {
      add_event (writer, cap, from, GC_START, { 0 });
      add_event (writer, cap, from + 1000, GC_WORK, { 0 });
      add_event (writer, cap, to - 3000 - g_rand_int (random) % 20000, GC_IDLE, { 0 });
      add_event (writer, cap, to - 2000, GC_DONE, { 0 });
      add_event (writer, cap, to - 1000, HEAP_ALLOCATED, { 0 }, { (round + 1ULL) << 20 });
      if (cap == leader)
        add_event (writer, cap, to, GC_STATS, { 0 }, { is_major }, { copied }, { 0 }, { 0 },
                   { server->n_caps }, { copied / 2 }, { copied }, { copied / 2 });
      add_event (writer, cap, to, GC_END, { 0 });
    }

  add_event (writer, leader, to, HEAP_SIZE, { 0 }, { 3 * live });
  if (is_major)
    add_event (writer, leader, to, HEAP_LIVE, { 0 }, { live });
}

static void
write_server (HectoWriter *writer, GRand *random, Server server)
{
  add_workers (writer, server.n_caps);
  for (guint round = 0; round < server.n_rounds; round++)
    {
      for (HectoCap cap = 0; cap < server.n_caps; cap++)
        add_requests (writer, random, &server, cap, round);
      add_collection (writer, random, &server, round);
    }
}

static void
write_busy (HectoWriter *writer, GRand *random, guint tenths)
{
  write_server (writer, random, (Server){ 8, 37000 * tenths, ROUND_TIME });
}

static void
write_caps (HectoWriter *writer, GRand *random, guint tenths)
{
  write_server (writer, random, (Server){ 256, 120 * tenths, ROUND_TIME });
}

static void
write_markers (HectoWriter *writer, GRand *random, guint tenths)
{
  write_server (writer, random, (Server){ 4, 391 * tenths, ROUND_TIME, TRUE });
}

static void
write_week (HectoWriter *writer, GRand *random, guint tenths)
{
  const HectoTime period = 60 * HECTO_SECOND;

  write_server (writer, random, (Server){ 4, (guint) (WEEK / period) * tenths / 10 + 1, period });
}

/* A label for each request */

static void
write_labels (HectoWriter *writer, GRand *random, guint tenths)
{
  HectoTime time = 0;

  for (guint i = 1; i <= 100000 * tenths; i++)
    {
      HectoCap cap = i % REQUEST_CAPS;
      char message[40];

      add_event (writer, cap, time, CREATE_THREAD, { i });
      add_event (writer, cap, time + 200, RUN_THREAD, { i });
      g_snprintf (message, sizeof message, "START GET /item/%u", i);
      add_event (writer, cap, time + 300, USER_MSG, text (message));
      time += (HectoTime) g_rand_int_range (random, 1000, 20000);
      g_snprintf (message, sizeof message, "STOP GET /item/%u", i);
      add_event (writer, cap, time - 200, USER_MSG, text (message));
      add_event (writer, cap, time - 100, STOP_THREAD, { i }, { HECTO_STOP_FINISHED });
    }
}

/* Spans, four deep, of the library opentelemetry */

#define SPAN_DEPTH 4

static void
write_spans (HectoWriter *writer, GRand *random, guint tenths)
{
  HectoTime time = 0;

  /* A span that stays open must not make the updates of a followed log cost more. */
  add_event (writer, 0, time, USER_MSG, text ("ot2 begin span 999999999 step 0.0"));
  for (guint first = 0; first < 100000 * tenths; first += SPAN_DEPTH)
    {
      HectoValue worker = { 1 + first / SPAN_DEPTH % (REQUEST_CAPS * WORKERS_PER_CAP) };
      HectoCap cap = worker.number % REQUEST_CAPS;
      char message[60];

      add_event (writer, cap, time, RUN_THREAD, worker);
      for (guint i = 0; i < 2 * SPAN_DEPTH; i++)
        {
          if (i < SPAN_DEPTH)
            g_snprintf (message, sizeof message, "ot2 begin span %u step %u.%d", first + i, i,
                        g_rand_int_range (random, 0, 5));
          else
            g_snprintf (message, sizeof message, "ot2 end span %u", first + 2 * SPAN_DEPTH - 1 - i);
          time += (HectoTime) g_rand_int_range (random, 200, 5000);
          add_event (writer, cap, time, USER_MSG, text (message));
        }
      add_event (writer, cap, ++time, STOP_THREAD, worker, { HECTO_STOP_MVAR });
    }
}

/* Samples of stacks, each of which differs from the last on its capability in a few frames */

#define N_FRAME_NAMES 5000
#define MIN_DEPTH 20
#define MAX_DEPTH 200
#define MAX_CHANGE 8

typedef struct
{
  guint32 frames[MAX_DEPTH]; /* outermost first, and counted from 1 */
  guint depth;
} Stack;

static void
change_stack (Stack *stack, GRand *random)
{
  guint n_popped = g_rand_int (random) % MAX_CHANGE;
  guint n_pushed = g_rand_int (random) % MAX_CHANGE;

  for (; stack->depth < MIN_DEPTH; stack->depth++)
    stack->frames[stack->depth] = 1 + stack->depth;

  stack->depth = MAX (stack->depth - n_popped, MIN_DEPTH);
  for (; n_pushed > 0 && stack->depth < MAX_DEPTH; n_pushed--, stack->depth++)
    stack->frames[stack->depth] =
        1 + (stack->frames[stack->depth - 1] * 7 + g_rand_int (random) % 3) % N_FRAME_NAMES;
}

static void
write_stacks (HectoWriter *writer, GRand *random, guint tenths)
{
  Stack stacks[REQUEST_CAPS] = { 0 };

  for (guint i = 1; i <= N_FRAME_NAMES; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i);
      g_autofree char *module = g_strdup_printf ("Part%u", i % 50);

      add_event (writer, HECTO_NO_CAP, i, COST_CENTRE, { i }, text (name), text (module),
                 text (""));
    }
  add_event (writer, HECTO_NO_CAP, N_FRAME_NAMES, PROF_BEGIN, { HECTO_MILLISECOND });

  for (guint i = 0; i < 100000 * tenths; i++)
    {
      Stack *stack = &stacks[i % REQUEST_CAPS];
      guint32 ids[MAX_DEPTH];

      change_stack (stack, random);
      for (guint j = 0; j < stack->depth; j++)
        ids[j] = GUINT32_TO_BE (stack->frames[stack->depth - 1 - j]);
      add_event (writer, HECTO_NO_CAP, (1 + i / REQUEST_CAPS) * HECTO_MILLISECOND,
                 PROF_SAMPLE_COST_CENTRE, { i % REQUEST_CAPS }, { i / REQUEST_CAPS },
                 { stack->depth }, { .bytes = { (const char *) ids, stack->depth * sizeof *ids } });
    }
}

static void
append_number (GByteArray *bytes, guint64 number, guint size)
{
  number = GUINT64_TO_BE (number);
  g_byte_array_append (bytes, (const guint8 *) &number + sizeof number - size, size);
}

/* These are the same stacks as ghc-stack-profiler writes them. */
static void
write_samples (HectoWriter *writer, GRand *random, guint tenths)
{
  Stack stacks[REQUEST_CAPS] = { 0 };
  g_autoptr (GByteArray) message = g_byte_array_new ();

  for (guint i = 1; i <= N_FRAME_NAMES; i++)
    add_info_table (writer, random, i);

  for (guint i = 0; i < 100000 * tenths; i++)
    {
      Stack *stack = &stacks[i % REQUEST_CAPS];

      change_stack (stack, random);
      append_number (g_byte_array_set_size (message, 0), 0xffca, 2);
      append_number (message, i % REQUEST_CAPS, 4);
      append_number (message, 1 + i % REQUEST_CAPS, 4);
      append_number (message, stack->depth, 2);
      for (guint j = 0; j < stack->depth; j++)
        {
          append_number (message, 1, 1);
          append_number (message, get_address (stack->frames[j]), 8);
        }
      add_event (writer, 0, (1 + i / REQUEST_CAPS) * HECTO_MILLISECOND, USER_BINARY_MSG,
                 { .bytes = { (const char *) message->data, message->len } });
    }
}

static const Shape shapes[] = {
  { "labels-million", write_labels, 10 },   { "spans-million", write_spans, 10 },
  { "stacks-million", write_stacks, 10 },   { "samples-million", write_samples, 10 },
  { "busy-10G", write_busy, 10 },           { "busy-1G", write_busy, 1 },
  { "caps-256", write_caps, 10 },           { "caps-tenth", write_caps, 1 },
  { "markers-million", write_markers, 10 }, { "markers-tenth", write_markers, 1 },
  { "week-whole", write_week, 10 },         { "week-tenth", write_week, 1 },
  { "heap-large", write_heap, 10 },         { "heap-tenth", write_heap, 1 },
  { "threads-million", write_threads, 10 }, { "threads-tenth", write_threads, 1 },
};

static gboolean
write_shape (GOutputStream *stream, gpointer data, HectoProgress *progress,
             GCancellable *cancellable, GError **error)
{
  const Shape *shape = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (HectoHeader) header = hecto_writer_make_header ();
  g_autoptr (HectoWriter) writer = hecto_writer_new (stream, header, HECTO_GHC_BLOCK_SIZE);

  shape->write (writer, random, shape->tenths);
  return hecto_writer_finish (writer, error);
}

static int
generate (const Shape *shape, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  g_autoptr (GError) error = NULL;

  if (hecto_output_write (file, write_shape, (gpointer) shape, NULL, NULL, &error))
    return 0;

  g_printerr ("%s: %s\n", path, error->message);
  return 1;
}

int
main (int argc, char **argv)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shapes) && argc == 3; i++)
    {
      if (g_str_equal (argv[1], shapes[i].name))
        return generate (&shapes[i], argv[2]);
    }

  g_printerr ("Usage: %s SHAPE LOG\nShapes:\n", argv[0]);
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    g_printerr ("  %s\n", shapes[i].name);

  return 2;
}
