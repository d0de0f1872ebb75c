/* Reads the JSON form of a .prof file, which +RTS -pj writes. A JSON library will not do: the
 * runtime leaves some texts unescaped, and the objects nest as deeply as the program's stacks. So
 * this goes through the tokens in one loop, and keeps all that comes before a fault. */

#include "config.h"

#include <glib/gi18n.h>

#include "model/profile/hecto-prof-reader.h"

typedef struct
{
  HectoProfReader *reader;
  const char *at;
  guint depth;      /* of open objects and arrays */
  GString *section; /* the last key of the outermost object */
  GString *key;     /* the last key of any object */
  GString *text;    /* the last string */

  GString *arguments;
  GString *rts_arguments;

  /* These describe the cost centre that is being read. */
  guint32 id;
  GString *label;
  GString *module;
  GString *location;
  GHashTable *ids; /* from the file's ids to those of the trace */

  guint32 node; /* that is being read */
} Parser;

static gboolean
is (const GString *text, const char *word)
{
  return g_str_equal (text->str, word);
}

static HectoBytes
to_bytes (const GString *text)
{
  return (HectoBytes){ text->str, text->len };
}

/* Old runtimes do not escape the backslash that ends a label such as "f.\". An unknown escape stays
 * as it is, since it is part of a path. Returns FALSE if the string does not end. */
static gboolean
read_string (Parser *self)
{
  const char *at = self->at + 1;

  g_string_truncate (self->text, 0);
  for (; *at != '"' && *at != '\0'; at++)
    {
      at +=
          at[0] == '\\' && (at[1] == '\\' || (at[1] == '"' && !g_str_has_prefix (at + 2, ", \"")));
      g_string_append_c (self->text, *at);
    }

  self->at = at + (*at == '"');
  return *at == '"';
}

static HectoProfNode *
get_node (Parser *self)
{
  return &g_array_index (self->reader->nodes, HectoProfNode, self->node);
}

static void
take_string (Parser *self)
{
  const char *text = self->text->str;

  if (self->at[strspn (self->at, " \t\r\n")] == ':')
    {
      g_string_assign (self->key, text);
      if (self->depth == 1)
        g_string_assign (self->section, text);
    }
  else if (is (self->section, "arguments"))
    g_string_append_printf (self->arguments, "%s%s", self->arguments->len > 0 ? " " : "", text);
  else if (is (self->section, "rts_arguments"))
    g_string_append_printf (self->rts_arguments, " %s", text);
  else if (is (self->key, "label"))
    g_string_assign (self->label, text);
  else if (is (self->key, "module"))
    g_string_assign (self->module, text);
  else if (is (self->key, "src_loc"))
    g_string_assign (self->location, text);
}

static void
take_number (Parser *self, guint64 number)
{
  if (is (self->section, "tick_interval"))
    self->reader->tick = MIN (number, G_MAXUINT32) * HECTO_MICROSECOND;
  else if (is (self->section, "cost_centres") && is (self->key, "id"))
    self->id = (guint32) number;
  else if (!is (self->section, "profile") || self->reader->nodes->len == 0)
    return;
  else if (is (self->key, "id"))
    get_node (self)->cost_centre =
        GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, GUINT_TO_POINTER (number)));
  else if (is (self->key, "entries"))
    get_node (self)->entries = number;
  else if (is (self->key, "alloc"))
    get_node (self)->alloc_bytes = number;
  else if (is (self->key, "ticks"))
    get_node (self)->ticks = number;
}

static void
begin_object (Parser *self)
{
  if (!is (self->section, "profile"))
    return;

  g_array_append_vals (self->reader->nodes, &(HectoProfNode){ .parent = self->node }, 1);
  self->node = self->reader->nodes->len - 1;
}

static void
end_object (Parser *self)
{
  if (self->depth > 1 && is (self->section, "profile") && self->reader->nodes->len > 0)
    self->node = get_node (self)->parent;
  else if (self->depth > 1 && is (self->section, "cost_centres"))
    g_hash_table_insert (self->ids, GUINT_TO_POINTER (self->id),
                         GUINT_TO_POINTER (hecto_prof_reader_name_centre (
                             self->reader, to_bytes (self->label), to_bytes (self->module),
                             to_bytes (self->location))));
}

/* Returns FALSE at the end of the outermost object, and at whatever cannot be read. */
static gboolean
read_token (Parser *self)
{
  char first = *self->at;
  char *end;

  if (first == '"')
    {
      if (!read_string (self))
        return FALSE;
      take_string (self);
      return TRUE;
    }
  if (g_ascii_isdigit (first))
    {
      guint64 number = g_ascii_strtoull (self->at, &end, 10);

      self->at = end + strspn (end, ".0123456789");
      if (*end != '\0')
        take_number (self, number);
      return TRUE;
    }

  /* Each level of a stack is an object inside an array. */
  if (first == '\0' || strchr ("{}[],: \t\r\ntruefalse", first) == NULL
      || self->depth > 2 * HECTO_MAX_STACK_DEPTH)
    return FALSE;

  if (first == '{')
    begin_object (self);
  else if (first == '}')
    end_object (self);

  self->at++;
  self->depth += first == '{' || first == '[';
  self->depth -= first == '}' || first == ']';
  return self->depth > 0;
}

/* The tree may be deeper than its brackets, if they do not match. */
static void
drop_too_deep (GArray *nodes)
{
  g_autofree guint32 *depths = g_new0 (guint32, nodes->len);

  for (guint i = 1; i < nodes->len; i++)
    if ((depths[i] = depths[g_array_index (nodes, HectoProfNode, i).parent] + 1)
        > HECTO_MAX_STACK_DEPTH)
      g_array_set_size (nodes, i);
}

void
hecto_prof_read_json (HectoProfReader *self)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  Parser parser = { self, strchr (self->text.data, '{'), .ids = ids };
  GString **strings[] = { &parser.section,       &parser.key,   &parser.text,   &parser.arguments,
                          &parser.rts_arguments, &parser.label, &parser.module, &parser.location };

  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    *strings[i] = g_string_new (NULL);

  for (guint i = 0; read_token (&parser); i++)
    if (i % 65536 == 0 && g_cancellable_is_cancelled (self->cancellable))
      break;

  drop_too_deep (self->nodes);
  self->command =
      g_strdup_printf ("%s +RTS%s -RTS", parser.arguments->str, parser.rts_arguments->str);
  if (parser.depth > 0)
    {
      gulong offset = (gulong) (parser.at - self->text.data);

      self->state = offset == self->text.length ? HECTO_TRACE_TRUNCATED : HECTO_TRACE_DAMAGED;
      self->fault = g_strdup_printf (
          parser.depth > 2 * HECTO_MAX_STACK_DEPTH
              ? _ ("The time profile has a stack of over 60,000 frames at byte %lu. The rest is "
                   "left out.")
          : offset == self->text.length
              ? _ ("The time profile is cut short at byte %lu.")
              : _ ("The time profile cannot be read from byte %lu on. The rest is left out."),
          offset);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    g_string_free (*strings[i], TRUE);
}
