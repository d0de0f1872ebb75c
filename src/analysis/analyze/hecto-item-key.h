#pragma once

#include <glib.h>

/* The kinds of item, in the order in which a report lists them. */
typedef enum
{
  HECTO_ITEM_GC,
  HECTO_ITEM_LABEL,
  HECTO_ITEM_THREAD,
} HectoItemKind;

/* Names something whose time `analyze` adds up. */
typedef struct
{
  HectoItemKind kind;
  gint64 number;     /* a label's subscript or a thread's id */
  const char *label; /* valid UTF-8; NULL for the other kinds */
} HectoItemKey;

/* Compares by kind, then label, then number. */
static inline int
hecto_item_key_compare (const HectoItemKey *a, const HectoItemKey *b)
{
  int order = a->kind != b->kind ? (int) a->kind - (int) b->kind : g_strcmp0 (a->label, b->label);

  return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}
