"""The GPUs that kernels are built for, and the faults of their drivers that are not ours."""

import re
from dataclasses import dataclass, field

import roots
from driver import Driver
from rocm import Rocm

# What libcocl's experiments would find on the hardware. They can't be made where nothing runs.
EXPERIMENTS = {"COCL_MAX_LOOP": "0"}


@dataclass(frozen=True)
class Target:
    description: str
    compiler: Driver | Rocm
    experiments: dict[str, str] = field(default_factory=dict)


def mesa(driver: str, shim: str, root: roots.Root = roots.MESA, **variables: str) -> Driver:
    variables |= {"RUSTICL_ENABLE": driver}
    return Driver(root, "libRusticlOpenCL.so.1", variables, f"lib{shim}_noop_drm_shim.so")


def radeonsi(gpu: str) -> Driver:
    return mesa("radeonsi", "amdgpu", AMDGPU_GPU_ID=gpu, AMD_DEBUG="cs,stats,asm")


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
    "mesa-gfx803": Target("Radeon RX 580, waves of 64", radeonsi("polaris10")),
    "mesa-gfx1030": Target("Radeon RX 6800, waves of 32 or 64", radeonsi("navi21")),
    "mesa-gfx1100": Target("Radeon RX 7900, waves of 32 or 64", radeonsi("navi31")),
    "intel-gen9": Target("Skylake", intel("skl", roots.OLD_INTEL)),
    "intel-xe-lp": Target("Tiger Lake", intel("tgllp", roots.OLD_INTEL)),
    "intel-arc": Target(
        "Arc A series", intel("dg2", roots.INTEL, UseAubStream="0", HardwareInfoOverride="2x4x16")
    ),
    "adreno": Target("Adreno 740", mesa("freedreno", "freedreno", FD_GPU_ID="740")),
    "apple": Target("M1", mesa("asahi", "asahi")),
    "mali": Target("Mali-G52", mesa("panfrost", "panfrost", roots.MESA_ARM, PAN_GPU_ID="7212")),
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
