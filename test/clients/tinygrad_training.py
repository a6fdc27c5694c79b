"""tinygrad trains a small network with its default JIT, which replays each step as a CUDA graph.

NumPy takes the same steps from the same start, and the losses and weights must agree.
"""

import numpy as np
from loaded import assert_ours
from tinygrad import Device, Tensor, TinyJit

STEPS, RATE = 30, 0.3
generator = np.random.default_rng(1)
inputs = generator.uniform(-1, 1, (STEPS, 64, 4)).astype(np.float32)
targets = np.tanh(inputs[..., :2] - inputs[..., 2:])
first = generator.normal(0, 0.5, (4, 16)).astype(np.float32)
second = generator.normal(0, 0.5, (16, 2)).astype(np.float32)
weights = [Tensor(first.copy()).realize(), Tensor(second.copy()).realize()]


@TinyJit
def step(batch: Tensor, wanted: Tensor) -> Tensor:
    loss = ((batch @ weights[0]).tanh() @ weights[1] - wanted).square().mean()
    gradients = loss.gradient(*weights)
    Tensor.realize(loss, *gradients)
    Tensor.realize(*(w.assign(w - RATE * g) for w, g in zip(weights, gradients)))
    return loss


assert Device.DEFAULT == "CUDA", Device.DEFAULT
losses = []
for batch, wanted in zip(inputs, targets):
    losses.append(step(Tensor(batch).realize(), Tensor(wanted).realize()).item())
    hidden = np.tanh(batch @ first)
    error = hidden @ second - wanted
    np.testing.assert_allclose(losses[-1], np.mean(error**2), rtol=1e-3)
    slope = 2 * error / error.size
    first -= RATE * batch.T @ (slope @ second.T * (1 - hidden**2))
    second -= RATE * hidden.T @ slope

np.testing.assert_allclose(weights[0].numpy(), first, atol=1e-4)
np.testing.assert_allclose(weights[1].numpy(), second, atol=1e-4)
assert losses[-1] < losses[0] / 10, losses
assert_ours("libcocl", "libcocl-rtc")
print(f"The loss fell from {losses[0]:.4f} to {losses[-1]:.4f} in {STEPS} steps\nPASS")
