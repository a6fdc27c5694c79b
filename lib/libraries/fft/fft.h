// libcufft, from the inside. plan.c checks a plan's arguments, execute.c runs it, and engine.c has
// VkFFT do the one thing we ask of it: dense complex transforms in place. Real signals and other
// layouts pass through the kernels of layout.cl.
#pragma once

#include <cocl_opencl.h>
#include <cufft.h>
#include <stdbool.h>

#include "layout.h"

typedef struct Engine Engine;
cufftResult engine_create(const coclQueue *queue, Shape shape, bool is_double, Engine **result);
cufftResult engine_run(Engine *engine, const coclQueue *queue, cl_mem memory, bool inverse);
void engine_destroy(Engine *engine);

typedef enum {
    SIGNAL_COMPLEX,
    SIGNAL_REAL,
    SIGNAL_SPECTRUM /* the half that a real one needs */
} Signal;

typedef struct {
    Signal signal;
    SignalLayout layout, in_place_layout;
} PlanSide;

// What a plan holds in one OpenCL context.
typedef struct {
    unsigned long long context_id;
    Engine *engine;
    cl_kernel read, write;
    cl_mem scratch; // made when first needed
    size_t alignment;
} Resources;

typedef struct {
    cufftType type; // 0 until the plan is made
    bool is_double;
    Shape shape;
    PlanSide input, output;
    cudaStream_t stream;
    Resources resources;
} FftPlan;

FftPlan *find_plan(cufftHandle handle);
SignalLayout dense_layout(Shape shape, Index width);
Index stored_width(Shape shape, Signal signal);

// Makes the resources for the queue's context, unless the plan has them.
cufftResult prepare(FftPlan *plan, const coclQueue *queue);
void release(Resources *resources);
cufftResult result_of(cudaError_t error);
