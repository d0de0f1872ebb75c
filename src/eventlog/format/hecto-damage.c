/* Puts a damaged part of a log into words for the user. */

#include "config.h"

#include "eventlog/format/hecto-damage.h"

#include <glib/gi18n.h>

static char *
describe_cause (HectoDamageCause cause)
{
  switch (cause)
    {
    case HECTO_DAMAGE_UNDECLARED_ID:
      return g_strdup (_ ("an event of an undeclared type"));
    case HECTO_DAMAGE_OVERRUN:
      return g_strdup (_ ("an event that does not fit its block"));
    case HECTO_DAMAGE_TIME:
      return g_strdup (_ ("an event with an impossible time"));
    case HECTO_DAMAGE_CAP_LIMIT:
      return g_strdup_printf (_ ("a capability past the limit of %d"), HECTO_MAX_CAPS);
    case HECTO_DAMAGE_HEADER:
      return g_strdup (_ ("a damaged header"));
    case HECTO_DAMAGE_INTERLEAVED:
      return g_strdup (_ ("the rest of a block that another was written into"));
    }

  g_return_val_if_reached (NULL);
}

char *
hecto_damage_describe (const HectoDamage *self)
{
  g_autofree char *cause = describe_cause (self->cause);
  g_autofree char *offset = g_strdup_printf ("%" G_GUINT64_FORMAT, self->offset);
  g_autofree char *size = g_format_size_full (self->size, G_FORMAT_SIZE_IEC_UNITS);

  /* Translators: a number, a cause such as "a damaged header", and a size such as "2 MiB". */
  return g_strdup_printf (_ ("At byte %s there is %s; %s had to be skipped."), offset, cause, size);
}
