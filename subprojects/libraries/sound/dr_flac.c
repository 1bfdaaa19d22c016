#define DR_FLAC_IMPLEMENTATION
#include <dr_flac.h>
