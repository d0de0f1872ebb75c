/* Stores the strings and other allocations that all traces of one log share, and frees them
 * together. */

#include "base/containers/hecto-arena.h"

#include "base/hecto-text.h"

#include <string.h>

#define TEXT_BLOCK_SIZE ((gsize) 64 << 10)

typedef struct
{
  gpointer data;
  GDestroyNotify destroy;
} Kept;

struct _HectoArena
{
  _Atomic guint n_more_owners; /* the count minus one; ThreadSanitizer cannot see GLib's */
  GStringChunk *texts;
  GString *scratch;
  GArray *kept;
};

static void
clear_kept (gpointer data)
{
  Kept *kept = data;

  kept->destroy (kept->data);
}

HectoArena *
hecto_arena_new (void)
{
  HectoArena *self = g_new0 (HectoArena, 1);

  self->texts = g_string_chunk_new (TEXT_BLOCK_SIZE);
  self->scratch = g_string_new (NULL);
  self->kept = g_array_new (FALSE, FALSE, sizeof (Kept));
  g_array_set_clear_func (self->kept, clear_kept);
  return self;
}

HectoArena *
hecto_arena_ref (HectoArena *self)
{
  self->n_more_owners++;
  return self;
}

static void
finalize (HectoArena *self)
{
  g_array_unref (self->kept);
  g_string_free (self->scratch, TRUE);
  g_string_chunk_free (self->texts);
}

void
hecto_arena_unref (HectoArena *self)
{
  if (self->n_more_owners-- == 0)
    {
      finalize (self);
      g_free (self);
    }
}

/* Nearly all text is ASCII, and this test is several times faster than validating UTF-8. */
static gboolean
is_ascii (HectoBytes text)
{
  const guint64 ones = 0x0101010101010101;
  guint64 high_bits = 0;
  gsize i = 0;

  /* A byte has its top bit set if it is not ASCII, and gets it by the subtraction if it is 0. */
  for (guint64 word; i + sizeof word <= text.length; i += sizeof word)
    {
      memcpy (&word, text.data + i, sizeof word);
      high_bits |= word | (word - ones);
    }
  for (; i < text.length; i++)
    high_bits |= (guint8) text.data[i] | (guint8) (text.data[i] - 1);

  return (high_bits & ones << 7) == 0;
}

static void
append_valid (GString *out, HectoBytes text)
{
  if (is_ascii (text) || g_utf8_validate_len (text.data, text.length, NULL))
    hecto_text_append (out, text.data, text.length);
  else
    {
      g_autofree char *repaired = g_utf8_make_valid (text.data, (gssize) text.length);

      g_string_append (out, repaired);
    }
}

const char *
hecto_arena_copy_texts (HectoArena *self, const HectoBytes *texts, gsize n_texts)
{
  GString *all = g_string_truncate (self->scratch, 0);

  for (gsize i = 0; i < n_texts; i++)
    {
      hecto_text_append (all, "", i > 0);
      append_valid (all, texts[i]);
    }

  return g_string_chunk_insert_len (self->texts, all->str, (gssize) all->len);
}

const char *
hecto_arena_copy_text (HectoArena *self, HectoBytes text)
{
  return hecto_arena_copy_texts (self, &text, 1);
}

const char *
hecto_arena_intern_text (HectoArena *self, HectoBytes text)
{
  append_valid (g_string_truncate (self->scratch, 0), text);
  return g_string_chunk_insert_const (self->texts, self->scratch->str);
}

gpointer
hecto_arena_keep (HectoArena *self, gpointer data, GDestroyNotify destroy)
{
  Kept kept = { data, destroy };

  g_array_append_val (self->kept, kept);
  return data;
}
