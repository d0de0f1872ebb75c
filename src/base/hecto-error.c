/* Defines the error domain for inputs that cannot be used. */

#include "base/hecto-error.h"

G_DEFINE_QUARK (hecto - error - quark, hecto_error)
