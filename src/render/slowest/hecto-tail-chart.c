/* Draws the mean slow instance as lists of bars on one scale. The causes have the typical instance
 * beside them. In a wide box the nested labels and the wakers take a second column. */

#include "config.h"

#include "render/slowest/hecto-tail-chart.h"

#include <glib/gi18n.h>

#include "render/threads/hecto-thread-states.h"
#include "report/hecto-units.h"
#include "report/slowest/hecto-slowest-table.h"

/* These lengths are in ems. */
#define MARGIN 0.85
#define ROW_HEIGHT 1.55
#define MIN_COLUMN_WIDTH 18
#define NUMBER_WIDTH 4.2

#define MAX_PARTS 4

typedef enum
{
  SECTION_CAUSES,
  SECTION_NESTED,
  SECTION_WAKERS,
} Section;

typedef struct
{
  Section section;
  char *name;
  HectoCause cause;
  HectoTime mean;
  HectoTime typical; /* of a cause */
  guint64 count;     /* of the instances whose largest part a cause is */
} Bar;

typedef struct
{
  HectoDiagram diagram;
  Bar bars[HECTO_N_CAUSES + 2 * MAX_PARTS];
  int n_bars;
  int n_causes;
  HectoTime mean;    /* of a whole instance */
  HectoTime longest; /* of the bars */
} TailChart;

/* Layout */

static gboolean
begins_section (const TailChart *self, int index)
{
  return index == 0 || self->bars[index].section != self->bars[index - 1].section;
}

/* Counts the rows from @first up to and including @last, with their headings. */
static int
count_rows (const TailChart *self, int first, int last)
{
  int count = 0;

  for (int i = first; i <= last; i++)
    count += 1 + begins_section (self, i);

  return count;
}

static HectoBox
locate (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box, HectoDiagramPart part)
{
  const TailChart *self = (const TailChart *) diagram;
  gboolean is_split =
      self->n_bars > self->n_causes && box.width >= 2 * MIN_COLUMN_WIDTH * canvas->em;
  int split = is_split ? self->n_causes : self->n_bars;
  int n_rows = MAX (count_rows (self, 0, split - 1), count_rows (self, split, self->n_bars - 1));
  double height = CLAMP (floor ((box.height - canvas->em / 2) / n_rows), canvas->em,
                         round (canvas->em * ROW_HEIGHT));

  box.width /= 1 + is_split;
  box.x += part >= split ? box.width : 0;
  box.y += canvas->em / 4 + height * (count_rows (self, part >= split ? split : 0, part) - 1);
  box.height = height;
  return hecto_box_inset (box, round (canvas->em * MARGIN));
}

/* Drawing */

static void
draw_time (const HectoCanvas *canvas, HectoBox row, HectoTime time, HectoColor color)
{
  g_autofree char *text = hecto_format_duration (time);

  hecto_canvas_text (canvas, row, HECTO_ALIGN_END, HECTO_FONT_SMALL, color, text);
}

static void
draw_heading (const HectoCanvas *canvas, HectoBox row, Section section)
{
  static const char *const titles[] = { N_ ("Cause"), N_ ("Spent In"), N_ ("Waited For") };
  HectoColor dim = canvas->palette->dim_text;

  hecto_canvas_text (canvas, row, HECTO_ALIGN_START, HECTO_FONT_SMALL_BOLD, canvas->palette->text,
                     _ (titles[section]));
  if (section == SECTION_CAUSES)
    {
      hecto_canvas_text (canvas, row, HECTO_ALIGN_END, HECTO_FONT_SMALL, dim, _ ("Typical"));
      row.width -= canvas->em * NUMBER_WIDTH;
    }
  hecto_canvas_text (canvas, row, HECTO_ALIGN_END, HECTO_FONT_SMALL, dim, _ ("Mean"));
}

static void
draw_bar (const TailChart *self, const HectoCanvas *canvas, HectoBox row, const Bar *bar)
{
  const HectoPalette *palette = canvas->palette;
  double name_width = MIN (row.width * 0.38, canvas->em * 12);
  HectoBox plot = { row.x + name_width, row.y + row.height * 0.2,
                    MAX (row.width - name_width
                             - canvas->em * NUMBER_WIDTH * (1 + (bar->section == SECTION_CAUSES)),
                         0),
                    row.height * 0.6 };

  hecto_canvas_text (canvas, (HectoBox){ row.x, row.y, name_width - canvas->em / 3, row.height },
                     HECTO_ALIGN_START, HECTO_FONT_SMALL, palette->text, bar->name);
  plot.width *= (double) bar->mean / (double) self->longest;
  if (bar->mean > 0)
    hecto_canvas_fill (canvas, plot,
                       bar->section == SECTION_CAUSES ? hecto_cause_get_color (bar->cause, palette)
                                                      : palette->other_bands);

  if (bar->section == SECTION_CAUSES)
    {
      draw_time (canvas, row, bar->typical, palette->dim_text);
      row.width -= canvas->em * NUMBER_WIDTH;
    }
  draw_time (canvas, row, bar->mean, palette->text);
}

static void
draw (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
      HectoDiagramHighlight highlight)
{
  const TailChart *self = (const TailChart *) diagram;

  for (int i = 0; i < self->n_bars; i++)
    {
      HectoBox row = locate (diagram, canvas, box, i);

      /* What has no room is left out whole, and stays within reach of the keys and the text. */
      if (row.y + row.height > box.y + box.height)
        continue;

      if (begins_section (self, i))
        draw_heading (canvas, (HectoBox){ row.x, row.y - row.height, row.width, row.height },
                      self->bars[i].section);
      if (i == highlight.pointed)
        hecto_canvas_fill_rounded (canvas, hecto_box_inset (row, -3), 3, canvas->palette->heading);
      draw_bar (self, canvas, row, &self->bars[i]);
    }
}

/* Pointing */

static HectoDiagramPart
hit_test (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box, double x, double y)
{
  for (int i = 0; i < ((const TailChart *) diagram)->n_bars; i++)
    if (hecto_box_contains (locate (diagram, canvas, box, i), x, y))
      return i;

  return HECTO_NO_PART;
}

static HectoTip *
explain (const HectoDiagram *diagram, HectoDiagramPart part)
{
  const TailChart *self = (const TailChart *) diagram;
  const Bar *bar = &self->bars[part];
  g_autofree char *mean = hecto_format_duration (bar->mean);
  g_autofree char *share = hecto_format_percent ((double) bar->mean / (double) MAX (self->mean, 1));
  g_autofree char *typical = hecto_format_duration (bar->typical);
  g_autofree char *count = hecto_format_count (bar->count);
  HectoTip *tip = hecto_tip_new ("%s", bar->name);

  hecto_tip_add (tip, "%s",
                 bar->section == SECTION_CAUSES   ? hecto_cause_get_meaning (bar->cause)
                 : bar->section == SECTION_NESTED ? _ ("Self time inside the slow instances")
                                                  : _ ("Waits that a thread of this family ended"));
  hecto_tip_add (tip, _ ("%s of each on average, which is %s"), mean, share);
  if (bar->section == SECTION_CAUSES)
    {
      hecto_tip_add (tip, _ ("%s of an instance near the median"), typical);
      hecto_tip_add (tip,
                     ngettext ("The largest part of %s instance",
                               "The largest part of %s instances", bar->count),
                     count);
    }

  return tip;
}

static HectoDiagramPart
step (const HectoDiagram *diagram, HectoDiagramPart from, HectoDiagramStep direction)
{
  gboolean goes_back =
      from != HECTO_NO_PART && (direction == HECTO_STEP_UP || direction == HECTO_STEP_LEFT);
  HectoDiagramPart to = goes_back ? from - 1 : from + 1;

  return to < ((const TailChart *) diagram)->n_bars ? to : HECTO_NO_PART;
}

/* Making */

static void
clear (HectoDiagram *diagram)
{
  for (int i = 0; i < ((TailChart *) diagram)->n_bars; i++)
    g_free (((TailChart *) diagram)->bars[i].name);
}

static double
measure (const HectoDiagram *diagram, double em)
{
  const TailChart *self = (const TailChart *) diagram;

  return em * (1 + ROW_HEIGHT * count_rows (self, 0, self->n_bars - 1));
}

static int
compare_means (const void *a, const void *b)
{
  const Bar *first = a;
  const Bar *second = b;

  return first->mean != second->mean ? (first->mean < second->mean ? 1 : -1)
                                     : (int) first->cause - (int) second->cause;
}

static void
add_parts (TailChart *self, const HectoTail *tail, const GArray *parts, Section section)
{
  for (guint i = 0; i < MIN (parts->len, MAX_PARTS); i++)
    {
      const HectoTailPart *part = &g_array_index (parts, HectoTailPart, i);

      self->bars[self->n_bars++] = (Bar){ section, g_strdup (hecto_tail_get_part_name (tail, part)),
                                          .mean = part->time / tail->instances->len };
    }
}

HectoDiagram *
hecto_tail_chart_new (const HectoTail *tail, HectoTrace *trace, HectoRange range)
{
  static const HectoDiagramClass class = { draw, hit_test, explain, step, clear, locate, measure };
  g_autofree char *title = hecto_tail_dup_title (tail);
  TailChart *self = hecto_diagram_alloc (&class, sizeof *self, trace, range, title);

  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    if (tail->causes.times[cause] > 0 || tail->typical.times[cause] > 0)
      self->bars[self->n_bars++] = (Bar){ SECTION_CAUSES,
                                          g_strdup (hecto_cause_get_title (cause)),
                                          cause,
                                          tail->causes.times[cause] / tail->instances->len,
                                          tail->typical.times[cause] / tail->n_typical,
                                          tail->n_largest[cause] };
  self->n_causes = self->n_bars;
  qsort (self->bars, (gsize) self->n_causes, sizeof (Bar), compare_means);

  add_parts (self, tail, tail->wakers, SECTION_WAKERS);
  if (tail->nested->len > 1)
    add_parts (self, tail, tail->nested, SECTION_NESTED);

  self->mean = tail->total / tail->instances->len;
  self->longest = 1;
  for (int i = 0; i < self->n_bars; i++)
    self->longest = MAX (self->longest, self->bars[i].mean);

  return &self->diagram;
}
