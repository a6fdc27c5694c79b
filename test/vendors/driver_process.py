"""The process in which a vendor's OpenCL driver runs, under the Python of the driver's own root.

It reads one request a line as JSON, and writes one reply a line. What the driver prints goes to
standard error. Answers to OpenCL's queries are written in hexadecimal, by the query's number.
"""

import json
import os
import sys
from ctypes import (
    CDLL,
    byref,
    c_char_p,
    c_int,
    c_size_t,
    c_ulong,
    c_void_p,
    create_string_buffer,
)
from typing import Any

PLATFORM_QUERIES = range(0x900, 0x910)
# Those of OpenCL itself, of Khronos's extensions, and of the vendors'.
DEVICE_QUERIES = [*range(0x1000, 0x1080), *range(0x2000, 0x2080), *range(0x4000, 0x4280)]
GROUP_LIMIT, STATED_GROUP, LOCAL_BYTES, GROUP_MULTIPLE, PRIVATE_BYTES = range(0x11B0, 0x11B5)
INTEL_SPILL_BYTES = 0x4109
GROUP_QUERIES = [*range(GROUP_LIMIT, PRIVATE_BYTES + 1), INTEL_SPILL_BYTES]
SUBGROUP_SIZE, SUBGROUP_COUNT = 0x2033, 0x2034
KERNEL_NAMES, BUILD_LOG, DEVICE_TYPE_GPU = 0x1168, 0x1183, 4


def ask(function: Any, *subject: object) -> bytes | None:
    size = c_size_t()
    if function(*subject, c_size_t(0), None, byref(size)):
        return None
    answer = create_string_buffer(size.value)
    return None if function(*subject, size, answer, None) else answer.raw


def text_of(answer: bytes | None) -> str:
    return (answer or b"").rstrip(b"\0").decode(errors="replace")


def in_hex(answers: dict[int, bytes | None]) -> dict[int, str]:
    return {what: answer.hex() for what, answer in answers.items() if answer is not None}


class Device:
    def __init__(self) -> None:
        self.cl = cl = CDLL("libOpenCL.so.1")
        for maker in (cl.clCreateContext, cl.clCreateProgramWithSource, cl.clCreateKernel):
            maker.restype = c_void_p
        self.platform, self.id = c_void_p(), c_void_p()
        cl.clGetPlatformIDs(1, byref(self.platform), None)
        if cl.clGetDeviceIDs(self.platform, c_ulong(DEVICE_TYPE_GPU), 1, byref(self.id), None):
            sys.exit("the driver has no GPU")
        self.context = c_void_p(cl.clCreateContext(None, 1, byref(self.id), None, None, None))

    def describe(self) -> dict[str, object]:
        platform = {n: ask(self.cl.clGetPlatformInfo, self.platform, n) for n in PLATFORM_QUERIES}
        device = {n: ask(self.cl.clGetDeviceInfo, self.id, n) for n in DEVICE_QUERIES}
        return {"platform": in_hex(platform), "device": in_hex(device)}

    def describe_kernel(self, kernel: c_void_p) -> dict[int, str]:
        answers = {
            n: ask(self.cl.clGetKernelWorkGroupInfo, kernel, self.id, n) for n in GROUP_QUERIES
        }
        stated = answers[STATED_GROUP] or b""
        group = stated if any(stated) else answers[GROUP_LIMIT] or b""
        for n in (SUBGROUP_SIZE, SUBGROUP_COUNT):
            size = c_size_t(len(group))
            answers[n] = ask(self.cl.clGetKernelSubGroupInfo, kernel, self.id, n, size, group)
        return in_hex(answers)

    def build(self, source: str, options: str) -> dict[str, object]:
        cl, kernels = self.cl, {}
        text = c_char_p(source.encode())
        program = c_void_p(cl.clCreateProgramWithSource(self.context, 1, byref(text), None, None))
        error = c_int(cl.clBuildProgram(program, 1, byref(self.id), options.encode(), None, None))
        log = text_of(ask(cl.clGetProgramBuildInfo, program, self.id, BUILD_LOG))
        names = "" if error else text_of(ask(cl.clGetProgramInfo, program, KERNEL_NAMES))
        for name in filter(None, names.split(";")):
            kernel = c_void_p(cl.clCreateKernel(program, name.encode(), byref(error)))
            if error:
                break
            kernels[name] = self.describe_kernel(kernel)
            cl.clReleaseKernel(kernel)
        cl.clReleaseProgram(program)
        cl.fflush(None)
        failure = f"error {error.value}\n{log}" if error else ""
        return {"failure": failure, "kernels": kernels}


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    device = Device()
    print(json.dumps(device.describe()), file=replies, flush=True)
    for line in sys.stdin:
        print(json.dumps(device.build(**json.loads(line))), file=replies, flush=True)


if __name__ == "__main__":
    main()
