// What the kernel knows of this process, for C and C++.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// `field` is a line of /proc/self/status: VmRSS for the resident size, VmHWM for its peak.
static inline double process_megabytes(const char *field) {
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) abort();
    char line[256];
    double kilobytes = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, field, strlen(field)) == 0)
            kilobytes = strtod(line + strlen(field) + 1, NULL);
    fclose(status);
    return kilobytes / 1024;
}

// Prints the monotonic clock, from which the runner subtracts the time at which it started us, and
// the peak memory so far.
static inline void report_start_up(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    printf("%.6f %.3f\n", (double)now.tv_sec + 1e-9 * (double)now.tv_nsec,
           process_megabytes("VmHWM"));
}
