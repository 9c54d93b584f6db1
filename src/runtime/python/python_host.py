"""The hosts for Python; runtime/host_protocol.h has the protocol.

Usage: python_host.py PROGRAM [ARGUMENT...], with REFUTE_HOST set to

  reuse  to run every case in this interpreter, with new globals and streams
  fork   to run every case in a child of this interpreter

The host's few frames count against the recursion limit. A program that needs the last of them fails
here and passes in a fresh process, which refute notices. Raising the limit could hide a failure.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import gc
import importlib
import os
import resource
import signal
import sys
import types

REQUESTS, REPLIES = 3, 4

# Modules that keep nothing from one case to the next, beyond what reuse() puts back.
REUSABLE_MODULES = frozenset(
    "__future__ array bisect builtins collections copy dataclasses enum fractions functools "
    "heapq io itertools math operator pprint queue random re string sys time typing".split()
)
# Safe to import ahead of a fork, which saves their start-up in every case.
PRELOADED_MODULES = REUSABLE_MODULES | {"datetime", "decimal", "statistics", "threading"}


def reply(line: str) -> None:
    os.write(REPLIES, line.encode() + b"\n")


def say_ready() -> None:
    if hasattr(gc, "freeze"):
        gc.freeze()  # Collections then skip all that is loaded so far.
    reply("ready")


def await_request() -> None:
    line = os.read(REQUESTS, 64)
    if not line:
        os._exit(0)
    if line != b"\n":
        sys.argv[1 + int(line[:1])] = line[2:-1].decode()


def imported_modules(tree: ast.AST) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or ".")
        elif isinstance(node, ast.Name) and node.id == "__import__":
            names.add("modules by name")
    return {name.split(".")[0] for name in names}


def sets_attributes(tree: ast.AST) -> bool:
    """Whether the program could change an object that is not one of its own instances."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in ("setattr", "delattr", "vars"):
            return True
        if isinstance(node, ast.Attribute):
            is_own = isinstance(node.value, ast.Name) and node.value.id == "self"
            if node.attr == "__dict__" or not (is_own or isinstance(node.ctx, ast.Load)):
                return True
    return False


def shared_objects(modules: list[types.ModuleType]) -> list[object]:
    """The classes and functions that these modules offer, and whose attributes can be set."""
    heap_type = 1 << 9
    prefixes = tuple(f"{module.__name__}." for module in modules)
    submodules = [module for name, module in sys.modules.items() if name.startswith(prefixes)]
    return [
        member
        for module in modules + submodules
        for member in vars(module).values()
        if isinstance(member, types.FunctionType)
        or (isinstance(member, type) and member.__flags__ & heap_type)
    ]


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


def flush_output(main: types.ModuleType) -> bool:
    """As at exit, where dropping the globals also flushes the program's own file objects."""
    try:
        for stream in (sys.stdout, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except (OSError, ValueError):
        return False
    finally:
        vars(main).clear()
    return True


def reuse(code: types.CodeType, modules: list[types.ModuleType], watched: list[object]) -> None:
    spares = [os.dup(descriptor) for descriptor in range(3)]
    namespaces = [(vars(module), dict(vars(module))) for module in {*modules, sys, builtins}]
    attributes = [dict(vars(shared)) for shared in watched]
    buffer_bytes = os.fstat(1).st_blksize  # Given the size, open() asks the system less.
    recursion_limit = sys.getrecursionlimit()
    digit_limit = getattr(sys, "get_int_max_str_digits", lambda: None)()
    random = next((module for module in modules if module.__name__ == "random"), None)
    say_ready()
    while True:
        await_request()
        for descriptor, spare in enumerate(spares):
            os.dup2(spare, descriptor)
        vars(sys).update(
            argv=list(sys.argv),
            path=list(sys.path),
            stdin=open(0, "r", buffer_bytes, "utf-8", newline="\n", closefd=False),
            stdout=open(1, "w", buffer_bytes, "utf-8", closefd=False),
            stderr=open(2, "w", buffer_bytes, "utf-8", closefd=False),
        )
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
        if random is not None:
            random.seed()

        main = types.ModuleType("__main__")
        exit_code = execute(code, main)
        if not flush_output(main):
            exit_code = exit_code or 120

        if [vars(shared) for shared in watched] != attributes:
            reply("unfit it changes a class or a function of a library")
            return
        for namespace, original in namespaces:
            namespace.update(original)
            if len(namespace) != len(original):
                for name in namespace.keys() - original.keys():
                    del namespace[name]
        sys.setrecursionlimit(recursion_limit)
        if digit_limit is not None:
            getattr(sys, "set_int_max_str_digits")(digit_limit)
        gc.collect()  # A file object that died later would close the next case's descriptor.
        reply(f"exit {exit_code} {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}")


def run_in_child(code: types.CodeType) -> None:
    """Ends as the interpreter would, less the slow tearing down of its modules."""
    os.setpgid(0, 0)
    os.close(REQUESTS)
    os.close(REPLIES)
    main = types.ModuleType("__main__")
    exit_code = execute(code, main)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    os._exit(exit_code if flush_output(main) else 120)


def fork(code: types.CodeType) -> None:
    say_ready()
    while True:
        await_request()
        child = os.fork()
        if child == 0:
            try:
                run_in_child(code)
            finally:
                os._exit(1)
        _, status, usage = os.wait4(child, 0)
        try:
            os.killpg(child, signal.SIGKILL)
        except ProcessLookupError:
            pass
        if os.WIFEXITED(status):
            reply(f"exit {os.WEXITSTATUS(status)} {usage.ru_maxrss}")
        else:
            reply(f"signal {os.WTERMSIG(status)} {usage.ru_maxrss}")


def obstacle_to_reuse(imports: set[str]) -> str | None:
    if sys.implementation.name != "cpython":
        return "only CPython closes files as soon as they are dropped"
    others = sorted(imports - REUSABLE_MODULES)
    return f"it imports {others[0]}" if others else None


def serve() -> None:
    mode = os.environ.pop("REFUTE_HOST")
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], "rb") as source:
        tree = ast.parse(source.read())
    code = compile(tree, sys.argv[0], "exec", dont_inherit=True)
    imports = imported_modules(tree)
    obstacle = obstacle_to_reuse(imports) if mode == "reuse" else None
    if obstacle is not None:
        reply(f"unfit {obstacle}")
        return

    modules = [importlib.import_module(name) for name in imports & PRELOADED_MODULES]
    watched = shared_objects(modules) if sets_attributes(tree) else []
    if mode == "reuse":
        reuse(code, modules, watched)
    else:
        fork(code)


serve()
