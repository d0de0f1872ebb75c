/* Prints events for `show`, in time order or grouped by capability or thread. */

#include "cli/events/hecto-event-printer.h"

#include "base/containers/hecto-series.h"
#include "cli/events/hecto-line-cache.h"
#include "cli/hecto-cli.h"
#include "model/events/hecto-event-cursor.h"
#include "model/events/hecto-slice-scan.h"

#define OUTPUT_BLOCK_SIZE ((gsize) 64 << 10)

/* The number of a group is its capability or thread plus one. */
#define NOTHING 0

gboolean
hecto_event_printer_flush_if_full (GString *out, GError **error)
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
append_line (const HectoEventPrinter *self, HectoLineCache *lines, const HectoEvent *event,
             GString *out)
{
  if (self->has_pretty_times)
    g_string_append_printf (
        out, "%3" G_GUINT64_FORMAT "s %3ums %3u.%03uus", event->time / HECTO_SECOND,
        (guint) (event->time / HECTO_MILLISECOND % 1000),
        (guint) (event->time / HECTO_MICROSECOND % 1000), (guint) (event->time % 1000));
  else
    hecto_text_append_decimal (out, event->time);

  hecto_line_cache_append_after_time (lines, event, out);
}

/* The events of a followed log that are new since @earlier are few, and need not be the latest. */
static gboolean
print_new (const HectoEventPrinter *self, HectoTrace *trace, HectoTrace *earlier, GString *out,
           GError **error)
{
  g_autoptr (HectoEventCursor) cursor =
      hecto_event_cursor_new_since (trace, earlier, &self->filter, self->range);
  g_autofree HectoLineCache *lines = hecto_line_cache_new (self->text_flags);
  GError *failure = NULL;
  const HectoEvent *event;

  while (hecto_event_printer_flush_if_full (out, &failure)
         && (event = hecto_event_cursor_next (cursor, &failure)) != NULL)
    append_line (self, lines, event, out);

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

/* Groups */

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

/* Printing on all cores */

/* Some lines of one group, which lie side by side in a text. */
typedef struct
{
  guint64 group; /* the key */
  gsize start;
  gsize length;
} Part;

typedef struct
{
  const HectoEventPrinter *printer;
  GCancellable *has_failed;
  GError *error;

  /* Groups can be printed only at the end. Until then their text may lie on disk. */
  HectoSeries text;
  HectoSeries parts;
} Pass;

typedef struct
{
  const HectoEventPrinter *printer;
  GString *text;
  HectoSeries parts;
  HectoLineCache *lines;
} Worker;

static gpointer
worker_new (gpointer pass)
{
  const HectoEventPrinter *printer = ((Pass *) pass)->printer;

  return g_memdup2 (&(Worker){ printer, g_string_new (NULL), HECTO_SERIES_OF (Part),
                               hecto_line_cache_new (printer->text_flags) },
                    sizeof (Worker));
}

static void
worker_free (gpointer data)
{
  Worker *self = data;

  g_string_free (self->text, TRUE);
  hecto_series_clear (&self->parts);
  g_free (self->lines);
  g_free (self);
}

/* Appends @part, or joins it to the last of @parts if it goes on from there. */
static void
add_part (HectoSeries *parts, Part part)
{
  Part *last = parts->length > 0 ? &hecto_series_index (parts, Part, parts->length - 1) : NULL;

  if (last != NULL && last->group == part.group)
    last->length += part.length;
  else
    hecto_series_append (parts, Part, part);
}

static void
worker_read (gpointer data, const HectoEvent *events, guint n_events)
{
  Worker *self = data;
  gboolean is_grouped = self->printer->grouping != HECTO_LIST_BY_TIME;

  for (const HectoEvent *event = events; event < events + n_events; event++)
    {
      gsize start = self->text->len;

      append_line (self->printer, self->lines, event,
                   is_grouped ? g_string_append (self->text, "  ") : self->text);
      if (is_grouped)
        add_part (&self->parts,
                  (Part){ find_group (self->printer, event), start, self->text->len - start });
    }
}

static void
worker_commit (gpointer data, gpointer user_data)
{
  Worker *self = data;
  Pass *pass = user_data;

  if (self->printer->grouping == HECTO_LIST_BY_TIME && pass->error == NULL
      && !hecto_cli_write (self->text, &pass->error))
    g_cancellable_cancel (pass->has_failed);

  hecto_series_sort (&self->parts, NULL);
  for (gsize i = 0; i < self->parts.length; i++)
    {
      Part part = hecto_series_index (&self->parts, Part, i);

      add_part (&pass->parts, (Part){ part.group, pass->text.length, part.length });
      hecto_series_append_all (&pass->text, self->text->str + part.start, part.length);
    }

  g_string_truncate (self->text, 0);
  hecto_series_truncate (&self->parts, 0);
}

static gboolean
print_groups (Pass *pass, GString *out, GError **error)
{
  hecto_series_sort (&pass->parts, NULL);
  for (gsize i = 0; i < pass->parts.length; i++)
    {
      const Part *part = &hecto_series_index (&pass->parts, Part, i);

      if (i == 0 || part[-1].group != part->group)
        append_title (out, part->group);

      for (gsize done = 0; done < part->length; done += OUTPUT_BLOCK_SIZE)
        {
          g_string_append_len (out, &hecto_series_index (&pass->text, char, part->start + done),
                               (gssize) MIN (part->length - done, OUTPUT_BLOCK_SIZE));
          if (!hecto_event_printer_flush_if_full (out, error))
            return FALSE;
        }
    }

  return TRUE;
}

static gboolean
print_all (const HectoEventPrinter *self, HectoTrace *trace, GString *out, GError **error)
{
  static const HectoSliceScanClass class = { worker_new, worker_read, worker_commit, worker_free };
  g_autoptr (GCancellable) has_failed = g_cancellable_new ();
  Pass pass = { self, has_failed, NULL, HECTO_LARGE_SERIES_OF (char),
                HECTO_LARGE_SERIES_OF (Part) };
  g_autoptr (GError) scan_error = NULL;

  if (!hecto_cli_write (out, error))
    return FALSE;

  g_string_truncate (out, 0);
  if (hecto_scan_slices (trace, &(HectoSlicePass){ &class, &pass, self->filter, self->range }, 1,
                         NULL, has_failed, &scan_error))
    print_groups (&pass, out, &pass.error);
  else if (pass.error == NULL)
    pass.error = g_steal_pointer (&scan_error);

  hecto_series_clear (&pass.text);
  hecto_series_clear (&pass.parts);
  if (pass.error != NULL)
    g_propagate_error (error, pass.error);

  return pass.error == NULL;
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

  was_printed = earlier != NULL ? print_new (self, trace, earlier, out, error)
                                : print_all (self, trace, out, error);
  return was_printed && hecto_cli_write (out, error);
}
