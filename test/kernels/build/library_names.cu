// flags: -lcublas -lcublasLt
// Names from the libraries that applications use.
#include "results.cuh"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <nvml.h>

// cuBLAS's functions with 64-bit sizes give the same results as the 32-bit ones.
namespace cublas_64 {
void check() {
    float *x, dot = 0;
    cublasHandle_t handle;
    OK(cudaMallocManaged(&x, 4 * sizeof(float)));
    for (int i = 0; i < 4; i++) x[i] = i + 1;
    OK(cublasCreate(&handle));
    OK(cublasDotEx_64(handle, 4, x, CUDA_R_32F, 1, x, CUDA_R_32F, 1, &dot, CUDA_R_32F, CUDA_R_32F));
    CHECK_NEAR(dot, 30, 0);
    OK(cublasDestroy(handle));
}
} // namespace cublas_64

// The scale attributes of 8-bit float products. Programs name them in code that only newer devices
// reach, so they must be declared even where they are refused.
namespace cublaslt_scale_pointers {
void check() {
    cublasLtMatmulDesc_t product;
    float *scale;
    OK(cudaMalloc(&scale, sizeof(float)));
    OK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    const cublasLtMatmulDescAttributes_t attributes[] = {
        CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
        CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, CUBLASLT_MATMUL_DESC_D_SCALE_POINTER};
    for (auto attribute : attributes) {
        cublasStatus_t status =
            cublasLtMatmulDescSetAttribute(product, attribute, &scale, sizeof scale);
        CHECK(status == CUBLAS_STATUS_SUCCESS || status == CUBLAS_STATUS_NOT_SUPPORTED);
    }
    OK(cublasLtMatmulDescDestroy(product));
}
} // namespace cublaslt_scale_pointers

// A program that opens NVML at run time takes the types of its functions from the header.
namespace nvml_brand {
static_assert(NVML_BRAND_UNKNOWN == 0 && NVML_BRAND_QUADRO == 1 && NVML_BRAND_GEFORCE == 5, "");
static_assert(NVML_BRAND_QUADRO_RTX == 12 && NVML_BRAND_NVIDIA_RTX == 13, "");
decltype(&nvmlDeviceGetBrand) get_brand =
    (nvmlReturn_t(*)(nvmlDevice_t, nvmlBrandType_t *)) nullptr;
} // namespace nvml_brand

int main() {
    cublas_64::check();
    cublaslt_scale_pointers::check();
    return pass();
}
