/* Prints events for `show`, in time order or grouped by capability or thread. */

#include "cli/events/hecto-event-printer.h"

#include "cli/hecto-cli.h"
#include "model/events/hecto-event-cursor.h"

#define OUTPUT_BLOCK_SIZE ((gsize) 64 << 10)

/* Groups that do not fit into this much memory are printed by a further pass over the log. */
#define MAX_HELD_BYTES ((gsize) 256 << 20)

/* The number of a group is its capability or thread plus one. */
#define NOTHING 0
#define NO_GROUP G_MAXUINT64

gboolean
hecto_event_printer_spill (GString *out, GError **error)
{
  if (out->len < OUTPUT_BLOCK_SIZE)
    return TRUE;
  if (!hecto_cli_write (out, error))
    return FALSE;

  g_string_truncate (out, 0);
  return TRUE;
}

static void
append_header (GString *out, const HectoHeader *header)
{
  g_string_append (out, "Event Types:\n");

  for (const HectoEventType *type = header->types; type < header->types + header->n_types; type++)
    {
      g_string_append_printf (out, "%u: %s (size ", type->id, type->description);
      if (type->declared_size == HECTO_VARIABLE_SIZE)
        g_string_append (out, "variable)\n");
      else
        g_string_append_printf (out, "%u)\n", type->declared_size);
    }
}

static void
append_line (const HectoEventPrinter *self, const HectoEvent *event, GString *out)
{
  if (!self->has_pretty_times)
    {
      hecto_event_append_line (event, out, self->text_flags);
      return;
    }

  g_string_append_printf (
      out, "%3" G_GUINT64_FORMAT "s %3ums %3u.%03uus", event->time / HECTO_SECOND,
      (guint) (event->time / HECTO_MILLISECOND % 1000),
      (guint) (event->time / HECTO_MICROSECOND % 1000), (guint) (event->time % 1000));
  hecto_event_append_after_time (event, out, self->text_flags);
}

static gboolean
print_by_time (const HectoEventPrinter *self, HectoTrace *trace, HectoTrace *earlier, GString *out,
               GError **error)
{
  g_autoptr (HectoEventCursor) cursor =
      hecto_event_cursor_new_since (trace, earlier, &self->filter, self->range);
  GError *failure = NULL;
  const HectoEvent *event;

  while (hecto_event_printer_spill (out, &failure)
         && (event = hecto_event_cursor_next (cursor, &failure)) != NULL)
    append_line (self, event, out);

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

/* In groups */

/* One pass prints its first group as it goes, and holds as many of the next as fit. */
typedef struct
{
  guint64 first;
  guint64 end;
  GTree *held; /* a GString for each group */
  gsize n_held_bytes;
} Pass;

/* Whether ghc-events lists @event under the thread that it names. It lists a label under the
 * thread that gave it. */
static gboolean
is_step (const HectoEvent *event)
{
  return event->tag == HECTO_EVENT_CREATE_SPARK_THREAD
         || (hecto_event_get_kind (event) == HECTO_KIND_THREAD
             && event->tag != HECTO_EVENT_THREAD_LABEL);
}

static guint64
find_group (const HectoEventPrinter *self, const HectoEvent *event)
{
  HectoThreadId thread = is_step (event) ? hecto_event_get_thread (event) : event->running;

  if (self->grouping == HECTO_LIST_BY_CAP)
    return event->cap != HECTO_NO_CAP ? event->cap + 1U : NOTHING;

  /* ghc-events gives such a wake-up to neither thread. */
  if (event->tag == HECTO_EVENT_THREAD_WAKEUP
      && hecto_event_get_number (event, "cap") != event->cap)
    return NOTHING;

  return thread != HECTO_NO_THREAD ? (guint64) thread + 1 : NOTHING;
}

static void
append_title (GString *out, guint64 group)
{
  if (group == NOTHING)
    g_string_append (out, "Nothing\n");
  else
    g_string_append_printf (out, "Just %" G_GUINT64_FORMAT "\n", group - 1);
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (GPOINTER_TO_SIZE (a) > GPOINTER_TO_SIZE (b))
         - (GPOINTER_TO_SIZE (a) < GPOINTER_TO_SIZE (b));
}

static void
free_text (gpointer text)
{
  g_string_free (text, TRUE);
}

static void
hold (Pass *pass, guint64 group, const GString *line)
{
  GString *text = g_tree_lookup (pass->held, GSIZE_TO_POINTER (group));

  if (text == NULL)
    g_tree_insert (pass->held, GSIZE_TO_POINTER (group), text = g_string_new (NULL));

  g_string_append_len (text, line->str, (gssize) line->len);
  pass->n_held_bytes += line->len;

  while (pass->n_held_bytes > MAX_HELD_BYTES)
    {
      GTreeNode *last = g_tree_node_last (pass->held);

      pass->end = GPOINTER_TO_SIZE (g_tree_node_key (last));
      pass->n_held_bytes -= ((const GString *) g_tree_node_value (last))->len;
      g_tree_remove (pass->held, g_tree_node_key (last));
    }
}

static void
run_pass (const HectoEventPrinter *self, HectoTrace *trace, Pass *pass, GString *out,
          GError **error)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, &self->filter, self->range);
  g_autoptr (GString) line = g_string_new (NULL);
  gboolean has_title = FALSE;
  const HectoEvent *event;

  while (hecto_event_printer_spill (out, error)
         && (event = hecto_event_cursor_next (cursor, error)) != NULL)
    {
      guint64 group = find_group (self, event);

      if (group < pass->first || group >= pass->end)
        continue;

      append_line (self, event, g_string_assign (line, "  "));
      if (group > pass->first)
        {
          hold (pass, group, line);
          continue;
        }

      if (!has_title)
        append_title (out, group);
      has_title = TRUE;
      g_string_append_len (out, line->str, (gssize) line->len);
    }
}

static gboolean
print_by_group (const HectoEventPrinter *self, HectoTrace *trace, GString *out, GError **error)
{
  GError *failure = NULL;

  for (guint64 first = NOTHING; first != NO_GROUP && failure == NULL;)
    {
      g_autoptr (GTree) held = g_tree_new_full (compare_groups, NULL, NULL, free_text);
      Pass pass = { first, NO_GROUP, held };

      run_pass (self, trace, &pass, out, &failure);
      for (GTreeNode *node = g_tree_node_first (held); node != NULL && failure == NULL;
           node = g_tree_node_next (node))
        {
          const GString *text = g_tree_node_value (node);

          append_title (out, GPOINTER_TO_SIZE (g_tree_node_key (node)));
          hecto_event_printer_spill (g_string_append_len (out, text->str, (gssize) text->len),
                                     &failure);
        }

      first = pass.end;
    }

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

gboolean
hecto_event_printer_print (const HectoEventPrinter *self, HectoTrace *trace, HectoTrace *earlier,
                           GError **error)
{
  static const char *const titles[] = {
    [HECTO_LIST_BY_TIME] = "\nEvents:\n",
    [HECTO_LIST_BY_CAP] = "\nCap Indexed Events:\n",
    [HECTO_LIST_BY_THREAD] = "\nThread Indexed Events:\n",
  };
  g_autoptr (GString) out = g_string_sized_new (2 * OUTPUT_BLOCK_SIZE);
  gboolean was_printed;

  if (earlier == NULL)
    {
      append_header (out, hecto_trace_get_header (trace));
      g_string_append (out, titles[self->grouping]);
    }

  was_printed = self->grouping == HECTO_LIST_BY_TIME
                    ? print_by_time (self, trace, earlier, out, error)
                    : print_by_group (self, trace, out, error);
  return was_printed && hecto_cli_write (out, error);
}
