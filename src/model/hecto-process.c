/* Collects what a log says about the program that wrote it: its runtime, arguments and heap
 * settings. */

#include "base/hecto-text.h"
#include "model/hecto-process-private.h"

static const char *const *
split_list (HectoBytes list, HectoArena *arena)
{
  GPtrArray *items = g_ptr_array_new ();
  HectoBytes item;

  while (hecto_text_next_item (&list, &item))
    g_ptr_array_add (items, (gpointer) hecto_arena_intern_text (arena, item));
  g_ptr_array_add (items, NULL);

  return hecto_arena_keep (arena, g_ptr_array_free (items, FALSE), g_free);
}

static void
set_wall_clock (HectoProcess *self, const HectoEvent *event)
{
  guint64 seconds = hecto_event_get_number (event, "seconds");

  if (seconds >= HECTO_TIME_MAX / HECTO_SECOND)
    return;

  self->has_wall_clock = TRUE;
  self->wall_clock_ns = (gint64) (seconds * HECTO_SECOND + hecto_event_get_number (event, "ns"))
                        - (gint64) event->time;
}

static HectoGhcVersion
parse_ghc_version (const char *runtime)
{
  char *rest;
  guint major;

  if (!g_str_has_prefix (runtime, "GHC-"))
    return (HectoGhcVersion){ 0 };

  major = (guint) g_ascii_strtoull (runtime + strlen ("GHC-"), &rest, 10);
  return *rest == '.' ? (HectoGhcVersion){ major, (guint) g_ascii_strtoull (rest + 1, NULL, 10) }
                      : (HectoGhcVersion){ 0 };
}

void
hecto_process_add_event (HectoProcess *self, const HectoEvent *event, HectoArena *arena)
{
  switch (event->tag)
    {
    case HECTO_EVENT_RTS_IDENTIFIER:
      self->runtime = hecto_arena_intern_text (arena, hecto_event_get_bytes (event, "text"));
      self->ghc_version = parse_ghc_version (self->runtime);
      break;
    case HECTO_EVENT_PROGRAM_ARGS:
      self->arguments = split_list (hecto_event_get_bytes (event, "list"), arena);
      break;
    case HECTO_EVENT_PROGRAM_ENV:
      self->environment = split_list (hecto_event_get_bytes (event, "list"), arena);
      break;
    case HECTO_EVENT_OSPROCESS_PID:
      self->pid = (guint32) hecto_event_get_number (event, "pid");
      break;
    case HECTO_EVENT_OSPROCESS_PPID:
      self->parent_pid = (guint32) hecto_event_get_number (event, "pid");
      break;
    case HECTO_EVENT_WALL_CLOCK_TIME:
      set_wall_clock (self, event);
      break;
    case HECTO_EVENT_HEAP_INFO:
      self->n_generations = (guint16) hecto_event_get_number (event, "generations");
      self->max_heap_bytes = hecto_event_get_number (event, "max");
      self->allocation_area_bytes = hecto_event_get_number (event, "area");
      self->megablock_bytes = hecto_event_get_number (event, "mblock");
      self->block_bytes = hecto_event_get_number (event, "block");
      break;
    default:
      break;
    }
}

char *
hecto_process_dup_program_name (const HectoProcess *self)
{
  const char *name = self->arguments != NULL ? self->arguments[0] : NULL;

  if (name == NULL)
    return NULL;

  /* The log may come from Windows. */
  for (const char *separator; (separator = strpbrk (name, "/\\")) != NULL;)
    name = separator + 1;

  return *name != '\0' ? hecto_text_dup_safe (name) : NULL;
}

char *
hecto_process_dup_compiler (const HectoProcess *self)
{
  g_autofree char *name = NULL;

  if (self->runtime == NULL || *self->runtime == '\0')
    return NULL;

  name = g_strdup (self->runtime);
  if (g_str_has_prefix (name, "GHC-"))
    {
      name[strcspn (name, " ")] = '\0';
      name[strlen ("GHC")] = ' ';
    }

  return hecto_text_dup_safe (name);
}

gboolean
hecto_process_is_before (const HectoProcess *self, guint major, guint minor)
{
  return self->ghc_version.major != 0 && !hecto_process_is_at_least (self, major, minor);
}

gboolean
hecto_process_is_at_least (const HectoProcess *self, guint major, guint minor)
{
  HectoGhcVersion own = self->ghc_version;

  return own.major != major ? own.major > major : own.minor >= minor;
}

gboolean
hecto_process_has_way (const HectoProcess *self, const char *way)
{
  const char *name = self->runtime != NULL ? strstr (self->runtime, " rts_") : NULL;
  g_auto (GStrv) ways = name != NULL ? g_strsplit (name, "_", -1) : NULL;

  return ways != NULL && g_strv_contains ((const char *const *) ways, way);
}

GPtrArray *
hecto_process_list_rts_flags (const HectoProcess *self)
{
  GPtrArray *flags = g_ptr_array_new ();
  gboolean is_for_rts = FALSE;

  for (gsize i = 0; self->arguments != NULL && self->arguments[i] != NULL; i++)
    {
      const char *argument = self->arguments[i];

      /* The runtime leaves everything after these two to the program. */
      if (g_str_equal (argument, "--RTS") || g_str_equal (argument, "--"))
        break;

      if (g_str_equal (argument, "+RTS") || g_str_equal (argument, "-RTS"))
        is_for_rts = argument[0] == '+';
      else if (is_for_rts)
        g_ptr_array_add (flags, (gpointer) argument);
    }

  return flags;
}

const char *
hecto_process_find_rts_flag (const HectoProcess *self, const char *prefix)
{
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (self);

  for (guint i = flags->len; i-- > 0;)
    if (g_str_has_prefix (flags->pdata[i], prefix))
      return (const char *) flags->pdata[i] + strlen (prefix);

  return NULL;
}

double
hecto_process_get_old_factor (const HectoProcess *self)
{
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (self);

  /* The digit tells this flag from -Fd. */
  for (guint i = flags->len; i-- > 0;)
    {
      const char *flag = flags->pdata[i];

      if (g_str_has_prefix (flag, "-F") && g_ascii_isdigit (flag[2]))
        return g_ascii_strtod (flag + 2, NULL);
    }

  return 2;
}
