// Runs one warp of an inlined kernel in lockstep, at compile time and on made-up inputs, to see
// which addresses its lanes touch. What it finds is an example of what can happen, and proves
// nothing.
#pragma once

#include "ir2cl/analysis/flow.h"

typedef uint32_t LaneSet;

// A value in each lane. A guess stands for data that differs between lanes.
typedef struct {
    uint64_t of[WARP_LANES];
    LaneSet guessed;
    bool is_certain; // it follows from constants alone, as a loop's counter may
} SimulationSample;

typedef struct {
    uint32_t warp;              // which one runs; it is the last of its block
    uint32_t block;             // blockIdx, in every axis
    uint32_t argument, spacing; // integer arguments are `argument` plus their position times this
    bool pointers_alias;        // all pointers to global memory are equal, unless they are restrict
    // If the kernel reads threadIdx.y, a row is half a warp unless this is set. Tests that all
    // lanes agree on are then believed.
    bool has_whole_rows;
} Inputs;

typedef struct {
    Value instruction, address;
    const SimulationSample *addresses;
    LaneSet lanes;
    uint64_t bytes;
    bool is_shared;
} SimulatedAccess;

typedef struct Observer {
    // For memory that other threads can reach. A copy reads first, and an atomic only writes.
    void (*read)(struct Observer *observer, const SimulatedAccess *access);
    void (*write)(struct Observer *observer, const SimulatedAccess *access);
    void (*fence)(struct Observer *observer);
    void (*synchronise)(struct Observer *observer);
} Observer;

// Returns whether the integer arguments played any part.
bool simulate_warp(const Flow *flow, Inputs inputs, Observer *observer);
