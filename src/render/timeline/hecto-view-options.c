/* The view options. One table describes them, and their properties, copying and comparing follow
 * from it. */

#include "render/timeline/hecto-view-options.h"

G_STATIC_ASSERT (HECTO_NO_ID == HECTO_NO_THREAD);

typedef enum
{
  KIND_SWITCH,    /* gboolean */
  KIND_COUNT,     /* guint */
  KIND_REAL,      /* double */
  KIND_HEAP_FORM, /* HectoHeapForm */
  KIND_TEXT,      /* char * */
  KIND_NAMES,     /* GStrv */
  KIND_CAPS,      /* HectoCapSet */
  KIND_ID,        /* guint32 */
  KIND_IDS,       /* HectoIdSet * */
  KIND_RANGE,     /* HectoRange */
  KIND_PATH,      /* HectoPath * */
} Kind;

typedef struct
{
  const char *name;
  glong offset;
  gsize size;
  Kind kind;
  gboolean decides_tracks; /* It must be set if any add_tracks() or is_wanted() reads the option. */
  const char *default_text;
  guint default_count;
} Option;

#define FIELD(name)                                                                                \
  G_STRUCT_OFFSET (HectoViewOptions, name), G_SIZEOF_MEMBER (HectoViewOptions, name)

static const Option options[] = {
  { "hidden-tracks", FIELD (hidden_tracks), KIND_NAMES, .decides_tracks = TRUE },
  { "capabilities", FIELD (capabilities), KIND_CAPS, .decides_tracks = TRUE, "all" },
  { "show-labels", FIELD (show_labels), KIND_SWITCH, .decides_tracks = TRUE },
  { "greyscale", FIELD (greyscale), KIND_SWITCH },
  { "heap-form", FIELD (heap_form), KIND_HEAP_FORM, .default_text = "stacked" },
  { "heap-bands", FIELD (heap_bands), KIND_COUNT, .default_count = 15 },
  { "heap-skipped", FIELD (heap_skipped), KIND_COUNT },
  { "heap-maximum", FIELD (heap_maximum), KIND_REAL },
  { "isolated-bands", FIELD (isolated_bands), KIND_IDS },
  { "highlighted-bands", FIELD (highlighted_bands), KIND_IDS },
  { "chosen-thread", FIELD (chosen_thread), KIND_ID, .decides_tracks = TRUE },
  { "pinned-threads", FIELD (pinned_threads), KIND_IDS, .decides_tracks = TRUE },
  { "open-families", FIELD (open_families), KIND_IDS, .decides_tracks = TRUE },
  { "lanes-range", FIELD (lanes_range), KIND_RANGE, .decides_tracks = TRUE },
  { "start-prefix", FIELD (start_prefix), KIND_TEXT, .decides_tracks = TRUE, HECTO_DEFAULT_START },
  { "stop-prefix", FIELD (stop_prefix), KIND_TEXT, .decides_tracks = TRUE, HECTO_DEFAULT_STOP },
  { "chosen-label", FIELD (chosen_label), KIND_TEXT, .decides_tracks = TRUE },
  { "highlighted-centre", FIELD (highlighted_centre), KIND_ID },
  { "enlarged-stacks", FIELD (enlarged_stacks), KIND_ID, .decides_tracks = TRUE },
  { "path", FIELD (path), KIND_PATH },
};

#define OPTIONS_END (options + G_N_ELEMENTS (options))

const char *const hecto_heap_form_names[] = { "stacked", "normalised", "stream", "lines", NULL };

G_DEFINE_FINAL_TYPE (HectoViewOptions, hecto_view_options, G_TYPE_OBJECT)

static const Option *
find_option (const char *name)
{
  for (const Option *option = options; option < OPTIONS_END; option++)
    if (g_str_equal (option->name, name))
      return option;

  g_assert_not_reached ();
}

static gpointer
get_field (gconstpointer self, const Option *option)
{
  return G_STRUCT_MEMBER_P (self, option->offset);
}

/* A field that holds a pointer is NULL until the constructor has set it. */
static gboolean
field_equals (gconstpointer self, const Option *option, gconstpointer value)
{
  gpointer const *field = get_field (self, option);
  gpointer const *other = value;

  switch (option->kind)
    {
    case KIND_TEXT:
      return *field != NULL && g_str_equal (*field, *other);
    case KIND_NAMES:
      return *field != NULL && g_strv_equal (*field, *other);
    case KIND_IDS:
      return *field != NULL && hecto_id_set_equal (*field, *other);
    default:
      return memcmp (get_field (self, option), value, option->size) == 0;
    }
}

static void
clear_field (gpointer self, const Option *option)
{
  if (option->kind == KIND_TEXT)
    g_clear_pointer ((char **) get_field (self, option), g_free);
  else if (option->kind == KIND_NAMES)
    g_clear_pointer ((GStrv *) get_field (self, option), g_strfreev);
  else if (option->kind == KIND_IDS)
    g_clear_pointer ((HectoIdSet **) get_field (self, option), g_array_unref);
  else if (option->kind == KIND_PATH)
    g_clear_object ((HectoPath **) get_field (self, option));
}

/* @value points to a value of the field's type, which is copied. */
static void
set_field (gpointer self, const Option *option, gconstpointer value)
{
  gpointer field = get_field (self, option);

  if (field_equals (self, option, value))
    return;

  clear_field (self, option);
  if (option->kind == KIND_TEXT)
    *(char **) field = g_strdup (*(char *const *) value);
  else if (option->kind == KIND_NAMES)
    *(GStrv *) field = g_strdupv (*(const GStrv *) value);
  else if (option->kind == KIND_IDS)
    *(HectoIdSet **) field = g_array_ref (*(HectoIdSet *const *) value);
  else if (option->kind == KIND_PATH)
    g_set_object ((HectoPath **) field, *(HectoPath *const *) value);
  else
    memcpy (field, value, option->size);

  g_object_notify (self, option->name);
}

static void
set_id_set (gpointer self, const Option *option, HectoIdSet *ids)
{
  guint32 lowest = ids->len > 0 ? g_array_index (ids, guint32, 0) : HECTO_NO_ID;

  set_field (self, option, option->kind == KIND_ID ? (gconstpointer) &lowest : &ids);
}

static char *
dup_text (gconstpointer self, const Option *option)
{
  gpointer field = get_field (self, option);
  g_autoptr (HectoIdSet) ids = NULL;

  if (option->kind == KIND_TEXT)
    return g_strdup (*(char **) field);
  if (option->kind == KIND_NAMES)
    return g_strjoinv (",", *(GStrv *) field);
  if (option->kind == KIND_CAPS)
    return hecto_cap_set_to_string (field);
  if (option->kind == KIND_HEAP_FORM)
    return g_strdup (hecto_heap_form_names[*(HectoHeapForm *) field]);

  ids = hecto_view_options_dup_ids (self, option->name);
  return hecto_id_set_format (ids);
}

/* A list of capabilities that cannot be read stands for all of them, and an unknown form of the
 * heap chart is ignored. */
static void
set_text (gpointer self, const Option *option, const char *text)
{
  g_auto (GStrv) names = NULL;
  g_autoptr (HectoIdSet) ids = NULL;
  HectoCapSet caps;

  switch (option->kind)
    {
    case KIND_TEXT:
      set_field (self, option, &text);
      break;
    case KIND_NAMES:
      names = g_strsplit (text, ",", -1);
      set_field (self, option, &names);
      break;
    case KIND_CAPS:
      if (!hecto_cap_set_parse (&caps, text))
        hecto_cap_set_parse (&caps, "all");
      set_field (self, option, &caps);
      break;
    case KIND_HEAP_FORM:
      for (HectoHeapForm form = 0; hecto_heap_form_names[form] != NULL; form++)
        if (g_str_equal (text, hecto_heap_form_names[form]))
          set_field (self, option, &form);
      break;
    default:
      ids = hecto_id_set_parse (text, NULL);
      set_id_set (self, option, ids);
    }
}

static void
hecto_view_options_get_property (GObject *self, guint id, GValue *value, GParamSpec *pspec)
{
  const Option *option = &options[id - 1];
  const HectoRange *range = &HECTO_VIEW_OPTIONS (self)->lanes_range;

  if (option->kind == KIND_SWITCH)
    g_value_set_boolean (value, *(gboolean *) get_field (self, option));
  else if (option->kind == KIND_COUNT)
    g_value_set_uint (value, *(guint *) get_field (self, option));
  else if (option->kind == KIND_REAL)
    g_value_set_double (value, *(double *) get_field (self, option));
  else if (option->kind == KIND_RANGE)
    g_value_set_variant (value, g_variant_new ("(tt)", range->from, range->to));
  else if (option->kind == KIND_PATH)
    g_value_set_object (value, *(HectoPath **) get_field (self, option));
  else
    g_value_take_string (value, dup_text (self, option));
}

static void
hecto_view_options_set_property (GObject *self, guint id, const GValue *value, GParamSpec *pspec)
{
  const Option *option = &options[id - 1];

  if (option->kind == KIND_SWITCH)
    set_field (self, option, &(gboolean){ g_value_get_boolean (value) });
  else if (option->kind == KIND_COUNT)
    set_field (self, option, &(guint){ g_value_get_uint (value) });
  else if (option->kind == KIND_REAL)
    set_field (self, option, &(double){ g_value_get_double (value) });
  else if (option->kind == KIND_PATH)
    set_field (self, option, &(HectoPath *){ g_value_get_object (value) });
  else
    set_text (self, option, g_value_get_string (value));
}

static void
hecto_view_options_finalize (GObject *self)
{
  for (const Option *option = options; option < OPTIONS_END; option++)
    clear_field (self, option);

  G_OBJECT_CLASS (hecto_view_options_parent_class)->finalize (self);
}

static GParamSpec *
create_property (const Option *option)
{
  const char *name = option->name;

  /* A script can send any number over D-Bus, and one that is out of range is clamped. */
  GParamFlags flags = G_PARAM_LAX_VALIDATION | G_PARAM_READWRITE | G_PARAM_CONSTRUCT
                      | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  if (option->kind == KIND_SWITCH)
    return g_param_spec_boolean (name, NULL, NULL, FALSE, flags);
  if (option->kind == KIND_COUNT)
    return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, option->default_count, flags);
  if (option->kind == KIND_REAL)
    return g_param_spec_double (name, NULL, NULL, 0, G_MAXDOUBLE, 0, flags);
  if (option->kind == KIND_RANGE)
    return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE ("(tt)"), NULL, G_PARAM_READABLE);
  if (option->kind == KIND_PATH)
    return g_param_spec_object (name, NULL, NULL, HECTO_TYPE_PATH, flags);

  return g_param_spec_string (name, NULL, NULL,
                              option->default_text != NULL ? option->default_text : "", flags);
}

static void
hecto_view_options_class_init (HectoViewOptionsClass *klass)
{
  GObjectClass *class = G_OBJECT_CLASS (klass);

  class->get_property = hecto_view_options_get_property;
  class->set_property = hecto_view_options_set_property;
  class->finalize = hecto_view_options_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    g_object_class_install_property (class, i + 1, create_property (&options[i]));
}

static void
hecto_view_options_init (HectoViewOptions *self)
{
  self->lanes_range = HECTO_RANGE_ALL;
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

  for (const Option *option = options; option < OPTIONS_END; option++)
    set_field (copy, option, get_field (self, option));

  return copy;
}

gboolean
hecto_view_options_leave_same_tracks (const HectoViewOptions *a, const HectoViewOptions *b)
{
  for (const Option *option = options; option < OPTIONS_END; option++)
    if (option->decides_tracks && !field_equals (a, option, get_field (b, option)))
      return FALSE;

  return TRUE;
}

gboolean
hecto_view_options_need_same_passes (const HectoViewOptions *a, const HectoViewOptions *b)
{
  return g_str_equal (a->start_prefix, b->start_prefix)
         && g_str_equal (a->stop_prefix, b->stop_prefix);
}

void
hecto_view_options_reset (HectoViewOptions *self, const char *name, ...)
{
  g_autoptr (HectoViewOptions) defaults = hecto_view_options_new ();
  va_list names;

  g_object_freeze_notify (G_OBJECT (self));
  for (va_start (names, name); name != NULL; name = va_arg (names, const char *))
    set_field (self, find_option (name), get_field (defaults, find_option (name)));
  va_end (names);
  g_object_thaw_notify (G_OBJECT (self));
}

void
hecto_view_options_restore (HectoViewOptions *self)
{
  hecto_view_options_reset (self, "isolated-bands", "heap-skipped", "chosen-thread", NULL);
}

HectoPrefixes
hecto_view_options_get_prefixes (const HectoViewOptions *self)
{
  return (HectoPrefixes){ self->start_prefix, self->stop_prefix };
}

HectoIdSet *
hecto_view_options_dup_ids (const HectoViewOptions *self, const char *name)
{
  const Option *option = find_option (name);
  gpointer field = get_field (self, option);

  return option->kind == KIND_ID ? hecto_id_set_new (field, *(guint32 *) field != HECTO_NO_ID)
                                 : g_array_ref (*(HectoIdSet **) field);
}

void
hecto_view_options_set_ids (HectoViewOptions *self, const char *name, const guint32 *ids,
                            gsize n_ids)
{
  g_autoptr (HectoIdSet) set = hecto_id_set_new (ids, n_ids);

  set_id_set (self, find_option (name), set);
}

void
hecto_view_options_toggle_id (HectoViewOptions *self, const char *name, guint32 id)
{
  g_autoptr (HectoIdSet) old = hecto_view_options_dup_ids (self, name);
  g_autofree guint32 *ids = g_new (guint32, old->len + 1);
  gsize n_ids = 0;

  for (guint i = 0; i < old->len; i++)
    if (g_array_index (old, guint32, i) != id)
      ids[n_ids++] = g_array_index (old, guint32, i);
  if (n_ids == old->len)
    ids[n_ids++] = id;

  hecto_view_options_set_ids (self, name, ids, n_ids);
}

void
hecto_view_options_set_thread (HectoViewOptions *self, HectoThreadId thread)
{
  set_field (self, find_option ("chosen-thread"), &thread);
}

void
hecto_view_options_set_lanes_range (HectoViewOptions *self, HectoRange range)
{
  set_field (self, find_option ("lanes-range"), &range);
}

void
hecto_view_options_set_caps (HectoViewOptions *self, const HectoCapSet *caps)
{
  set_field (self, find_option ("capabilities"), caps);
}

gboolean
hecto_view_options_is_hidden (const HectoViewOptions *self, const char *id)
{
  return g_strv_contains ((const char *const *) self->hidden_tracks, id);
}

void
hecto_view_options_set_hidden (HectoViewOptions *self, const char *id, gboolean hidden)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) ids = NULL;

  if (hidden == hecto_view_options_is_hidden (self, id))
    return;

  for (char **other = self->hidden_tracks; *other != NULL; other++)
    if (!g_str_equal (*other, id))
      g_strv_builder_add (builder, *other);
  if (hidden)
    g_strv_builder_add (builder, id);

  ids = g_strv_builder_end (builder);
  set_field (self, find_option ("hidden-tracks"), &ids);
}
