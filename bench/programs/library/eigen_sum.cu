// flags: --expt-relaxed-constexpr
// The full reduction of Eigen's Tensor module.
#define EIGEN_USE_GPU
#include "bench.h"

#include <unsupported/Eigen/CXX11/Tensor>

BENCHMARK(eigen_sum) {
    int n = scaled(16 << 20);
    std::vector<float> values = random_floats(n);
    DeviceArray<float> d_values(values), d_total(1);
    Eigen::GpuStreamDevice stream;
    Eigen::GpuDevice device(&stream);
    Eigen::TensorMap<Eigen::Tensor<float, 1>> tensor(d_values.data(), n);
    Eigen::TensorMap<Eigen::Tensor<float, 0>> total(d_total.data());
    measure(80, [&] { total.device(device) = tensor.sum(); });
    double want = 0;
    for (float value : values) want += value;
    expect_near(d_total.at(0), want, 1e-4);
}
