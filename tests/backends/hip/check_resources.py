#!/usr/bin/env python3
"""Compiles kernels.cpp for AMD architectures, and fails if a kernel spills registers or needs over 64 KiB of LDS."""

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
LDS_BYTES = 64 * 1024


@dataclass(frozen=True)
class Kernel:
    symbol: str
    registers: int
    lds_bytes: int
    stack_bytes: int
    vector_spills: int
    scalar_spills: int

    def faults(self) -> list[str]:
        found = {
            f"{self.vector_spills} vector registers spilled": self.vector_spills > 0,
            f"{self.scalar_spills} scalar registers spilled": self.scalar_spills > 0,
            f"{self.stack_bytes} bytes of stack": self.stack_bytes > 0,
            f"{self.lds_bytes} bytes of LDS": self.lds_bytes > LDS_BYTES,
        }
        return [fault for fault, present in found.items() if present]

    def name(self) -> str:
        demangled = subprocess.run(["c++filt", self.symbol], capture_output=True, text=True, check=True).stdout
        return re.sub(r"\w+::", "", demangled.split("(")[0])


def parse_kernels(assembly: str) -> list[Kernel]:
    """Reads the list of kernels in the YAML metadata at the end of the assembly."""
    kernels = []
    for entry in re.split(r"^  - ", assembly.partition("amdhsa.kernels:")[2].partition("\namdhsa.")[0], flags=re.M)[1:]:
        fields = dict(re.findall(r"^    \.(\w+): +(\S+)$", entry, flags=re.M))
        kernels.append(
            Kernel(
                symbol=fields["name"],
                registers=int(fields["vgpr_count"]),
                lds_bytes=int(fields["group_segment_fixed_size"]),
                stack_bytes=int(fields["private_segment_fixed_size"]),
                vector_spills=int(fields["vgpr_spill_count"]),
                scalar_spills=int(fields["sgpr_spill_count"]),
            )
        )
    return kernels


def check(architecture: str, compiler: list[str]) -> bool:
    options = ["-std=c++17", "-O3", "-xhip", f"--offload-arch={architecture}", "--cuda-device-only", "-S", "-o", "-"]
    command = [*compiler, *options, f"-I{HERE.parents[2] / 'include'}", str(HERE / "kernels.cpp")]
    compiled = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    kernels = parse_kernels(compiled.stdout)
    if compiled.returncode != 0 or not kernels:
        print(f"{architecture}: no kernels came from: {' '.join(command)}")
        return False
    faulty = [kernel for kernel in kernels if kernel.faults()]
    for kernel in faulty:
        print(f"{architecture}: {', '.join(kernel.faults())} in {kernel.name()}")
    print(
        f"{architecture}: {len(kernels)} kernels, {len(faulty)} at fault; at most "
        f"{max(k.registers for k in kernels)} vector registers and {max(k.lds_bytes for k in kernels)} bytes of LDS"
    )
    return not faulty


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("architectures", help="separated by commas, as in gfx90a,gfx1030")
    parser.add_argument("compiler", nargs=argparse.REMAINDER, help="the HIP compiler and the flags that it needs")
    arguments = parser.parse_args()
    if not arguments.compiler:
        parser.error("name the HIP compiler")
    results = [check(architecture, arguments.compiler) for architecture in arguments.architectures.split(",")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
