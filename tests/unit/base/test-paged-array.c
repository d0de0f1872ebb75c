/* Versions of a paged array are changed at random, each from any earlier one, and compared with
 * plain arrays. */

#include "base/containers/hecto-paged-array.h"
#include "base/containers/hecto-spill.h"
#include "base/hecto-compare.h"

#define N_VERSIONS 6
#define MAX_LENGTH 3000
#define N_RANKED 10

typedef struct
{
  HectoItemSummary summary;
  GBytes *owned; /* or NULL; the sanitizers tell if it is released too often or too seldom */
} Item;

typedef struct
{
  HectoPagedArray array;
  HectoItemSummary plain[MAX_LENGTH];
  gsize length;
} Version;

static HectoItemSummary
summarize (gconstpointer item)
{
  return ((const Item *) item)->summary;
}

static void
acquire (gpointer item)
{
  if (((Item *) item)->owned != NULL)
    g_bytes_ref (((Item *) item)->owned);
}

static void
release (gpointer item)
{
  g_clear_pointer (&((Item *) item)->owned, g_bytes_unref);
}

static const HectoItemClass item_class = { sizeof (Item), summarize, acquire, release };

static guint
pick (gsize limit)
{
  return (guint) g_test_rand_int_range (0, (gint32) limit);
}

static Version *
begin (const Version *earlier)
{
  Version *self = earlier != NULL ? g_memdup2 (earlier, sizeof *earlier) : g_new0 (Version, 1);

  self->array = hecto_paged_array_begin (&item_class, earlier != NULL ? &earlier->array : NULL);
  return self;
}

static void
free_version (Version *self)
{
  hecto_paged_array_clear (&self->array);
  g_free (self);
}

static void
change (Version *self)
{
  gsize index = pick (MIN (self->length + 200, MAX_LENGTH));

  if (pick (40) == 0)
    {
      index = self->length - pick (self->length / 4 + 1);
      hecto_paged_array_truncate (&self->array, index);
      while (self->length > index)
        self->plain[--self->length] = (HectoItemSummary){ 0 };
      return;
    }

  Item *item = hecto_paged_array_edit (&self->array, index);
  HectoTime from = index + pick (100);

  release (item);
  self->plain[index] = (HectoItemSummary){ { from, from + pick (50) }, pick (20), (guint32) index };
  self->length = MAX (self->length, index + 1);
  *item = (Item){ self->plain[index], g_bytes_new (&index, sizeof index) };
}

static int
compare_ranks (gconstpointer first, gconstpointer second)
{
  const HectoItemSummary *a = first;
  const HectoItemSummary *b = second;

  return a->score != b->score ? HECTO_COMPARE (b->score, a->score) : HECTO_COMPARE (a->id, b->id);
}

static void
check (const Version *self, const Version *other)
{
  HectoRange range = { pick (MAX_LENGTH / 2), pick (MAX_LENGTH) };
  g_autoptr (GArray) overlapping = g_array_new (FALSE, FALSE, sizeof (HectoItemSummary));
  gconstpointer ranked[N_RANKED];
  gsize found = hecto_paged_array_find_overlapping (&self->array, 0, range);

  g_assert_cmpuint (self->array.length, ==, self->length);
  for (gsize i = 0; i < self->length; i++)
    {
      const Item *item = hecto_paged_array_get (&self->array, i);

      g_assert_true (hecto_range_equal (item->summary.extent, self->plain[i].extent));
      g_assert_true (item->owned == NULL
                     || *(const gsize *) g_bytes_get_data (item->owned, NULL) == i);
      if (i >= other->length || !hecto_range_equal (self->plain[i].extent, other->plain[i].extent))
        g_assert_cmpuint (hecto_paged_array_find_unshared (&self->array, i, &other->array), ==, i);
      if (hecto_range_length (hecto_range_intersect (self->plain[i].extent, range)) == 0)
        continue;

      g_assert_cmpuint (found, ==, i);
      found = hecto_paged_array_find_overlapping (&self->array, i + 1, range);
      g_array_append_val (overlapping, self->plain[i]);
    }
  g_assert_cmpuint (found, ==, self->length);

  g_array_sort (overlapping, compare_ranks);
  g_assert_cmpuint (hecto_paged_array_rank (&self->array, range, ranked, N_RANKED), ==,
                    MIN (overlapping->len, N_RANKED));
  for (guint i = 0; i < MIN (overlapping->len, N_RANKED); i++)
    g_assert_cmpuint (summarize (ranked[i]).id, ==,
                      g_array_index (overlapping, HectoItemSummary, i).id);
}

/* Two versions are built at once, so the second cannot use the memory of their common origin. */
static void
test_against_plain_arrays (void)
{
  Version *versions[N_VERSIONS];

  hecto_spill_set_budget (0);
  for (guint i = 0; i < N_VERSIONS; i++)
    hecto_paged_array_finish (&(versions[i] = begin (NULL))->array);

  for (guint round = 0; round < 200; round++)
    {
      const Version *earlier = versions[pick (N_VERSIONS)];
      Version *pair[] = { begin (earlier), begin (earlier) };
      guint kept = pick (2);
      guint place = pick (N_VERSIONS);

      for (guint i = pick (100); i > 0; i--)
        change (pair[pick (2)]);
      free_version (pair[1 - kept]);
      hecto_paged_array_finish (&pair[kept]->array);
      free_version (versions[place]);
      versions[place] = pair[kept];
      for (guint i = 0; i < N_VERSIONS; i++)
        check (versions[i], versions[place]);
    }

  for (guint i = 0; i < N_VERSIONS; i++)
    free_version (versions[i]);
}

static void
test_shares_unchanged_pages (void)
{
  const gsize page = HECTO_ITEMS_PER_PAGE;
  HectoPagedArray first = hecto_paged_array_begin (&item_class, NULL);

  hecto_paged_array_edit (&first, 10 * page - 1);
  hecto_paged_array_finish (&first);

  HectoPagedArray second = hecto_paged_array_begin (&item_class, &first);

  hecto_paged_array_edit (&second, 7 * page + 3);
  hecto_paged_array_finish (&second);
  g_assert_cmpuint (hecto_paged_array_find_unshared (&second, 0, &first), ==, 7 * page);
  g_assert_cmpuint (hecto_paged_array_find_unshared (&second, 8 * page, &first), ==, 10 * page);
  hecto_paged_array_clear (&first);
  hecto_paged_array_clear (&second);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paged-array/against-plain-arrays", test_against_plain_arrays);
  g_test_add_func ("/paged-array/shares-unchanged-pages", test_shares_unchanged_pages);
  return g_test_run ();
}
