// Programs include this name for the pipeline primitives.
#include "cuda_pipeline_primitives.h"
