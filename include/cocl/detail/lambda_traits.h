// nvcc's traits of extended lambdas, which are lambdas marked __device__ or __host__ __device__.
// Libraries ask in order to avoid nvcc's stand-ins for them in host code. Clang has no stand-ins.
#pragma once

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
