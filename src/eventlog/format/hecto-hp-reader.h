#pragma once

#include "base/hecto-time.h"
#include "eventlog/format/hecto-event.h"
#include "eventlog/input/hecto-source.h"

/* This limits the length of a line, and of a JOB whose arguments hold line breaks. */
#define HECTO_MAX_HP_LINE ((gsize) 1 << 20)

/* Reads the text that +RTS -h writes to PROGRAM.hp, one item at a time. */
typedef struct _HectoHpReader HectoHpReader;

typedef enum
{
  HECTO_HP_JOB,        /* text */
  HECTO_HP_DATE,       /* text */
  HECTO_HP_MARK,       /* time */
  HECTO_HP_BEGIN,      /* time */
  HECTO_HP_BAND,       /* text and bytes; only between a BEGIN and its END */
  HECTO_HP_END,        /* of a census */
  HECTO_HP_FINISHED,   /* the file ends */
  HECTO_HP_UNFINISHED, /* it ends within the header, a census or a line */
} HectoHpItemType;

typedef struct
{
  HectoHpItemType type;
  HectoTime time;  /* the mutator's CPU time */
  HectoBytes text; /* valid until the next item; it need not be UTF-8 */
  guint64 bytes;
} HectoHpItem;

/* Returns whether @source begins as a .hp file does. */
gboolean hecto_hp_is_profile (const HectoSource *source);

/* The reader borrows @source, @progress and @cancellable. */
HectoHpReader *hecto_hp_reader_new (const HectoSource *source, HectoProgress *progress,
                                    GCancellable *cancellable);
void hecto_hp_reader_free (HectoHpReader *self);

/* A line that makes no sense, or a census with bands that is earlier than the one before it, is
 * HECTO_ERROR_BAD_LINE. The message gives the number of the line. */
gboolean hecto_hp_reader_next (HectoHpReader *self, HectoHpItem *item, GError **error);

/* Reads seconds such as "0.25" or "0,25", exactly and whatever the locale. */
gboolean hecto_hp_parse_seconds (const char *text, HectoTime *time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoHpReader, hecto_hp_reader_free)
