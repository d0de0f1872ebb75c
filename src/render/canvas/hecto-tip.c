/* Builds the plain text that explains what is under the pointer. */

#include "config.h"

#include "render/canvas/hecto-tip.h"

#include <glib/gi18n.h>

#include "eventlog/format/hecto-event-text.h"

/* A message in a log can be 64 KiB long. */
#define MAX_LINE_CHARS 240

G_GNUC_PRINTF (1, 0)
static char *
format_line (const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);
  g_autofree char *safe = hecto_text_dup_safe (text);

  if (g_utf8_strlen (safe, -1) <= MAX_LINE_CHARS)
    return g_steal_pointer (&safe);

  *g_utf8_offset_to_pointer (safe, MAX_LINE_CHARS) = '\0';
  return g_strconcat (safe, "…", NULL);
}

HectoTip *
hecto_tip_new (const char *title_format, ...)
{
  HectoTip *self = g_new0 (HectoTip, 1);
  va_list args;

  va_start (args, title_format);
  self->title = format_line (title_format, args);
  va_end (args);
  self->lines = g_ptr_array_new_null_terminated (4, g_free, TRUE);

  self->thread = HECTO_NO_THREAD;
  return self;
}

void
hecto_tip_free (HectoTip *self)
{
  g_free (self->title);
  g_free (self->key_hint);
  g_ptr_array_unref (self->lines);
  g_free (self);
}

void
hecto_tip_add (HectoTip *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (self->lines, format_line (format, args));
  va_end (args);
}

void
hecto_tip_add_hint (HectoTip *self, const char *for_pointer, const char *for_keys)
{
  g_return_if_fail (self->key_hint == NULL);

  self->key_hint = g_strdup (for_keys);
  self->hint_line = self->lines->len;
  hecto_tip_add (self, "%s", for_pointer);
}

void
hecto_tip_add_fold_hint (HectoTip *self, gboolean is_folded)
{
  if (is_folded)
    hecto_tip_add_hint (self, _ ("Click to unfold"), _ ("Space unfolds it"));
  else
    hecto_tip_add_hint (self, _ ("Click to fold"), _ ("Space folds it"));
}

void
hecto_tip_drop_hint (HectoTip *self)
{
  if (self->key_hint != NULL)
    g_ptr_array_remove_index (self->lines, self->hint_line);
  g_clear_pointer (&self->key_hint, g_free);
}

void
hecto_tip_word_for_keys (HectoTip *self)
{
  if (self->key_hint == NULL)
    return;

  g_free (self->lines->pdata[self->hint_line]);
  self->lines->pdata[self->hint_line] = g_steal_pointer (&self->key_hint);
}

char *
hecto_tip_dup_body (const HectoTip *self)
{
  return g_strjoinv ("\n", (char **) self->lines->pdata);
}
