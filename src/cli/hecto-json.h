#pragma once

#include <json-glib/json-glib.h>

#include "analysis/summary/hecto-summary.h"

/* JSON's integers are signed here: a larger count can only come from damage, and is capped. */
void hecto_builder_add_number (JsonBuilder *builder, const char *key, guint64 number);

/* Leaves out one that is not known. */
void hecto_builder_add_figure (JsonBuilder *builder, const char *key, HectoFigure figure);

/* NULL gives null. */
void hecto_builder_add_text (JsonBuilder *builder, const char *key, const char *text);

void hecto_builder_begin_object (JsonBuilder *builder, const char *key);
void hecto_builder_begin_array (JsonBuilder *builder, const char *key);

/* For output that is too long for one builder: these append a finished part, or a string. */
void hecto_json_append (GString *out, JsonBuilder *builder);
void hecto_json_append_string (GString *out, const char *text);

/* Writes the finished document to standard output. */
gboolean hecto_json_print (JsonBuilder *builder, GError **error);
