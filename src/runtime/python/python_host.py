"""The hosts for Python.

Usage: python_host.py PROGRAM [ARGUMENT...], with REFUTE_HOST set to

  reuse  to run every case in this interpreter, with new globals and streams
  batch  to do the same with many cases for each request
  fork   to run every case in a child of this interpreter

The host's few frames count against the recursion limit. A program that needs the last of them fails
here and passes in a fresh process, which refute notices. Raising the limit could hide a failure.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import contextlib
import gc
import importlib.util
import os
import signal
import site
import sys
import types

from refute_cases import REPLIES, REQUESTS, BatchedCases, SingleCases, await_request, reply

# Modules that keep nothing from one case to the next, beyond what reuse() puts back.
REUSABLE_MODULES = frozenset(
    "__future__ array bisect builtins collections copy dataclasses enum fractions functools "
    "heapq io itertools math operator pprint queue random re string sys time typing".split()
)
# Importing one of these prints something, or opens a browser.
EASTER_EGGS = frozenset({"this", "antigravity", "__hello__", "__phello__"})


def say_ready() -> None:
    if hasattr(gc, "freeze"):
        gc.freeze()  # Collections then skip all that is loaded so far.
    reply("ready")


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


def preload_libraries(tree: ast.Module) -> None:
    """Imports ahead of a fork what the program is sure to import, apart from the user's modules."""
    libraries = (os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages())
    for node in tree.body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        for name in set(names) - EASTER_EGGS:
            with contextlib.suppress(Exception):  # The program will meet it too.
                spec = importlib.util.find_spec(name.split(".")[0])
                if spec and (spec.origin or "").startswith(libraries):
                    importlib.import_module(name)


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
    is_flushed = True
    for stream in (sys.stdout, sys.__stdout__):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except (OSError, ValueError):
            if stream is sys.stdout:  # The original may well be detached, once it is replaced.
                is_flushed = False
    vars(main).clear()
    return is_flushed


def reuse(
    code: types.CodeType,
    modules: list[types.ModuleType],
    watched: list[object],
    cases: SingleCases | BatchedCases,
) -> None:
    namespaces = [(vars(module), dict(vars(module))) for module in {*modules, sys, builtins}]
    attributes = [dict(vars(shared)) for shared in watched]
    recursion_limit = sys.getrecursionlimit()
    digit_limit = getattr(sys, "get_int_max_str_digits", lambda: None)()
    random = next((module for module in modules if module.__name__ == "random"), None)
    say_ready()
    while True:
        sys.stdin, sys.stdout = cases.start()
        sys.stderr = open(2, "w", cases.buffer_bytes, "utf-8", closefd=False)
        vars(sys).update(argv=list(sys.argv), path=list(sys.path))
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
        cases.finish(exit_code)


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
    obstacle = None if mode == "fork" else obstacle_to_reuse(imports)
    if obstacle is not None:
        reply(f"unfit {obstacle}")
        return

    modules = [importlib.import_module(name) for name in imports & REUSABLE_MODULES]
    watched = shared_objects(modules) if sets_attributes(tree) else []
    if mode == "fork":
        preload_libraries(tree)
        fork(code)
    else:
        reuse(code, modules, watched, BatchedCases() if mode == "batch" else SingleCases())


serve()
