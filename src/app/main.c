#include "config.h"

#include <malloc.h>

#include "app/hecto-application.h"
#include "eventlog/hecto-locale.h"
#include "eventlog/hecto-output.h"

/* Left alone, malloc raises both limits with each large block that is freed, and then keeps the
 * scratch memory of every finished pass. */
static void
give_back_large_blocks (void)
{
  mallopt (M_MMAP_THRESHOLD, 1 << 20);
  mallopt (M_TRIM_THRESHOLD, 4 << 20);
}

int
main (int argc, char **argv)
{
  g_autoptr (HectoApplication) application = NULL;

  give_back_large_blocks ();
  hecto_locale_init ();
  hecto_output_init ();
  g_set_application_name ("Hectograph");

  application = hecto_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
