#include "render/timeline/hecto-view-options.h"

#define FLAGS                                                                                      \
  (G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)

/* A property's id is the offset of its field. */
#define FIELD(name) G_STRUCT_OFFSET (HectoViewOptions, name)

G_DEFINE_ENUM_TYPE (HectoHeapForm, hecto_heap_form,
                    G_DEFINE_ENUM_VALUE (HECTO_HEAP_STACKED, "stacked"),
                    G_DEFINE_ENUM_VALUE (HECTO_HEAP_NORMALISED, "normalised"),
                    G_DEFINE_ENUM_VALUE (HECTO_HEAP_STREAM, "stream"),
                    G_DEFINE_ENUM_VALUE (HECTO_HEAP_LINES, "lines"))

G_DEFINE_FINAL_TYPE (HectoViewOptions, hecto_view_options, G_TYPE_OBJECT)

static void
hecto_view_options_get_property (GObject *object, guint offset, GValue *value, GParamSpec *pspec)
{
  switch (G_TYPE_FUNDAMENTAL (pspec->value_type))
    {
    case G_TYPE_STRING:
      g_value_set_string (value, G_STRUCT_MEMBER (char *, object, offset));
      break;
    case G_TYPE_BOOLEAN:
      g_value_set_boolean (value, G_STRUCT_MEMBER (gboolean, object, offset));
      break;
    case G_TYPE_ENUM:
      g_value_set_enum (value, G_STRUCT_MEMBER (int, object, offset));
      break;
    case G_TYPE_UINT:
      g_value_set_uint (value, G_STRUCT_MEMBER (guint, object, offset));
      break;
    case G_TYPE_DOUBLE:
      g_value_set_double (value, G_STRUCT_MEMBER (double, object, offset));
      break;
    default:
      g_assert_not_reached ();
    }
}

static void
hecto_view_options_set_property (GObject *object, guint offset, const GValue *value,
                                 GParamSpec *pspec)
{
  g_auto (GValue) old = G_VALUE_INIT;

  hecto_view_options_get_property (object, offset, g_value_init (&old, pspec->value_type), pspec);
  if (g_param_values_cmp (pspec, &old, value) == 0)
    return;

  switch (G_TYPE_FUNDAMENTAL (pspec->value_type))
    {
    case G_TYPE_STRING:
      g_free (G_STRUCT_MEMBER (char *, object, offset));
      G_STRUCT_MEMBER (char *, object, offset) = g_value_dup_string (value);
      break;
    case G_TYPE_BOOLEAN:
      G_STRUCT_MEMBER (gboolean, object, offset) = g_value_get_boolean (value);
      break;
    case G_TYPE_ENUM:
      G_STRUCT_MEMBER (int, object, offset) = g_value_get_enum (value);
      break;
    case G_TYPE_UINT:
      G_STRUCT_MEMBER (guint, object, offset) = g_value_get_uint (value);
      break;
    case G_TYPE_DOUBLE:
      G_STRUCT_MEMBER (double, object, offset) = g_value_get_double (value);
      break;
    default:
      g_assert_not_reached ();
    }

  g_object_notify_by_pspec (object, pspec);
}

static void
hecto_view_options_finalize (GObject *object)
{
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), NULL);

  for (GParamSpec **property = properties; *property != NULL; property++)
    if ((*property)->value_type == G_TYPE_STRING)
      g_free (G_STRUCT_MEMBER (char *, object, (*property)->param_id));

  G_OBJECT_CLASS (hecto_view_options_parent_class)->finalize (object);
}

static void
add_text (GObjectClass *class, guint offset, const char *name, const char *fallback)
{
  g_object_class_install_property (class, offset,
                                   g_param_spec_string (name, NULL, NULL, fallback, FLAGS));
}

static void
add_switch (GObjectClass *class, guint offset, const char *name)
{
  g_object_class_install_property (class, offset,
                                   g_param_spec_boolean (name, NULL, NULL, FALSE, FLAGS));
}

static void
hecto_view_options_class_init (HectoViewOptionsClass *klass)
{
  GObjectClass *class = G_OBJECT_CLASS (klass);

  class->get_property = hecto_view_options_get_property;
  class->set_property = hecto_view_options_set_property;
  class->finalize = hecto_view_options_finalize;

  add_text (class, FIELD (hidden_tracks), "hidden-tracks", "");
  add_text (class, FIELD (capabilities), "capabilities", "all");
  add_switch (class, FIELD (show_labels), "show-labels");
  add_switch (class, FIELD (greyscale), "greyscale");

  g_object_class_install_property (
      class, FIELD (heap_form),
      g_param_spec_enum ("heap-form", NULL, NULL, HECTO_TYPE_HEAP_FORM, HECTO_HEAP_STACKED, FLAGS));
  g_object_class_install_property (
      class, FIELD (heap_bands),
      g_param_spec_uint ("heap-bands", NULL, NULL, 0, G_MAXUINT, 15, FLAGS));
  g_object_class_install_property (
      class, FIELD (heap_skipped),
      g_param_spec_uint ("heap-skipped", NULL, NULL, 0, G_MAXUINT, 0, FLAGS));
  g_object_class_install_property (
      class, FIELD (heap_maximum),
      g_param_spec_double ("heap-maximum", NULL, NULL, 0, G_MAXDOUBLE, 0, FLAGS));
  add_text (class, FIELD (isolated_bands), "isolated-bands", "");
  add_text (class, FIELD (highlighted_bands), "highlighted-bands", "");

  add_text (class, FIELD (chosen_thread), "chosen-thread", "");
  add_text (class, FIELD (pinned_threads), "pinned-threads", "");
  add_text (class, FIELD (open_families), "open-families", "");

  add_text (class, FIELD (start_prefix), "start-prefix", HECTO_DEFAULT_PREFIXES.start);
  add_text (class, FIELD (stop_prefix), "stop-prefix", HECTO_DEFAULT_PREFIXES.stop);
  add_text (class, FIELD (chosen_label), "chosen-label", "");

  add_text (class, FIELD (highlighted_centre), "highlighted-centre", "");
  add_text (class, FIELD (enlarged_stacks), "enlarged-stacks", "");
}

static void
hecto_view_options_init (HectoViewOptions *self)
{
}

HectoViewOptions *
hecto_view_options_new (void)
{
  return g_object_new (HECTO_TYPE_VIEW_OPTIONS, NULL);
}

HectoViewOptions *
hecto_view_options_copy (const HectoViewOptions *self)
{
  HectoViewOptions *copy = hecto_view_options_new ();
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (copy), NULL);

  for (GParamSpec **property = properties; *property != NULL; property++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property ((GObject *) self, (*property)->name, &value);
      g_object_set_property (G_OBJECT (copy), (*property)->name, &value);
    }

  return copy;
}

gboolean
hecto_view_options_leave_same_tracks (const HectoViewOptions *a, const HectoViewOptions *b)
{
  return g_str_equal (a->hidden_tracks, b->hidden_tracks)
         && g_str_equal (a->capabilities, b->capabilities) && a->show_labels == b->show_labels
         && g_str_equal (a->enlarged_stacks, b->enlarged_stacks)
         && g_str_equal (a->chosen_thread, b->chosen_thread)
         && g_str_equal (a->pinned_threads, b->pinned_threads)
         && g_str_equal (a->open_families, b->open_families)
         && g_str_equal (a->chosen_label, b->chosen_label)
         && hecto_view_options_need_same_passes (a, b);
}

gboolean
hecto_view_options_need_same_passes (const HectoViewOptions *a, const HectoViewOptions *b)
{
  return g_str_equal (a->start_prefix, b->start_prefix)
         && g_str_equal (a->stop_prefix, b->stop_prefix);
}

void
hecto_view_options_restore (HectoViewOptions *self)
{
  g_object_set (self, "isolated-bands", "", "heap-skipped", 0, "chosen-thread", "", NULL);
}

HectoThreadId
hecto_view_options_get_thread (const HectoViewOptions *self)
{
  HectoThreadId thread;

  return hecto_view_options_get_id (self->chosen_thread, &thread) ? thread : HECTO_NO_THREAD;
}

void
hecto_view_options_set_thread (HectoViewOptions *self, HectoThreadId thread)
{
  hecto_view_options_set_ids (self, "chosen-thread", &thread, thread != HECTO_NO_THREAD);
}

HectoPrefixes
hecto_view_options_get_prefixes (const HectoViewOptions *self)
{
  return (HectoPrefixes){ self->start_prefix, self->stop_prefix };
}

HectoCapSet
hecto_view_options_get_caps (const HectoViewOptions *self)
{
  HectoCapSet caps;

  if (!hecto_cap_set_parse (&caps, self->capabilities))
    hecto_cap_set_parse (&caps, "all");

  return caps;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b)
         - (*(const guint32 *) a < *(const guint32 *) b);
}

GArray *
hecto_view_options_parse_ids (const char *list)
{
  g_auto (GStrv) items = g_strsplit (list, ",", -1);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint64 id;

  for (char **item = items; *item != NULL; item++)
    if (g_ascii_string_to_unsigned (*item, 10, 0, G_MAXUINT32, &id, NULL))
      g_array_append_vals (ids, &(guint32){ (guint32) id }, 1);

  g_array_sort (ids, compare_ids);
  return ids;
}

void
hecto_view_options_set_ids (HectoViewOptions *self, const char *property, const guint32 *ids,
                            gsize n_ids)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (gsize i = 0; i < n_ids; i++)
    g_string_append_printf (list, i > 0 ? ",%u" : "%u", ids[i]);

  g_object_set (self, property, list->str, NULL);
}

gboolean
hecto_view_options_lists_id (const char *list, guint32 id)
{
  g_autoptr (GArray) ids = hecto_view_options_parse_ids (list);

  return g_array_binary_search (ids, &id, compare_ids, NULL);
}

void
hecto_view_options_toggle_id (HectoViewOptions *self, const char *property, guint32 id)
{
  g_autofree char *list = NULL;
  g_autoptr (GArray) ids = NULL;
  guint index;

  g_object_get (self, property, &list, NULL);
  ids = hecto_view_options_parse_ids (list);
  if (g_array_binary_search (ids, &id, compare_ids, &index))
    g_array_remove_index (ids, index);
  else
    g_array_append_val (ids, id);

  hecto_view_options_set_ids (self, property, (const guint32 *) ids->data, ids->len);
}

gboolean
hecto_view_options_get_id (const char *text, guint32 *id)
{
  g_autoptr (GArray) ids = hecto_view_options_parse_ids (text);

  *id = ids->len > 0 ? g_array_index (ids, guint32, 0) : 0;
  return ids->len > 0;
}

gboolean
hecto_view_options_is_hidden (const HectoViewOptions *self, const char *id)
{
  g_auto (GStrv) ids = g_strsplit (self->hidden_tracks, ",", -1);

  return g_strv_contains ((const char *const *) ids, id);
}

void
hecto_view_options_set_hidden (HectoViewOptions *self, const char *id, gboolean hidden)
{
  g_auto (GStrv) ids = g_strsplit (self->hidden_tracks, ",", -1);
  g_autoptr (GString) list = g_string_new (NULL);

  if (hidden == hecto_view_options_is_hidden (self, id))
    return;

  for (char **other = ids; *other != NULL; other++)
    if (!g_str_equal (*other, id))
      g_string_append_printf (list, ",%s", *other);
  if (hidden)
    g_string_append_printf (list, ",%s", id);

  g_object_set (self, "hidden-tracks", list->str + (list->len > 0), NULL);
}
