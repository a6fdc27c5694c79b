"""Draws the Mandelbrot set with a Numba kernel, as mandelbrot.ppm. See docs/python.md."""

import math

import numpy as np
from numba import cuda

WIDTH, HEIGHT, MOST_STEPS = 960, 640, 200


@cuda.jit
def draw(picture: np.ndarray) -> None:
    x, y = cuda.grid(2)
    if x >= WIDTH or y >= HEIGHT:
        return
    c = complex(3 * x / WIDTH - 2.1, 2 * y / HEIGHT - 1)
    z, steps = 0j, 0
    while steps < MOST_STEPS and abs(z) < 2:
        z = z * z + c
        steps += 1
    for colour in range(3):
        shade = 0.5 - 0.5 * math.cos(steps * (0.06 + 0.04 * colour))
        picture[y, x, colour] = 0 if steps == MOST_STEPS else 255 * shade


picture = cuda.device_array((HEIGHT, WIDTH, 3), np.uint8)
draw[(math.ceil(WIDTH / 16), math.ceil(HEIGHT / 16)), (16, 16)](picture)
with open("mandelbrot.ppm", "wb") as file:
    file.write(f"P6 {WIDTH} {HEIGHT} 255\n".encode() + picture.copy_to_host().tobytes())
print("Drew mandelbrot.ppm on", cuda.get_current_device().name)
