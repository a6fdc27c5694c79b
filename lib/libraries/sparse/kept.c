// Device memory that a plan keeps (kept.h). Each piece knows its context, so that after a reset it
// neither uses nor frees an address that may have become the program's.
#include "kept.h"

#include <string.h>

#include "libraries/common/contexts.h"
#include "util/basics.h"

enum { ALIGNMENT = 256 };

struct Kept {
    char *memory;
    unsigned long long context_id;
};

static HandleSet pieces = HANDLE_SET_INIT;

static void forget_piece(void *piece, void *context_id) {
    Kept *kept = piece;
    if (kept->context_id == *(unsigned long long *)context_id) kept->memory = NULL;
}

static void forget_context(unsigned long long context_id, void *unused) {
    (void)unused;
    handles_visit(&pieces, forget_piece, &context_id);
}

static ResetWatch watch = RESET_WATCH_INIT(forget_context);

static cudaError_t note_context(const coclQueue *queue, void *kept) {
    ((Kept *)kept)->context_id = queue->contextId;
    return cudaSuccess;
}

static void fill_piece(Work *work, Kept *kept, const KeptArray *arrays, size_t count) {
    size_t bytes = ALIGNMENT;
    for (size_t i = 0; i < count; i++) bytes += round_up(arrays[i].bytes, ALIGNMENT);
    if (!work_check(work, with_queue(work->stream, note_context, kept)) ||
        !work_check(work, cudaMalloc((void **)&kept->memory, bytes)))
        return;
    char *next = kept->memory;
    for (size_t i = 0; i < count; next += round_up(arrays[i++].bytes, ALIGNMENT)) {
        void *array;
        memcpy(&array, arrays[i].pointer, sizeof array);
        if (array) work_copy(work, next, array, arrays[i].bytes);
        memcpy(arrays[i].pointer, &next, sizeof next);
    }
    work_check(work, cudaStreamSynchronize(work->stream));
}

void keep(Job *job, Kept **kept, const KeptArray *arrays, size_t count) {
    release_kept(kept);
    if (!is_running(job)) return;
    *kept = watch_resets(&watch) ? handle_create(&pieces, sizeof **kept) : NULL;
    if (*kept)
        fill_piece(&job->work, *kept, arrays, count);
    else
        work_check(&job->work, cudaErrorMemoryAllocation);
    if (!is_running(job)) release_kept(kept);
}

bool is_kept(const Kept *kept) { return kept && kept->memory; }

void release_kept(Kept **kept) {
    if (is_kept(*kept)) cudaFree((*kept)->memory);
    destroy_object(&pieces, *kept);
    *kept = NULL;
}
