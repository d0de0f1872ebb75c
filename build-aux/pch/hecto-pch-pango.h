#include <gio/gio.h>
#include <math.h>
#include <pango/pangocairo.h>
