#include "cli/hecto-json.h"

#include "cli/hecto-cli.h"

void
hecto_builder_add_number (JsonBuilder *builder, const char *key, guint64 number)
{
  json_builder_set_member_name (builder, key);
  json_builder_add_int_value (builder, (gint64) MIN (number, (guint64) G_MAXINT64));
}

void
hecto_builder_add_figure (JsonBuilder *builder, const char *key, HectoFigure figure)
{
  if (figure.is_known)
    hecto_builder_add_number (builder, key, figure.value);
}

void
hecto_builder_add_text (JsonBuilder *builder, const char *key, const char *text)
{
  json_builder_set_member_name (builder, key);
  if (text != NULL)
    json_builder_add_string_value (builder, text);
  else
    json_builder_add_null_value (builder);
}

void
hecto_builder_begin_object (JsonBuilder *builder, const char *key)
{
  json_builder_begin_object (json_builder_set_member_name (builder, key));
}

void
hecto_builder_begin_array (JsonBuilder *builder, const char *key)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
}

/* JSON-GLib passes some control characters raw, such as U+009B, which drives a terminal. Any line
 * break that is left in @json is indentation; the other controls can only be inside strings. */
static void
append_with_controls_escaped (GString *out, const char *json)
{
  g_autofree char *valid = g_utf8_make_valid (json, -1);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character != '\n' && g_unichar_iscntrl (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
}

static void
append_node (GString *out, JsonNode *node, gboolean pretty)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  json_generator_set_root (generator, node);
  json_generator_set_pretty (generator, pretty);
  append_with_controls_escaped (out, json_generator_to_gstring (generator, text)->str);
}

void
hecto_json_append (GString *out, JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);

  append_node (out, root, FALSE);
}

void
hecto_json_append_string (GString *out, const char *text)
{
  g_autoptr (JsonNode) node = NULL;
  gsize n_plain = 0;

  /* A generator for each of a billion words would take hours. */
  while (g_ascii_isprint (text[n_plain]) && text[n_plain] != '"' && text[n_plain] != '\\')
    n_plain++;

  if (text[n_plain] == '\0')
    {
      g_string_append_c (out, '"');
      g_string_append_len (out, text, (gssize) n_plain);
      g_string_append_c (out, '"');
      return;
    }

  node = json_node_init_string (json_node_alloc (), text);
  append_node (out, node, FALSE);
}

gboolean
hecto_json_print (JsonBuilder *builder, GError **error)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autoptr (GString) text = g_string_new (NULL);

  append_node (text, root, TRUE);
  g_string_append_c (text, '\n');

  return hecto_cli_write (text, error);
}
