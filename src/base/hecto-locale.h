#pragma once

/* Adopts the user's language and number format. Each program calls this first. */
void hecto_locale_init (void);
