/* What only some C libraries or kernels offer, with a substitute for the others. No code outside
 * src/base may depend on glibc or Linux. The checks are in src/base/meson.build. */

#pragma once

#include <errno.h>
#include <glib.h>
#include <pthread.h>
#include <sys/stat.h>

/* Prefetching in steps of this size suits all common processors. */
#define HECTO_CACHE_LINE_SIZE 64

/* Inlining is forced because GCC drops a call to a function that only prefetches. */
G_ALWAYS_INLINE static inline void
hecto_prefetch (gconstpointer from, gconstpointer to)
{
  for (const guint8 *at = from; at < (const guint8 *) to; at += HECTO_CACHE_LINE_SIZE)
    __builtin_prefetch (at);
}

/* Evaluates a system call again for as long as a signal interrupts it, and gives its result. */
#define HECTO_RETRY_ON_EINTR(call)                                                                 \
  G_GNUC_EXTENSION ({                                                                              \
    gssize result_;                                                                                \
    while ((result_ = (call)) == -1 && errno == EINTR)                                             \
      continue;                                                                                    \
    result_;                                                                                       \
  })

/* Makes malloc return large blocks to the system when they are freed. */
void hecto_platform_tune_malloc (void);

/* Returns malloc's free memory to the system. This may be slow. */
void hecto_platform_trim_malloc (void);

/* Asks the kernel to back @memory with huge pages. The kernel may ignore it. */
void hecto_platform_prefer_huge_pages (gpointer memory, gsize size);

/* Lets the private memory at @to take over the pages of that at @from, if the system can. Returns
 * whether it did. Then @from reads as zeros, and otherwise nothing has changed. */
gboolean hecto_platform_move_pages (gpointer from, gpointer to, gsize size);

/* Announces that a part of a file is about to be written, which may make that faster. */
void hecto_platform_preallocate (int fd, guint64 offset, guint64 size);

/* Gives the disk space of a part of a file back, if the system can. */
void hecto_platform_punch_hole (int fd, guint64 offset, guint64 size);

/* Waits as pthread_cond_wait() does, but for at most @timeout. */
void hecto_platform_cond_wait_for (pthread_cond_t *cond, pthread_mutex_t *mutex, GTimeSpan timeout);

/* Returns when a file was last written, as exactly as the system records it. */
struct timespec hecto_platform_get_mtime (const struct stat *status);

/* Makes a pair of connected Unix sockets that are closed on exec. */
gboolean hecto_platform_open_socket_pair (int fds[2]);

/* Asks for @signal_number when the thread that started this process ends. Call it between fork()
 * and exec(). */
void hecto_platform_follow_parent (int signal_number);

typedef enum
{
  HECTO_WRITERS_UNKNOWN,
  HECTO_WRITERS_NONE,
  HECTO_WRITERS_SOME,
} HectoWriters;

/* Tells whether any process has the file open for writing. @fd must be open only for reading. */
HectoWriters hecto_platform_find_writers (int fd);

/* Tells whether this runs in a Flatpak, and whether it may use the network there or outside one. */
gboolean hecto_platform_is_sandboxed (void);
gboolean hecto_platform_has_network (void);
