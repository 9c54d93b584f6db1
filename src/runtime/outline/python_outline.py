"""Prints the outline of a Python source; engine/fix/outline.h has the format.

Usage: python_outline.py FILE
"""

from __future__ import annotations

import ast
import io
import sys
import tokenize

KINDS: dict[type, str] = {
    ast.Name: "name", ast.Attribute: "member", ast.Call: "call", ast.Subscript: "index",
    ast.BinOp: "binary", ast.BoolOp: "binary", ast.Compare: "binary", ast.UnaryOp: "unary",
    ast.Expr: "statement", ast.If: "branch", ast.For: "loop", ast.While: "loop",
    ast.Return: "jump", ast.Break: "jump", ast.Continue: "jump",
    ast.FunctionDef: "function", ast.arg: "variable",
}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)
ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)
CONTAINERS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Starred, ast.JoinedStr, *COMPREHENSIONS)
MAKES_CONTAINER = frozenset(
    "list sorted set dict tuple map range enumerate zip reversed input str split join deque "
    "defaultdict Counter copy deepcopy strip rstrip readline keys values items".split()
)
MAKES_NOTHING = frozenset("print exit append add sort appendleft heappush remove discard".split())


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


class Outliner:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
        self.lines = source.splitlines(keepends=True)
        self.line_starts = [0]
        for line in self.lines:
            self.line_starts.append(self.line_starts[-1] + len(line))
        self.tree = ast.parse(source)
        self.types: dict[object, str] = {}  # By node, or by the text of a name.
        for node in ast.walk(self.tree):
            self.learn_types(node)

    def learn_types(self, node: ast.AST) -> None:
        """A value is taken for a number, unless the program uses it as something else."""
        if isinstance(node, (ast.Subscript, ast.Attribute, ast.Starred)):
            self.set_type(node.value, "container")
        elif isinstance(node, (ast.For, ast.comprehension)):
            self.set_type(node.iter, "container")
        elif isinstance(node, ast.Call):
            self.set_type(node.func, "function")
            if node.args and called_name(node) in ("len", "sum", "sorted", "heappush", "join"):
                self.set_type(node.args[0], "container")
        elif isinstance(node, ast.Assign) and self.type_of(node.value) in ("container", "bool"):
            self.set_type(node.targets[0], self.type_of(node.value))

    def set_type(self, node: ast.AST, type_name: str) -> None:
        self.types[node.id if isinstance(node, ast.Name) else node] = type_name

    def type_of(self, node: ast.AST) -> str:
        known = self.types.get(node.id if isinstance(node, ast.Name) else node)
        if known:
            return known
        if isinstance(node, ast.arg):
            return self.types.get(node.arg, "long")
        if isinstance(node, ast.Constant):
            return {bool: "bool", int: "long", float: "real"}.get(type(node.value), "container")
        if isinstance(node, (ast.Compare, ast.BoolOp)):
            return "bool"
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return "bool"
        if isinstance(node, ast.BinOp) and self.type_of(node.right) == "container":
            return "container"
        if isinstance(node, (ast.BinOp, ast.IfExp)):
            return self.type_of(node.left if isinstance(node, ast.BinOp) else node.body)
        if isinstance(node, ast.Call) and called_name(node) in MAKES_CONTAINER | MAKES_NOTHING:
            return "container" if called_name(node) in MAKES_CONTAINER else ""
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return "container"
        if isinstance(node, (ast.Lambda, ast.Slice)) or not isinstance(node, ast.expr):
            return ""
        return "container" if isinstance(node, CONTAINERS) else "long"

    def offset(self, line: int, column: int) -> int:
        """The parser counts columns in UTF-8, whatever the file's encoding."""
        text = self.lines[line - 1].decode(self.encoding).encode()[:column].decode()
        return self.line_starts[line - 1] + len(text.encode(self.encoding))

    def span(self, node: ast.AST) -> tuple[int, int]:
        place = vars(node)
        return (
            self.offset(place["lineno"], place["col_offset"]),
            self.offset(place["end_lineno"], place["end_col_offset"]),
        )

    def print_block(self, statements: list[ast.stmt], depth: int) -> None:
        print(depth, "block", self.span(statements[0])[0], self.span(statements[-1])[1], "-")
        for statement in statements:
            self.print_node(statement, depth + 1, self.span(statement))

    def print_node(
        self, node: ast.AST, depth: int, around: tuple[int, int], flags: str = ""
    ) -> None:
        if isinstance(node, (ast.keyword, ast.arguments, ast.comprehension, ast.withitem)):
            self.print_children(node, depth, around)
        if "lineno" not in vars(node) or isinstance(node, (ast.keyword, ast.alias)):
            return
        begin, end = self.span(node)
        # The tree has no parentheses. Those at the end of a call are the call's own.
        is_enclosed = self.source[begin - 1:begin] == b"(" and self.source[end:end + 1] == b")"
        if is_enclosed and around[0] < begin and end < around[1]:
            print(depth, "group", begin - 1, end + 1, flags or "-", self.type_of(node))
            depth, flags = depth + 1, ""
        kind = KINDS.get(type(node), "expression" if isinstance(node, ast.expr) else "other")
        if isinstance(node, ast.Constant):
            kind = {int: "number", float: "number", str: "text"}.get(type(node.value), "word")
        elif isinstance(node, ASSIGNMENTS):
            print(depth, "statement", begin, end, "-")
            depth, kind = depth + 1, "assign"
        elif isinstance(node, ast.Name) and self.type_of(node) == "function":
            kind = "word"
        if isinstance(getattr(node, "ctx", None), ast.Store) or isinstance(node, ast.arg):
            flags += "td" if kind in ("name", "variable") else "t"
        flags += "s" if isinstance(node, SCOPES) else ""
        print(depth, kind, begin, end, flags or "-", self.type_of(node))
        # Before Python 3.12, the places within an f-string are wrong.
        if not isinstance(node, ast.JoinedStr):
            self.print_children(node, depth + 1, (begin, end - isinstance(node, ast.Call)))
        if isinstance(node, ast.Attribute):
            print(depth + 1, "word", end - len(node.attr.encode(self.encoding)), end, "-")

    def print_children(self, node: ast.AST, depth: int, around: tuple[int, int]) -> None:
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if children and isinstance(children[0], ast.stmt):
                self.print_block(children, depth)
            elif field not in ("annotation", "returns", "decorator_list"):
                for child in children:
                    if isinstance(child, ast.AST):
                        self.print_node(child, depth, around, "c" * (field in ("test", "ifs")))


with open(sys.argv[1], "rb") as file:
    outliner = Outliner(file.read())
outliner.print_children(outliner.tree, 1, (0, 0))
