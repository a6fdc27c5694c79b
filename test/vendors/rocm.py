"""AMD's ROCm driver, which can't start without a GPU. It compiles with Clang and ROCm's device
libraries, and so does this. The answers to queries are what its source, ROCm/clr, would give.
"""

import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import driver_process as query
from cases import make
from compiler import Answers, Build, BuildError, Compiler, Cost, await_output, clang
from roots import Root

PLATFORM = {
    0x900: "FULL_PROFILE",
    0x901: "OpenCL 2.1 AMD-APP (3625.0)",
    0x902: "AMD Accelerated Parallel Processing",
    0x903: "Advanced Micro Devices, Inc.",
    0x904: "cl_khr_icd cl_amd_event_callback",
}

EXTENSIONS = (
    "cl_khr_fp64 cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics cl_khr_3d_image_writes cl_khr_byte_addressable_store "
    "cl_khr_fp16 cl_khr_gl_sharing cl_amd_device_attribute_query cl_amd_media_ops "
    "cl_amd_media_ops2 cl_khr_image2d_from_buffer cl_khr_subgroups cl_khr_depth_images "
    "cl_amd_copy_buffer_p2p cl_amd_assembly_program"
)


def word(value: int) -> bytes:
    return struct.pack("<I", value)


def sizes(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}Q", *values)


def in_hex(answers: dict[int, str | bytes]) -> Answers:
    return {
        str(what): (answer.encode() + b"\0" if isinstance(answer, str) else answer).hex()
        for what, answer in answers.items()
    }


def library_option(root: Path) -> str:
    places = ("usr/lib/*/amdgcn/bitcode", "usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode")
    return f"--rocm-device-lib-path={next(path for at in places for path in root.glob(at))}"


def run_clang(arguments: list[str], cost: Cost) -> str:
    """Returns the machine code."""
    command = [clang(), "-O3", "-S", "-o", "-", *arguments]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, start_new_session=True
        ) as process,
    ):
        await_output(process, cost)
        code = process.communicate()[0].decode()
        log.seek(0)
        if process.returncode:
            raise BuildError(log.read()[:4000] or f"crashed: {process.returncode}")
    called = set(re.findall(r"(\w+)@(?:gotpc)?rel32@lo", code))
    if missing := called - set(re.findall(r"^(\w+):", code, re.MULTILINE)):
        raise BuildError(f"undefined: {' '.join(missing)}")
    return code


@dataclass(frozen=True)
class Rocm:
    root: Root
    processor: str
    wave: int
    board: str

    def open(self, roots: Path, cache: Path) -> Compiler:
        return RocmCompiler(self, self.root.fetch(roots), cache)

    def hip_code(self, roots: Path, source: Path, output: Path) -> str:
        """The machine code that HIP makes of a CUDA file, which is kept in `output`."""
        root = self.root.fetch(roots)
        language = ["-xhip", "--cuda-device-only", f"--offload-arch={self.processor}", "-nogpuinc"]
        headers = [] if root.samefile("/") else ["-isystem", f"{root}/usr/include"]
        headers += ["-w", "-D__HIP_PLATFORM_AMD__", "-include", "__clang_hip_runtime_wrapper.h"]
        headers += ["-include", str(Path(__file__).with_name("include") / "cuda_in_hip.h")]
        command = [clang(), "-O3", "-S", *language, *headers, library_option(root), str(source)]
        if complaint := make(command, source.read_text(), output):
            raise SystemExit(complaint)
        return output.read_text()


def kernel_answers(metadata: str) -> Answers:
    def value(name: str) -> int:
        return int(re.findall(rf"\.{name}: +(\d+)", metadata)[0])

    stated = re.search(r"\.reqd_workgroup_size:\s+- (\d+)\s+- (\d+)\s+- (\d+)", metadata)
    limit, wave = value("max_flat_workgroup_size"), value("wavefront_size")
    return in_hex(
        {
            query.GROUP_LIMIT: sizes(limit),
            query.STATED_GROUP: sizes(*map(int, stated.groups() if stated else "000")),
            query.LOCAL_BYTES: sizes(value("group_segment_fixed_size")),
            query.GROUP_MULTIPLE: sizes(wave),
            query.PRIVATE_BYTES: sizes(value("private_segment_fixed_size")),
            query.SUBGROUP_SIZE: sizes(wave),
            query.SUBGROUP_COUNT: sizes(-(-limit // wave)),
        }
    )


class RocmCompiler(Compiler):
    def __init__(self, gpu: Rocm, root: Path, cache: Path) -> None:
        self.gpu = gpu
        self.flags = ["--target=amdgcn-amd-amdhsa", f"-mcpu={gpu.processor}", library_option(root)]
        self.flags += ["-D__OPENCL_VERSION__=200"]
        super().__init__(cache, (self.flags, Path(clang()).stat().st_mtime))

    def describe(self) -> dict[str, Answers]:
        memory, every_float_flag = 16 << 30, sizes(0xBF)
        device: dict[int, str | bytes] = {
            0x1000: sizes(query.DEVICE_TYPE_GPU),  # TYPE
            0x1001: word(0x1002),  # VENDOR_ID
            0x1002: word(60),  # MAX_COMPUTE_UNITS
            0x1003: word(3),  # MAX_WORK_ITEM_DIMENSIONS
            0x1004: sizes(256),  # MAX_WORK_GROUP_SIZE, which is only what it prefers
            0x1005: sizes(1024, 1024, 1024),  # MAX_WORK_ITEM_SIZES
            0x100C: word(2000),  # MAX_CLOCK_FREQUENCY
            0x100D: word(64),  # ADDRESS_BITS
            0x1010: sizes(memory * 85 // 100 & ~7),  # MAX_MEM_ALLOC_SIZE
            0x1017: sizes(1024),  # MAX_PARAMETER_SIZE
            0x1019: word(1024),  # MEM_BASE_ADDR_ALIGN
            0x101B: every_float_flag,  # SINGLE_FP_CONFIG
            0x101E: sizes(16 << 10),  # GLOBAL_MEM_CACHE_SIZE
            0x101F: sizes(memory),  # GLOBAL_MEM_SIZE
            0x1023: sizes(64 << 10),  # LOCAL_MEM_SIZE
            0x1024: word(0),  # ERROR_CORRECTION_SUPPORT
            0x1025: sizes(1),  # PROFILING_TIMER_RESOLUTION
            0x1026: word(1),  # ENDIAN_LITTLE
            0x1027: word(1),  # AVAILABLE
            0x1028: word(1),  # COMPILER_AVAILABLE
            0x102B: self.gpu.processor,  # NAME
            0x102C: PLATFORM[0x903],  # VENDOR
            0x102D: "3625.0 (HSA1.1,LC)",  # DRIVER_VERSION
            0x102F: "OpenCL 2.0 ",  # VERSION
            0x1030: EXTENSIONS,
            0x1032: sizes(0x3F),  # DOUBLE_FP_CONFIG
            0x1035: word(0),  # HOST_UNIFIED_MEMORY
            0x103D: "OpenCL C 2.0 ",  # OPENCL_C_VERSION
            0x1053: sizes(3),  # SVM_CAPABILITIES: coarse and fine buffers
            0x4038: self.gpu.board,  # BOARD_NAME_AMD
            0x4039: sizes(memory >> 10, memory >> 10),  # GLOBAL_FREE_MEMORY_AMD
            0x4043: word(self.gpu.wave),  # WAVEFRONT_WIDTH_AMD
            0x4031: sizes(1024),  # MAX_WORK_GROUP_SIZE_AMD
        }
        return {"platform": in_hex({**PLATFORM}), "device": in_hex(device)}

    def compile(self, source: Path, options: str, cost: Cost) -> tuple[Build, str]:
        code = run_clang([*self.flags, *options.split(), str(source)], cost)
        listed = re.split(r"^  - ", code.partition("amdhsa.kernels:")[2], flags=re.MULTILINE)
        kernels = {
            name[1]: kernel_answers(metadata)
            for metadata in listed
            if (name := re.search(r"\.symbol: +(\w+)\.kd", metadata))
        }
        spills = map(int, re.findall(r"\.private_segment_fixed_size: +(\d+)", code))
        return Build(kernels=kernels, spill_bytes=max(spills, default=0)), code

    def close(self) -> None:
        """Each build had a process of its own."""
