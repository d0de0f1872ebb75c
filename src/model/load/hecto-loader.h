#pragma once

#include "eventlog/input/hecto-source.h"
#include "model/load/hecto-importer.h"

G_BEGIN_DECLS

/* Reads a log on all cores and makes a HectoTrace of it. A truncated or damaged log loads;
 * only one that has nothing to show fails, with a HECTO_ERROR or a G_IO_ERROR whose translated
 * message names the cause but not the file. */
#define HECTO_TYPE_LOADER (hecto_loader_get_type ())
G_DECLARE_FINAL_TYPE (HectoLoader, hecto_loader, HECTO, LOADER, GObject)

/* @input may have any format of hecto-importer.h, whatever its name. It may be compressed, and need
 * not be local: a resource:// URI works. */
HectoLoader *hecto_loader_new (HectoInput *input);

/* Names the program whose symbols are tried first for heap bands that have only an address. */
void hecto_loader_set_executable (HectoLoader *self, const char *path);

/* Makes the trace lack the lanes of its capabilities, which take a third of the time of a load and
 * most of its space. That is for a command that never calls hecto_trace_get_lane(). */
void hecto_loader_leave_out_lanes (HectoLoader *self);

/* Makes a load call @func on its own thread with the finished trace. */
void hecto_loader_set_loaded_func (HectoLoader *self, void (*func) (HectoTrace *trace));

/* May be polled from any thread while a load runs. */
const HectoProgress *hecto_loader_get_progress (HectoLoader *self);

/* Returns what has been read of a large log so far, or NULL if there is nothing new since the last
 * call. Only hecto_loader_load_async() makes such previews. */
HectoTrace *hecto_loader_take_preview (HectoLoader *self);

HectoTrace *hecto_loader_load (HectoLoader *self, GCancellable *cancellable, GError **error);

void hecto_loader_load_async (HectoLoader *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
HectoTrace *hecto_loader_load_finish (HectoLoader *self, GAsyncResult *result, GError **error);

/* Loads a source that is already open and unpacked, on the calling thread. */
HectoTrace *hecto_load_source (HectoSource *source, const HectoLoadJob *job, GError **error);

G_END_DECLS
