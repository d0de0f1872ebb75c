/* Parses the rows of hecto-event-table.def into layouts, once, and looks layouts up. */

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

static const char *const role_names[HECTO_N_ROLES] = {
  [HECTO_ROLE_CAP] = "cap",
  [HECTO_ROLE_THREAD] = "thread",
  [HECTO_ROLE_CAPSET] = "capset",
  [HECTO_ROLE_TASK] = "task",
  [HECTO_ROLE_OS_THREAD] = "os_thread",
  [HECTO_ROLE_COST_CENTRE] = "cost_centre",
  [HECTO_ROLE_INFO_TABLE] = "info_table",
  [HECTO_ROLE_TICKY_COUNTER] = "ticky_counter",
  [HECTO_ROLE_PERF_EVENT] = "perf_event",
  [HECTO_ROLE_OWNER] = "owner",
  [HECTO_ROLE_BAND_LABEL] = "band_label",
  [HECTO_ROLE_CAP_COUNT] = "cap_count",
  [HECTO_ROLE_TIME] = "time",
};

static const struct
{
  HectoEventTag tag;
  HectoKind kind;
  const char *fields;
  const char *text;
  gboolean is_definition;
} rows[] = {
#define EVENT(name, id, kind, fields, text) { HECTO_EVENT_##name, HECTO_KIND_##kind, fields, text },
#define DEFINITION(name, id, kind, fields, text)                                                   \
  { HECTO_EVENT_##name, HECTO_KIND_##kind, fields, text, TRUE },
#define OTHER_LAYOUT EVENT
#include "eventlog/format/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
};

static HectoLayout layouts[G_N_ELEMENTS (rows)];
static const HectoLayout *newest_layouts[HECTO_EVENT_UNKNOWN + 1];
static pthread_once_t table_parsed = PTHREAD_ONCE_INIT;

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

static HectoFieldRole
parse_role (const char *name)
{
  for (HectoFieldRole role = HECTO_ROLE_NONE + 1; role < HECTO_N_ROLES; role++)
    if (g_str_equal (role_names[role], name))
      return role;

  g_error ("The event table uses the unknown role %s", name);
}

static HectoField
parse_field (const char *spec)
{
  g_auto (GStrv) parts = g_strsplit_set (spec, ":@?", -1);
  HectoField field = { .name = g_intern_string (parts[0]),
                       .zero_is_none = g_str_has_suffix (spec, "?") };
  const char *type = parts[1];

  if (g_str_equal (type, "z"))
    field.type = HECTO_FIELD_STRING;
  else if (g_str_equal (type, "rest"))
    field.type = HECTO_FIELD_REST;
  else if (g_str_equal (type, "ids"))
    field.type = HECTO_FIELD_IDS;
  else
    field.width = (guint8) (strtoul (type + 1, NULL, 10) / 8);

  if (parts[2] != NULL)
    field.role = parse_role (parts[2]);

  return field;
}

static void
parse_layout (HectoLayout *layout, const char *fields)
{
  g_auto (GStrv) specs = g_strsplit (fields, " ", -1);
  gboolean required = TRUE;
  guint8 end = 0;

  for (char **spec = specs; *spec != NULL; spec++)
    {
      HectoField field;

      if (g_str_equal (*spec, "|"))
        {
          required = FALSE;
          continue;
        }

      g_assert (layout->n_fields < HECTO_MAX_FIELDS);
      field = parse_field (*spec);
      layout->variable |= field.type != HECTO_FIELD_NUMBER;
      end += field.width;
      field.end = layout->variable ? 0 : end;
      layout->fields[layout->n_fields++] = field;
      layout->roles |= field.role != HECTO_ROLE_NONE ? HECTO_ROLE_BIT (field.role) : 0;
      if (required)
        layout->min_size += field.width;
    }
}

static void
parse_table (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      layouts[i] =
          (HectoLayout){ rows[i].tag, rows[i].kind, rows[i].text, i, rows[i].is_definition };
      if (newest_layouts[rows[i].tag] == NULL)
        newest_layouts[rows[i].tag] = &layouts[i];
      parse_layout (&layouts[i], rows[i].fields);
    }
}

const HectoLayout *
hecto_layouts_get (gsize *n_layouts)
{
  pthread_once (&table_parsed, parse_table);
  *n_layouts = G_N_ELEMENTS (layouts);
  return layouts;
}

const HectoLayout *
hecto_layout_get_newest (HectoEventTag tag)
{
  pthread_once (&table_parsed, parse_table);
  return newest_layouts[tag];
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
