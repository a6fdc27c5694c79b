"""The GPUs that kernels are built for, and the faults of their drivers that are not ours."""

import re
from dataclasses import dataclass, field

import roots
from driver import Driver
from rocm import Rocm

# What libcocl's experiments would find on the hardware. They can't be made where nothing runs.
BUILTINS = """FUSED_MAD NATIVE_RECIP NATIVE_ROOTS NATIVE_EXP2 NATIVE_LOG2 NATIVE_SINE ORDERS_ZEROS
    SATURATES CONVERTS_HALVES NATIVE_HALVES FUSED_HALVES""".split()
EXPERIMENTS = {"COCL_MAX_LOOP": "0", "COCL_REAL_POINTERS": "3"}
EXPERIMENTS |= {f"COCL_{name}": "1" for name in BUILTINS}
EXPERIMENTS |= {f"COCL_{name}": "0" for name in ("EXACT_FMA", "NATIVE_DENORMALS", "DOT_PRODUCTS")}
EXPERIMENTS |= {"COCL_SOUND_DOUBLES": "0", "COCL_DIVIDES_DOUBLES": "0"}
DOTS = {"COCL_DOT_PRODUCTS": "1"}
RDNA = DOTS | {"COCL_SOUND_DOUBLES": "1"}
# Its mad is an instruction that rounds twice.
GCN = RDNA | {"COCL_FUSED_MAD": "0", "COCL_FUSED_HALVES": "0", "COCL_EXACT_FMA": "1"}


@dataclass(frozen=True)
class Target:
    description: str
    compiler: Driver | Rocm
    experiments: dict[str, str] = field(default_factory=dict)


def mesa(driver: str, shim: str, variables: dict[str, str], root: roots.Root = roots.MESA) -> Driver:
    variables = variables | {"RUSTICL_ENABLE": driver}
    return Driver(root, "libRusticlOpenCL.so.1", variables, f"lib{shim}_noop_drm_shim.so")


# libcocl itself turns its doubles on.
def radeonsi(gpu: str) -> Driver:
    variables = {"AMDGPU_GPU_ID": gpu, "AMD_DEBUG": "cs,stats,asm", "RUSTICL_FEATURES": "fp64"}
    return mesa("radeonsi", "amdgpu", variables)


# Receiver 1 writes commands to a file. Receiver 2 would connect to a simulator.
def intel(family: str, root: roots.Root, **variables: str) -> Driver:
    variables |= {"NEOReadDebugKeys": "1", "SetCommandStreamReceiver": "1"}
    return Driver(root, "intel-opencl/libigdrcl.so", variables | {"ProductFamilyOverride": family})


def rocm(processor: str, wave: int, board: str) -> Target:
    return Target(f"{board}, waves of {wave}", Rocm(roots.ROCM, processor, wave, board))


TARGETS = {
    "rocm-gfx906": rocm("gfx906", 64, "AMD Radeon VII"),
    "rocm-gfx90a": rocm("gfx90a", 64, "AMD Instinct MI210"),
    "rocm-gfx1030": rocm("gfx1030", 32, "AMD Radeon RX 6800"),
    "rocm-gfx1100": rocm("gfx1100", 32, "AMD Radeon RX 7900 XTX"),
    "mesa-gfx803": Target("Radeon RX 580, waves of 64", radeonsi("polaris10"), GCN),
    "mesa-gfx1030": Target("Radeon RX 6800, waves of 32 or 64", radeonsi("navi21"), RDNA),
    "mesa-gfx1100": Target("Radeon RX 7900, waves of 32 or 64", radeonsi("navi31"), RDNA),
    "intel-gen9": Target("Skylake", intel("skl", roots.OLD_INTEL)),
    "intel-xe-lp": Target("Tiger Lake", intel("tgllp", roots.OLD_INTEL)),
    "intel-arc": Target(
        "Arc A series",
        intel("dg2", roots.INTEL, UseAubStream="0", HardwareInfoOverride="2x4x16"),
        DOTS,
    ),
    "adreno": Target("Adreno 740", mesa("freedreno", "freedreno", {"FD_GPU_ID": "740"}), DOTS),
    "apple": Target("M1", mesa("asahi", "asahi", {}), DOTS),
    "mali": Target("Mali-G52", mesa("panfrost", "panfrost", {"PAN_GPU_ID": "7212"}, roots.MESA_ARM)),
}

# The others differ from these mostly in their matrix units, and are built when they are named.
USUAL = [name for name in TARGETS if name not in ("rocm-gfx90a", "rocm-gfx1100", "mesa-gfx1100")]

# The targets, what the failure says, and whose fault it is.
KNOWN_FAULTS: list[tuple[str, str, str]] = []


def known_fault(target: str, failure: str) -> str:
    for targets, words, reason in KNOWN_FAULTS:
        if re.fullmatch(targets, target) and re.search(words, failure):
            return reason
    return ""
