// Macros for writing a function that passes its arguments on to another, given only their types, as
// the rows of a table have them. PARAMETERS(int, char *) is `int p2, char *p1`, and
// ARGUMENTS(int, char *) is `p2, p1`.
#pragma once

#define PARAMETERS(...) FOR_TYPES(PARAMETER, __VA_ARGS__)
#define ARGUMENTS(...) FOR_TYPES(ARGUMENT, __VA_ARGS__)
// Stops the build if a row's types are not those of its function.
#define CHECK_TYPES(Result, function, ...)                                                         \
    _Static_assert(__builtin_types_compatible_p(__typeof__(function), Result(__VA_ARGS__)),        \
                   "wrong types in the row of " #function)

// Defines function_form, in which stream 0 means the calling thread's own default stream.
#define DEFINE_PER_THREAD(Result, function, form, ...)                                             \
    CHECK_TYPES(Result, function, __VA_ARGS__);                                                    \
    EXPORT Result function##_##form(PARAMETERS(__VA_ARGS__)) {                                     \
        this_thread.per_thread_default = true;                                                     \
        Result outcome = function(ARGUMENTS(__VA_ARGS__));                                         \
        this_thread.per_thread_default = false;                                                    \
        return outcome;                                                                            \
    }

#define PARAMETER(Type, name) Type name
#define ARGUMENT(Type, name) name
#define FOR_TYPES(f, ...)                                                                          \
    TWELFTH(__VA_ARGS__, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, EACH_5, EACH_4, EACH_3, \
            EACH_2, EACH_1, )                                                                      \
    (f, __VA_ARGS__)
#define TWELFTH(a, b, c, d, e, f, g, h, i, j, k, twelfth, ...) twelfth
#define EACH_1(f, Type) f(Type, p1)
#define EACH_2(f, Type, ...) f(Type, p2), EACH_1(f, __VA_ARGS__)
#define EACH_3(f, Type, ...) f(Type, p3), EACH_2(f, __VA_ARGS__)
#define EACH_4(f, Type, ...) f(Type, p4), EACH_3(f, __VA_ARGS__)
#define EACH_5(f, Type, ...) f(Type, p5), EACH_4(f, __VA_ARGS__)
#define EACH_6(f, Type, ...) f(Type, p6), EACH_5(f, __VA_ARGS__)
#define EACH_7(f, Type, ...) f(Type, p7), EACH_6(f, __VA_ARGS__)
#define EACH_8(f, Type, ...) f(Type, p8), EACH_7(f, __VA_ARGS__)
#define EACH_9(f, Type, ...) f(Type, p9), EACH_8(f, __VA_ARGS__)
#define EACH_10(f, Type, ...) f(Type, p10), EACH_9(f, __VA_ARGS__)
#define EACH_11(f, Type, ...) f(Type, p11), EACH_10(f, __VA_ARGS__)
