"""The GPUs that kernels are built for, and the faults of their drivers that are not ours."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import roots
from driver import Driver
from rocm import Rocm


def answers(**values: int) -> dict[str, str]:
    return {f"COCL_{name}": str(value) for name, value in values.items()}


# What libcocl's experiments are assumed to find on the hardware, since nothing runs here. An
# experiment that has no answer fails. The first are for every target that doesn't say otherwise.
EXPERIMENTS = (
    answers(MAX_LOOP=0, REAL_POINTERS=0, ORDERS_ZEROS=1, SATURATES=1, DOT_PRODUCTS=0)
    | answers(FUSED_MAD=1, WHOLE_MAD=1, EXACT_FMA=0, SOUND_DOUBLES=0, DIVIDES_DOUBLES=0)
    | answers(NATIVE_RECIP=1, NATIVE_ROOTS=1, NATIVE_EXP2=1, NATIVE_LOG2=1, NATIVE_SINE=1)
    | answers(ADDS_DENORMALS=0, ROUNDS_HALVES=1, MATRIX_UNITS=1)
    | answers(NATIVE_DENORMALS=0, CONVERTS_HALVES=1, NATIVE_HALVES=1, FUSED_HALVES=1)
)
DOTS, USM, SVM = answers(DOT_PRODUCTS=1), answers(REAL_POINTERS=2), answers(REAL_POINTERS=3)
RDNA = DOTS | answers(SOUND_DOUBLES=1, REAL_POINTERS=1)
# Its mad is an instruction that rounds twice.
GCN = RDNA | answers(FUSED_MAD=0, FUSED_HALVES=0, EXACT_FMA=1)


@dataclass(frozen=True)
class Target:
    description: str
    compiler: Driver | Rocm
    experiments: dict[str, str] = field(default_factory=dict)


def mesa(
    driver: str, shim: str, variables: dict[str, str], root: roots.Root = roots.MESA
) -> Driver:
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
    return Target(f"{board}, waves of {wave}", Rocm(roots.ROCM, processor, wave, board), SVM)


TARGETS = {
    "rocm-gfx906": rocm("gfx906", 64, "AMD Radeon VII"),
    "rocm-gfx90a": rocm("gfx90a", 64, "AMD Instinct MI210"),
    "rocm-gfx1030": rocm("gfx1030", 32, "AMD Radeon RX 6800"),
    "rocm-gfx1100": rocm("gfx1100", 32, "AMD Radeon RX 7900 XTX"),
    "mesa-gfx803": Target("Radeon RX 580, waves of 64", radeonsi("polaris10"), GCN),
    "mesa-gfx1030": Target("Radeon RX 6800, waves of 32 or 64", radeonsi("navi21"), RDNA),
    "mesa-gfx1100": Target("Radeon RX 7900, waves of 32 or 64", radeonsi("navi31"), RDNA),
    "intel-gen9": Target("Skylake", intel("skl", roots.OLD_INTEL), USM),
    "intel-xe-lp": Target("Tiger Lake", intel("tgllp", roots.OLD_INTEL), USM),
    "intel-arc": Target(
        "Arc A series",
        intel("dg2", roots.INTEL, UseAubStream="0", HardwareInfoOverride="2x4x16"),
        DOTS | USM,
    ),
    "adreno": Target("Adreno 740", mesa("freedreno", "freedreno", {"FD_GPU_ID": "740"}), DOTS),
    "apple": Target("M1", mesa("asahi", "asahi", {}), DOTS),
    "mali": Target(
        "Mali-G52", mesa("panfrost", "panfrost", {"PAN_GPU_ID": "7212"}, roots.MESA_ARM)
    ),
}

# The others differ from these mostly in their matrix units, and are built when they are named.
USUAL = [name for name in TARGETS if name not in ("rocm-gfx90a", "rocm-gfx1100", "mesa-gfx1100")]

# Patterns for a build's file and for its failure, and what is known of it.
KNOWN_FAULTS = [
    (
        r"/intel-(gen9|xe-lp)/language/virtual_functions/destroy",
        "Segmentation fault",
        "22.43 crashes on a load in a loop, which 26.27 builds; libcocl takes the lanes form",
    ),
    (
        r"/apple/language/call_trees/(many|spaces)",
        "Segmentation fault",
        "26.2 reads outside a set of bits, in a loop with scores of ways to go on",
    ),
    (
        r"/adreno/core/math_functions/evaluate_double",
        "^stopped after 30 s",
        "26.2's time grows with the square of a kernel's operations on 64 bits",
    ),
]


def known_fault(source: Path, failure: str) -> str:
    for file, words, reason in KNOWN_FAULTS:
        if re.search(file, str(source)) and re.search(words, failure):
            return reason
    return ""
