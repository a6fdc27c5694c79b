// The clocks that a kernel can read: PTX's %clock and %globaltimer. On a device with no counter,
// time passes as a thread reads it, so that timed waits still end.
#include "device/support/support.h"

enum { TICKS_PER_READING = 1000 };

__attribute__((const)) unsigned long long *__cocl_thread_variable_ticks(void);
unsigned long long __cocl_clock64(void), __cocl_global_timer(void);

static unsigned long long or_counted(unsigned long long reading) {
    return reading ? reading : (*__cocl_thread_variable_ticks() += TICKS_PER_READING);
}

unsigned long long __cocl_read_clock(void) { return or_counted(__cocl_clock64()); }
unsigned long long __cocl_read_timer(void) { return or_counted(__cocl_global_timer()); }
