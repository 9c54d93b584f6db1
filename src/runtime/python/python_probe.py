"""Runs a program as Python would, and writes what it sees to a file in the working directory.

    python_probe.py values REPORT PROGRAM    the variables in the line that raised an exception
    python_probe.py samples REPORT PROGRAM   the line that is running, at even steps of CPU time
"""

import os
import re
import signal
import sys
import threading
from collections.abc import Sized
from linecache import getline
from types import FrameType, TracebackType
from typing import Optional

SAMPLE_SECONDS = 0.004
MAX_VALUE_BITS = 128

mode, report_name, program = sys.argv[1:]
report = os.open(report_name, os.O_WRONLY | os.O_CREAT)


def write(line: object) -> None:
    os.write(report, f"{line}\n".encode())


def write_values(traceback: Optional[TracebackType]) -> None:
    innermost = None
    while traceback:
        if traceback.tb_frame.f_code.co_filename == program:
            innermost = traceback
        traceback = traceback.tb_next
    if not innermost:
        return
    variables = {**innermost.tb_frame.f_globals, **innermost.tb_frame.f_locals}
    code = getline(program, innermost.tb_lineno).split("#")[0]
    for name in dict.fromkeys(re.findall(r"(?<![.\w])\w+", code)):
        value = variables.get(name)
        if isinstance(value, float) or isinstance(value, int) and not abs(value) >> MAX_VALUE_BITS:
            write(f"{name} = {value}")
        elif isinstance(value, Sized) and not isinstance(value, type):
            write(f"len({name}) = {len(value)}")


def write_sample(_signal: int, frame: Optional[FrameType]) -> None:
    while frame and frame.f_code.co_filename != program:
        frame = frame.f_back
    if frame:
        write(frame.f_lineno)


if mode == "values":
    sys.excepthook = lambda _type, _error, traceback: write_values(traceback)
    threading.excepthook = lambda failure: write_values(failure.exc_traceback)
else:
    signal.signal(signal.SIGPROF, write_sample)
    signal.setitimer(signal.ITIMER_PROF, SAMPLE_SECONDS, SAMPLE_SECONDS)

sys.argv = [program]
with open(program, "rb") as source:
    compiled = compile(source.read(), program, "exec")
exec(compiled, {"__name__": "__main__", "__file__": program})
