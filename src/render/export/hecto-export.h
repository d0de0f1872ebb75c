#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "eventlog/input/hecto-input.h"
#include "render/canvas/hecto-tip.h"

/* The limits of a picture, in pixels after scaling. Past them export fails with
 * G_IO_ERROR_INVALID_ARGUMENT and a translated message. */
#define HECTO_PICTURE_MAX_SIDE 32000
#define HECTO_PICTURE_MAX_PIXELS (128 * 1000 * 1000)

/* The least size that leaves room for axes and labels, before scaling. */
#define HECTO_PICTURE_MIN_WIDTH 320
#define HECTO_PICTURE_DEFAULT_WIDTH 1400
#define HECTO_PICTURE_MIN_HEIGHT 160

typedef enum
{
  HECTO_FORMAT_PNG,
  HECTO_FORMAT_SVG,
  HECTO_FORMAT_PDF,
} HectoImageFormat;

/* Finds the format from the extension of @name, in upper or lower case. Fails with
 * G_IO_ERROR_NOT_SUPPORTED. */
gboolean hecto_image_format_from_name (const char *name, HectoImageFormat *format, GError **error);

/* Such as "png". */
const char *hecto_image_format_get_extension (HectoImageFormat format);

/* A part of a picture, and what hovering over it says. */
typedef struct
{
  int x;
  int y;
  int width;
  int height;
  char *text;
} HectoHoverArea;

GArray *hecto_hover_areas_new (void);

/* Appends @area with the text of @tip, which it takes and which may be NULL. An area that has the
 * same text as the last one, and lies right under it, only makes that one taller. */
void hecto_hover_areas_add (GArray *areas, HectoHoverArea area, HectoTip *tip);

/* Anything that can be exported: a size and a way to draw it. A picture shares nothing that
 * changes with what it was made from, so it may be handed to a worker. */
typedef struct _HectoPicture HectoPicture;

struct _HectoPicture
{
  int width;
  int height;
  HectoInput *source; /* the log that it shows, after which its file is named */

  /* Fills the whole picture. @scale is the number of pixels in one unit of @cr. */
  void (*draw) (const HectoPicture *self, cairo_t *cr, double scale);

  /* Implements hecto_picture_complete(). It may be NULL. */
  void (*complete) (HectoPicture *self, GCancellable *cancellable);

  /* Appends the picture's HectoHoverAreas, moved down by @top. It may be NULL. */
  void (*explain) (const HectoPicture *self, int top, GArray *areas);
  gpointer data;
  GDestroyNotify free_data;
};

/* Slow: waits for the passes whose tracks were still to come when the picture was taken, and makes
 * room for them. */
void hecto_picture_complete (HectoPicture *self, GCancellable *cancellable);

void hecto_picture_free (HectoPicture *self);

/* Whether a picture of this size is within the limits. */
gboolean hecto_picture_check_size (int width, int height, HectoImageFormat format, double scale,
                                   GError **error);

/* The bytes of an image file. @scale multiplies the pixels of a PNG; the others ignore it. */
GBytes *hecto_picture_encode (const HectoPicture *self, HectoImageFormat format, double scale,
                              GError **error);

/* Replaces @file atomically: it is written whole or not at all. */
gboolean hecto_picture_save (const HectoPicture *self, HectoImageFormat format, double scale,
                             GFile *file, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoPicture, hecto_picture_free)
