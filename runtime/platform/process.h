/* About the running process. */
#pragma once
#include <stddef.h>

size_t process_memory(void); /* resident bytes, or 0 if the system does not say */
