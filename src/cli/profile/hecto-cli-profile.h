/* What the `profile` command and the flame graph of `export` share. */

#pragma once

#include "analysis/profile/hecto-profile.h"

/* The option --by, for a `char *`. NULL stands for time. */
#define HECTO_CLI_PROFILE_MEASURE_ENTRY(text)                                                      \
  {                                                                                                \
    "by", 0, 0, G_OPTION_ARG_STRING, text,                                                         \
        N_ ("Weigh a time profile by time, allocation or entries"), N_ ("MEASURE")                 \
  }

gboolean hecto_cli_parse_profile_measure (const char *name, HectoProfileFlags *flag,
                                          GError **error);
