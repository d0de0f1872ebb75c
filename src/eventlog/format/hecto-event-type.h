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

/* Returns the word that the command line uses for @kind, such as "gc". */
const char *hecto_kind_get_name (HectoKind kind);

/* Returns the translated name of @kind, for the window. */
const char *hecto_kind_get_title (HectoKind kind);

typedef enum
{
  HECTO_FIELD_NUMBER,
  HECTO_FIELD_STRING, /* ended by NUL */
  HECTO_FIELD_REST,
  HECTO_FIELD_IDS,
} HectoFieldType;

/* What the value of a field refers to. The event table spells these in lower case. */
typedef enum
{
  HECTO_ROLE_NONE, /* a plain quantity or text */
  HECTO_ROLE_CAP,
  HECTO_ROLE_THREAD,
  HECTO_ROLE_CAPSET,
  HECTO_ROLE_TASK,
  HECTO_ROLE_OS_THREAD,
  HECTO_ROLE_COST_CENTRE,
  HECTO_ROLE_INFO_TABLE,
  HECTO_ROLE_TICKY_COUNTER,
  HECTO_ROLE_PERF_EVENT,
  HECTO_ROLE_OWNER,      /* a thread, but only in a stop at a black hole */
  HECTO_ROLE_BAND_LABEL, /* text that may spell the address of an info table */
  HECTO_ROLE_CAP_COUNT,  /* the number of capabilities in the log */
  HECTO_ROLE_TIME,       /* a time on the log's clock */
  HECTO_N_ROLES,
} HectoFieldRole;

#define HECTO_ROLE_BIT(role) (1U << (role))

#define HECTO_MAX_FIELDS 10

typedef struct
{
  const char *name;
  HectoFieldType type;
  HectoFieldRole role;
  gboolean zero_is_none; /* whether 0 refers to nothing, in spite of the role */
  guint8 width;          /* of a number, in bytes */
  guint8 end;            /* of a number that only numbers precede, in the payload; else 0 */
} HectoField;

/* A row of hecto-event-table.def, parsed. */
typedef struct
{
  HectoEventTag tag;
  HectoKind kind;
  const char *text;
  guint index; /* among all layouts */
  gboolean is_definition;
  gboolean variable;
  guint roles;      /* the HECTO_ROLE_BIT of each role that some field has */
  guint16 min_size; /* the bytes of its required numbers */
  guint n_fields;
  HectoField fields[HECTO_MAX_FIELDS];
} HectoLayout;

const HectoLayout *hecto_layouts_get (gsize *n_layouts);

/* Returns the first row of the table for @tag, or NULL if there is none. */
const HectoLayout *hecto_layout_get_newest (HectoEventTag tag);

/* Returns the largest layout of @tag that fits a type which a header declares as @variable or as
 * @size bytes long. Returns NULL if none fits. */
const HectoLayout *hecto_layout_find (guint tag, gboolean variable, guint16 size);

/* Returns the position of the field called @name, or -1. */
int hecto_layout_find_field (const HectoLayout *self, const char *name);

/* An event type as one log's header declares it. */
typedef struct
{
  guint16 id;
  guint16 declared_size; /* HECTO_VARIABLE_SIZE or bytes, wrong in some versions of GHC */
  guint16 size;          /* the size that GHC really writes */
  gboolean has_ghc_782_statuses;
  const HectoLayout *layout; /* NULL for a type that is new to us */
  char *description;
} HectoEventType;

#define HECTO_VARIABLE_SIZE 0xffff
