// The builder is the helper program in which an OpenCL driver's compiler runs, apart from the
// user's program (see main.c). This header joins its parts.
#pragma once

#include "builder/programs.h"

// Answers requests until none has come for a while. Takes the program's arguments.
void serve(char **arguments);

// Readies PoCL for first_launch. From then on no kernel runs in this process.
void intercept_launches(cl_platform_id platform);
Reply first_launch(cl_command_queue queue, cl_program program, const Request *request);
