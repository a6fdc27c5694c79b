"""PyCUDA compiles with our nvcc, and runs on our driver API."""

import warnings

import numpy as np
import pycuda.autoinit  # noqa: F401
from loaded import assert_ours
from numpy.testing import assert_allclose, assert_array_equal
from pycuda import cumath, curandom, driver, gpuarray
from pycuda.compiler import SourceModule
from pycuda.elementwise import ElementwiseKernel
from pycuda.reduction import ReductionKernel
from pycuda.scan import InclusiveScanKernel

warnings.filterwarnings("error", message="The CUDA compiler succeeded")
a, b = np.random.RandomState(0).rand(2, 5000).astype("float32")
x, y = gpuarray.to_gpu(a), gpuarray.to_gpu(b)

module = SourceModule("""
    __constant__ float bias;
    __global__ void affine(float *out, const float *in, float factor) {
        out[threadIdx.x] = factor * in[threadIdx.x] + bias;
    }""")
driver.memcpy_htod(module.get_global("bias")[0], np.float32(3))
affine, out = module.get_function("affine"), np.zeros(256, "float32")
affine(driver.Out(out), driver.In(a), np.float32(2), block=(256, 1, 1))
assert_allclose(out, 2 * a[:256] + 3, rtol=1e-6)

stream, z = driver.Stream(), gpuarray.zeros(256, "float32")
start = driver.Event().record(stream)
affine.prepare("PPf").prepared_async_call((1, 1), (256, 1, 1), stream, z.gpudata, y.gpudata, -1)
assert driver.Event().record(stream).synchronize().time_since(start) >= 0
assert_allclose(z.get(), 3 - b[:256], rtol=1e-6)

assert_allclose((2 * x + y / (x + 1)).get(), 2 * a + b / (a + 1), rtol=1e-6)
assert_allclose(cumath.sin(x).get(), np.sin(a), atol=1e-6)
assert_allclose((x.astype("complex64") * 1j).get(), a * 1j)
assert_array_equal(x.reshape(50, 100)[10:20, 5:50].get(), a.reshape(50, 100)[10:20, 5:50])

assert_allclose(gpuarray.sum(x).get(), a.sum(), rtol=1e-5)
assert_allclose(gpuarray.dot(x, y).get(), a @ b, rtol=1e-5)
assert gpuarray.max(x).get() == a.max()
count = ReductionKernel(np.int32, "0", "a + b", "x[i] > y[i]", "float *x, float *y")
assert count(x, y).get() == (a > b).sum()
numbers = np.arange(5000, dtype="int32")
assert_array_equal(
    InclusiveScanKernel(np.int32, "a + b")(gpuarray.to_gpu(numbers)).get(), numbers.cumsum()
)

ElementwiseKernel("float k, float *x, float *y", "y[i] = k * x[i] + exp(y[i])")(4, x, y)
assert_allclose(y.get(), 4 * a + np.exp(b), rtol=1e-6)

normal = curandom.XORWOWRandomNumberGenerator().gen_normal(40000, np.float32).get()
assert abs(normal.mean()) < 0.03 and abs(normal.std() - 1) < 0.03

assert_ours("libcocl", "libcocl-rand")
print("PASS")
