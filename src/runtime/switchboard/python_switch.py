"""Starts a switchboard in Python; engine/fix/switchboard.h and protocol.h explain it.

Python compiles quickly, so each run applies its edit to the text. A call of run() follows this.
"""

import signal
import sys


def run(source: bytes, edits: "tuple[tuple[int, int, bytes], ...]") -> None:
    slot, variant, microseconds = map(int, sys.argv[1].split(","))
    if slot != 0:
        begin, end, text = edits[variant - 1]
        source = source[:begin] + text + source[end:]
    code = compile(source, "edited", "exec")
    del sys.argv[1:]
    output = sys.stdout
    reached = set()
    steps = []

    def report_line(frame: "object", event: str, _value: object) -> "object":
        if getattr(frame, "f_code").co_filename != "edited":
            return None
        line = getattr(frame, "f_lineno")
        if event == "line" and (variant == 2 or line not in reached):
            reached.add(line)
            steps.append(f"\1{line}\n" + (variables(frame) if variant == 2 else ""))
        if variant == 2 and len(steps) > 300:
            raise SystemExit
        return report_line

    def variables(frame: "object") -> str:
        values = {**getattr(frame, "f_globals"), **getattr(frame, "f_locals")}
        return "".join(
            f"\2{name} {shown(value, 3)[:200]}\n"
            for name, value in values.items()
            if name[0] not in "_." and not callable(value) and not isinstance(value, type(sys))
        )

    def shown(value: object, depth: int) -> str:
        if isinstance(value, list) and depth > 0:
            more = ["..."] * (len(value) > 12)
            return f"[{', '.join([shown(one, depth - 1) for one in value[:12]] + more)}]"
        if isinstance(value, int) and abs(value) >> 256 or len(getattr(value, "keys", str)()) > 99:
            return "..."
        return repr(value).replace("\n", " ")

    def give_up(_signal: int, _frame: object) -> None:
        raise SystemExit(99)

    # By CPU time, so that a busy machine does not stop the right edit.
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, microseconds / 1e6, 0.01)
    program = {"__name__": "__main__", "__file__": sys.argv[0]}
    try:
        if slot == 0 and variant != 0:
            getattr(sys, "settrace")(report_line)
        exec(code, program)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        sys.settrace(None)
        output.write("".join(steps))
        program.clear()  # Which flushes the program's own files.
    raise SystemExit
