/* Encodes a picture as PNG, SVG or PDF, and saves it. */

#include "config.h"

#include "render/export/hecto-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/hecto-output.h"

/* Vector pictures get columns of half a pixel, so that they stay sharp on dense screens. */
#define VECTOR_SCALE 2.0

static const char *const extensions[] = {
  [HECTO_FORMAT_PNG] = "png",
  [HECTO_FORMAT_SVG] = "svg",
  [HECTO_FORMAT_PDF] = "pdf",
};

gboolean
hecto_image_format_from_name (const char *name, HectoImageFormat *format, GError **error)
{
  const char *dot = strrchr (name, '.');

  for (guint i = 0; dot != NULL && i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (dot + 1, extensions[i]) == 0)
      {
        *format = (HectoImageFormat) i;
        return TRUE;
      }

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("The name of a picture must end in .png, .svg or .pdf"));
  return FALSE;
}

const char *
hecto_image_format_get_extension (HectoImageFormat format)
{
  return extensions[format];
}

void
hecto_picture_complete (HectoPicture *self, GCancellable *cancellable)
{
  if (self->complete != NULL)
    self->complete (self, cancellable);
}

void
hecto_picture_free (HectoPicture *self)
{
  if (self->free_data != NULL)
    self->free_data (self->data);
  g_clear_object (&self->source);
  g_free (self);
}

gboolean
hecto_picture_check_size (int width, int height, HectoImageFormat format, double scale,
                          GError **error)
{
  double factor = format == HECTO_FORMAT_PNG ? scale : 1;

  if (width < HECTO_PICTURE_MIN_WIDTH || height < HECTO_PICTURE_MIN_HEIGHT
      || !(MIN (width, height) * factor >= 1))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   /* Translators: a width and a height */
                   _ ("The picture is too small: the least is %d × %d pixels"),
                   HECTO_PICTURE_MIN_WIDTH, HECTO_PICTURE_MIN_HEIGHT);
      return FALSE;
    }

  if (MAX (width, height) * factor > HECTO_PICTURE_MAX_SIDE
      || width * factor * height * factor > HECTO_PICTURE_MAX_PIXELS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   /* Translators: the longest side, then the area */
                   _ ("The picture is too large: the most is %d pixels a side and %d megapixels"),
                   HECTO_PICTURE_MAX_SIDE, HECTO_PICTURE_MAX_PIXELS / 1000000);
      return FALSE;
    }

  return TRUE;
}

static cairo_status_t
append_cb (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (const HectoPicture *self, HectoImageFormat format, double scale, GString *bytes)
{
  cairo_surface_t *surface;

  if (format == HECTO_FORMAT_PDF)
    return cairo_pdf_surface_create_for_stream (append_cb, bytes, self->width, self->height);

  if (format == HECTO_FORMAT_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append_cb, bytes, self->width, self->height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
      return surface;
    }

  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) lround (self->width * scale),
                                        (int) lround (self->height * scale));
  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

static cairo_status_t
write_picture (const HectoPicture *self, HectoImageFormat format, double scale, GString *bytes)
{
  cairo_surface_t *surface = create_surface (self, format, scale, bytes);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  self->draw (self, cr, format == HECTO_FORMAT_PNG ? scale : VECTOR_SCALE);
  status = cairo_status (cr);
  cairo_destroy (cr);

  if (status == CAIRO_STATUS_SUCCESS && format == HECTO_FORMAT_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_cb, bytes);

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  return status;
}

GBytes *
hecto_picture_encode (const HectoPicture *self, HectoImageFormat format, double scale,
                      GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  cairo_status_t status;

  if (!hecto_picture_check_size (self->width, self->height, format, scale, error))
    return NULL;

  status = write_picture (self, format, scale, bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }

  return g_string_free_to_bytes (g_steal_pointer (&bytes));
}

static gboolean
write_bytes (GOutputStream *stream, gpointer bytes, HectoProgress *progress,
             GCancellable *cancellable, GError **error)
{
  return g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                    g_bytes_get_size (bytes), NULL, cancellable, error);
}

gboolean
hecto_picture_save (const HectoPicture *self, HectoImageFormat format, double scale, GFile *file,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes =
      hecto_output_check (file, error) ? hecto_picture_encode (self, format, scale, error) : NULL;

  return bytes != NULL && hecto_output_write (file, write_bytes, bytes, NULL, cancellable, error);
}

static void
clear_hover_area (gpointer area)
{
  g_free (((HectoHoverArea *) area)->text);
}

GArray *
hecto_hover_areas_new (void)
{
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (HectoHoverArea));

  g_array_set_clear_func (areas, clear_hover_area);
  return areas;
}

void
hecto_hover_areas_add (GArray *areas, HectoHoverArea area, HectoTip *tip)
{
  HectoHoverArea *last =
      areas->len > 0 ? &g_array_index (areas, HectoHoverArea, areas->len - 1) : NULL;

  if (tip == NULL)
    return;

  hecto_tip_drop_hint (tip);

  g_autofree char *body = hecto_tip_dup_body (tip);

  area.text = g_strjoin ("\n", tip->title, body, NULL);
  hecto_tip_free (tip);
  if (last != NULL && last->x == area.x && last->y + last->height == area.y
      && g_str_equal (last->text, area.text))
    {
      last->height += area.height;
      g_free (area.text);
    }
  else
    g_array_append_val (areas, area);
}
