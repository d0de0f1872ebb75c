/* Appends texts, tables and pictures to an HTML page. Every text is escaped, so it may come
 * straight from a log. */

#pragma once

#include "render/export/hecto-export.h"
#include "report/table/hecto-table-output.h"

/* Appends the element @tag with @text in it, unless @text is NULL. */
void hecto_html_add_text (GString *html, const char *tag, const char *text);

/* Appends a heading to @html, and a link to it to @links. */
void hecto_html_add_section (GString *html, GString *links, const char *title);

void hecto_html_add_table (GString *html, const HectoTable *table);

/* Appends the first rows of @result as a table that the reader can sort. Of a tree it takes only
 * the top level. */
void hecto_html_add_result (GString *html, const HectoTableResult *result, guint max_rows);

/* Appends one of two PNG files of @width, whichever suits the reader's colour scheme. @areas are
 * the HectoHoverAreas of both. */
void hecto_html_add_picture (GString *html, GBytes *light, GBytes *dark, int width,
                             const char *description, const GArray *areas);

/* Returns the whole page around @body. It fetches nothing, and runs no script but its own. */
GString *hecto_html_make_page (const char *title, const GString *body);
