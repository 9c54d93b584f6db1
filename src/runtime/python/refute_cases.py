"""A Python host's end of runtime/host_protocol.h and runtime/batch.h."""

from __future__ import annotations

import io
import mmap
import os
import resource
import struct
import sys

REQUESTS, REPLIES = 3, 4


def reply(line: str) -> None:
    os.write(REPLIES, line.encode() + b"\n")


def place_argument(line: bytes) -> None:
    if line:
        sys.argv[1 + int(line[:1])] = line[2:].decode()


def await_request() -> None:
    line = os.read(REQUESTS, 64)
    if not line:
        os._exit(0)
    place_argument(line[:-1])


class SingleCases:
    """One case for each request, on the real standard streams."""

    def __init__(self) -> None:
        self.spares = [os.dup(descriptor) for descriptor in range(3)]
        self.buffer_bytes = os.fstat(0).st_blksize  # Given the size, open() asks the system less.

    def start(self) -> tuple[io.TextIOWrapper, io.TextIOWrapper]:
        """Waits for a case, and gives its standard input and output."""
        await_request()
        for descriptor, spare in enumerate(self.spares):
            os.dup2(spare, descriptor)
        return (
            open(0, "r", self.buffer_bytes, "utf-8", newline="\n", closefd=False),
            open(1, "w", self.buffer_bytes, "utf-8", closefd=False),
        )

    def finish(self, exit_code: int) -> None:
        reply(f"exit {exit_code} {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}")


# The layout of runtime/batch.h.
MAX_CASES = 256
MAX_TEXT_BYTES = 4 << 20
COUNT = struct.Struct("I")
CASE_FROM_REFUTE = struct.Struct("I64s")
CASE_FROM_HOST = struct.Struct("=Ii4xqQ")
CASE_BYTES = CASE_FROM_REFUTE.size + CASE_FROM_HOST.size
FINISHED_AT = COUNT.size
CASES_AT = FINISHED_AT + COUNT.size
INPUTS_AT = CASES_AT + MAX_CASES * CASE_BYTES
OUTPUTS_AT = INPUTS_AT + MAX_TEXT_BYTES


class BatchOutput(io.RawIOBase):
    """Writes at the memory's position. The outputs come last, so they cannot pass their room."""

    def __init__(self, memory: mmap.mmap) -> None:
        self.memory = memory

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        try:
            return self.memory.write(data)
        except ValueError:
            reply("declined it prints several MB")
            os._exit(0)


class BatchedCases:
    """Many cases for each request, on streams that have no descriptor."""

    def __init__(self) -> None:
        self.memory = mmap.mmap(0, OUTPUTS_AT + MAX_TEXT_BYTES)
        self.buffer_bytes = os.fstat(0).st_blksize
        os.dup2(1, 0)  # The null device, so that nothing reads the batch as its input.
        self.count = self.finished = self.input_start = 0
        self.spent_seconds = 0.0

    def start(self) -> tuple[io.TextIOWrapper, io.TextIOWrapper]:
        """Waits for a batch if the last is done, and gives a case's standard input and output."""
        if self.finished == self.count:
            await_request()
            (self.count,) = COUNT.unpack_from(self.memory)
            self.finished = self.input_start = 0
            self.memory.seek(OUTPUTS_AT)
        input_end, argument = CASE_FROM_REFUTE.unpack_from(self.memory, self.case_at())
        place_argument(argument.partition(b"\0")[0])
        text = io.BytesIO(self.memory[INPUTS_AT + self.input_start:INPUTS_AT + input_end])
        self.input_start = input_end
        reader = io.BufferedReader(text, self.buffer_bytes)  # type: ignore[arg-type]
        writer = io.BufferedWriter(BatchOutput(self.memory), self.buffer_bytes)
        return io.TextIOWrapper(reader, "utf-8", newline="\n"), io.TextIOWrapper(writer, "utf-8")

    def finish(self, exit_code: int) -> None:
        # Not the time module's clocks, which in a generator follow its seed.
        usage = resource.getrusage(resource.RUSAGE_SELF)
        spent_seconds = usage.ru_utime + usage.ru_stime
        ticks = max(1, int((spent_seconds - self.spent_seconds) * 1e6))
        self.spent_seconds = spent_seconds
        CASE_FROM_HOST.pack_into(
            self.memory, self.case_at() + CASE_FROM_REFUTE.size,
            self.memory.tell() - OUTPUTS_AT, exit_code, usage.ru_maxrss, ticks,
        )
        self.finished += 1
        COUNT.pack_into(self.memory, FINISHED_AT, self.finished)
        if self.finished == self.count:
            reply("done")

    def case_at(self) -> int:
        return CASES_AT + self.finished * CASE_BYTES
