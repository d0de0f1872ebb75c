#pragma once

#include "render/timeline/hecto-timeline.h"

/* Asserts the text, with its title, that hovering gives at @time over the first track of a group.
 * In @pattern, * stands for any text and ? for any character. */
static inline void
hecto_test_assert_hover (HectoTrace *trace, const char *group, HectoRange visible, HectoTime time,
                         const char *pattern)
{
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  HectoViewport viewport = { visible, 800, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) };
  g_autoptr (HectoTip) tip = NULL;
  g_autofree char *body = NULL;
  g_autofree char *text = NULL;
  int y;
  int height;

  hecto_timeline_keep_groups (timeline, (const char *const[]){ group, NULL });
  g_assert_cmpuint (hecto_timeline_get_n_groups (timeline), ==, 1);
  hecto_timeline_get_group_heading (timeline, 0, &y, &height);
  tip =
      hecto_timeline_explain (timeline, &viewport, HECTO_TIMELINE_BODY,
                              hecto_timeline_time_to_x (timeline, &viewport, time), y + height + 8);
  g_assert_nonnull (tip);

  body = hecto_tip_dup_body (tip);
  text = g_strjoin ("\n", tip->title, body, NULL);
  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}
