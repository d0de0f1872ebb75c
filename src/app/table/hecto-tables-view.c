/* Arranges several small HectoTables on a tab, with a HectoTableCard for each. */

#include "app/table/hecto-tables-view.h"

#include "app/table/hecto-table-card.h"

struct _HectoTablesView
{
  AdwBin parent_instance;

  GtkFlowBox *small;
  GtkFlowBox *wide;
  GPtrArray *tables;
};

G_DEFINE_FINAL_TYPE (HectoTablesView, hecto_tables_view, ADW_TYPE_BIN)

static void
hecto_tables_view_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_TABLES_VIEW (object)->tables, g_ptr_array_unref);

  G_OBJECT_CLASS (hecto_tables_view_parent_class)->finalize (object);
}

static void
hecto_tables_view_class_init (HectoTablesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_tables_view_finalize;

  gtk_widget_class_set_css_name (widget_class, "tablesview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-tables-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTablesView, small);
  gtk_widget_class_bind_template_child (widget_class, HectoTablesView, wide);
}

static void
hecto_tables_view_init (HectoTablesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
fill (GtkFlowBox *box, const GPtrArray *tables, gboolean with_heading)
{
  GtkFlowBoxChild *card;
  int n_cards = 0;

  for (guint i = 0; i < tables->len; i++)
    {
      const HectoTable *table = g_ptr_array_index (tables, i);

      if (table->has_heading != with_heading)
        continue;

      if (gtk_flow_box_get_child_at_index (box, n_cards) == NULL)
        gtk_flow_box_append (box, g_object_new (HECTO_TYPE_TABLE_CARD, NULL));

      card = gtk_flow_box_get_child_at_index (box, n_cards++);
      hecto_table_card_show (HECTO_TABLE_CARD (card), table);
    }

  while ((card = gtk_flow_box_get_child_at_index (box, n_cards)) != NULL)
    gtk_flow_box_remove (box, GTK_WIDGET (card));

  gtk_flow_box_set_max_children_per_line (box, (guint) MAX (n_cards, 1));
}

void
hecto_tables_view_set_tables (HectoTablesView *self, GPtrArray *tables)
{
  g_clear_pointer (&self->tables, g_ptr_array_unref);
  self->tables = g_ptr_array_ref (tables);

  fill (self->small, tables, FALSE);
  fill (self->wide, tables, TRUE);
}

char *
hecto_tables_view_dup_text (HectoTablesView *self)
{
  return self->tables != NULL ? g_string_free (hecto_tables_to_text (self->tables), FALSE) : NULL;
}
