"""Folders of unpacked Debian packages, which hold the vendors' compilers."""

import platform
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
PYTHON = ("python3-minimal", "libpython3-stdlib")

fetching = threading.Lock()


@dataclass(frozen=True)
class Root:
    name: str
    suite: str
    architecture: str
    packages: tuple[str, ...]

    @property
    def machine(self) -> str:
        return MACHINES[self.architecture]

    @property
    def emulator(self) -> str:
        return "" if self.machine == platform.machine() else f"qemu-{self.machine}-static"

    def fetch(self, roots: Path) -> Path:
        """Returns the root's folder in `roots`, which is made only if it is not there."""
        folder = roots / self.name
        with fetching:
            if not folder.exists():
                print(f"Unpacking {' '.join(self.packages)} in {folder}", file=sys.stderr)
                partial = roots / f"{self.name}.partial"
                script = Path(__file__).parent.with_name("debian-root")
                command = [str(script), self.suite, self.architecture, str(partial), *self.packages]
                subprocess.run(command, check=True)
                partial.rename(folder)
        return folder


MESA_PACKAGES = ("mesa-opencl-icd", "mesa-drm-shim", *PYTHON)
MESA = Root("sid", "sid", "amd64", MESA_PACKAGES)
# Debian builds Mesa's driver for Mali only for Arm.
MESA_ARM = Root("sid-arm64", "sid", "arm64", MESA_PACKAGES)
INTEL = Root("sid-intel", "sid", "amd64", ("intel-opencl-icd", *PYTHON))
# Intel's present driver has dropped Gen9.
OLD_INTEL = Root("bookworm", "bookworm", "amd64", ("intel-opencl-icd", *PYTHON))
ROCM = Root("rocm", "trixie", "amd64", ("rocm-device-libs-17", "libamdhip64-dev"))
