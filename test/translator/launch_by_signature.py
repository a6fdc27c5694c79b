"""Launches ir-to-opencl's output from pyopencl, knowing only what --signature says."""

import json
import os
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pyopencl as cl


def translate(work):
    source = Path(__file__).with_name("roots.cu")
    subprocess.run([os.environ["COCL"], "--keep", "-ptx", source], cwd=work, check=True)
    command = [os.environ["IR_TO_OPENCL"], "--inputfile", "roots.bc", "--outputfile", "roots.cl"]
    signature = subprocess.check_output([*command, "--signature"], cwd=work)
    return Path(work, "roots.cl").read_text(), json.loads(signature)


def upload(context, data):
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    return cl.Buffer(context, flags, hostbuf=data)


def segment_bytes(segment):
    contents = bytearray(segment["bytes"])
    for run in segment["data"]:
        data = bytes.fromhex(run["hex"])
        contents[run["offset"] : run["offset"] + len(data)] = data
    return contents


def argument_value(argument, parameters, pointers, segment):
    place = argument.get("parameter"), argument.get("field_offset")
    if argument["kind"] == "value":
        return parameters[place[0]][place[1] : place[1] + argument["bytes"]]
    buffer, offset = (segment, 0) if argument["source"] == "segment" else pointers[place]
    if argument["kind"] == "buffer":
        return buffer
    assert argument["kind"] == "offset"
    return offset.to_bytes(argument["bytes"], "little")


def main():
    with tempfile.TemporaryDirectory() as work:
        source, signature = translate(work)
    (kernel,) = signature["kernels"]
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)

    numbers = np.arange(67, dtype=np.float32) ** 2
    result = np.zeros(133, dtype=np.float32)
    inputs, outputs = upload(context, numbers), upload(context, result)
    segment = upload(context, segment_bytes(signature["segment"]))
    parameters = [struct.pack("<h6x8xq8xq", 2, 60, 64), struct.pack("<f", 0.5)]
    pointers = {(0, 8): (outputs, 5 * 4), (0, 24): (inputs, 3 * 4)}
    assert [len(p) for p in parameters] == [p["bytes"] for p in kernel["parameters"]]

    values = [argument_value(a, parameters, pointers, segment) for a in kernel["arguments"]]
    program = cl.Program(context, source).build("-cl-std=CL1.2")
    cl.Kernel(program, kernel["entry"])(queue, (64,), (32,), *values)
    cl.enqueue_copy(queue, result, outputs)

    wanted = np.zeros_like(result)
    for i in range(60):
        wanted[5 + 2 * i] = (3 + (i ^ 31)) * (2 + i % 2) + 0.5
    np.testing.assert_array_equal(result, wanted)


main()
