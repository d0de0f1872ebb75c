/* Wraps the features that only some systems have. Each function works without its feature. */

#include "base/hecto-platform.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#if defined(HAVE_M_MMAP_THRESHOLD) || defined(HAVE_MALLOC_TRIM)
#include <malloc.h>
#endif

#ifdef HAVE_PR_SET_PDEATHSIG
#include <sys/prctl.h>
#endif

#define NSEC_PER_USEC 1000

/* By default glibc raises both thresholds with each large block that is freed, and then keeps the
 * scratch memory of every finished pass. */
void
hecto_platform_tune_malloc (void)
{
#ifdef HAVE_M_MMAP_THRESHOLD
  mallopt (M_MMAP_THRESHOLD, 1 << 20);
  mallopt (M_TRIM_THRESHOLD, 4 << 20);
#endif
}

void
hecto_platform_trim_malloc (void)
{
#ifdef HAVE_MALLOC_TRIM
  malloc_trim (0);
#endif
}

void
hecto_platform_prefer_huge_pages (gpointer memory, gsize size)
{
#ifdef HAVE_MADV_HUGEPAGE
  gsize into_page = (guintptr) memory % (gsize) sysconf (_SC_PAGESIZE);

  madvise ((guint8 *) memory - into_page, size + into_page, MADV_HUGEPAGE);
#endif
}

gboolean
hecto_platform_move_pages (gpointer from, gpointer to, gsize size)
{
#ifdef HAVE_MREMAP_DONTUNMAP
  return mremap (from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP, to) == to;
#else
  return FALSE;
#endif
}

void
hecto_platform_preallocate (int fd, guint64 offset, guint64 size)
{
#ifdef HAVE_FALLOC_FL_PUNCH_HOLE
  fallocate (fd, 0, (off_t) offset, (off_t) size);
#endif
}

void
hecto_platform_punch_hole (int fd, guint64 offset, guint64 size)
{
#ifdef HAVE_FALLOC_FL_PUNCH_HOLE
  fallocate (fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t) offset, (off_t) size);
#endif
}

static struct timespec
get_deadline (clockid_t clock_id, GTimeSpan timeout)
{
  struct timespec now;
  gint64 usec;

  clock_gettime (clock_id, &now);
  usec = now.tv_nsec / NSEC_PER_USEC + timeout;
  return (struct timespec){ .tv_sec = now.tv_sec + usec / G_USEC_PER_SEC,
                            .tv_nsec = usec % G_USEC_PER_SEC * NSEC_PER_USEC };
}

/* The monotonic clock is better, because setting the system's time does not lengthen the wait. */
void
hecto_platform_cond_wait_for (pthread_cond_t *cond, pthread_mutex_t *mutex, GTimeSpan timeout)
{
#ifdef HAVE_PTHREAD_COND_CLOCKWAIT
  struct timespec deadline = get_deadline (CLOCK_MONOTONIC, timeout);

  pthread_cond_clockwait (cond, mutex, CLOCK_MONOTONIC, &deadline);
#else
  struct timespec deadline = get_deadline (CLOCK_REALTIME, timeout);

  pthread_cond_timedwait (cond, mutex, &deadline);
#endif
}

struct timespec
hecto_platform_get_mtime (const struct stat *status)
{
#if defined(HAVE_ST_MTIM)
  return status->st_mtim;
#elif defined(HAVE_ST_MTIMESPEC)
  return status->st_mtimespec;
#else
  return (struct timespec){ .tv_sec = status->st_mtime };
#endif
}

gboolean
hecto_platform_open_socket_pair (int fds[2])
{
#ifdef HAVE_SOCK_CLOEXEC
  return socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, fds) == 0;
#else
  if (socketpair (AF_UNIX, SOCK_STREAM, 0, fds) != 0)
    return FALSE;

  fcntl (fds[0], F_SETFD, FD_CLOEXEC);
  fcntl (fds[1], F_SETFD, FD_CLOEXEC);
  return TRUE;
#endif
}

void
hecto_platform_follow_parent (int signal_number)
{
#ifdef HAVE_PR_SET_PDEATHSIG
  prctl (PR_SET_PDEATHSIG, signal_number);
#endif
}

/* Linux grants a lease for reading only on a file without writers. A network file system refuses
 * leases or says that there is one, so a writer on another machine is never taken for gone. */
HectoWriters
hecto_platform_find_writers (int fd)
{
#ifdef HAVE_F_SETSIG
  /* A writer that comes during the lease raises a signal. This one is ignored by default. */
  fcntl (fd, F_SETSIG, SIGURG);
  if (fcntl (fd, F_SETLEASE, F_RDLCK) == 0)
    {
      fcntl (fd, F_SETLEASE, F_UNLCK);
      return HECTO_WRITERS_NONE;
    }
  if (errno == EAGAIN)
    return HECTO_WRITERS_SOME;
#endif

  return HECTO_WRITERS_UNKNOWN;
}

gboolean
hecto_platform_is_sandboxed (void)
{
  return g_getenv ("FLATPAK_ID") != NULL;
}

gboolean
hecto_platform_has_network (void)
{
  g_autoptr (GKeyFile) info = g_key_file_new ();
  g_auto (GStrv) shared = NULL;

  if (!hecto_platform_is_sandboxed ())
    return TRUE;

  if (g_key_file_load_from_file (info, "/.flatpak-info", G_KEY_FILE_NONE, NULL))
    shared = g_key_file_get_string_list (info, "Context", "shared", NULL, NULL);
  return shared != NULL && g_strv_contains ((const char *const *) shared, "network");
}
