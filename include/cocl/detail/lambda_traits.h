// nvcc's traits of extended lambdas, which are lambdas marked __device__ or __host__ __device__.
// A lambda's type has no trace of its marks, so the driver reads them from the source. A trait asks
// it to by causing a warning that names the lambda, and the driver compiles again with the
// positions of such lambdas in the two macros used below. A system header's warnings are silent, so
// a lambda that only a library like CCCL asks about counts as a plain one. That suits them: they
// ask in order to avoid nvcc's stand-ins for lambdas in host code, and Clang has none.
#pragma once

namespace __cocl {
template <class T> struct AskedLambda { static const AskedLambda one[1]; };

// For a lambda this ends with "(lambda at FILE:LINE:COLUMN)]".
template <class T> constexpr const char *name_with() { return __PRETTY_FUNCTION__; }

constexpr bool ends_with_any(const char *) { return false; }
template <class... More>
constexpr bool ends_with_any(const char *name, const char *ending, More... more) {
    return (__builtin_strlen(name) >= __builtin_strlen(ending) &&
            !__builtin_strcmp(name + __builtin_strlen(name) - __builtin_strlen(ending), ending)) ||
           ends_with_any(name, more...);
}

template <bool answer, __SIZE_TYPE__ question> struct LambdaTrait {
    static constexpr bool value = answer;
};
} // namespace __cocl

// Each list has a comma before every item.
#define __COCL_IS_LAMBDA_IN(list, ...)                                                             \
    (+::__cocl::LambdaTrait<::__cocl::ends_with_any(::__cocl::name_with<__VA_ARGS__>() list),      \
                            sizeof(::__cocl::AskedLambda<__VA_ARGS__>::one + 0)>::value != 0)

#define __nv_is_extended_device_lambda_closure_type(...)                                           \
    __COCL_IS_LAMBDA_IN(__COCL_DEVICE_LAMBDAS, __VA_ARGS__)
#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
    __COCL_IS_LAMBDA_IN(__COCL_HOST_DEVICE_LAMBDAS, __VA_ARGS__)
// Under Clang every lambda's return type is known to the host.
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
    __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)
