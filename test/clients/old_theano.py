"""Theano 0.8.2 with device=gpu, under Python 2. Its sums and softmax rely on warps in lockstep."""

import numpy as np
import theano
from loaded import assert_ours
from theano import tensor
from theano.misc import check_blas
from theano.sandbox import cuda


def check(build, values, want):
    x = tensor.TensorType("float32", [False] * values.ndim)()
    function = theano.function([x], build(x))
    names = [type(node.op).__name__ for node in function.maker.fgraph.toposort()]
    assert any(name in ("GpuCAReduce", "GpuSoftmax") for name in names), names
    np.testing.assert_allclose(function(values), want, rtol=1e-4, atol=1e-6)


assert cuda.cuda_enabled
_, implementation = check_blas.execute(verbose=False, M=200, N=300, K=400, iters=2)
assert implementation == "GPU", implementation

random = np.random.RandomState(0)
for shape in [(3, 5), (70, 32), (33, 1000)]:
    matrix = random.rand(*shape).astype("float32")
    for axis in (None, 0, 1):
        check(lambda x, axis=axis: (2 * x).sum(axis), matrix, 2 * matrix.sum(axis))
    check(lambda x: (2 * x).max(1), matrix, 2 * matrix.max(1))
    powers = np.exp(matrix)
    check(tensor.nnet.softmax, matrix, powers / powers.sum(1, keepdims=True))
assert_ours("libcocl", "libcocl-blas")
print("PASS")
