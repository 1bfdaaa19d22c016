/* Upper case for all of Unicode, whatever the locale. */
#pragma once
#include <stdint.h>

/* The simple mapping, of one character to one. What has no capital comes back unchanged. */
uint32_t unicode_upper(uint32_t character);
