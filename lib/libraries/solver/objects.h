// Making, checking and destroying the objects that cuSOLVER hands to a program.
#pragma once

#include "libraries/common/contexts.h"
#include "libraries/common/handles.h"
#include "solver.h"

// `missing` is the status for an object that is not in the set.
static inline cusolverStatus_t check_object(HandleSet *set, const void *object,
                                            cusolverStatus_t missing, bool arguments_are_valid) {
    if (!handle_exists(set, object)) return missing;
    return arguments_are_valid ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

#define DEFINE_OBJECT(create, destroy, Type, name, set, missing)                                   \
    cusolverStatus_t create(Type *name) {                                                          \
        if (!name) return CUSOLVER_STATUS_INVALID_VALUE;                                           \
        if (!open_device()) return CUSOLVER_STATUS_NOT_INITIALIZED;                                \
        *name = handle_create(&set, sizeof **name);                                                \
        return *name ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;                     \
    }                                                                                              \
    cusolverStatus_t destroy(Type name) {                                                          \
        cusolverStatus_t status = check_object(&set, name, missing, true);                         \
        if (status == CUSOLVER_STATUS_SUCCESS) handle_destroy(&set, name);                         \
        return status;                                                                             \
    }
