/* The table of threads and the queue of waits, against plain containers with random input. */

#include "analysis/scaling/hecto-wait-queue.h"
#include "analysis/threads/hecto-thread-table.h"
#include "support/hecto-test-log.h"

typedef struct
{
  HectoThreadId id;
  guint32 value;
} Record;

static void
tick_off (gpointer record, gpointer expected)
{
  g_assert_true (g_hash_table_remove (expected, GUINT_TO_POINTER (((Record *) record)->id)));
}

/* Many ids are equal in their low bits, and so compete for a slot. */
static void
test_thread_table (void)
{
  HectoThreadTable table = hecto_thread_table_make (sizeof (Record));
  g_autoptr (GHashTable) expected = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < 100000; i++)
    {
      HectoThreadId id = (HectoThreadId) (hecto_test_random (3000) + (hecto_test_random (4) << 30));
      Record *record = hecto_thread_table_find (&table, id);

      g_assert_true (record == g_hash_table_lookup (expected, GUINT_TO_POINTER (id)));
      if (record == NULL)
        {
          record = hecto_thread_table_add (&table, &(Record){ id, i });
          g_assert_cmpuint (record->value, ==, i);
          g_hash_table_insert (expected, GUINT_TO_POINTER (id), record);
        }
      else if (hecto_test_random (2) == 0)
        {
          tick_off (record, expected);
          hecto_thread_table_remove (&table, record);
        }
    }

  hecto_thread_table_foreach (&table, tick_off, expected);
  g_assert_cmpuint (g_hash_table_size (expected), ==, 0);
  hecto_thread_table_clear (&table);
}

#define N_NODES 300

static void
test_wait_queue (void)
{
  HectoWaitQueue queue;
  HectoTime ends[N_NODES];
  HectoTime now = 0;

  hecto_wait_queue_init (&queue);
  for (guint node = 0; node < N_NODES; node++)
    ends[node] = G_MAXUINT64;

  for (guint i = 0; i < 30000; i++)
    {
      guint32 node = (guint32) hecto_test_random (N_NODES);
      HectoTime first = G_MAXUINT64;

      for (guint other = 0; other < N_NODES; other++)
        first = MIN (first, ends[other]);
      g_assert_cmpuint (hecto_wait_queue_get_first_end (&queue), ==, first);

      if (ends[node] == G_MAXUINT64)
        {
          HectoTime length = hecto_test_random ((guint64) 1 << hecto_test_random (40));

          ends[node] = i == 0 ? HECTO_TIME_MAX : MIN (now + length, HECTO_TIME_MAX);
          hecto_wait_queue_push (&queue, ends[node], node);
          continue;
        }

      node = hecto_wait_queue_pop (&queue);
      g_assert_cmpuint (ends[node], ==, first);
      ends[node] = G_MAXUINT64;
      now = first;
    }

  hecto_wait_queue_clear (&queue);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/containers/thread-table", test_thread_table);
  g_test_add_func ("/containers/wait-queue", test_wait_queue);
  return g_test_run ();
}
