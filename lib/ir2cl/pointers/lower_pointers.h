// What lower_pointers leaves in a kernel for later passes.
#pragma once

// Calls that give the start of shared memory and of the thread's frame.
#define ARENA_CALL "=cocl_arena"
#define FRAME_CALL "=(char *)cocl_frame"
// Takes the context and an address, and gives a global pointer.
#define LOOKUP_CALL "__cocl_look_up"
// Metadata on a load from memory that the kernel does not write.
#define STEADY_MARK "cocl.steady"
