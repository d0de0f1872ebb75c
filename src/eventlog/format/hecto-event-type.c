#include "config.h"

#include "eventlog/format/hecto-event-type.h"

#include <glib/gi18n.h>
#include <pthread.h>
#include <stdlib.h>

static const struct
{
  const char *name;
  const char *title;
} kinds[HECTO_N_KINDS] = {
  [HECTO_KIND_THREAD] = { "thread", N_ ("Threads") },
  [HECTO_KIND_GC] = { "gc", N_ ("Garbage collection") },
  [HECTO_KIND_HEAP] = { "heap", N_ ("Heap") },
  [HECTO_KIND_SPARK] = { "spark", N_ ("Sparks") },
  [HECTO_KIND_MESSAGE] = { "message", N_ ("Messages") },
  [HECTO_KIND_MARKER] = { "marker", N_ ("Markers") },
  [HECTO_KIND_PROFILE] = { "profile", N_ ("Profiling") },
  [HECTO_KIND_PERF] = { "perf", N_ ("Perf events") },
  [HECTO_KIND_PROCESS] = { "process", N_ ("Process") },
  [HECTO_KIND_OTHER] = { "other", N_ ("Other") },
};

static const struct
{
  HectoEventTag tag;
  HectoKind kind;
  const char *fields;
  const char *text;
} rows[] = {
#define EVENT(name, id, kind, fields, text) { HECTO_EVENT_##name, HECTO_KIND_##kind, fields, text },
#define OTHER_LAYOUT EVENT
#include "eventlog/format/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
};

static HectoLayout layouts[G_N_ELEMENTS (rows)];

const char *
hecto_kind_get_name (HectoKind kind)
{
  g_return_val_if_fail (kind < HECTO_N_KINDS, NULL);

  return kinds[kind].name;
}

const char *
hecto_kind_get_title (HectoKind kind)
{
  g_return_val_if_fail (kind < HECTO_N_KINDS, NULL);

  return _ (kinds[kind].title);
}

static HectoField
parse_field (const char *spec)
{
  g_auto (GStrv) parts = g_strsplit (spec, ":", 2);
  HectoField field = { .name = g_intern_string (parts[0]) };
  const char *type = parts[1];

  if (g_str_equal (type, "z"))
    field.type = HECTO_FIELD_STRING;
  else if (g_str_equal (type, "rest"))
    field.type = HECTO_FIELD_REST;
  else if (g_str_equal (type, "ids"))
    field.type = HECTO_FIELD_IDS;
  else
    field.width = (guint8) (strtoul (type + 1, NULL, 10) / 8);

  return field;
}

static void
parse_layout (HectoLayout *layout, const char *fields)
{
  g_auto (GStrv) specs = g_strsplit (fields, " ", -1);
  gboolean required = TRUE;

  for (char **spec = specs; *spec != NULL; spec++)
    {
      HectoField field;

      if (g_str_equal (*spec, "|"))
        {
          required = FALSE;
          continue;
        }

      g_assert (layout->n_fields < HECTO_MAX_FIELDS);
      field = layout->fields[layout->n_fields++] = parse_field (*spec);
      layout->variable |= field.type != HECTO_FIELD_NUMBER;
      if (required)
        layout->min_size += field.width;
    }

  layout->names_thread = hecto_layout_find_field (layout, "thread") == 0;
}

static void
parse_table (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      layouts[i] = (HectoLayout){ rows[i].tag, rows[i].kind, rows[i].text, i };
      parse_layout (&layouts[i], rows[i].fields);
    }
}

const HectoLayout *
hecto_layouts_get (gsize *n_layouts)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, parse_table);
  *n_layouts = G_N_ELEMENTS (layouts);
  return layouts;
}

const HectoLayout *
hecto_layout_find (guint tag, gboolean variable, guint16 size)
{
  gsize n_layouts;
  const HectoLayout *all = hecto_layouts_get (&n_layouts);
  const HectoLayout *best = NULL;

  for (const HectoLayout *layout = all; layout < all + n_layouts; layout++)
    {
      if (layout->tag == tag && layout->variable == variable && layout->min_size <= size
          && (best == NULL || layout->min_size > best->min_size))
        best = layout;
    }

  return best;
}

int
hecto_layout_find_field (const HectoLayout *self, const char *name)
{
  for (guint i = 0; i < self->n_fields; i++)
    {
      if (self->fields[i].name[0] == name[0] && g_str_equal (self->fields[i].name, name))
        return (int) i;
    }

  return -1;
}
