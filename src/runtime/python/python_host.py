"""The hosts for Python; runtime/host_protocol.h has the protocol.

Usage: python_host.py PROGRAM [ARGUMENT...], with REFUTE_HOST set to

  batches  to run every case from a snapshot of this interpreter; see runtime/native/snapshot.h
  files    to do the same for one case at a time, which may use files
  fork     to run every case in a child of this interpreter

The host's few frames count against the recursion limit. A program that needs the last of them fails
here and passes in a fresh process, which refute notices. Raising the limit could hide a failure.
"""

from __future__ import annotations

import ast
import atexit
import contextlib
import gc
import importlib.util
import io
import os
import signal
import site
import sys
import types
from typing import NoReturn

REQUESTS, REPLIES = 3, 4
# Importing one of these prints something, or opens a browser.
EASTER_EGGS = frozenset({"this", "antigravity", "__hello__", "__phello__"})
# The library imports these on first use, as for Counter.most_common().
LATE_IMPORTS = frozenset({"heapq", "copyreg"})
# Testing for io.IOBase itself is far slower.
FILE_TYPE = io.IOBase.__mro__[1]


def reply(line: str) -> None:
    os.write(REPLIES, line.encode() + b"\n")


def await_request() -> None:
    line = os.read(REQUESTS, 64)
    if not line:
        os._exit(0)
    sys.argv = list(sys.argv)  # By which a generator's clock knows a new case.
    if line != b"\n":
        sys.argv[1 + int(line[:1])] = line[2:-1].decode()


def preload_libraries(tree: ast.Module) -> None:
    """Imports what the program may import, apart from the user's own modules."""
    libraries = (os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages())
    names = set(LATE_IMPORTS)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    for name in names - EASTER_EGGS:
        with contextlib.suppress(Exception):  # The program will meet it too.
            spec = importlib.util.find_spec(name.split(".")[0])
            if spec and (spec.origin or "").startswith((*libraries, "built-in", "frozen")):
                importlib.import_module(name)


def execute(code: types.CodeType, main: types.ModuleType) -> int:
    """Runs the program as the interpreter would, and gives its exit code."""
    main.__file__ = sys.argv[0]
    sys.modules["__main__"] = main
    try:
        exec(code, vars(main))
    except SystemExit as request:
        if request.code is None:
            return 0
        return request.code & 0xFF if isinstance(request.code, int) else 1
    except BaseException:
        return 1
    return 0


def flush_streams() -> bool:
    is_flushed = True
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except (OSError, ValueError):
            if stream is sys.stdout:  # The original may well be detached, once it is replaced.
                is_flushed = False
    return is_flushed


def drop_files(variables: dict[str, object]) -> None:
    for name, value in list(variables.items()):
        owner = value.__self__ if isinstance(value, types.BuiltinMethodType) else value
        if isinstance(owner, FILE_TYPE):
            del variables[name]


def run_to_exit(code: types.CodeType, drops_all_globals: bool) -> NoReturn:
    """Ends as the interpreter would, less the slow tearing down of its modules."""
    main = types.ModuleType("__main__")
    exit_code = execute(code, main)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    is_flushed = flush_streams()
    # Dropping the program's own file objects flushes them. Dropping a large table takes long.
    if drops_all_globals:
        vars(main).clear()
    else:
        drop_files(vars(main))
    os._exit(exit_code if is_flushed else 120)


def serve_from_snapshot(code: types.CodeType, takes_batches: bool) -> NoReturn:
    import ctypes

    library = ctypes.PyDLL(os.path.join(os.path.dirname(__file__), "libpython_snapshot.so"))
    # Else a collection that is nearly due at the snapshot would be due in every case.
    gc.set_threshold(100_000)
    library.start_snapshot_host(takes_batches)
    if len(sys.argv) > 1 or not takes_batches:
        await_request()
        if "random" in sys.modules:
            sys.modules["random"].seed()
    run_to_exit(code, drops_all_globals=not takes_batches)


def serve_by_forking(code: types.CodeType) -> NoReturn:
    reply("ready")
    while True:
        await_request()
        child = os.fork()
        if child == 0:
            try:
                os.setpgid(0, 0)
                os.close(REQUESTS)
                os.close(REPLIES)
                run_to_exit(code, drops_all_globals=True)
            finally:
                os._exit(1)
        _, status, usage = os.wait4(child, 0)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        if os.WIFEXITED(status):
            reply(f"exit {os.WEXITSTATUS(status)} {usage.ru_maxrss}")
        else:
            reply(f"signal {os.WTERMSIG(status)} {usage.ru_maxrss}")


def serve() -> None:
    mode = os.environ.pop("REFUTE_HOST")
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], "rb") as source:
        tree = ast.parse(source.read())
    code = compile(tree, sys.argv[0], "exec", dont_inherit=True)
    preload_libraries(tree)
    if hasattr(gc, "freeze"):
        gc.freeze()  # Collections then skip all that is loaded so far.
    if mode == "fork":
        serve_by_forking(code)
    serve_from_snapshot(code, mode == "batches")


serve()
