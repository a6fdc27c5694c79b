// NVTX, by which programs annotate themselves for a profiler. As in NVTX when no profiler is
// attached, the calls do nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
};

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
        nvtxStringHandle_t registered;
    } message;
} nvtxEventAttributes_t;

#define __COCL_NVTX(Result, name, Argument, result)                                                \
    static __inline__ Result name(Argument argument) {                                             \
        (void)argument;                                                                            \
        return result;                                                                             \
    }
__COCL_NVTX(void, nvtxMarkA, const char *, )
__COCL_NVTX(void, nvtxMarkEx, const nvtxEventAttributes_t *, )
__COCL_NVTX(int, nvtxRangePushA, const char *, NVTX_NO_PUSH_POP_TRACKING)
__COCL_NVTX(int, nvtxRangePushEx, const nvtxEventAttributes_t *, NVTX_NO_PUSH_POP_TRACKING)
__COCL_NVTX(nvtxRangeId_t, nvtxRangeStartA, const char *, 0)
__COCL_NVTX(nvtxRangeId_t, nvtxRangeStartEx, const nvtxEventAttributes_t *, 0)
__COCL_NVTX(void, nvtxRangeEnd, nvtxRangeId_t, )
#undef __COCL_NVTX
static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameOsThreadA(thread, name) ((void)(thread), (void)(name))
#define nvtxNameCudaStreamA(stream, name) ((void)(stream), (void)(name))
#define nvtxNameCudaEventA(event, name) ((void)(event), (void)(name))
