/* Lets a command that runs a program end in good order on a signal. */

#pragma once

#include <gio/gio.h>

/* Returns a cancellable, which lasts for ever, that SIGINT, SIGTERM and SIGHUP cancel. If a program
 * @shares_terminal, the keys reach it by themselves and do not cancel: a second SIGINT would make
 * GHC's runtime exit without its log. */
GCancellable *hecto_cli_catch_signals (gboolean shares_terminal);

/* Gives those signals back their earlier meaning. */
void hecto_cli_release_signals (void);
