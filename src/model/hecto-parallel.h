#pragma once

#include <glib.h>

/* Calls @work once on each core, but at most @max_workers times, and waits for them all. The
 * calling thread is one of them. The workers share out the work among themselves. */
void hecto_run_in_parallel (GThreadFunc work, gpointer data, guint64 max_workers);
