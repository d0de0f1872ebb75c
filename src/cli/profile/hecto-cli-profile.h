/* What the `profile` command and the flame graph of `export` share. */

#pragma once

#include "analysis/profile/hecto-profile.h"

/* Calls hecto_profile_get(), and shows progress if stderr is a terminal. */
const HectoProfile *hecto_cli_read_profile (HectoTrace *trace, GError **error);
