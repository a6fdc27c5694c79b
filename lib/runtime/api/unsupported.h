// Defines the functions that one of CUDA's APIs has and cocl lacks, so that a program which names
// them links. Each API lists them in one file of include/cocl/detail, a row for each:
//
//     COCL_UNSUPPORTED(cudaIpcGetMemHandle, cudaIpcMemHandle_t *, void *)
//
// That is the function's name and the types of its parameters. The API's header includes the list
// to declare the functions, and one source file includes it to define them with these macros.
// test/unsupported-table compares the list with the manual.
#pragma once

#include <stdatomic.h>
#include <stdio.h>

// The function returns `refusal`, an expression for the API's not-supported status. Its first call
// also prints its name, since many programs don't look at the status.
#define DEFINE_UNSUPPORTED(Result, refusal, name, ...)                                             \
    __extension__ Result name(__VA_ARGS__) {                                                       \
        static atomic_flag has_said = ATOMIC_FLAG_INIT;                                            \
        say_unsupported(__func__, &has_said);                                                      \
        return refusal;                                                                            \
    }

// The same with no message, where CUDA's own library often refuses and callers expect it to, as
// with a sensor that a GPU lacks. Its rows are spelt COCL_UNAVAILABLE.
#define DEFINE_UNAVAILABLE(Result, refusal, name, ...)                                             \
    __extension__ Result name(__VA_ARGS__) { return refusal; }

__attribute__((noinline, unused)) static void say_unsupported(const char *name,
                                                              atomic_flag *has_said) {
    if (!atomic_flag_test_and_set(has_said)) fprintf(stderr, "cocl: %s is not supported\n", name);
}
