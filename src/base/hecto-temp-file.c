/* Creates the temporary files behind outputs, and renames or deletes them. */

#include "config.h"

#include "base/hecto-temp-file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef HAVE_XATTR_NAME_POSIX_ACL_ACCESS
#include <sys/xattr.h>

#include <linux/limits.h>
#include <linux/xattr.h>
#endif

#define NEW_FILE_MODE 0666

struct _HectoTempFile
{
  GOutputStream parent_instance;

  int fd;
  char *path;
  char *hidden_path;
  gboolean is_named; /* whether it exists at hidden_path, and so is in named_files */
};

G_DEFINE_FINAL_TYPE (HectoTempFile, hecto_temp_file, G_TYPE_OUTPUT_STREAM)

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* Hidden names
 *
 * A signal handler may run on any thread and cannot take a mutex, so the list has a spin lock. A
 * thread blocks signals while it holds the lock, or its own handler would wait for it for ever. */

static atomic_flag names_lock = ATOMIC_FLAG_INIT;
static GSList *named_files;

static void
lock_names (sigset_t *old_mask)
{
  sigset_t all;

  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, old_mask);
  while (atomic_flag_test_and_set (&names_lock))
    poll (NULL, 0, 1);
}

static void
unlock_names (const sigset_t *old_mask)
{
  atomic_flag_clear (&names_lock);
  pthread_sigmask (SIG_SETMASK, old_mask, NULL);
}

/* It keeps the lock, so that no other thread creates a file before the program has ended. */
static void
end_program_cb (int number)
{
  sigset_t mask;

  lock_names (&mask);
  for (const GSList *link = named_files; link != NULL; link = link->next)
    unlink (((const HectoTempFile *) link->data)->hidden_path);

  (void) signal (number, SIG_DFL);
  sigemptyset (&mask);
  sigaddset (&mask, number);
  pthread_sigmask (SIG_UNBLOCK, &mask, NULL);
  (void) raise (number);

  /* The first process of a container survives its own signal. */
  _exit (128 + number);
}

void
hecto_temp_file_handle_signals (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM };
  struct sigaction action = { .sa_handler = end_program_cb };

  sigfillset (&action.sa_mask);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction old;

      /* A signal that is ignored, as under nohup, stays so. */
      if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction (numbers[i], &action, NULL);
    }
}

static char *
dup_descriptor_path (int fd)
{
  return g_strdup_printf ("/proc/self/fd/%d", fd);
}

/* Links the open file at the hidden path. If none is open, it creates one there with @mode. */
static gboolean
take_hidden_name (HectoTempFile *self, mode_t mode, GError **error)
{
  g_autofree char *unnamed = self->fd >= 0 ? dup_descriptor_path (self->fd) : NULL;
  sigset_t mask;

  lock_names (&mask);
  if (unnamed != NULL)
    self->is_named =
        linkat (AT_FDCWD, unnamed, AT_FDCWD, self->hidden_path, AT_SYMLINK_FOLLOW) == 0;
  else
    {
      self->fd = open (self->hidden_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      self->is_named = self->fd >= 0;
    }

  if (self->is_named)
    named_files = g_slist_prepend (named_files, self);
  else
    fail_with_errno (error);
  unlock_names (&mask);

  return self->is_named;
}

static void
forget_hidden_name (HectoTempFile *self)
{
  sigset_t mask;

  lock_names (&mask);
  named_files = g_slist_remove (named_files, self);
  self->is_named = FALSE;
  unlock_names (&mask);
}

/* Creating */

/* Returns -1 if the system or the file system cannot make such a file, or name it later. */
static int
open_unnamed (const char *folder, mode_t mode)
{
#ifdef HAVE_O_TMPFILE
  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    return open (folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
#endif
  return -1;
}

/* Returns whether @fd now has the access control list of @path, or like it has none. */
static gboolean
copy_acl (const char *path, int fd)
{
#ifdef HAVE_XATTR_NAME_POSIX_ACL_ACCESS
  g_autofree char *acl = g_malloc (XATTR_SIZE_MAX);
  gssize size = getxattr (path, XATTR_NAME_POSIX_ACL_ACCESS, acl, XATTR_SIZE_MAX);

  if (size >= 0)
    return fsetxattr (fd, XATTR_NAME_POSIX_ACL_ACCESS, acl, (gsize) size, 0) == 0;

  /* The new file may have inherited a list from its folder. */
  (void) fremovexattr (fd, XATTR_NAME_POSIX_ACL_ACCESS);
#endif
  return TRUE;
}

/* Where a step fails, as on FAT, the new file stays more private than the old one. */
static void
copy_permissions (HectoTempFile *self, const struct stat *old)
{
  mode_t mode = old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
  gboolean has_same_group = fchown (self->fd, old->st_uid, old->st_gid) == 0
                            || fchown (self->fd, (uid_t) -1, old->st_gid) == 0;

  /* Another group gets no more than everyone had. */
  if (!has_same_group || !copy_acl (self->path, self->fd))
    mode &= ~(mode_t) S_IRWXG | (mode & S_IRWXO) << 3;

  (void) fchmod (self->fd, mode);
}

static HectoTempFile *
create (const char *path, gboolean may_be_unnamed, GError **error)
{
  g_autoptr (HectoTempFile) self = g_object_new (HECTO_TYPE_TEMP_FILE, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  struct stat old;
  gboolean replaces = stat (path, &old) == 0;
  mode_t mode = replaces ? old.st_mode & S_IRWXU : NEW_FILE_MODE;

  self->path = g_strdup (path);
  self->hidden_path = g_strdup_printf ("%s/.hectograph-%08x.part", folder, g_random_int ());
  self->fd = may_be_unnamed ? open_unnamed (folder, mode) : -1;
  if (self->fd < 0 && !take_hidden_name (self, mode, error))
    return NULL;

  if (replaces)
    copy_permissions (self, &old);

  return g_steal_pointer (&self);
}

HectoTempFile *
hecto_temp_file_new (const char *path, GError **error)
{
  return create (path, TRUE, error);
}

HectoTempFile *
hecto_temp_file_new_named (const char *path, GError **error)
{
  return create (path, FALSE, error);
}

/* Writing */

static gssize
hecto_temp_file_write (GOutputStream *stream, const void *buffer, gsize size,
                       GCancellable *cancellable, GError **error)
{
  HectoTempFile *self = HECTO_TEMP_FILE (stream);
  gssize count;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;

  do
    count = write (self->fd, buffer, size);
  while (count < 0 && errno == EINTR);

  if (count < 0)
    fail_with_errno (error);

  return count;
}

gboolean
hecto_temp_file_commit (HectoTempFile *self, GError **error)
{
  /* A link cannot replace a file, so an unnamed file goes by way of the hidden name too. */
  if (!self->is_named && !take_hidden_name (self, 0, error))
    return FALSE;

  /* A network file system may report a full disk only when the file is closed. */
  if (close (g_steal_fd (&self->fd)) != 0 || rename (self->hidden_path, self->path) != 0)
    return fail_with_errno (error);

  forget_hidden_name (self);
  return TRUE;
}

static void
hecto_temp_file_finalize (GObject *object)
{
  HectoTempFile *self = HECTO_TEMP_FILE (object);

  if (self->fd >= 0)
    close (self->fd);

  if (self->is_named)
    {
      unlink (self->hidden_path);
      forget_hidden_name (self);
    }

  g_free (self->path);
  g_free (self->hidden_path);

  G_OBJECT_CLASS (hecto_temp_file_parent_class)->finalize (object);
}

static void
hecto_temp_file_class_init (HectoTempFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_temp_file_finalize;
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = hecto_temp_file_write;
}

static void
hecto_temp_file_init (HectoTempFile *self)
{
  self->fd = -1;
}
