// Keeps the translator's memory in proportion to a file's largest kernel, however many kernels it
// has. Neither our passes nor LLVM's context free what they allocate, so a large module is split
// into batches of kernels, and each batch goes through the remaining passes in a process of its
// own, one after another. That process links its kernels, with all that they reach, out of the
// module's bitcode, and sends its image back through a pipe.
//
// A module is split twice: before inlining, and again once the optimiser has unrolled its loops,
// which no count beforehand can foresee.
//
// Needs direct calls. Leaves every variable so far with its place in the segment, so that all
// batches agree on it.
#include "ir2cl/batches.h"

#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/ir/kernel.h"
#include "ir2cl/pointers/passes.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A batch's weight is about the number of its instructions once calls are inlined. These limits
// hold each process to 100 or 200 MB, unless one kernel exceeds them.
enum { MOST_WEIGHT_TO_OPTIMISE = 300000, MOST_WEIGHT_TO_PRINT = 30000, KERNEL_WEIGHT = 100 };
// Less text than this compresses much better together with that of other batches.
enum { LEAST_BYTES_TO_PACK = 8 << 20 };

typedef struct Batch {
    size_t first, count;   // of its kernels
    size_t least_packed;   // its process compresses their forms if they have this many bytes
    size_t known_snippets; // those of the image that its parent has already
    int pipe[2];
} Batch;
typedef VECTOR(Batch) Batches;

// Counts no further than `most`. A recursive call adds only itself.
static size_t weight_of(Value function, size_t most, Map *weights) {
    size_t weight = map_get_number(weights, function);
    if (weight) return weight;
    map_put_number(weights, function, 1);
    for (Block block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        FOR_INSTRUCTIONS(instruction, block) {
            Value callee = defined_callee(instruction);
            weight = smaller(most, weight + (callee ? weight_of(callee, most, weights) : 1));
        }
    }
    map_put_number(weights, function, weight);
    return weight;
}

static Batches plan_batches(Values kernels, size_t most) {
    Batches batches = {0};
    Map weights = {0};
    size_t total = most;
    EACH(kernel, kernels) {
        size_t weight = KERNEL_WEIGHT + weight_of(kernel, most, &weights);
        if (total + weight > most) {
            PUSH(batches, (Batch){.first = kernel_index});
            total = 0;
        }
        batches.items[batches.count - 1].count++;
        total += weight;
    }
    return batches;
}

// Replaces the module with one whose functions stay bitcode until they are linked. The linker takes
// an internal one only if it is used.
static LLVMModuleRef shelve(Translation *translation) {
    place_variables(translation);
    pin_variables(translation);
    EACH(kernel, translation->kernels) LLVMSetLinkage(kernel, LLVMInternalLinkage);
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(translation->module);
    LLVMDisposeModule(translation->module);
    translation->module = NULL;
    malloc_trim(0);
    LLVMModuleRef shelved = NULL;
    if (LLVMGetBitcodeModule2(bitcode, &shelved)) die("can't read the module back");
    return shelved;
}

// Narrows the translation to one batch. Its image has only the data that the batch adds.
static void take_batch(Translation *translation, LLVMModuleRef shelved, Batch batch) {
    Image *image = translation->image;
    image->kernels += batch.first;
    image->kernel_count = translation->kernels.count = batch.count;
    image->data_count = image->relocation_count = image->pack_count = 0;
    translation->details += batch.first;
    for (size_t i = 0; i < batch.count; i++)
        LLVMSetLinkage(LLVMGetNamedFunction(shelved, image->kernels[i].name), LLVMExternalLinkage);

    size_t length = 0;
    const char *source = LLVMGetSourceFileName(shelved, &length);
    translation->module = LLVMModuleCreateWithName(copy_text(source, length));
    if (LLVMLinkModules2(translation->module, shelved)) die("can't link a batch of kernels");
    for (size_t i = 0; i < batch.count; i++)
        translation->kernels.items[i] = translation->details[i].function =
            LLVMGetNamedFunction(translation->module, image->kernels[i].name);
}

static size_t text_bytes(const Image *image) {
    size_t bytes = 0;
    for (size_t k = 0; k < image->kernel_count; k++)
        for (size_t f = 0; f < image->kernels[k].form_count; f++)
            bytes += strlen(image->kernels[k].forms[f].text);
    return bytes;
}

void finish_batch(const Translation *translation) {
    const Batch *batch = translation->batch;
    if (!batch) return;
    Image *image = translation->image;
    // The parent needs only the new snippets, but their numbers must hold.
    for (size_t i = 0; i < batch->known_snippets; i++) image->snippets[i] = "";
    bool packs = text_bytes(image) >= batch->least_packed;
    const char *text = !packs || image_pack(image) == IMAGE_OK ? image_write(image) : NULL;
    if (!text) die("out of memory");
    _exit(write_all(batch->pipe[1], text, strlen(text)) ? 0 : 1);
}

static void join_batch(Image *image, Batch batch, const Image *part) {
    for (size_t i = 0; i < batch.count; i++) {
        image->kernels[batch.first + i] = part->kernels[i];
        image->kernels[batch.first + i].pack += (uint32_t)image->pack_count;
    }
    EXTEND(image->packs, image->pack_count, part->packs, part->pack_count);
    EXTEND(image->snippets, image->snippet_count, part->snippets + batch.known_snippets,
           part->snippet_count - batch.known_snippets);
    image->segment_bytes = part->segment_bytes;
    EXTEND(image->data, image->data_count, part->data, part->data_count);
    EXTEND(image->relocations, image->relocation_count, part->relocations, part->relocation_count);
}

// Gives false if the batch had an error, which its process has printed.
static bool await_batch(Image *image, Batch batch, pid_t child) {
    size_t length = 0;
    char *text = read_and_close(batch.pipe[0], &length);
    int status = 0;
    if (!text || waitpid(child, &status, 0) < 0) die("lost the translator: %s", strerror(errno));
    if (WIFSIGNALED(status)) die("the translator ended with: %s", strsignal(WTERMSIG(status)));
    if (status == 0) {
        Image part;
        if (image_read(text, length, &part) != IMAGE_OK) die("can't read back a batch's image");
        join_batch(image, batch, &part);
    }
    free(text);
    return status == 0;
}

static void split(Translation *translation, size_t most_weight, size_t least_packed) {
    Batches batches = plan_batches(translation->kernels, most_weight);
    if (batches.count <= 1) return;
    LLVMModuleRef shelved = shelve(translation);
    bool succeeded = true;
    signal(SIGCHLD, SIG_DFL);
    EACH(batch, batches) {
        batch.least_packed = least_packed;
        batch.known_snippets = translation->image->snippet_count;
        fflush(NULL);
        pid_t child = pipe2(batch.pipe, O_CLOEXEC) == 0 ? fork() : -1;
        if (child < 0) die("can't start a process: %s", strerror(errno));
        close(batch.pipe[child != 0]);
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            batches.items[batch_index] = batch;
            translation->batch = &batches.items[batch_index];
            take_batch(translation, shelved, batch);
            return;
        }
        // After an error the other batches still run, so that theirs are reported too.
        succeeded &= await_batch(translation->image, batch, child);
    }
    if (!succeeded) exit(1);
}

void split_for_optimising(Translation *translation) {
    split(translation, MOST_WEIGHT_TO_OPTIMISE, 0);
}

void split_for_printing(Translation *translation) {
    split(translation, MOST_WEIGHT_TO_PRINT, LEAST_BYTES_TO_PACK);
}
