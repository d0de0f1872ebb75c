/* Appends texts, tables and pictures to an HTML page. */

#include "config.h"

#include "render/html/hecto-html.h"

#include <glib/gi18n.h>

#include "base/hecto-text.h"
#include "render/export/hecto-export.h"
#include "report/hecto-units.h"

/* The build generates this from hecto-html.gresource.xml. */
GResource *hecto_html_get_resource (void);

static void
add_escaped (GString *html, const char *text)
{
  g_autoptr (GString) safe = g_string_new (NULL);

  hecto_text_append_safe (safe, (HectoBytes){ text, strlen (text) }, HECTO_TEXT_DEFAULT);

  g_autofree char *escaped = g_markup_escape_text (safe->str, (gssize) safe->len);

  g_string_append (html, escaped);
}

static void
add_attribute (GString *html, const char *name, const char *value)
{
  g_string_append_printf (html, " %s=\"", name);
  add_escaped (html, value);
  g_string_append_c (html, '"');
}

void
hecto_html_add_text (GString *html, const char *tag, const char *text)
{
  if (text == NULL)
    return;

  g_string_append_printf (html, "<%s>", tag);
  add_escaped (html, text);
  g_string_append_printf (html, "</%s>", tag);
}

void
hecto_html_add_section (GString *html, GString *links, const char *title)
{
  gsize id = links->len;

  g_string_append_printf (links, "<a href=\"#part-%zu\">", id);
  add_escaped (links, title);
  g_string_append (links, "</a>");

  g_string_append_printf (html, "\n<h2 id=\"part-%zu\">", id);
  add_escaped (html, title);
  g_string_append (html, "</h2>\n");
}

/* Tables */

/* The caller may add attributes, and then ends the tag. */
static void
begin_cell (GString *html, const char *tag, gboolean holds_words)
{
  g_string_append_printf (html, "<%s%s", tag, holds_words ? " class=\"words\"" : "");
}

static void
end_table (GString *html, const char *note)
{
  g_string_append (html, "</table>");
  hecto_html_add_text (html, "small", note);
  g_string_append (html, "</div>\n");
}

void
hecto_html_add_table (GString *html, const HectoTable *table)
{
  g_string_append (html, "<div class=\"table\"><table>");
  hecto_html_add_text (html, "caption", table->title);
  for (guint i = 0; i < table->n_rows; i++)
    {
      const char *cells[HECTO_MAX_TABLE_CELLS];
      guint n_cells = hecto_table_get_row (table, i, cells);
      gboolean is_heading = i == 0 && table->has_heading;

      g_string_append (html, is_heading ? "<thead><tr>" : "\n<tr>");
      for (guint column = 0; column < n_cells; column++)
        {
          begin_cell (html, is_heading ? "th" : "td", hecto_table_is_text_column (table, column));
          add_escaped (g_string_append_c (html, '>'), cells[column]);
        }
      g_string_append (html, is_heading ? "<tbody>" : "");
    }
  end_table (html, table->note);
}

static void
add_heading (GString *html, const HectoTableColumn *column)
{
  begin_cell (html, "th", !hecto_table_column_is_number (column));
  if (column->tooltip != NULL)
    add_attribute (html, "title", _ (column->tooltip));
  hecto_html_add_text (g_string_append_c (html, '>'), "button", _ (column->title));
}

static void
add_cell (GString *html, const HectoTableResult *result, gconstpointer row,
          const HectoTableColumn *column)
{
  HectoTableValue value = hecto_table_result_get_value (result, row, column);
  g_autofree char *text = hecto_table_result_format (result, row, column, HECTO_OUTPUT_TEXT);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  begin_cell (html, "td", !hecto_table_column_is_number (column));
  if (value.type == HECTO_TABLE_VALUE_NUMBER)
    g_string_append_printf (html, " data-value=\"%" G_GUINT64_FORMAT "\"", value.number);
  else if (value.type == HECTO_TABLE_VALUE_REAL)
    add_attribute (html, "data-value", g_ascii_dtostr (digits, sizeof digits, value.real));
  add_escaped (g_string_append_c (html, '>'), text != NULL ? text : "");
}

void
hecto_html_add_result (GString *html, const HectoTableResult *result, guint max_rows)
{
  const HectoTableType *type = result->type;
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  guint n_rows = 0;

  for (guint i = 0; i < type->n_columns; i++)
    if (hecto_table_result_shows (result, &type->columns[i], HECTO_OUTPUT_TEXT))
      g_ptr_array_add (columns, (gpointer) &type->columns[i]);

  g_string_append (html, "<div class=\"table\"><table><thead><tr>");
  for (guint i = 0; i < columns->len; i++)
    add_heading (html, columns->pdata[i]);
  g_string_append (html, "<tbody>");

  for (guint index = 0; index < result->rows->len; index++)
    {
      gconstpointer row = result->rows->pdata[index];

      if ((type->get_depth != NULL && type->get_depth (row) > 0) || n_rows++ >= max_rows)
        continue;

      g_string_append (html, "\n<tr>");
      for (guint i = 0; i < columns->len; i++)
        add_cell (html, result, row, columns->pdata[i]);
    }

  g_autofree char *count = hecto_format_count (n_rows);
  g_autofree char *note = g_strdup_printf (_ ("These are the first %u of %s."), max_rows, count);

  end_table (html, n_rows > max_rows ? note : NULL);
}

/* Pictures and the page */

static void
add_png (GString *html, const char *attribute, GBytes *png)
{
  g_autofree char *text = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  g_string_append_printf (html, " %s=\"data:image/png;base64,%s\"", attribute, text);
}

void
hecto_html_add_picture (GString *html, GBytes *light, GBytes *dark, int width,
                        const char *description, const GArray *areas)
{
  g_string_append (html,
                   "<figure><picture><source media=\"screen and (prefers-color-scheme: dark)\"");
  add_png (html, "srcset", dark);
  g_string_append_printf (html, "><img width=\"%d\"", width);
  add_attribute (html, "alt", description);
  add_png (html, "src", light);

  /* The areas are in a drawing of the picture's width, so that they shrink with it. */
  g_string_append_printf (html,
                          "></picture><svg aria-hidden=\"true\" viewBox=\"0 0 %d 1\" "
                          "preserveAspectRatio=\"xMinYMin meet\">",
                          width);
  for (guint i = 0; i < areas->len; i++)
    {
      const HectoHoverArea *area = &g_array_index (areas, HectoHoverArea, i);

      g_string_append_printf (html, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">", area->x,
                              area->y, area->width, area->height);
      hecto_html_add_text (html, "title", area->text);
      g_string_append (html, "</rect>");
    }
  g_string_append (html, "</svg></figure>\n");
}

static GBytes *
get_resource (const char *name)
{
  g_autofree char *path = g_strconcat ("/org/hectograph/Hectograph/", name, NULL);

  return g_resource_lookup_data (hecto_html_get_resource (), path, 0, NULL);
}

static char *
hash_in_base64 (const char *text)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize size = sizeof digest;

  g_checksum_update (checksum, (const guchar *) text, -1);
  g_checksum_get_digest (checksum, digest, &size);
  return g_base64_encode (digest, size);
}

GString *
hecto_html_make_page (const char *title, const GString *body)
{
  g_autoptr (GBytes) style = get_resource ("hecto-html.css");
  g_autoptr (GBytes) script = get_resource ("hecto-html.js");
  g_autofree char *script_hash = hash_in_base64 (g_bytes_get_data (script, NULL));
  GString *html = g_string_new ("<!DOCTYPE html>\n<html");

  /* Translators: the code of your language in HTML, such as "de". */
  add_attribute (html, "lang", C_ ("language", "en"));
  g_string_append_printf (
      html,
      ">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
      "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n",
      script_hash);
  hecto_html_add_text (html, "title", title);
  g_string_append_printf (html, "\n<style>%s</style>\n%s\n<script>%s</script>\n</html>\n",
                          (const char *) g_bytes_get_data (style, NULL), body->str,
                          (const char *) g_bytes_get_data (script, NULL));
  return html;
}
