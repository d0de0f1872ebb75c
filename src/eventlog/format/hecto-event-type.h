#pragma once

#include <glib.h>

/* What an event means. A known event's tag is its id in the log. */
typedef enum
{
#define EVENT(name, id, kind, fields, text) HECTO_EVENT_##name = (id),
#define OTHER_LAYOUT(name, id, kind, fields, text)
#include "eventlog/format/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
  HECTO_EVENT_UNKNOWN = 255,
} HectoEventTag;

/* The families of events that users filter by. */
typedef enum
{
  HECTO_KIND_THREAD,
  HECTO_KIND_GC,
  HECTO_KIND_HEAP,
  HECTO_KIND_SPARK,
  HECTO_KIND_MESSAGE,
  HECTO_KIND_MARKER,
  HECTO_KIND_PROFILE,
  HECTO_KIND_PERF,
  HECTO_KIND_PROCESS,
  HECTO_KIND_OTHER,
  HECTO_N_KINDS,
} HectoKind;

typedef guint16 HectoKindSet;

#define HECTO_KIND_BIT(kind) ((HectoKindSet) (1U << (kind)))
#define HECTO_ALL_KINDS ((HectoKindSet) (HECTO_KIND_BIT (HECTO_N_KINDS) - 1))

/* The word for the command line, such as "gc". */
const char *hecto_kind_get_name (HectoKind kind);

/* Translated, for the window. */
const char *hecto_kind_get_title (HectoKind kind);

typedef enum
{
  HECTO_FIELD_NUMBER,
  HECTO_FIELD_STRING, /* ended by NUL */
  HECTO_FIELD_REST,
  HECTO_FIELD_IDS,
} HectoFieldType;

#define HECTO_MAX_FIELDS 10

typedef struct
{
  const char *name;
  HectoFieldType type;
  guint8 width; /* of a number, in bytes */
} HectoField;

/* A row of hecto-event-table.def, parsed. */
typedef struct
{
  HectoEventTag tag;
  HectoKind kind;
  const char *text;
  guint index; /* among all layouts */
  gboolean variable;
  gboolean names_thread; /* its first field is the thread that it is about */
  guint16 min_size;      /* the bytes of its required numbers */
  guint n_fields;
  HectoField fields[HECTO_MAX_FIELDS];
} HectoLayout;

const HectoLayout *hecto_layouts_get (gsize *n_layouts);

/* The largest layout of @tag that fits a type declared so, or NULL. */
const HectoLayout *hecto_layout_find (guint tag, gboolean variable, guint16 size);

/* The position of the field called @name, or -1. */
int hecto_layout_find_field (const HectoLayout *self, const char *name);

/* An event type as one log's header declares it. */
typedef struct
{
  guint16 id;
  guint16 declared_size; /* HECTO_VARIABLE_SIZE or bytes, wrong in some versions of GHC */
  guint16 size;          /* the same, corrected */
  gboolean has_ghc_782_statuses;
  const HectoLayout *layout; /* NULL for a type that is new to us */
  char *description;
} HectoEventType;

#define HECTO_VARIABLE_SIZE 0xffff
