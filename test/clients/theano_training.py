"""Trains two models by minibatch descent in Theano 1.0, on the CPU and then with device=cuda0.

The losses must agree step by step, and must fall.
"""

import json
import os
import subprocess
import sys

import numpy as np
from loaded import assert_ours

CLASSES, FEATURES, WORDS, BATCH, STEPS = 10, 64, 200, 50, 60


def logistic_regression(theano, tensor, random):
    prototypes = random.randn(CLASSES, FEATURES)
    labels = random.randint(CLASSES, size=BATCH * 8)
    samples = (prototypes[labels] + 2 * random.randn(len(labels), FEATURES)).astype("float32")
    weights = theano.shared(np.zeros((FEATURES, CLASSES), "float32"))
    bias = theano.shared(np.zeros(CLASSES, "float32"))
    x = tensor.fmatrix()
    return x, tensor.dot(x, weights) + bias, [weights, bias], samples, labels


def embedding_network(theano, tensor, random):
    samples = random.randint(WORDS, size=(BATCH * 8, 3))
    shapes = [(WORDS, 16), (48, 32), (32, CLASSES)]
    parameters = [theano.shared((0.3 * random.randn(*s)).astype("float32")) for s in shapes]
    table, first, second = parameters
    x = tensor.lmatrix()
    hidden = tensor.tanh(tensor.dot(table[x.flatten()].reshape((x.shape[0], 48)), first))
    return x, tensor.dot(hidden, second), parameters, samples, samples[:, 0] % CLASSES


def train(model, on_device):
    import theano
    from theano import tensor

    x, scores, parameters, samples, labels = model(theano, tensor, np.random.RandomState(1))
    y = tensor.lvector()
    loss = -tensor.log(tensor.nnet.softmax(scores))[tensor.arange(y.shape[0]), y].mean()
    updates = [(p, p - np.float32(0.5) * theano.grad(loss, p)) for p in parameters]
    step = theano.function([x, y], loss, updates=updates)
    starts = [i * BATCH % len(labels) for i in range(STEPS)]
    losses = [float(step(samples[i : i + BATCH], labels[i : i + BATCH])) for i in starts]

    # Theano falls back to the CPU without a word, and a kernel that never ran changes no weight.
    if on_device:
        assert theano.gpuarray.pygpu_activated
        operations = " ".join(type(node.op).__name__ for node in step.maker.fgraph.toposort())
        wanted = ["GpuGemm", "GpuCrossentropySoftmaxArgmax1HotWithBias", "GpuElemwise"]
        wanted += ["GpuAdvancedIncSubtensor1"] if model is embedding_network else []
        assert all(name in operations for name in wanted), operations
        assert_ours("libcocl", "libcocl-blas", "libcocl-rtc")
    return losses


def losses_on(device):
    flags = os.environ["THEANO_FLAGS"] + ",device=" + device
    command = [sys.executable, __file__, device]
    return json.loads(subprocess.check_output(command, env={**os.environ, "THEANO_FLAGS": flags}))


def main():
    models = [logistic_regression, embedding_network]
    if len(sys.argv) > 1:
        print(json.dumps([train(model, sys.argv[1] != "cpu") for model in models]))
        return
    for model, want, got in zip(models, losses_on("cpu"), losses_on("cuda0")):
        print(f"{model.__name__}: loss {got[0]:.4f} to {got[-1]:.4f}; on the CPU {want[-1]:.4f}")
        np.testing.assert_allclose(got, want, rtol=1e-3, atol=1e-5)
        assert got[-1] < got[0] / 2
    print("PASS")


main()
