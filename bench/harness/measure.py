"""measure.py REFUTE [SECTION...]: prints the harness's tables of docs/performance.md."""

import math
import shutil
import statistics
import sys
import tempfile
import uuid
from collections.abc import Sequence
from pathlib import Path

from workbench import (
    PROGRAMS, ROOT, Word, Workbench, print_heading, print_row, side_by_side, timed,
)

HERE = Path(__file__).resolve().parent
PROBLEMS = ["8972", "16918", "16919", "21609"]
SMALL = ["--profile", "small"]
TEMPLATES = ROOT / "src/cli/templates"
SOLUTION = TEMPLATES / "solution.cpp"
# The same inputs as the array generators print.
ARRAYS = ["--format", "n; a[n]; 1 <= n <= 8; -10 <= a <= 10", *SMALL]
INCREASING = HERE / "increasing.cpp"
SEQUENCES = ["--format", "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9"]


def print_loop_heading(bench: Workbench, title: str, subject: str) -> None:
    loop = f"Shell loop (C++: {bench.loop_build()}), cases/s"
    print_heading(title, subject, "refute, cases/s", loop, "Ratio")


def print_rates(label: str, rates: tuple[float, float]) -> None:
    print_row(label, f"{rates[0]:,.0f}", f"{rates[1]:,.0f}", f"{rates[0] / rates[1]:,.2f}×")


def builtin(bench: Workbench) -> None:
    print_loop_heading(bench, "The built-in solutions, small cases, one job", "Problem")
    generator = bench.compiled(HERE / "loop_generator.cpp")
    for problem in PROBLEMS:
        program = [bench.compiled(PROGRAMS / problem / "correct.cpp")]
        rates = side_by_side(
            lambda: bench.refute_rate(problem, *SMALL, "--jobs", 1, seconds=1),
            lambda: bench.loop_rate(
                200, generator=[generator, problem], reference=program, program=program
            ),
        )
        print_rates(problem, rates)


def jobs(bench: Workbench) -> None:
    print_heading("Two jobs against one", "Cases", "Two, cases/s", "One, cases/s", "Ratio")
    campaigns: dict[str, Sequence[Word]] = {
        "16919, small": ["16919", *SMALL],
        "21609, default mix": ["21609"],
        "16919, small, a C++ program": ["16919", PROGRAMS / "16919/correct.cpp", *SMALL],
        "A format, all in C++": [SOLUTION, *ARRAYS, "--ref", TEMPLATES / "correct.cpp"],
    }
    for label, words in campaigns.items():
        # One large input waits for the builds with sanitizers, which would take up the second core.
        bench.refute("stress", *(word for word in words if word not in SMALL), "--cases", 25)
        rates = side_by_side(
            lambda: bench.refute_rate(*words, "--jobs", 2),
            lambda: bench.refute_rate(*words, "--jobs", 1),
        )
        print_rates(label, rates)


def runners(bench: Workbench) -> None:
    print_loop_heading(bench, "Users' programs, small cases, one job", "Program")
    generator = bench.compiled(HERE / "loop_generator.cpp")
    for problem in ["16919", "21609"]:
        folder = PROGRAMS / problem
        reference = [bench.compiled(folder / "correct.cpp")]
        bench.run("javac", "-d", ".", folder / "Correct.java")
        loops: list[tuple[str, Sequence[Word], int, int]] = [
            ("correct.cpp", reference, 200, 2),
            ("Correct.java", ["java", "-Xss512m", "-XX:+UseSerialGC", "Correct"], 15, 5),
            ("correct.py", [sys.executable, folder / "correct.py"], 40, 2),
        ]
        for name, program, cases, seconds in loops:
            rates = side_by_side(
                lambda: bench.refute_rate(
                    problem, folder / name, *SMALL, "--jobs", 1, seconds=seconds
                ),
                lambda: bench.loop_rate(
                    cases, generator=[generator, problem], reference=reference, program=program
                ),
            )
            print_rates(f"{problem} {name}", rates)


def own(bench: Workbench) -> None:
    print_loop_heading(bench, "A C++ program on a problem of the user's own, one job", "With")
    generator, reference, program = (
        bench.compiled(source)
        for source in (HERE / "array_generator.cpp", TEMPLATES / "correct.cpp", SOLUTION)
    )
    python_generator, python_reference = HERE / "array_generator.py", TEMPLATES / "correct.py"
    subjects: list[tuple[str, Sequence[Word], Sequence[Word], Sequence[Word]]] = [
        ("A format and a C++ reference", [*ARRAYS, "--ref", TEMPLATES / "correct.cpp"],
         [generator], [reference]),
        ("A format and a Python reference", [*ARRAYS, "--ref", python_reference],
         [generator], [sys.executable, python_reference]),
        ("gen.py and a C++ reference",
         ["--gen", python_generator, "--ref", TEMPLATES / "correct.cpp"],
         [sys.executable, python_generator], [reference]),
        ("gen.cpp and a C++ reference",
         ["--gen", HERE / "array_generator.cpp", "--ref", TEMPLATES / "correct.cpp"],
         [generator], [reference]),
    ]
    for label, words, loop_generator, loop_reference in subjects:
        rates = side_by_side(
            lambda: bench.refute_rate(SOLUTION, *words, "--jobs", 1),
            lambda: bench.loop_rate(
                150, generator=loop_generator, reference=loop_reference, program=[program]
            ),
        )
        print_rates(label, rates)


def first(bench: Workbench) -> None:
    print_heading("The first run, with an empty cache", "Cores", "refute", "g++ -O2", "Ratio")
    wrong = bench.folder / "wrong.cpp"
    wrong.write_text(f"#define BUG\n{INCREASING.read_text()}")
    for cores in ("0,1", "0"):

        def stress_anew() -> float:
            shutil.rmtree(bench.cache, ignore_errors=True)
            words: list[Word] = [wrong, "--ref", INCREASING, *SEQUENCES]
            return bench.seconds_to_counterexample(*words, cores=cores)

        def compile_both() -> float:
            return timed(lambda: [bench.run("g++", "-O2", file) for file in (wrong, INCREASING)])

        ours, plain = side_by_side(stress_anew, compile_both)
        print_row(len(cores.split(",")), f"{ours:.2f} s", f"{plain:.2f} s", f"{ours / plain:.2f}")


def tables(bench: Workbench) -> None:
    print_heading("A table of 10⁶ entries that is filled first", "File", "With", "Without", "Ratio")
    sources = {
        "table.py": "f = [1]\nfor i in range(1, SIZE):\n    f.append(f[-1] * i % 998244353)\n"
                    "print(f[int(input())])\n",
        "table.cpp": "#include <cstdio>\n#include <vector>\nint main() {\n"
                     "  std::vector<long> f(SIZE, 1);\n"
                     "  for (int i = 1; i < SIZE; i++) f[i] = f[i - 1] * i % 998244353;\n"
                     '  int n; scanf("%d", &n); printf("%ld\\n", f[n]);\n}\n',
    }
    for name, text in sources.items():

        def rate(size: int) -> float:
            (bench.folder / name).write_text(text.replace("SIZE", str(size)))
            words: list[Word] = [name, "--format", "n; 0 <= n < 100", *SMALL, "--jobs", 1]
            return bench.refute_rate(*words, seconds=3)

        print_rates(name, side_by_side(lambda: rate(10**6), lambda: rate(100)))


def large(bench: Workbench) -> None:
    inputs = ["--format", "n; a[n]; n == 2e5; 1 <= a <= 1e9", "--profile", "max"]
    words: list[Word] = ["stress", INCREASING, "--ref", INCREASING, *inputs, "--time", 3]
    print_heading("Inputs of 200,000 values, compared a second", "Jobs", "Two", "One", "Ratio")

    def rate(job_count: int) -> float:
        result = bench.refute(*words, "--jobs", job_count)
        return float(result["cases"] / result["seconds"])

    print_rates("Two against one", side_by_side(lambda: rate(2), lambda: rate(1)))
    shares = [bench.programs_share(*words, "--jobs", 1, "--seed", seed) for seed in (1, 2, 3)]
    print(f"\nWith one job, the programs get {statistics.median(shares):.0%} of the CPU time.")


def edit(bench: Workbench) -> None:
    print_heading("The wait after an edit", "File", "refute stress", "g++ -O2", "Ratio")
    source = bench.folder / "edited.cpp"
    shark = (PROGRAMS / "21609/rainbow_stays_visited.cpp").read_text()
    arrays = SOLUTION.read_text().replace("best = -1000", "best = 0")
    own: list[Word] = [*ARRAYS[:2], "--ref", TEMPLATES / "correct.cpp"]
    subjects: list[tuple[str, str, Sequence[Word]]] = [
        ("<bits/stdc++.h>, 21609", f"#include <bits/stdc++.h>\n{shark}", ["21609"]),
        ("<bits/stdc++.h>, a format", f"#include <bits/stdc++.h>\n{arrays}", own),
        ("four headers, 21609", shark, ["21609"]),
        ("two headers, a format", arrays, own),
    ]
    for label, text, problem in subjects:

        def stress_anew() -> float:
            source.write_text(f"{text}// {uuid.uuid4()}\n")
            return bench.seconds_to_counterexample(*problem, source)

        stress_anew()  # It precompiles the headers.
        ours, plain = side_by_side(
            stress_anew, lambda: timed(lambda: bench.run("g++", "-O2", source))
        )
        print_row(f"Includes {label}", f"{ours:.2f} s", f"{plain:.2f} s", f"{ours / plain:.2f}")


def memory(bench: Workbench) -> None:
    print_heading("The peak of refute or of any of its programs, with a format", "Cases", "Memory")
    words: list[Word] = ["stress", SOLUTION, *ARRAYS, "--ref", TEMPLATES / "correct.cpp"]
    bench.refute(*words, "--cases", 1)  # So that no compiler counts.
    for cases in (10**5, 10**6, 10**7):
        print_row(f"{cases:,}", f"{bench.peak_kb(*words, '--cases', cases) / 1024:.1f} MB")


def to_first_failure(bench: Workbench, field: str, seconds: int, *words: Word) -> str:
    """The median over three seeds, where a run that finds nothing counts as the longest."""
    runs = [
        bench.refute(*words, "--seed", seed, "--time", seconds, "--shrink-time", 0, codes=[0, 1])
        for seed in (1, 2, 3)
    ]
    median = statistics.median(run[field] if run["failure"] else math.inf for run in runs)
    if math.isinf(median):
        return f"none in {seconds} s"
    return f"{median:.2f} s" if field == "seconds" else f"{median:,}"


def fuzz(bench: Workbench) -> None:
    print_heading("Time to the first failure in a C++ program, one job", "Bug", "stress", "fuzz")
    rare: list[Word] = ["16919", HERE / "rare_bugs.cpp"]
    subjects: dict[str, Sequence[Word]] = {
        "Chain reactions": ["16918", PROGRAMS / "16918/chain_reaction.cpp"],
        "A stale tie-break": ["21609", PROGRAMS / "21609/stale_rainbow_count.cpp"],
        "A buffer too short at C = 200": ["16918", PROGRAMS / "16918/row_buffer_too_short.cpp"],
        "Only when C = 77": [*rare, "--flags=-DBUG=1"],
        "Only when N = 123456789": [*rare, "--flags=-DBUG=2"],
        "Only when R = 137, C = 59 and N = 424243": [*rare, "--flags=-DBUG=3"],
    }
    for label, words in subjects.items():
        print_row(
            label,
            to_first_failure(bench, "seconds", 10, "stress", *words, "--jobs", 1),
            to_first_failure(bench, "seconds", 10, "fuzz", *words),
        )


def guidance(bench: Workbench) -> None:
    searches: dict[str, Sequence[Word]] = {
        "stress": ["stress"],
        "stress --profile small": ["stress", *SMALL],
        "fuzz": ["fuzz"],
        "fuzz --unseeded": ["fuzz", "--unseeded"],
    }
    print_heading("Cases to the first failure of a planted mistake", "Mistake", *searches)
    mistakes = [
        ("8972", "third-robot-survives"),
        ("8972", "hundredth-move-lost"),
        ("16919", "chain-reaction"),
        ("16919", "first-second-like-fifth"),
        ("21609", "stale-rainbow-count"),
        ("21609", "score-in-a-short"),
    ]
    for problem, name in mistakes:
        subject = [problem, "--mistake", name]
        counts = [to_first_failure(bench, "cases", 5, *how, *subject) for how in searches.values()]
        print_row(f"{problem} {name}", *counts)


def main() -> None:
    sections = {
        run.__name__: run
        for run in (
            builtin, jobs, runners, own, first, edit, tables, large, memory, fuzz, guidance,
        )
    }
    chosen = sys.argv[2:] or list(sections)
    if not set(chosen) <= sections.keys():
        raise SystemExit(f"the sections are {', '.join(sections)}")
    # The shell loop's files are kept in memory, which is the best case for it.
    in_memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=in_memory) as folder:
        bench = Workbench(Path(sys.argv[1]).resolve(), Path(folder))
        for name in chosen:
            sections[name](bench)


main()
