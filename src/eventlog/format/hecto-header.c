/* Parses the header of a log, corrects the sizes that some versions of GHC declare wrongly, and
 * chooses a layout from the event table for each declared type. */

#include "config.h"

#include "eventlog/format/hecto-header.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "base/hecto-text.h"
#include "eventlog/format/hecto-wire.h"

#define WORD_SIZE 4

/* Real descriptions take under 100 bytes, so a length past this limit means damage and not a
 * truncated file. */
#define MAX_TEXT_SIZE 4096

typedef enum
{
  PARSE_OK,
  PARSE_CUT,
  PARSE_DAMAGED,
} ParseState;

/* A parser that has failed stays where it is, so callers need to check its state only at the
 * end. */
typedef struct
{
  const guint8 *data;
  gsize size;
  gsize at;
  ParseState state;
} Parser;

static const guint8 *
take (Parser *parser, gsize size)
{
  if (parser->state == PARSE_OK && size > MAX_TEXT_SIZE)
    parser->state = PARSE_DAMAGED;
  else if (parser->state == PARSE_OK && size > parser->size - parser->at)
    parser->state = PARSE_CUT;

  if (parser->state != PARSE_OK)
    return NULL;

  parser->at += size;
  return parser->data + parser->at - size;
}

static guint32
take_number (Parser *parser, gsize width)
{
  const guint8 *at = take (parser, width);

  return at == NULL ? 0 : width == 2 ? hecto_read_u16 (at) : hecto_read_u32 (at);
}

/* Returns whether @word comes next, or the data ends inside it. */
static gboolean
looking_at (const Parser *parser, const char word[WORD_SIZE])
{
  return parser->state == PARSE_OK
         && memcmp (parser->data + parser->at, word, MIN (WORD_SIZE, parser->size - parser->at))
                == 0;
}

static void
expect (Parser *parser, const char word[WORD_SIZE])
{
  if (looking_at (parser, word))
    take (parser, WORD_SIZE);
  else if (parser->state == PARSE_OK)
    parser->state = PARSE_DAMAGED;
}

static void
parse_type (Parser *parser, GArray *types)
{
  HectoEventType type = { 0 };
  HectoBytes description;
  GString *text;

  expect (parser, "etb");
  type.id = (guint16) take_number (parser, 2);
  type.size = type.declared_size = (guint16) take_number (parser, 2);
  description.length = take_number (parser, 4);
  description.data = (const char *) take (parser, description.length);
  take (parser, take_number (parser, 4));
  expect (parser, "ete");

  if (parser->state == PARSE_OK && type.id == HECTO_END_OF_DATA)
    parser->state = PARSE_DAMAGED;
  if (parser->state != PARSE_OK)
    return;

  text = g_string_new (NULL);
  hecto_text_append_safe (text, description, HECTO_TEXT_ONE_LINE);
  type.description = g_string_free (text, FALSE);
  g_array_append_val (types, type);
}

/* Some versions of GHC declare sizes that they do not write. */
static guint16
true_size (const HectoEventType *type, gboolean is_ghc_612)
{
  guint16 size = type->declared_size;

  if (is_ghc_612 && size >= 8 && size != HECTO_VARIABLE_SIZE
      && (type->id <= HECTO_EVENT_OLD_STEAL_SPARK || type->id == HECTO_EVENT_THREAD_WAKEUP
          || type->id == HECTO_EVENT_CREATE_SPARK_THREAD))
    return size - 4;
  if (is_ghc_612 && type->id == HECTO_EVENT_STARTUP && size == 0)
    return 2;
  if (type->id == HECTO_EVENT_TASK_CREATE && size == 14)
    return 18;
  if (type->id == HECTO_EVENT_CONC_MARK_END && size == 0)
    return 4;
  if (type->id == HECTO_EVENT_TICKY_COUNTER_BEGIN_SAMPLE && size == 32)
    return 0;

  return size;
}

static void
index_types (HectoHeader *self)
{
  for (guint i = 0; i < self->n_types; i++)
    self->n_ids = MAX (self->n_ids, self->types[i].id + 1U);

  self->framing = g_new (HectoFraming, self->n_ids);
  for (guint id = 0; id < self->n_ids; id++)
    self->framing[id] = (HectoFraming){ .kind = HECTO_N_KINDS };
  for (guint i = 0; i < self->n_types; i++)
    self->framing[self->types[i].id] =
        (HectoFraming){ .type = (guint16) i, .tag = HECTO_EVENT_UNKNOWN, .kind = HECTO_KIND_OTHER };
}

static gboolean
declares (const HectoHeader *self, guint id)
{
  return id < self->n_ids && self->framing[id].kind != HECTO_N_KINDS;
}

static gboolean
has_usual_layouts (const HectoHeader *self)
{
  for (HectoEventTag tag = 0; tag <= HECTO_EVENT_USER_MSG; tag++)
    if (hecto_usual_size (tag) != 0
        && (!declares (self, tag) || self->framing[tag].tag != tag
            || self->framing[tag].size != hecto_usual_size (tag)))
      return FALSE;

  return TRUE;
}

static void
choose_layouts (HectoHeader *self)
{
  gboolean is_ghc_612 =
      declares (self, HECTO_EVENT_STARTUP) && declares (self, HECTO_EVENT_CREATE_THREAD)
      && hecto_header_find_type (self, HECTO_EVENT_CREATE_THREAD)->declared_size == 8;
  gboolean is_ghc_782 =
      declares (self, HECTO_EVENT_USER_MARKER) && !declares (self, HECTO_EVENT_HACK_BUG_T9003);

  for (guint i = 0; i < self->n_types; i++)
    {
      HectoEventType *type = &self->types[i];
      HectoFraming *framing = &self->framing[type->id];

      type->size = true_size (type, is_ghc_612);
      type->has_ghc_782_statuses = is_ghc_782;
      type->layout = hecto_layout_find (type->id, type->size == HECTO_VARIABLE_SIZE, type->size);

      /* If an id is declared twice, the last entry counts. */
      if (framing->type != i)
        continue;

      framing->size = type->size;
      if (type->layout != NULL)
        {
          framing->min_size = type->layout->min_size;
          framing->tag = (guint8) type->layout->tag;
          framing->kind = (guint8) type->layout->kind;
        }
    }

  self->has_usual_layouts = has_usual_layouts (self);
}

static void
clear_type (gpointer data)
{
  g_free (((HectoEventType *) data)->description);
}

static void
set_parse_error (const Parser *parser, guint n_types, guint64 offset, GError **error)
{
  g_autofree char *where = g_strdup_printf ("%" G_GUINT64_FORMAT, offset + parser->at);

  if (n_types > HECTO_MAX_EVENT_TYPES
      || (parser->state == PARSE_CUT && parser->size == HECTO_MAX_HEADER_SIZE))
    g_set_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT,
                 /* Translators: a number of types, then a size */
                 _ ("The header is past the limit of %d event types or %d KiB."),
                 HECTO_MAX_EVENT_TYPES, (int) (HECTO_MAX_HEADER_SIZE >> 10));
  else if (parser->state == PARSE_CUT)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                         _ ("The log is cut short inside its header, before any event."));
  else if (memmem (parser->data, MIN (parser->size, parser->at + WORD_SIZE), "\r\n", 2) != NULL)
    g_set_error (error, HECTO_ERROR, HECTO_ERROR_BAD_HEADER,
                 _ ("The header is damaged at byte %s. It seems to have been copied as text, "
                    "which changes line endings: copy it again as a binary file."),
                 where);
  else
    g_set_error (error, HECTO_ERROR, HECTO_ERROR_BAD_HEADER,
                 _ ("The header is damaged at byte %s."), where);
}

HectoHeader *
hecto_header_parse (const guint8 *data, gsize size, guint64 offset, GError **error)
{
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (HectoEventType));
  Parser parser = { data, MIN (size, HECTO_MAX_HEADER_SIZE) };
  HectoHeader *self;

  g_array_set_clear_func (types, clear_type);

  expect (&parser, HECTO_HEADER_MAGIC);
  expect (&parser, "hetb");
  while (looking_at (&parser, "etb"))
    parse_type (&parser, types);
  expect (&parser, "hete");
  expect (&parser, "hdre");
  expect (&parser, "datb");

  if (parser.state != PARSE_OK || types->len > HECTO_MAX_EVENT_TYPES)
    {
      set_parse_error (&parser, types->len, offset, error);
      return NULL;
    }

  self = g_new0 (HectoHeader, 1);
  self->bytes = g_bytes_new (data, parser.at);
  self->n_types = types->len;
  self->types = g_array_steal (types, NULL);
  index_types (self);
  choose_layouts (self);

  return self;
}

HectoHeader *
hecto_header_ref (HectoHeader *self)
{
  self->n_more_owners++;
  return self;
}

static void
finalize (HectoHeader *self)
{
  for (guint i = 0; i < self->n_types; i++)
    clear_type (&self->types[i]);

  g_free (self->types);
  g_free (self->framing);
  g_bytes_unref (self->bytes);
}

void
hecto_header_unref (HectoHeader *self)
{
  if (self->n_more_owners-- == 0)
    {
      finalize (self);
      g_free (self);
    }
}

const HectoEventType *
hecto_header_find_type (const HectoHeader *self, guint id)
{
  return declares (self, id) ? &self->types[self->framing[id].type] : NULL;
}
