/* Picks the costs that belong to one source file, and puts what each line made into words. */

#include "report/source/hecto-annotated-file.h"

#include "base/hecto-text.h"

#define MAX_ITEMS 4

static void
annotation_free (gpointer annotation)
{
  g_string_free (((HectoAnnotation *) annotation)->made, TRUE);
  g_free (annotation);
}

void
hecto_annotated_file_free (HectoAnnotatedFile *self)
{
  g_clear_pointer (&self->file, hecto_source_file_unref);
  g_hash_table_unref (self->annotations);
  g_free (self);
}

static void
describe_item (GString *out, const HectoLineItem *item)
{
  g_autofree char *name = hecto_text_dup_safe (item->place.name != NULL ? item->place.name : "?");
  g_autofree char *costs = hecto_costs_describe (item->costs);

  g_string_append_printf (out, "%s%s: %s", out->len > 0 ? "\n" : "", name, costs);
}

/* After inlining, several modules can name one line. */
static void
add_line (HectoAnnotatedFile *self, const HectoLineCost *line)
{
  HectoAnnotation *annotation =
      g_hash_table_lookup (self->annotations, GUINT_TO_POINTER (line->line));

  if (annotation == NULL)
    {
      annotation =
          g_memdup2 (&(HectoAnnotation){ .made = g_string_new (NULL) }, sizeof *annotation);
      g_hash_table_insert (self->annotations, GUINT_TO_POINTER (line->line), annotation);
    }

  annotation->costs.samples += line->costs.samples;
  annotation->costs.alloc_bytes += line->costs.alloc_bytes;
  annotation->costs.peak_bytes += line->costs.peak_bytes;
  for (guint i = 0; i < line->items->len; i++, annotation->n_items++)
    if (annotation->n_items < MAX_ITEMS)
      describe_item (annotation->made, &g_array_index (line->items, HectoLineItem, i));
    else if (annotation->n_items == MAX_ITEMS)
      g_string_append (annotation->made, "\n…");
}

HectoAnnotatedFile *
hecto_annotated_file_new (HectoTrace *trace, HectoRange range, HectoPlace place,
                          const char *const *folders, GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoSourceFinder) finder = hecto_source_finder_new (trace, folders);
  HectoSourceMatch match = hecto_source_finder_find (finder, place, cancellable);
  g_autoptr (HectoAnnotatedFile) self = g_new (HectoAnnotatedFile, 1);

  *self = (HectoAnnotatedFile){ match.state, match.span, NULL,
                                g_hash_table_new_full (NULL, NULL, NULL, annotation_free) };
  if (match.file == NULL)
    return g_steal_pointer (&self);

  g_autofree char *name = g_path_get_basename (match.file->path);
  g_autoptr (HectoLineCosts) all =
      hecto_line_costs_measure (trace, range, NULL, cancellable, error);

  if (all == NULL)
    return NULL;

  self->file = hecto_source_file_ref (match.file);
  self->totals = all->totals;
  for (guint i = 0; i < all->lines->len; i++)
    {
      const HectoLineCost *line = &g_array_index (all->lines, HectoLineCost, i);

      if (g_str_has_suffix (line->file, name)
          && hecto_source_finder_find (finder, hecto_line_cost_get_place (line), cancellable).file
                 == match.file)
        add_line (self, line);
    }

  return g_steal_pointer (&self);
}

const HectoAnnotation *
hecto_annotated_file_get (const HectoAnnotatedFile *self, guint line)
{
  return g_hash_table_lookup (self->annotations, GUINT_TO_POINTER (line));
}
