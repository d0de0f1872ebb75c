/* Keeps the list of the files that this process is reading. */

#include "base/hecto-input-guard.h"

#include <pthread.h>
#include <unistd.h>

/* This reaches well past the header, which all logs of one GHC have in common. */
#define OPENING_SIZE 65536

struct _HectoInputGuard
{
  char *path; /* NULL for standard input and for a file that is not local */
  gboolean has_status;
  struct stat status;  /* from when the guard was made */
  guint64 created_us;  /* 0 if unknown */
  GByteArray *opening; /* the first bytes that came through a pipe */
  guint64 size;        /* of all that came through it */
};

static pthread_mutex_t guards_lock = PTHREAD_MUTEX_INITIALIZER;
static GSList *guards;

/* A new file may get the inode number of a deleted one, and only this time tells them apart.
 * Returns 0 if the file system does not keep it. */
static guint64
query_created_us (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_TIME_CREATED "," G_FILE_ATTRIBUTE_TIME_CREATED_USEC,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info == NULL)
    return 0;

  return g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_CREATED) * G_USEC_PER_SEC
         + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_CREATED_USEC);
}

HectoInputGuard *
hecto_input_guard_new (GFile *file)
{
  HectoInputGuard *self = g_new0 (HectoInputGuard, 1);

  self->opening = g_byte_array_new ();
  self->path = file != NULL ? g_file_get_path (file) : NULL;
  if (self->path != NULL)
    {
      self->has_status = stat (self->path, &self->status) == 0;
      self->created_us = query_created_us (file);
    }
  else if (file == NULL)
    self->has_status = fstat (STDIN_FILENO, &self->status) == 0;

  pthread_mutex_lock (&guards_lock);
  guards = g_slist_prepend (guards, self);
  pthread_mutex_unlock (&guards_lock);

  return self;
}

void
hecto_input_guard_free (HectoInputGuard *self)
{
  pthread_mutex_lock (&guards_lock);
  guards = g_slist_remove (guards, self);
  pthread_mutex_unlock (&guards_lock);

  g_byte_array_unref (self->opening);
  g_free (self->path);
  g_free (self);
}

void
hecto_input_guard_add_content (HectoInputGuard *self, const void *data, gsize size)
{
  if (self->has_status && S_ISREG (self->status.st_mode))
    return;

  pthread_mutex_lock (&guards_lock);
  g_byte_array_append (self->opening, data, (guint) MIN (size, OPENING_SIZE - self->opening->len));
  self->size += size;
  pthread_mutex_unlock (&guards_lock);
}

static gboolean
begins_with (GFile *file, GBytes *opening)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  g_autoptr (GBytes) bytes = stream != NULL ? g_input_stream_read_bytes (
                                 G_INPUT_STREAM (stream), g_bytes_get_size (opening), NULL, NULL)
                                            : NULL;

  return bytes != NULL && g_bytes_equal (bytes, opening);
}

static gboolean
is_same_inode (const struct stat *a, const struct stat *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

gboolean
hecto_input_guards_protect (GFile *file, const struct stat *status)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) openings = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  guint64 created_us = query_created_us (file);
  gboolean is_input = FALSE;

  pthread_mutex_lock (&guards_lock);
  for (const GSList *link = guards; link != NULL; link = link->next)
    {
      const HectoInputGuard *guard = link->data;

      is_input |= guard->has_status && is_same_inode (&guard->status, status)
                  && (guard->created_us == 0 || guard->created_us == created_us);
      if (guard->path != NULL)
        g_ptr_array_add (paths, g_strdup (guard->path));
      if (guard->size > 0 && guard->size == (guint64) status->st_size)
        g_ptr_array_add (openings, g_bytes_new (guard->opening->data, guard->opening->len));
    }
  pthread_mutex_unlock (&guards_lock);

  /* The window frees guards on its main thread, so a slow disk must not hold the lock. */
  for (guint i = 0; i < paths->len && !is_input; i++)
    {
      struct stat now;

      is_input = stat (paths->pdata[i], &now) == 0 && is_same_inode (&now, status);
    }
  for (guint i = 0; i < openings->len && !is_input; i++)
    is_input = begins_with (file, openings->pdata[i]);

  return is_input;
}
