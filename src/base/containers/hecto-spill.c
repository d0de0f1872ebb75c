/* The spill file, and the memory that is mapped from it. The file is written with pwrite() before
 * it is mapped, so a full disk gives an error and not a signal. Space is handed out at the end of
 * the file, and given back by punching holes. That is slow and so is put off, since often the whole
 * file is about to be closed. */

#include "config.h"

#include "base/containers/hecto-spill.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/hecto-platform.h"

#define DEFAULT_BUDGET ((gsize) 16 << 20)

/* Address space is cheap, and moving an area is not. */
#define AREA_GROWTH 16

/* Copies share mappings of this size, because a process may have only some 65,000 of them. */
#define WINDOW_SIZE ((guint64) 64 << 20)

/* Linux takes huge pages for a larger write. Those are scarce, and a virtual machine may have to
 * ask its host for them, which made writing 15 times slower. */
#define MAX_WRITE_SIZE ((gsize) 128 << 10)

/* A smaller copy would waste much of its last page. */
#define MIN_SPILLED_COPY ((gsize) 64 << 10)

typedef struct
{
  guint64 offset;
  gsize size;
} Extent;

typedef struct
{
  guint8 *data;
  Extent extent;
  guint n_users; /* its copies, and one more while it is the current window */
} Window;

typedef struct
{
  Window *window; /* NULL if the copy is in memory */
  Extent extent;
  guint64 bytes[];
} Copy;

static _Atomic gsize budget = DEFAULT_BUDGET;
static _Atomic gsize n_resident;

/* The lock guards the variables after it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int file = -1;
static guint64 file_end;
static guint64 n_on_disk;
static GArray *unused_extents; /* that still take up space, or NULL */
static Window *current_window;
static gboolean has_failed; /* Nothing is tried again until some space has been given back. */
static char *failure;

static gsize
round_up (gsize size, gsize step)
{
  return (size + step - 1) / step * step;
}

/* The file. These functions are called with the lock held. */

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "hectograph", NULL);
}

static gboolean
fail (int code)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *name = g_filename_display_name (folder);

  has_failed = TRUE;
  g_free (failure);
  /* Translators: a folder, then a cause such as "No space left on device" */
  failure = g_strdup_printf (_ ("Cannot keep the log’s index in %s: %s. It stays in memory. Set "
                                "XDG_CACHE_HOME to choose another disk."),
                             name, g_strerror (code));
  return FALSE;
}

static gboolean
open_file (void)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *path = g_build_filename (folder, "index-XXXXXX", NULL);

  if (g_mkdir_with_parents (folder, S_IRWXU) != 0
      || (file = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR)) < 0)
    return fail (errno);

  unlink (path);
  return TRUE;
}

static void
punch_holes (void)
{
  g_autoptr (GArray) unused = g_steal_pointer (&unused_extents);

  for (guint i = 0; unused != NULL && i < unused->len; i++)
    hecto_platform_punch_hole (file, g_array_index (unused, Extent, i).offset,
                               g_array_index (unused, Extent, i).size);
}

static gboolean
write_extent (Extent extent, const guint8 *data, gsize size)
{
  struct rlimit limit;

  /* Writing past this limit would raise a signal. */
  if (getrlimit (RLIMIT_FSIZE, &limit) == 0 && extent.offset + extent.size > limit.rlim_cur)
    return fail (EFBIG);

  punch_holes ();
  hecto_platform_preallocate (file, extent.offset, extent.size);
  for (gsize done = 0; done < size;)
    {
      gssize count = HECTO_RETRY_ON_EINTR (pwrite (
          file, data + done, MIN (size - done, MAX_WRITE_SIZE), (off_t) (extent.offset + done)));

      if (count < 0)
        {
          fail (errno);
          hecto_platform_punch_hole (file, extent.offset, extent.size);
          return FALSE;
        }
      done += (gsize) count;
    }

  n_on_disk += extent.size;
  return TRUE;
}

static gboolean
is_usable (void)
{
  return !has_failed && (file >= 0 || open_file ());
}

static void
release_window (Window *window)
{
  if (--window->n_users > 0)
    return;

  munmap (window->data, window->extent.size);
  g_free (window);
}

/* Closing the file also gives its space back on a system that cannot punch holes. */
static void
release_extent (Extent extent)
{
  if (unused_extents == NULL)
    unused_extents = g_array_new (FALSE, FALSE, sizeof (Extent));
  g_array_append_val (unused_extents, extent);
  has_failed = FALSE;
  n_on_disk -= extent.size;
  if (n_on_disk > 0)
    return;

  g_clear_pointer (&unused_extents, g_array_unref);
  g_clear_pointer (&current_window, release_window);
  close (file);
  file = -1;
  file_end = 0;
}

/* Areas */

static gboolean
map_extent (guint8 *place, Extent extent)
{
  return mmap (place, extent.size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file,
               (off_t) extent.offset)
         != MAP_FAILED;
}

void
hecto_spill_area_reserve (HectoSpillArea *self, gsize size)
{
  if (size <= self->size)
    return;

  gsize new_size =
      round_up (MAX (size, AREA_GROWTH * MAX (self->size, HECTO_SPILL_STEP)), HECTO_SPILL_STEP);
  guint8 *data = mmap (NULL, new_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  gboolean is_mapped = data != MAP_FAILED;

  if (self->extents == NULL)
    self->extents = g_array_new (FALSE, FALSE, sizeof (Extent));

  for (gsize i = 0, at = 0; is_mapped && i < self->extents->len;
       at += g_array_index (self->extents, Extent, i++).size)
    is_mapped = map_extent (data + at, g_array_index (self->extents, Extent, i));

  /* Like g_malloc(), this has no way to go on without memory. */
  if (!is_mapped)
    g_error ("Cannot map %" G_GSIZE_FORMAT " bytes: %s", new_size, g_strerror (errno));

  if (self->data != NULL)
    {
      memcpy (data + self->n_spilled, self->data + self->n_spilled,
              self->n_filled - self->n_spilled);
      munmap (self->data, self->size);
    }

  self->data = data;
  self->size = new_size;
  self->n_reused = 0;
}

/* Moves the pages of the @size bytes that have just been written on to the bytes that are filled
 * next, because a fresh page costs more than writing it to the file. The pages must lie in one
 * mapping, so those that were moved before move only as a whole. */
static void
reuse_pages (HectoSpillArea *self, gsize size, gboolean is_shared)
{
  guint8 *place = self->data + self->n_spilled;
  gboolean may_move = !is_shared && (self->n_reused == 0 || self->n_reused == size)
                      && self->n_spilled + 2 * size <= self->size;

  self->n_reused -= MIN (self->n_reused, size);
  if (!may_move)
    return;

  memcpy (place, place + size, self->n_filled - self->n_spilled - size);
  if (hecto_platform_move_pages (place, place + size, size))
    self->n_reused = size;
}

/* Takes back what was written to @extent, because it cannot be mapped. */
static void
read_back (guint8 *place, Extent extent)
{
  int code = errno;

  if (pread (file, place, extent.size, (off_t) extent.offset) != (gssize) extent.size)
    g_error ("Cannot read the index back: %s", g_strerror (errno));

  release_extent (extent);
  fail (code);
}

void
hecto_spill_area_settle (HectoSpillArea *self, gsize n_filled, gboolean is_shared)
{
  n_resident += n_filled - MIN (n_filled, self->n_filled);
  self->n_filled = MAX (self->n_filled, n_filled);

  guint8 *place = self->data + self->n_spilled;
  gsize size = (self->n_filled - self->n_spilled) / HECTO_SPILL_STEP * HECTO_SPILL_STEP;

  if (size == 0 || n_resident <= budget)
    return;

  pthread_mutex_lock (&lock);

  Extent extent = { file_end, size };

  if (is_usable () && write_extent (extent, place, size))
    {
      file_end += size;
      reuse_pages (self, size, is_shared);
      if (map_extent (place, extent))
        {
          g_array_append_val (self->extents, extent);
          self->n_spilled += size;
          n_resident -= size;
        }
      else
        {
          read_back (place, extent);
        }
    }

  pthread_mutex_unlock (&lock);
}

void
hecto_spill_area_clear (HectoSpillArea *self)
{
  if (self->data == NULL)
    return;

  munmap (self->data, self->size);
  n_resident -= self->n_filled - self->n_spilled;

  pthread_mutex_lock (&lock);
  for (guint i = 0; i < self->extents->len; i++)
    release_extent (g_array_index (self->extents, Extent, i));
  pthread_mutex_unlock (&lock);

  g_array_unref (self->extents);
  *self = (HectoSpillArea){ 0 };
}

/* Copies */

/* Finds room for @size bytes in the current window, or else in a new one. */
static gboolean
find_room (gsize size, Extent *extent)
{
  static guint64 next_offset;

  if (current_window == NULL
      || next_offset + size > current_window->extent.offset + current_window->extent.size)
    {
      Window window = { NULL, { file_end, round_up (size, WINDOW_SIZE) }, 1 };

      window.data = mmap (NULL, window.extent.size, PROT_READ, MAP_SHARED, file, (off_t) file_end);
      if (window.data == MAP_FAILED)
        return fail (errno);

      g_clear_pointer (&current_window, release_window);
      current_window = g_memdup2 (&window, sizeof window);
      next_offset = file_end;
      file_end += window.extent.size;
    }

  *extent = (Extent){ next_offset, size };
  next_offset += size;
  return TRUE;
}

static void
free_copy (gpointer data)
{
  g_autofree Copy *copy = data;

  if (copy->window == NULL)
    {
      n_resident -= copy->extent.size;
      return;
    }

  pthread_mutex_lock (&lock);
  release_window (copy->window);
  release_extent (copy->extent);
  pthread_mutex_unlock (&lock);
}

GBytes *
hecto_spill_copy (gconstpointer data, gsize size)
{
  Window *window = NULL;
  Extent extent;

  if (size >= MIN_SPILLED_COPY && n_resident + size > budget)
    {
      pthread_mutex_lock (&lock);
      if (is_usable () && find_room (round_up (size, (gsize) sysconf (_SC_PAGESIZE)), &extent)
          && write_extent (extent, data, size))
        (window = current_window)->n_users++;
      pthread_mutex_unlock (&lock);
    }

  if (window != NULL)
    return g_bytes_new_with_free_func (window->data + (extent.offset - window->extent.offset), size,
                                       free_copy,
                                       g_memdup2 (&(Copy){ window, extent }, sizeof (Copy)));

  Copy *copy = g_malloc (sizeof *copy + size);

  *copy = (Copy){ NULL, { 0, size } };
  n_resident += size;
  return g_bytes_new_with_free_func (memcpy (copy->bytes, data, size), size, free_copy, copy);
}

/* The whole */

void
hecto_spill_trim (void)
{
  pthread_mutex_lock (&lock);
  punch_holes ();
  pthread_mutex_unlock (&lock);
  hecto_platform_trim_malloc ();
}

guint64
hecto_spill_get_disk_size (void)
{
  guint64 size;

  pthread_mutex_lock (&lock);
  size = n_on_disk;
  pthread_mutex_unlock (&lock);
  return size;
}

char *
hecto_spill_take_failure (void)
{
  char *text;

  pthread_mutex_lock (&lock);
  text = g_steal_pointer (&failure);
  pthread_mutex_unlock (&lock);
  return text;
}

void
hecto_spill_set_budget (gsize size)
{
  budget = size;
}
