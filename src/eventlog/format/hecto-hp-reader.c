/* Parses the text of a .hp heap profile line by line, and explains any line that it refuses. */

#include "config.h"

#include "eventlog/format/hecto-hp-reader.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "base/hecto-text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t"
#define DIGITS "0123456789"
#define READ_SIZE ((gsize) 64 << 10)
#define OPENING_SIZE ((gsize) 4 << 10)
#define MAX_QUOTED_BYTES 60

struct _HectoHpReader
{
  const HectoSource *source;
  HectoProgress *progress;
  GCancellable *cancellable;

  guint64 offset; /* of the next read */
  guint8 buffer[READ_SIZE];
  HectoBytes unread;
  guint8 opening[OPENING_SIZE]; /* with the date and first times, which no rerun repeats */

  GString *line; /* without white space at its end */
  guint64 line_number;
  gboolean is_last_line; /* no line break ends it, so it may be cut short */

  gboolean has_job;
  gboolean has_census;
  gboolean is_in_census;
  HectoTime census_time;
  guint64 census_line_number;
  HectoTime latest_time; /* of the censuses that have bands */
};

static char *
skip_opening (char *text)
{
  text += g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  return text + strspn (text, BLANKS "\r\n");
}

/* Returns what follows @keyword and some blanks at the start of @line, or NULL. */
static char *
after_keyword (char *line, const char *keyword)
{
  char *rest = g_str_has_prefix (line, keyword) ? line + strlen (keyword) : NULL;
  gsize n_blanks = rest != NULL ? strspn (rest, BLANKS) : 0;

  return n_blanks > 0 ? rest + n_blanks : NULL;
}

gboolean
hecto_hp_is_profile (const HectoSource *source)
{
  char start[64] = "";
  guint64 available = hecto_source_get_size (source);
  gsize size = MIN (available, sizeof start - 1);
  const char *job = hecto_source_read (source, 0, (guint8 *) start, size, NULL)
                        ? after_keyword (skip_opening (start), "JOB")
                        : NULL;

  return job != NULL && job[0] == '"';
}

HectoHpReader *
hecto_hp_reader_new (const HectoSource *source, HectoProgress *progress, GCancellable *cancellable)
{
  HectoHpReader *self = g_new0 (HectoHpReader, 1);

  self->source = source;
  self->progress = progress;
  self->cancellable = cancellable;
  self->line = g_string_new (NULL);
  hecto_progress_start (progress, hecto_source_get_size (source));
  return self;
}

void
hecto_hp_reader_free (HectoHpReader *self)
{
  g_string_free (self->line, TRUE);
  g_free (self);
}

gboolean
hecto_hp_parse_seconds (const char *text, HectoTime *time)
{
  const char *next = text;
  HectoTime seconds = 0;
  HectoTime fraction = 0;

  for (; g_ascii_isdigit (*next) && seconds < HECTO_TIME_MAX / HECTO_SECOND; next++)
    seconds = seconds * 10 + (HectoTime) (*next - '0');

  if (*next == '.' || *next == ',')
    for (HectoTime unit = HECTO_SECOND / 10; g_ascii_isdigit (*++next); unit /= 10)
      fraction += unit * (HectoTime) (*next - '0');

  if (*next != '\0' || strpbrk (text, DIGITS) == NULL || seconds >= HECTO_TIME_MAX / HECTO_SECOND)
    return FALSE;

  *time = seconds * HECTO_SECOND + fraction;
  return TRUE;
}

static gboolean
refuse_line (const HectoHpReader *self, HectoError code, const char *cause, GError **error)
{
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, self->line_number);
  g_autoptr (GString) start = g_string_new (NULL);

  hecto_text_append_safe (start,
                          (HectoBytes){ self->line->str, MIN (self->line->len, MAX_QUOTED_BYTES) },
                          HECTO_TEXT_ONE_LINE);
  if (self->line->len > MAX_QUOTED_BYTES)
    g_string_append (start, "…");

  /* Translators: a number, the text of that line, and a sentence on what is wrong with it. */
  g_set_error (error, HECTO_ERROR, (int) code, _ ("Line %s of the heap profile is “%s”. %s"),
               number, start->str, cause);
  return FALSE;
}

static gboolean
fill_buffer (HectoHpReader *self, GError **error)
{
  guint64 available = hecto_source_get_size (self->source) - self->offset;
  gsize size = MIN (available, READ_SIZE);

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error)
      || !hecto_source_read (self->source, self->offset, self->buffer, size, error))
    return FALSE;

  if (self->offset == 0)
    memcpy (self->opening, self->buffer, MIN (size, OPENING_SIZE));
  else if (!hecto_source_verify (self->source, 0, self->opening, MIN (self->offset, OPENING_SIZE),
                                 error))
    return FALSE;

  self->offset += size;
  self->unread = (HectoBytes){ (const char *) self->buffer, size };
  hecto_progress_advance (self->progress, size);
  return TRUE;
}

static gboolean
append_line (HectoHpReader *self, GError **error)
{
  GString *line = self->line;
  const char *end = NULL;

  self->line_number++;
  while (end == NULL && !self->is_last_line)
    {
      gsize length;

      if (self->unread.length == 0 && !fill_buffer (self, error))
        return FALSE;

      self->is_last_line = self->unread.length == 0;
      end = memchr (self->unread.data, '\n', self->unread.length);
      length = end != NULL ? (gsize) (end + 1 - self->unread.data) : self->unread.length;
      hecto_text_append (line, self->unread.data, length);
      self->unread = (HectoBytes){ self->unread.data + length, self->unread.length - length };

      if (line->len > HECTO_MAX_HP_LINE)
        return refuse_line (self, HECTO_ERROR_LIMIT, _ ("It is past the limit of 1 MiB."), error);
    }

  while (line->len > 0 && g_ascii_isspace (line->str[line->len - 1]))
    line->str[--line->len] = '\0';

  return TRUE;
}

/* Reads one logical line. The JOB line may span several, because the program's arguments may hold
 * line breaks. */
static gboolean
read_line (HectoHpReader *self, GError **error)
{
  GString *line = g_string_truncate (self->line, 0);

  if (!append_line (self, error))
    return FALSE;

  while (!self->has_job && !self->is_last_line && skip_opening (line->str)[0] != '\0'
         && line->str[line->len - 1] != '"')
    {
      g_string_append_c (line, '\n');
      if (!append_line (self, error))
        return FALSE;
    }

  return TRUE;
}

/* Each parsing function returns NULL on success, or else a sentence on what is wrong. */

/* Removes the quotes from @text in place. A quote within the text is written twice. */
static const char *
parse_string (char *text, HectoBytes *string)
{
  gsize length = strlen (text);
  gsize n_kept = 0;

  if (length < 2 || text[0] != '"' || text[length - 1] != '"')
    return _ ("Its text should be in double quotes.");

  for (gsize i = 1; i < length - 1; i += text[i] == '"' && text[i + 1] == '"' ? 2 : 1)
    text[n_kept++] = text[i];

  *string = (HectoBytes){ text, n_kept };
  return NULL;
}

static const char *
parse_time (const char *text, HectoTime *time)
{
  return hecto_hp_parse_seconds (text, time) ? NULL : _ ("It should end in seconds, such as 0.25.");
}

/* The runtime puts a tab before the size. Where an editor has made spaces of it, the size is the
 * last word. */
static const char *
parse_band (const char *line, HectoHpItem *item)
{
  const char *gap = strrchr (line, '\t') != NULL ? strrchr (line, '\t') : strrchr (line, ' ');
  const char *label = line + strspn (line, BLANKS);

  if (gap == NULL
      || !g_ascii_string_to_unsigned (gap + strspn (gap, BLANKS), 10, 0, G_MAXINT64, &item->bytes,
                                      NULL))
    return _ ("It should be END_SAMPLE, or a label, a tab and a whole number of bytes.");

  while (gap > label && g_ascii_isspace (gap[-1]))
    gap--;

  item->type = HECTO_HP_BAND;
  item->text = (HectoBytes){ label, (gsize) (MAX (gap, label) - label) };
  return NULL;
}

static const char *
parse_in_census (HectoHpReader *self, char *line, HectoHpItem *item)
{
  const char *time = after_keyword (line + strspn (line, BLANKS), "END_SAMPLE");
  const char *problem;

  if (after_keyword (line, "BEGIN_SAMPLE") != NULL)
    return _ ("The census before it has no END_SAMPLE.");
  if (time == NULL)
    return parse_band (line, item);

  item->type = HECTO_HP_END;
  problem = parse_time (time, &item->time);
  if (problem == NULL && item->time != self->census_time && !self->is_last_line)
    problem = _ ("Its time should be that of the BEGIN_SAMPLE before it.");

  self->is_in_census = problem != NULL;
  return problem;
}

static const char *
parse_begin (HectoHpReader *self, const char *time, HectoHpItem *item)
{
  const char *problem = parse_time (time, &item->time);

  self->census_time = item->time;
  self->census_line_number = self->line_number;
  return problem;
}

/* Parses a line outside a census. A line that states a unit is only checked, and leaves @item as it
 * is. */
static const char *
parse_between_censuses (HectoHpReader *self, char *line, HectoHpItem *item)
{
  char *rest;

  if ((rest = after_keyword (line, "BEGIN_SAMPLE")) != NULL)
    {
      self->has_census = self->is_in_census = TRUE;
      item->type = HECTO_HP_BEGIN;
      return parse_begin (self, rest, item);
    }
  if ((rest = after_keyword (line, "MARK")) != NULL)
    {
      item->type = HECTO_HP_MARK;
      return parse_time (rest, &item->time);
    }
  if ((rest = after_keyword (line, "JOB")) != NULL)
    {
      if (self->has_job)
        return _ ("A second profile begins there; give each a file of its own.");

      self->has_job = TRUE;
      item->type = HECTO_HP_JOB;
      return parse_string (rest, &item->text);
    }
  if ((rest = after_keyword (line, "DATE")) != NULL)
    {
      item->type = HECTO_HP_DATE;
      return parse_string (rest, &item->text);
    }
  if ((rest = after_keyword (line, "SAMPLE_UNIT")) != NULL)
    return g_str_equal (rest, "\"seconds\"") ? NULL : _ ("Only seconds can be read.");
  if ((rest = after_keyword (line, "VALUE_UNIT")) != NULL)
    return g_str_equal (rest, "\"bytes\"") ? NULL : _ ("Only bytes can be read.");

  return _ ("It should be BEGIN_SAMPLE or MARK, with a time.");
}

static const char *
parse_line (HectoHpReader *self, HectoHpItem *item)
{
  char *line = self->line->str;

  if (strlen (line) < self->line->len)
    return _ ("It holds a zero byte.");
  if (skip_opening (line)[0] == '\0')
    return NULL;

  return self->is_in_census ? parse_in_census (self, line, item)
                            : parse_between_censuses (self, skip_opening (line), item);
}

/* A child of forkProcess goes on writing to its parent's file, by a clock that starts anew. Nothing
 * tells whose a later census is. */
static gboolean
check_clock (HectoHpReader *self, GError **error)
{
  g_autofree char *number = NULL;

  if (self->census_time >= self->latest_time)
    {
      self->latest_time = self->census_time;
      return TRUE;
    }

  number = g_strdup_printf ("%" G_GUINT64_FORMAT, self->census_line_number);
  g_set_error (error, HECTO_ERROR, HECTO_ERROR_BAD_LINE,
               _ ("Several processes wrote this heap profile: its clock goes back at line %s."),
               number);
  return FALSE;
}

gboolean
hecto_hp_reader_next (HectoHpReader *self, HectoHpItem *item, GError **error)
{
  *item = (HectoHpItem){ HECTO_HP_FINISHED };

  while (item->type == HECTO_HP_FINISHED && !self->is_last_line)
    {
      const char *problem;

      if (!read_line (self, error))
        return FALSE;

      /* A file whose lines end in CR alone would otherwise pass for one truncated line. */
      if (self->is_last_line && strchr (self->line->str, '\r') != NULL)
        return refuse_line (self, HECTO_ERROR_BAD_LINE,
                            _ ("Lines should end in LF or CR LF, not in CR alone."), error);

      problem = parse_line (self, item);
      if (problem != NULL && !self->is_last_line)
        return refuse_line (self, HECTO_ERROR_BAD_LINE, problem, error);
      if (problem != NULL)
        item->type = HECTO_HP_UNFINISHED;
    }

  if (item->type == HECTO_HP_FINISHED && (self->is_in_census || !self->has_census))
    item->type = HECTO_HP_UNFINISHED;

  return item->type != HECTO_HP_BAND || check_clock (self, error);
}
