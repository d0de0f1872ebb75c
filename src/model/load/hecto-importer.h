#pragma once

#include "eventlog/input/hecto-source.h"
#include "model/hecto-trace.h"

G_BEGIN_DECLS

/* An importer must recognize its format from this many bytes at the start of a file, because a
 * stream that none has recognized by then is refused. */
#define HECTO_SNIFF_SIZE 64

/* Receives a growing trace of what has been read so far, on the loading thread. */
typedef void (*HectoPreviewFunc) (HectoTrace *trace, gpointer user_data);

typedef struct
{
  HectoProgress *progress;
  GCancellable *cancellable;
  HectoPreviewFunc preview; /* or NULL; an importer need not call it */
  guint64 preview_step;     /* the bytes from one preview to the next */
  gpointer user_data;
  gboolean leaves_out_lanes; /* see hecto_loader_leave_out_lanes() */
} HectoLoadJob;

/* Makes a trace from files of one format. Its texts are marked with N_(). */
typedef struct
{
  const char *name; /* in the plural, for a filter of the file chooser */

  /* The endings of file names, in lower case and ended by NULL. A saved stream gets the first.
   * Names only help the user to find files: the content alone decides the format. */
  const char *const *suffixes;

  /* Returns whether @source, which is already unpacked, begins as this format does. */
  gboolean (*sniff) (const HectoSource *source);

  /* Runs on any thread. The error's message names the cause but not the file. */
  HectoTrace *(*load) (HectoSource *source, const HectoLoadJob *job, GError **error);

  /* A format without events explains itself where they are missed. */
  const char *contents; /* a sentence on what its files hold */
  const char *refusal;  /* what a command that needs events says, and which command to use */
} HectoImporter;

/* All importers, ended by NULL. */
extern const HectoImporter *const hecto_importers[];

/* The eventlog is the only format that can be followed while it grows. */
extern const HectoImporter hecto_eventlog_importer;

/* Never returns NULL. What no importer recognizes goes to the one for eventlogs, whose error says
 * what is wrong with the file. */
const HectoImporter *hecto_importer_find (const HectoSource *source);

/* Use this only to name the format. To decide what to show, ask the trace what it has. */
const HectoImporter *hecto_trace_get_importer (HectoTrace *trace);

G_END_DECLS
