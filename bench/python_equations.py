"""Times a model beside a peer on one core, and prints the seconds of a step as JSON, for python.cpp."""
import json
import os
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

import cellarium

GRAY_SCOTT = {"a": {"start": 1, "rate": "0.164 * laplace(a) - a * b^2 + 0.035 * (1 - a)"},
              "b": {"start": "random() < 0.02", "rate": "0.082 * laplace(b) + a * b^2 - 0.095 * b"}}
LENIA = {"A": {"start": "random() * (sin(x / 20) * sin(y / 20) > 0.3)", "next": """clamp(A + 0.1 * (
    2 * exp(-(convolve(A, 13, (4 * r * (1 - r))^4) - 0.15)^2 / (2 * 0.03^2)) - 1), 0, 1)"""}}

# As Ready makes its kernels: a work item takes four cells of a row, and one launch takes one step.
OPENCL = """
#define LAPLACE(u, own) ((float4)(u[left].w, own.xyz) + (float4)(own.yzw, u[right].x) \\
                         + u[up] + u[down] - 4 * own)
kernel void step_once(global const float4* as, global const float4* bs, global float4* next_as,
                      global float4* next_bs) {
    const int x = get_global_id(0), y = get_global_id(1), X = get_global_size(0), Y = get_global_size(1);
    const int here = X * y + x, left = X * y + ((x - 1) & (X - 1)), right = X * y + ((x + 1) & (X - 1));
    const int up = X * ((y - 1) & (Y - 1)) + x, down = X * ((y + 1) & (Y - 1)) + x;
    const float4 a = as[here], b = bs[here];
    next_as[here] = a + 0.164f * LAPLACE(as, a) - a * b * b + 0.035f * (1 - a);
    next_bs[here] = b + 0.082f * LAPLACE(bs, b) + a * b * b - 0.095f * b;
}"""

Peer = Callable[[int], Any]  # Takes so many more steps, and returns the first field.


def numpy_gray_scott(world: cellarium.World) -> Peer:
    a, b = world.field("a"), world.field("b")

    def laplace(u: Any) -> Any:
        return np.roll(u, 1, 0) + np.roll(u, -1, 0) + np.roll(u, 1, 1) + np.roll(u, -1, 1) - 4 * u

    def advance(steps: int) -> Any:
        nonlocal a, b
        for _ in range(steps):
            reaction = a * b * b
            a += 0.164 * laplace(a) - reaction + 0.035 * (1 - a)
            b += 0.082 * laplace(b) + reaction - 0.095 * b
        return a
    return advance


def numpy_lenia(world: cellarium.World) -> Peer:
    cells = world.field("A")
    places = np.fft.fftfreq(len(cells), 1 / len(cells))
    r = np.hypot(places, places[:, None]) / 13
    weights = np.where(r <= 1, (4 * r * (1 - r)) ** 4, 0)
    spectrum = np.fft.rfft2(weights / weights.sum())

    def advance(steps: int) -> Any:
        nonlocal cells
        for _ in range(steps):
            near = np.fft.irfft2(np.fft.rfft2(cells) * spectrum).astype(np.float32)
            cells = np.clip(cells + 0.1 * (2 * np.exp(-(near - 0.15) ** 2 / (2 * 0.03 ** 2)) - 1), 0, 1)
        return cells
    return advance


def opencl_gray_scott(world: cellarium.World) -> Peer:
    os.environ["POCL_MAX_PTHREAD_COUNT"] = os.environ["POCL_CPU_MAX_CU_COUNT"] = "1"
    import pyopencl as cl
    platform = next(each for each in cl.get_platforms() if "Portable" in each.name)
    context = cl.Context(platform.get_devices()[:1])
    queue = cl.CommandQueue(context)
    kernel = cl.Program(context, OPENCL).build("-cl-denorms-are-zero").step_once
    a = world.field("a")
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=world.field(name)) for name in "abab"]

    def advance(steps: int) -> Any:
        for _ in range(steps):
            kernel(queue, (len(a) // 4, len(a)), None, *buffers)
            buffers[:] = buffers[2:] + buffers[:2]
        cl.enqueue_copy(queue, a, buffers[0])
        return a
    return advance


def compare(peer_name: str, side: int, steps: int) -> dict[str, float]:
    """Both take the same steps in turns, and must end with the same mean."""
    world = cellarium.Equations(fields=LENIA if peer_name == "numpy_lenia" else GRAY_SCOTT, width=side,
                                height=side, threads=1)
    try:
        peer = globals()[peer_name](world)
    except (ImportError, StopIteration):
        return {}
    turns = [(timeit.timeit(lambda: world.advance(steps), number=1),
              timeit.timeit(lambda: peer(steps), number=1)) for _ in range(3)]
    assert abs(world.field(world.fields[0]).mean() / peer(0).mean() - 1) < 0.01
    return dict(zip(("ours", "plain"), np.min(turns, axis=0) / steps))


print(json.dumps(compare(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))))
