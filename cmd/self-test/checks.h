// A check is a function that runs a few kernels and compares their results with the host's. It
// returns if they agree, and otherwise calls fail.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    void (*run)(void);
} Check;

// Each list ends with an empty row.
extern const Check arithmetic_checks[], warp_checks[], atomic_checks[], pointer_checks[],
    order_checks[];

// Says what is wrong, in one line, and ends the process.
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *pattern, ...);

#ifdef __cplusplus
}
#endif
