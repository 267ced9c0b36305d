"""A user's function with its source: either at hand, or in a file that only its runner executes."""

import ast
import contextlib
import functools
import hashlib
import inspect
import linecache
import sys
import sysconfig
import textwrap
import tokenize
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from cclust_viz.errors import AlgorithmError, InputError, quoted
from cclust_viz.paths import PACKAGE

SIGNATURE = "(nodes, ask, rng)"
_MAX_FILE_BYTES = 1_000_000
_LIBRARIES = (str(PACKAGE), *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
_MOST_FRAMES = 4


@dataclass(frozen=True)
class Program:
    """Equal programs behave alike. `lines` are the function's own, from line `first` of `file`."""

    name: str
    file: str
    first: int
    lines: tuple[str, ...]
    text: str | None = field(default=None, repr=False)  # The whole file, if the function is not at hand.
    fault: str = ""  # Why the file as last saved cannot be run.
    given: Callable[..., Any] | None = None

    def __repr__(self) -> str:
        digest = hashlib.sha256(ascii((self.file, self.text, self.fault)).encode()).hexdigest()
        return f"<Program {self.name} {digest}>"

    def function(self) -> Callable[..., Any]:
        if self.given:
            return self.given
        if self.fault:
            raise InputError(self.fault)
        if not callable(found := _executed(self.file, self.text).get(self.name)):
            raise InputError(f"There is no longer a function {self.name}.")
        return found

    def line_of(self, frame: FrameType | None) -> int:
        """The function's own line under way in this frame, or in one that called it. 0 if there is none."""
        while frame:
            if frame.f_code.co_filename == self.file and 0 <= frame.f_lineno - self.first < len(self.lines):
                return frame.f_lineno
            frame = frame.f_back
        return 0

    def failure(self, cause: str, stack: traceback.StackSummary, line: int = 0) -> AlgorithmError:
        """With the user's own lines of the `stack`, or else this `line` of the function."""
        places = {
            (each.filename, each.lineno): each.line
            for each in stack
            if each.filename == self.file or (each.line and not each.filename.startswith(_LIBRARIES))
        }
        if not places and 0 <= line - self.first < len(self.lines):
            places[self.file, line] = self.lines[line - self.first].strip()
        shown = [
            f"{self._place(file)}line {number}{f': {code}' if code else ''}"
            for (file, number), code in list(places.items())[-_MOST_FRAMES:]
        ]
        return AlgorithmError("\n".join([f"{self.name}: {cause}", *(f"  {place}" for place in shown)]))

    def _place(self, file: str) -> str:
        """A notebook's cell has a file name of no use."""
        return f"{Path(file).name}, " if file != self.file or self.text is not None else ""

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.name, self.file, self.first, self.lines, self.text, self.fault
        return _unpickled, (fields, self.given and _by_value(self.given), sys.path if self.given else [])


def _by_value(function: Callable[..., Any]) -> bytes:
    """A worker cannot import a notebook, and a file may have been edited since it was imported."""
    import cloudpickle

    module = sys.modules.get(getattr(_innermost(function), "__module__", ""))
    with contextlib.ExitStack() as stack:
        if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(function))


def _unpickled(fields: tuple[Any, ...], function: bytes | None, folders: list[str]) -> Program:
    import pickle

    sys.path += [folder for folder in folders if folder not in sys.path]
    return Program(*fields, given=pickle.loads(function) if function else None)  # type: ignore[misc]


def _innermost(function: Any) -> Any:
    while isinstance(function, functools.partial):
        function = function.func
    return inspect.unwrap(function)


def program_of(function: Callable[..., Any]) -> Program:
    inner = _innermost(function)
    name = getattr(inner, "__name__", type(inner).__name__).strip("<>")
    try:
        inspect.signature(function).bind(0, 0, 0)
    except (TypeError, ValueError):
        raise InputError(f"An algorithm takes three arguments: write def {name}{SIGNATURE}.") from None
    code = getattr(inner, "__code__", None)
    try:
        lines, first = inspect.getsourcelines(inner)
    except (OSError, TypeError):  # As at a bare prompt.
        lines, first = (
            [f"{name}{SIGNATURE}  # Its source is not at hand."],
            code.co_firstlineno if code else 1,
        )
    shown = tuple(textwrap.dedent("".join(lines)).splitlines())
    return Program(name, code.co_filename if code else "", first, shown, given=function)


def read_source(path: str) -> str:
    try:
        with tokenize.open(path) as file:
            text = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{quoted(Path(path).name, 200)} cannot be read: {error.strerror}.") from None
    except (SyntaxError, ValueError):
        raise InputError(f"{quoted(Path(path).name, 200)} is not Python text. Save it as UTF-8.") from None
    if len(text) > _MAX_FILE_BYTES:
        raise InputError(f"{quoted(Path(path).name, 200)} has over {_MAX_FILE_BYTES:,} characters.")
    return text


def _is_algorithm(definition: ast.FunctionDef) -> bool:
    names = [argument.arg for argument in (*definition.args.posonlyargs, *definition.args.args)]
    takes_three = len(names) - len(definition.args.defaults) <= 3 <= len(names)
    return takes_three and names[1] == "ask" and not definition.name.startswith("_")


def programs_in(path: str, text: str, wanted: str = "") -> list[Program]:
    """The function `wanted`, or else all that look like algorithms. Nothing is executed."""
    file, shown = str(Path(path).resolve()), Path(path).name
    try:
        body = ast.parse(text, shown).body
    except (SyntaxError, ValueError) as error:
        line, code = getattr(error, "lineno", None) or 1, (getattr(error, "text", None) or "").strip()
        raise AlgorithmError(
            f"{type(error).__name__}: {error.args[0]}\n  {shown}, line {line}: {code}"
        ) from None
    defined = {each.name: each for each in body if isinstance(each, ast.FunctionDef)}
    chosen = [each for each in defined.values() if (each.name == wanted if wanted else _is_algorithm(each))]
    if not chosen:
        rule = "" if wanted else " Its second argument must be called ask, and its name not start with _."
        raise AlgorithmError(f"{shown} has no function like def {wanted or 'mine'}{SIGNATURE}.{rule}")
    lines = text.split("\n")
    return [
        Program(each.name, file, each.lineno, tuple(lines[each.lineno - 1 : each.end_lineno]), text)
        for each in chosen
    ]


@functools.lru_cache(maxsize=64)
def _executed(file: str, text: str) -> dict[str, Any]:
    """As an import would, so `if __name__ == "__main__"` is skipped."""
    module = sys.modules["cclust_viz_user"] = ModuleType("cclust_viz_user")
    module.__file__ = file
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    if (folder := str(Path(file).parent)) not in sys.path:
        sys.path.append(folder)
    exec(compile(text, file, "exec"), vars(module))
    return vars(module)
