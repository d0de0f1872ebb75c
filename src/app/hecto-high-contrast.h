#pragma once

/* Adds high-contrast.css to the style for as long as the desktop asks for high contrast. */
void hecto_high_contrast_install (void);
