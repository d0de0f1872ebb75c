#pragma once

/* Adopts the user's language and number format. Each program calls it first. */
void hecto_locale_init (void);

/* The folder @built of the build folder if the program runs from there, and else @installed. */
char *hecto_find_data (const char *built, const char *installed);
