#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define HECTO_SAMPLE_URI "resource:///org/hectograph/Hectograph/sample.eventlog.xz"

#define HECTO_TYPE_APPLICATION (hecto_application_get_type ())
G_DECLARE_FINAL_TYPE (HectoApplication, hecto_application, HECTO, APPLICATION, AdwApplication)

HectoApplication *hecto_application_new (void);

G_END_DECLS
