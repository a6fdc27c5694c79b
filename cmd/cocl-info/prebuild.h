// Fills the cache with the kernels of programs and libraries, so that their first run need not
// compile them. docs/first-run.md describes it.
#pragma once

// Takes the arguments after --prebuild, which end with NULL, and gives the exit status.
int prebuild(char **arguments);
