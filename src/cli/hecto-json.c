#include "cli/hecto-json.h"

#include "cli/hecto-cli.h"

void
hecto_json_add_number (JsonBuilder *builder, const char *key, guint64 number)
{
  json_builder_set_member_name (builder, key);
  json_builder_add_int_value (builder, (gint64) MIN (number, (guint64) G_MAXINT64));
}

void
hecto_json_add_text (JsonBuilder *builder, const char *key, const char *text)
{
  json_builder_set_member_name (builder, key);
  if (text != NULL)
    json_builder_add_string_value (builder, text);
  else
    json_builder_add_null_value (builder);
}

void
hecto_json_begin_object (JsonBuilder *builder, const char *key)
{
  json_builder_begin_object (json_builder_set_member_name (builder, key));
}

void
hecto_json_begin_array (JsonBuilder *builder, const char *key)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
}

gboolean
hecto_json_print (JsonBuilder *builder, GError **error)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autoptr (GString) text = g_string_new (NULL);

  json_generator_set_root (generator, root);
  json_generator_set_pretty (generator, TRUE);
  json_generator_to_gstring (generator, text);
  g_string_append_c (text, '\n');

  return hecto_cli_write (text, error);
}
