/* Writes JSON of any length to a stream, in bounded memory and the same in every locale. */

#pragma once

#include <gio/gio.h>

typedef struct _HectoJsonWriter HectoJsonWriter;

/* Each outermost value ends with a line break, so several compact ones are JSON Lines. */
typedef enum
{
  HECTO_JSON_COMPACT, /* There is no white space. */
  HECTO_JSON_ROWS,    /* Each item of an array in the outermost object takes one compact line. */
  HECTO_JSON_PRETTY,  /* Each value takes an indented line. */
} HectoJsonStyle;

/* The writer leaves @stream open. @cancellable may be NULL. */
HectoJsonWriter *hecto_json_writer_new (GOutputStream *stream, HectoJsonStyle style,
                                        GCancellable *cancellable);
void hecto_json_writer_free (HectoJsonWriter *self);

/* Tells whether a write has failed, so that a long loop can stop. It is safe to go on. */
gboolean hecto_json_writer_has_failed (const HectoJsonWriter *self);

/* Writes what is still buffered, and reports the first failure. */
gboolean hecto_json_writer_finish (HectoJsonWriter *self, GError **error);

/* In all that follow, @key names the value inside an object and is NULL anywhere else. */
void hecto_json_begin_object (HectoJsonWriter *self, const char *key);
void hecto_json_end_object (HectoJsonWriter *self);
void hecto_json_begin_array (HectoJsonWriter *self, const char *key);
void hecto_json_end_array (HectoJsonWriter *self);

/* Many readers hold integers in 64 signed bits. A larger count can only come from a damaged log,
 * so it is capped. */
void hecto_json_add_number (HectoJsonWriter *self, const char *key, guint64 number);

void hecto_json_add_signed (HectoJsonWriter *self, const char *key, gint64 number);

/* Adds exactly @number / 10^@n_decimals, with no cap. @n_decimals is at most 19. */
void hecto_json_add_decimal (HectoJsonWriter *self, const char *key, guint64 number,
                             guint n_decimals);

/* A number that is not finite gives null. */
void hecto_json_add_real (HectoJsonWriter *self, const char *key, double number);
void hecto_json_add_boolean (HectoJsonWriter *self, const char *key, gboolean value);

/* NULL gives null. Invalid bytes become U+FFFD, and all control characters are escaped, so that
 * text from a log cannot drive a terminal. */
void hecto_json_add_text (HectoJsonWriter *self, const char *key, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoJsonWriter, hecto_json_writer_free)
