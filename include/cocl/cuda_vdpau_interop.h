// The runtime API's names for VDPAU.
#pragma once

#if __has_include(<vdpau/vdpau.h>)
#include <vdpau/vdpau.h>
#endif

#include "detail/graphics_api.h"
