"""What the harness benchmarks share: running refute, a shell loop, and a table."""

import json
import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests" / "programs"
# The shell loop is a baseline, so its programs get the compiler's best.
LOOP_OPTIMIZATION = ["-O3", "-march=native"]
LOOP_FLAGS = [*LOOP_OPTIMIZATION, "-static", "-std=gnu++20", "-w"]
# The macros by which the compiler announces them, the widest first.
INSTRUCTION_SETS = {
    "__AVX512BW__": "AVX-512",
    "__AVX2__": "AVX2",
    "__SSE4_2__": "SSE4",
    "__SSE2__": "SSE2",
    "__ARM_FEATURE_SVE": "SVE",
    "__ARM_NEON": "NEON",
}
ROUNDS = 3

Word = str | Path | int

# Each command is a bash array, so that its words are never expanded. A difference does not stop the
# loop: the programs are right, but may end with a blank line, which cmp does not forgive.
SHELL_LOOP = """
set -e
for ((i = 1; i <= $1; i++)); do
  "${generator[@]}" "$i" > input
  "${reference[@]}" < input > expected
  "${program[@]}" < input > actual
  cmp -s expected actual || true
done
"""


class Workbench:
    """A scratch folder, with a build cache of its own."""

    def __init__(self, refute: Path, folder: Path) -> None:
        self.refute_path = refute
        self.folder = folder
        # Programs run from the disk, since a file system in memory may forbid it.
        self.builds = refute.parents[1] / "bench-builds"
        self.builds.mkdir(exist_ok=True)
        self.cache = self.builds / "cache"
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache)}
        self.runs = 0

    def run(self, *words: Word, codes: Sequence[int] = (0,)) -> str:
        result = subprocess.run(
            [str(word) for word in words],
            cwd=self.folder, env=self.environment, capture_output=True, text=True,
        )
        if result.returncode not in codes:
            raise SystemExit(f"{words} exited with {result.returncode}:\n{result.stderr}")
        return result.stdout

    def refute(self, *words: Word, codes: Sequence[int] = (0,)) -> dict[str, Any]:
        """Every run has its own output folder, so that none learns from an earlier one."""
        self.runs += 1
        output = self.run(self.refute_path, *words, "--json", "--out", self.runs, codes=codes)
        self.await_precompiling()
        result: dict[str, Any] = json.loads(output)
        return result

    def seconds_to_counterexample(self, *words: Word, cores: str = "0,1") -> float:
        """Until refute prints it. Then it waits until the machine is quiet again."""
        self.runs += 1
        command = ["taskset", "-c", cores, self.refute_path, "stress", *words, "--out", self.runs]
        start = time.perf_counter()
        with subprocess.Popen(
            [str(word) for word in command], cwd=self.folder, env=self.environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        ) as process:
            heading = process.stdout.readline() if process.stdout else ""
            seconds = time.perf_counter() - start
            process.communicate()
        if not heading.startswith("✗"):
            raise SystemExit(f"{words} gave no counterexample")
        self.await_precompiling()
        return seconds

    def await_precompiling(self) -> None:
        """A build holds a lock in the cache, and the next one follows at once."""
        quiet_looks = 0
        while quiet_looks < 3:
            time.sleep(0.05)
            quiet_looks = 0 if any(self.cache.glob("refute/builds/.lock-*")) else quiet_looks + 1

    def refute_rate(self, *words: Word, seconds: int = 2) -> float:
        result = self.refute("stress", *words, "--no-large", "--time", seconds)
        return float(result["cases"] / result["seconds"])

    def programs_share(self, *words: Word) -> float:
        """Of the CPU time. Linux keeps a process's own apart from that of its descendants."""
        with subprocess.Popen(
            [str(word) for word in (self.refute_path, *words)],
            cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL,
        ) as process:
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        user, system, descendants_user, descendants_system = map(int, fields[11:15])
        descendants = descendants_user + descendants_system
        return descendants / (user + system + descendants)

    def peak_kb(self, *words: Word) -> int:
        """By GNU time, since a child of this interpreter would start with its memory."""
        self.run("time", "-f", "%M", "-o", "peak", self.refute_path, *words)
        return int((self.folder / "peak").read_text())

    def compiled(self, source: Path) -> Path:
        program = self.builds / f"{source.parent.name}-{source.stem}"
        self.run("g++", *LOOP_FLAGS, source, "-o", program)
        return program

    def loop_build(self) -> str:
        """How the loop's C++ is compiled, with the instruction set that this machine gives it."""
        macros = self.run("g++", *LOOP_FLAGS, "-dM", "-E", "-x", "c++", os.devnull).split()
        names = (name for macro, name in INSTRUCTION_SETS.items() if macro in macros)
        return f"{' '.join(LOOP_OPTIMIZATION)}, {next(names, 'no known SIMD')}"

    def loop_rate(self, cases: int, **commands: Sequence[Word]) -> float:
        arrays = "".join(
            f"{name}=({shlex.join(map(str, words))})\n" for name, words in commands.items()
        )
        return cases / timed(lambda: self.run("bash", "-c", arrays + SHELL_LOOP, "loop", cases))


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(one: Callable[[], float], other: Callable[[], float]) -> tuple[float, float]:
    """The medians of alternating runs, so that a slow spell of the machine hits both."""
    pairs = [(one(), other()) for _ in range(ROUNDS)]
    return statistics.median(p[0] for p in pairs), statistics.median(p[1] for p in pairs)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))
