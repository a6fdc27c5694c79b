// Makes and frees kernel instances: the OpenCL kernel objects of one build of a kernel, each of
// which remembers the arguments that it holds.
#include "runtime/module/instance.h"

#include "runtime/build/program.h"

static Status create(const Function *function, const Variant *variant, bool is_first,
                     KernelInstance **instance) {
    size_t size = sizeof **instance + variant->binding_count * sizeof(HeldArgument);
    size_t word_bytes = variant->parameter_bindings * sizeof(uint64_t);
    KernelInstance *made = calloc(1, size + word_bytes + function->kernel->parameter_bytes);
    if (!made) return cudaErrorMemoryAllocation;
    made->words = (uint64_t *)((char *)made + size);
    made->parameters = (unsigned char *)made + size + word_bytes;
    made->kernel = variant->kernel;
    cl_int error = CL_SUCCESS;
    if (!is_first) made->kernel = clCreateKernel(variant->program, function->kernel->entry, &error);
    Status status = status_of(error);
    if (status)
        free(made);
    else
        *instance = made;
    return status;
}

Status instance_get(const Function *function, Variant *variant, unsigned number,
                    KernelInstance **instance) {
    if (number && !variant->node_instances &&
        !(variant->node_instances =
              (KernelInstance **)calloc(MOST_INSTANCES - 1, sizeof(KernelInstance *))))
        return cudaErrorMemoryAllocation;
    KernelInstance **place = number ? &variant->node_instances[number - 1] : &variant->instance;
    if (!*place) TRY(create(function, variant, number == 0, place));
    *instance = *place;
    return cudaSuccess;
}

void instances_close(Variant *variant) {
    for (size_t i = 0; variant->node_instances && i < MOST_INSTANCES - 1; i++) {
        if (variant->node_instances[i]) program_release(NULL, variant->node_instances[i]->kernel);
        free(variant->node_instances[i]);
    }
    free((void *)variant->node_instances);
    free(variant->instance);
}
