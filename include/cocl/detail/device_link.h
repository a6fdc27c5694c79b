// The body of the object that a device link writes. It follows the definition of `image`, and is
// followed by a COCL_LINKED_OBJECT for each object whose device code went into that image.
#pragma once

// libcudart's description of a device binary.
static const struct {
    int magic, version;
    const char *data;
    const void *unused;
} wrapper = {0x466243b1, 1, image, 0};

extern void **__cudaRegisterFatBinary(const void *wrapper);
extern void __cudaRegisterFatBinaryEnd(void **handle);
extern void __cudaUnregisterFatBinary(void **handle);
extern int __cxa_atexit(void (*function)(void **), void *argument, void *library);
extern __attribute__((visibility("hidden"))) void *__dso_handle;

// The runtime gives every registration of one image the same module.
static void register_object(void (*register_symbols)(void **handle)) {
    void **handle = __cudaRegisterFatBinary(&wrapper);
    register_symbols(handle);
    __cudaRegisterFatBinaryEnd(handle);
    __cxa_atexit(__cudaUnregisterFatBinary, handle, &__dso_handle);
}

// Weak, so that a program's own device link overrides one that a static library brings along.
#define COCL_LINKED_OBJECT(id)                                                                     \
    __attribute__((weak, visibility("hidden"))) const char __cocl_linked__nv_##id = 0;             \
    __attribute__((weak, visibility("hidden"))) void __cudaRegisterLinkedBinary__nv_##id(          \
        void (*register_symbols)(void **handle)) {                                                 \
        register_object(register_symbols);                                                         \
    }
