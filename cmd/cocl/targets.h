// A target is one architecture that device code is built for. Targets whose code turns out to be
// the same share one translation, and one image holds them all.
#pragma once

#include "options.h"

#include "ir2cl/ir2cl.h"

typedef struct ArchTarget {
    unsigned arch;
    bool is_missing;           // it has no code
    struct ArchTarget *shares; // the target whose code it uses, or NULL if it has its own
    const char *identity;      // for share_code
    LLVMModuleRef module;
    const char *image;
} ArchTarget;

typedef VECTOR(ArchTarget *) TargetList;

typedef struct {
    TargetList all;       // oldest first
    ArchTarget *portable; // the one that must not be missing
    bool tests_arch;      // the source reads the architecture's number
    bool is_quiet;        // -w
    bool is_plain;        // the image is not compressed
    const char *name;     // of what is being compiled, for messages
} ArchTargets;

ArchTargets make_targets(const Options *options, Architectures architectures, unsigned portable,
                         const char *name);
// Those with code of their own, the portable one first.
TargetList distinct_targets(const ArchTargets *targets);
// Makes each of those share the code of the first that has the same identity, if it has one.
void share_code(const ArchTargets *targets);
// Leaves a target without code, and warns with the first error in `messages`.
void drop_target(const ArchTargets *targets, ArchTarget *target, const char *messages);

// Makes each distinct target's image, and returns the text of the image that holds them all. An
// error in the portable target ends the process, and one in another drops that target.
typedef Image *MakeImage(const ArchTarget *target, void *context);
const char *bundle_targets(const ArchTargets *targets, MakeImage *make, void *context);
