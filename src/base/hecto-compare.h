/* The three-way comparison that functions for sorting share. */

#pragma once

/* Gives -1, 0 or 1 as a function for sorting does, for numbers of any type. */
#define HECTO_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
