// A plan is the list of steps, such as compiling a file or linking, that a command line comes to.
// plan.c makes it and main.c runs it.
#pragma once

#include "commands.h"

typedef enum {
    STEP_COMMAND,     // runs `command`
    STEP_CUDA,        // compiles `input` as far as the phase asks
    STEP_DEVICE_LINK, // links the relocatable device code in `inputs`
    STEP_NVVM,        // makes a relocatable image of the NVVM IR in `inputs`
} StepKind;

typedef struct {
    StepKind kind;
    Words command;
    const char *input;
    Words inputs;
    const char *output; // NULL for standard output
    const char *stem;   // the start of its intermediate files' paths
    const char *dependency_file, *dependency_target;
} BuildStep;

typedef struct {
    const Options *options;
    VECTOR(BuildStep) steps;
    const char *linked; // the program or shared library, if there is one
    Words program;      // what -run runs afterwards
} BuildPlan;

BuildPlan make_plan(const Options *options);

bool writes_image(const Options *options);
// Prints a command under --verbose or --dryrun, and returns whether to run it.
bool announce(const Options *options, Words command);
// Ends the process if the file can't be read.
void require_input(const Options *options, const char *path);
