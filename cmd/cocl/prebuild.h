// Fills the cache with the kernels of what has just been linked (docs/first-run.md).
#pragma once

// Says nothing, and can't fail.
void prebuild_kernels(const char *linked);
