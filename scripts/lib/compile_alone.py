"""compile_alone.py BUILD_FOLDER HEADER...: checks that files include what they use.

In a unity build, a file also sees what the files before it included. Compiling each one apart would
show that, but repeats the same parsing hundreds of times. So each unit is compiled once, with
every file in it declared a Clang submodule, which sees nothing but its own includes. The headers
that are in no unit are compiled apart.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPILER = ["clang++-22", "-std=c++20", "-fsyntax-only", "-w", "-DHWY_COMPILE_ONLY_STATIC"]
# The C++ libraries that several files include. The meaning of <cassert> depends on NDEBUG.
LIBRARY_INCLUDE = re.compile(
    r"^#include <((?!cassert)\w+|(?:fmt|gmock|gtest|nlohmann|yaml-cpp)/.*)>", re.M)
NAMESPACE = re.compile(r"^namespace (refute[\w:]*) \{", re.M)


def read_build(folder: Path) -> tuple[list[str], list[str]]:
    """The unity units, and one set of flags for all, so that they can share the libraries."""
    units = []
    flags = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        if "/Unity/" in entry["file"]:
            units.append(entry["file"])
            words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
            flags += [word for word in words if word.startswith(("-D", "-I", "-isystem"))]
    return units, list(dict.fromkeys(flags))


def project_files(compiler: list[str], unit: str) -> list[Path]:
    rule = subprocess.check_output([*compiler, "-MM", unit], text=True)
    _target, _unit, *files = shlex.split(rule.replace("\\\n", ""))
    return [Path(file).resolve() for file in files]


def library_file(compiler: list[str], name: str) -> Path:
    included = subprocess.run([*compiler, "-xc++", "-M", "-"], input=f"#include <{name}>",
                              stdout=subprocess.PIPE, text=True, check=True).stdout
    return Path(next(word for word in included.split() if word.endswith(f"/{name}"))).resolve()


def write_module(path: Path, declaration: str, files: list[Path]) -> str:
    """Writes a module with one submodule for each file, and returns the flag that loads it."""
    submodules = [f'module file{number} {{ header "{file}" export * }}'
                  for number, file in enumerate(files)]
    path.write_text("\n".join([f"module {declaration} {{", *submodules, "}"]))
    return f"-fmodule-map-file={path}"


def module_flags(compiler: list[str], files: set[Path], scratch: Path) -> list[str]:
    text = "\n".join(file.read_text() for file in files)
    names = sorted(set(LIBRARY_INCLUDE.findall(text)))
    libraries = [library_file(compiler, name) for name in names]
    # An unnamed namespace would be visible only to the first submodule that opens it.
    namespaces = scratch / "namespaces.h"
    namespaces.write_text("".join(f"namespace {name} {{ namespace {{}} }}\n"
                                  for name in set(NAMESPACE.findall(text))))
    return ["-fmodules", "-fno-implicit-module-maps", f"-fmodules-cache-path={scratch}",
            "-Xclang", "-fmodules-local-submodule-visibility", "-include", str(namespaces),
            write_module(scratch / "libraries.modulemap", "libraries [system]", libraries)]


def check(build_folder: Path, headers: set[Path], scratch: Path) -> bool:
    units, flags = read_build(build_folder)
    compiler = [*COMPILER, *flags]
    files_by_unit = {unit: project_files(compiler, unit) for unit in units}
    covered = {file for files in files_by_unit.values() for file in files}
    shared = module_flags(compiler, covered, scratch)

    jobs = [[*shared, write_module(scratch / f"{number}.modulemap", "unit", files),
             "-fmodule-name=unit", unit]
            for number, (unit, files) in enumerate(files_by_unit.items())]
    jobs += [["-xc++", str(header)] for header in sorted(headers - covered)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        codes = list(pool.map(subprocess.call, [[*compiler, *job] for job in jobs]))
    return bool(units) and not any(codes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch_folder:
        all_headers = {Path(header).resolve() for header in sys.argv[2:]}
        sys.exit(0 if check(Path(sys.argv[1]), all_headers, Path(scratch_folder)) else 1)
