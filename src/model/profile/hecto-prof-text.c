/* Reads the text form of a .prof file. It takes the totals and the tree, and skips the flat table,
 * which leaves out the small cost centres. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/profile/hecto-prof-reader.h"

#define NO_DEPTH G_MAXSIZE

/* A percentage has one decimal, so shares are counted in thousandths. */
#define WHOLE 1000

/* Rounding alone makes a parent's share differ from the sum of its children's by less than this. */
#define MIN_UNLISTED_SHARE 2

/* The numbers at the end of a row, in their order. Only -P and -pa write the last two. */
enum
{
  NUMBER,
  ENTRIES,
  OWN_TIME,
  OWN_ALLOC,
  INHERITED_TIME,
  INHERITED_ALLOC,
  TICKS,
  BYTES,
  N_FIELDS,
};

typedef struct
{
  guint64 time;
  guint64 alloc;
} Shares;

typedef struct
{
  HectoProfReader *reader;
  guint64 total_ticks;
  guint64 total_bytes;

  /* These come from the heading of the tree, and count characters. */
  gsize module_column;   /* 0 until the heading has been read */
  gsize location_column; /* 0 in an old report, which has no locations */
  guint n_fields;

  GArray *inherited; /* the Shares of each node, with its descendants */
  GArray *path;      /* the nodes from MAIN down to the last row */
  gsize torn_depth;  /* of a torn row that may have children; or NO_DEPTH */
  gulong n_torn;
  gulong first_torn_line;
} Parser;

static HectoBytes
trim (const char *start, const char *end)
{
  while (start < end && g_ascii_isspace (*start))
    start++;
  while (end > start && g_ascii_isspace (end[-1]))
    end--;

  return (HectoBytes){ start, (gsize) (end - start) };
}

static HectoBytes
to_bytes (const char *text)
{
  return (HectoBytes){ text, strlen (text) };
}

/* The head */

static guint64
fetch_number (const GMatchInfo *match, int group)
{
  g_autoptr (GString) digits = g_string_new (NULL);
  g_autofree char *text = g_match_info_fetch (match, group);

  g_string_replace (g_string_append (digits, text), ",", "", 0);
  return MIN (g_ascii_strtoull (digits->str, NULL, 10), HECTO_MAX_PROF_TOTAL);
}

static void
read_total (Parser *self, const char *line)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("^total (?:time .*?\\((\\d+) ticks @ (\\d{1,9}) (u|m)s|alloc = *([\\d,]+))",
                   G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (regex, line, 0, &match))
    return;
  if (g_str_has_prefix (line, "total alloc"))
    {
      self->total_bytes = fetch_number (match, 4);
      return;
    }

  g_autofree char *unit = g_match_info_fetch (match, 3);

  self->total_ticks = fetch_number (match, 1);
  self->reader->tick =
      fetch_number (match, 2) * (unit[0] == 'u' ? HECTO_MICROSECOND : HECTO_MILLISECOND);
}

static void
read_head_line (Parser *self, HectoBytes bytes)
{
  g_autofree char *line = g_strndup (bytes.data, bytes.length);
  const char *module = strstr (line, " MODULE ");
  const char *location = strstr (line, " SRC ");

  if (g_str_has_prefix (line, "COST CENTRE") && module != NULL && strstr (line, " no. ") != NULL)
    {
      self->module_column = (gsize) (module + 1 - line);
      self->location_column =
          location != NULL && location > module ? (gsize) (location + 1 - line) : 0;
      self->n_fields = strstr (line, " ticks") != NULL ? N_FIELDS : TICKS;
    }
  else if (g_str_has_prefix (line, "total "))
    read_total (self, line);
  else if (self->reader->command == NULL && strstr (line, "Time and Allocation") == NULL)
    self->reader->command = g_steal_pointer (&line);
}

/* The tree */

/* Takes the number that ends at @end. A percentage gives thousandths. */
static gboolean
take_field (const char *start, const char **end, gboolean is_percentage, guint64 *value)
{
  char digits[20];
  gsize n_digits = 0;

  while (*end > start && g_ascii_isspace ((*end)[-1]))
    --*end;

  const char *last = *end;

  while (
      *end > start && last - *end < (gssize) sizeof digits - 1
      && (g_ascii_isdigit ((*end)[-1]) || (is_percentage && *end == last - 1 && (*end)[-1] == '.')))
    --*end;

  for (const char *at = *end; at < last; at++)
    if (*at != '.')
      digits[n_digits++] = *at;
  digits[n_digits] = '\0';

  return (!is_percentage || n_digits + 1 == (gsize) (last - *end))
         && g_ascii_string_to_unsigned (
             digits, 10, 0, is_percentage ? 2 * WHOLE : HECTO_MAX_PROF_TOTAL, value, NULL);
}

/* Returns where the column with this index begins, or NULL unless a word begins there. */
static const char *
find_column (const char *start, const char *end, gsize column)
{
  const char *at = start;

  for (gsize i = 0; i < column && at < end; i++)
    for (at++; at < end && ((guchar) *at & 0xc0) == 0x80;)
      at++;

  return at < end && at[-1] == ' ' && *at != ' ' ? at : NULL;
}

static void
push_node (Parser *self, HectoProfNode node, Shares inherited)
{
  guint32 index = self->reader->nodes->len;

  node.parent = self->path->len > 0 ? g_array_index (self->path, guint32, self->path->len - 1) : 0;
  g_array_append_val (self->reader->nodes, node);
  g_array_append_val (self->inherited, inherited);
  g_array_append_val (self->path, index);
}

static guint32
name_stand_in (Parser *self, const char *label)
{
  return hecto_prof_reader_name_centre (self->reader, to_bytes (label), to_bytes (""),
                                        to_bytes (""));
}

/* The children of a torn row are kept, below a node that stands in for it. */
static void
go_to_depth (Parser *self, gsize depth)
{
  g_array_set_size (self->path, (guint) MIN (self->path->len, MIN (depth, self->torn_depth)));
  while (self->path->len < depth)
    push_node (self, (HectoProfNode){ name_stand_in (self, "(torn row)") }, (Shares){ 0 });
  self->torn_depth = NO_DEPTH;
}

static gboolean
read_row (Parser *self, const char *start, const char *end, gsize depth)
{
  guint64 fields[N_FIELDS] = { 0 };

  /* In an old report the longest module can touch the first number. The others stand apart. */
  for (guint i = self->n_fields; i-- > 0;)
    if (!take_field (start, &end, i >= OWN_TIME && i < TICKS, &fields[i])
        || (i != NUMBER && (end == start || end[-1] != ' ')))
      return FALSE;

  const char *module = find_column (start, end, self->module_column);
  const char *location =
      self->location_column > 0 ? find_column (start, end, self->location_column) : end;
  gboolean is_exact = self->n_fields == N_FIELDS;

  if (module == NULL || location == NULL || depth >= self->module_column
      || depth > HECTO_MAX_STACK_DEPTH || depth > self->path->len + self->n_torn
      || (depth == 0 && self->path->len > 0))
    return FALSE;

  go_to_depth (self, depth);
  push_node (self,
             (HectoProfNode){
                 hecto_prof_reader_name_centre (self->reader, trim (start, module),
                                                trim (module, location), trim (location, end)),
                 .ticks = fields[is_exact ? TICKS : OWN_TIME],
                 .alloc_bytes = fields[is_exact ? BYTES : OWN_ALLOC], .entries = fields[ENTRIES] },
             (Shares){ fields[INHERITED_TIME], fields[INHERITED_ALLOC] });
  return TRUE;
}

static void
read_tree_line (Parser *self, const char *start, const char *end, gulong line_number)
{
  gsize depth = strspn (start, " ");

  /* Without its line break, the last number of a row may lack digits. */
  if (*end == '\n' && read_row (self, start, end, depth))
    return;

  self->first_torn_line = self->n_torn++ == 0 ? line_number : self->first_torn_line;
  if (self->torn_depth == NO_DEPTH && depth > 0)
    self->torn_depth = depth;
}

/* From shares to figures */

static guint64
get_shortfall (guint64 inherited, guint64 listed, guint64 least)
{
  return inherited >= listed + least ? inherited - listed : 0;
}

/* Many small rows say 0.0%, so a parent inherits more than its descendants add up to. One more
 * child takes the difference, which keeps the parent's total right. */
static void
add_unlisted (Parser *self)
{
  GArray *nodes = self->reader->nodes;
  guint n_rows = nodes->len;
  g_autofree Shares *listed = g_new0 (Shares, n_rows);

  for (guint i = n_rows; i-- > 0;)
    {
      HectoProfNode node = g_array_index (nodes, HectoProfNode, i);
      Shares inherited = g_array_index (self->inherited, Shares, i);
      Shares sum = { listed[i].time + node.ticks, listed[i].alloc + node.alloc_bytes };
      HectoProfNode rest = { .parent = i,
                             .ticks = get_shortfall (inherited.time, sum.time, MIN_UNLISTED_SHARE),
                             .alloc_bytes =
                                 get_shortfall (inherited.alloc, sum.alloc, MIN_UNLISTED_SHARE) };

      if (rest.ticks > 0 || rest.alloc_bytes > 0)
        {
          rest.cost_centre = name_stand_in (self, "(rounded away)");
          g_array_append_val (nodes, rest);
        }
      listed[node.parent].time += sum.time + rest.ticks;
      listed[node.parent].alloc += sum.alloc + rest.alloc_bytes;
    }
}

/* Turns the shares in one member of the nodes into figures that add up to exactly @total. */
static void
share_out (GArray *nodes, gsize member, guint64 total)
{
  guint64 all = 0;
  guint64 so_far = 0;
  guint64 given = 0;

  for (guint i = 0; i < nodes->len; i++)
    all += G_STRUCT_MEMBER (guint64, &g_array_index (nodes, HectoProfNode, i), member);

  for (guint i = 0; i < nodes->len && all > 0; i++)
    {
      guint64 *value = &G_STRUCT_MEMBER (guint64, &g_array_index (nodes, HectoProfNode, i), member);
      guint64 due;

      so_far += *value;
      due = so_far < all ? (guint64) llround ((double) total * (double) so_far / (double) all)
                         : total;
      *value = CLAMP (due, given, total) - given;
      given += *value;
    }
}

static gboolean
lacks_rows (const Parser *self)
{
  guint64 left = self->total_bytes;

  for (guint i = 0; i < self->reader->nodes->len; i++)
    left -= MIN (left, g_array_index (self->reader->nodes, HectoProfNode, i).alloc_bytes);

  return left > self->total_bytes / WHOLE;
}

static void
finish (Parser *self)
{
  HectoProfReader *reader = self->reader;

  reader->is_estimated = self->n_fields < N_FIELDS;
  if (reader->is_estimated)
    {
      add_unlisted (self);
      share_out (reader->nodes, offsetof (HectoProfNode, ticks), self->total_ticks);
      share_out (reader->nodes, offsetof (HectoProfNode, alloc_bytes), self->total_bytes);
    }

  if (self->n_torn > 0)
    {
      reader->state = HECTO_TRACE_DAMAGED;
      reader->fault = g_strdup_printf (
          ngettext ("%lu torn row of the time profile is left out, in line %lu.",
                    "%lu torn rows of the time profile are left out, the first in line %lu.",
                    self->n_torn),
          self->n_torn, self->first_torn_line);
    }
  else if (lacks_rows (self))
    {
      reader->state = HECTO_TRACE_TRUNCATED;
      reader->fault = g_strdup (
          _ ("The rows of the time profile add up to less than its total. It may be cut short."));
    }
}

void
hecto_prof_read_text (HectoProfReader *self)
{
  g_autoptr (GArray) inherited = g_array_new (FALSE, FALSE, sizeof (Shares));
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));
  Parser parser = { self, .inherited = inherited, .path = path, .torn_depth = NO_DEPTH };
  const char *text_end = self->text.data + self->text.length;
  gulong line_number = 1;

  for (const char *start = self->text.data, *end;
       start < text_end && !g_cancellable_is_cancelled (self->cancellable);
       start = end + 1, line_number++)
    {
      end = memchr (start, '\n', (gsize) (text_end - start));
      end = end != NULL ? end : text_end;
      hecto_progress_advance (self->progress, (guint64) (end + 1 - start));
      if (trim (start, end).length == 0)
        continue;

      if (parser.module_column == 0)
        read_head_line (&parser, trim (start, end));
      else
        read_tree_line (&parser, start, end, line_number);
    }

  finish (&parser);
}
