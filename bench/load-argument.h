#pragma once

#include <stdlib.h>

#include "model/load/hecto-loader.h"

/* Loads the log that is a tool's only argument, or says why not and exits. */
static inline HectoTrace *
load_argument (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoInput) input = NULL;
  g_autoptr (HectoLoader) loader = NULL;
  HectoTrace *trace;

  if (argc != 2)
    {
      g_printerr ("Usage: %s LOG\n", argv[0]);
      exit (2);
    }

  input = hecto_input_new_for_argument (argv[1]);
  loader = hecto_loader_new (input);
  trace = hecto_loader_load (loader, NULL, &error);
  if (trace == NULL)
    {
      g_printerr ("%s: %s\n", argv[1], error->message);
      exit (1);
    }

  return trace;
}
