"""programs.py REFUTE FOLDER: the fast runners against fresh processes, on any right programs.

Each program is somewhere below FOLDER, with an input.format beside it. It is its own reference.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from workbench import Word, Workbench, print_heading, print_row

# A JVM needs some seconds to reach its pace, and to start often enough to be timed.
SECONDS_BY_EXTENSION = {".cpp": 0.6, ".c": 0.6, ".py": 1.0, ".java": 2.5}


def speed_up(bench: Workbench, program: Path) -> float | None:
    """Nothing if the program fails."""
    words: list[Word] = [
        "stress", program, "--ref", program, "--format", program.parent / "input.format",
        "--profile", "small", "--jobs", 1, "--seed", 1, "--shrink-time", 0,
    ]
    seconds = SECONDS_BY_EXTENSION[program.suffix]
    try:
        fast = bench.refute(*words, "--time", str(seconds))
        fresh = bench.refute(*words, "--time", str(seconds / 3), "--runner", "process")
    except SystemExit:
        print_row(program.parent.name, program.name, "fails", "", "", "")
        return None
    fast_rate, fresh_rate = (float(run["cases"] / run["seconds"]) for run in (fast, fresh))
    print_row(
        program.parent.name, program.name, fast["runner"],
        f"{fast_rate:,.0f}", f"{fresh_rate:,.0f}", f"{fast_rate / fresh_rate:,.0f}×",
    )
    return fast_rate / fresh_rate


def main() -> None:
    formats = sorted(Path(sys.argv[2]).resolve().rglob("input.format"))
    ratios: dict[str, list[float]] = defaultdict(list)
    print_heading("Small cases, one job", "Folder", "File", "Runner", "Cases/s", "Fresh", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(sys.argv[1]).resolve(), Path(folder))
        for program in (file for format in formats for file in sorted(format.parent.iterdir())):
            if program.suffix in SECONDS_BY_EXTENSION and (ratio := speed_up(bench, program)):
                ratios[program.suffix].append(ratio)
    print_heading("By language", "Files", "Programs", "Median", "At least 15×")
    for extension, found in ratios.items():
        fast_count = sum(ratio >= 15 for ratio in found)
        print_row(extension, len(found), f"{statistics.median(found):,.0f}×", fast_count)


main()
