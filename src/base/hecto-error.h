#pragma once

#include <glib.h>

/* Why an input cannot be used. Read failures and cancellation are G_IO_ERRORs. */
typedef enum
{
  HECTO_ERROR_EMPTY,
  HECTO_ERROR_NOT_A_LOG,
  HECTO_ERROR_BAD_HEADER,
  HECTO_ERROR_BAD_LINE, /* of a .hp file */
  HECTO_ERROR_BAD_COMPRESSION,
  HECTO_ERROR_BAD_SCRIPT, /* of `analyze` */
  HECTO_ERROR_JOINED,     /* one file holds several logs */
  HECTO_ERROR_LIMIT,
  HECTO_ERROR_CHANGED, /* the file no longer holds what was loaded from it */
  HECTO_ERROR_SPOOL,   /* the temporary folder cannot take a stream or what is unpacked */
} HectoError;

#define HECTO_ERROR (hecto_error_quark ())

GQuark hecto_error_quark (void);
