/* Reads the names that GHC gives to symbols, such as ghczmprim_GHCziTypes_ZC_con_info. */

#pragma once

#include <glib.h>

/* Undoes the z-encoding, by which GHC writes any name in letters and digits. */
char *hecto_z_decode (const char *encoded);

typedef struct
{
  char *module; /* NULL for an object of the runtime, such as ARR_WORDS */
  char *name;
} HectoSymbolName;

/* @symbol must end in "_info". */
HectoSymbolName hecto_symbol_name_parse (const char *symbol);
void hecto_symbol_name_clear (HectoSymbolName *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoSymbolName, hecto_symbol_name_clear)
