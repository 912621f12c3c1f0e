"""conda-build's selectors, such as `# [linux and not aarch64]`, which keep or drop a line.

A selector is written in Python's syntax. It is parsed and worked out here, and never run.
"""

import ast
import json
import operator
import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from gpu_recipes.util import targets
from gpu_recipes.util.errors import DataError, printable

# Brackets in a comment, if no parenthesis follows them, or else at the end of the line.
_IN_COMMENT = re.compile(r"#.*\[([^\[\]]+)\][^()]*$")
_AT_END = re.compile(r"\[([^\[\]]+)\]$")
_OF_CONDA_BUILD = re.compile(r"py(2k|3k|2[67]|3[3-6])?|np|pl|lua(jit)?")
"""The names whose values come from conda-build's own Python and defaults."""
_COMPARISONS: Mapping[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_FUNCTIONS: Mapping[str, Callable[..., object]] = {
    "os.environ.get": os.getenv,
    "environ.get": os.getenv,
    "os.getenv": os.getenv,
    "int": int,
    "float": float,
    "str": str,
    "len": len,
}
_TEXT_METHODS = ("startswith", "endswith", "lower", "upper", "strip", "split", "rsplit")


def select(text: str, platform: str, where: str, variants: Mapping[str, str] = {}) -> str:
    """The text for that platform. A dropped line is left blank, so line numbers hold."""
    names, lines = {**_names(platform), **variants}, list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            lines.append(_selected(line.rstrip(), names))
        except ValueError as error:
            raise DataError(f"{where}, line {number}", str(error)) from error
    return "\n".join(lines)


def quoted(text: str) -> str:
    """Quoted, so that neither YAML, Jinja nor conda-build's selectors read anything into it."""
    special = r"[{}#\[\]\x7f-\xa0\u2028\u2029\ud800-\udfff]"
    as_json = json.dumps(text, ensure_ascii=False)
    return re.sub(special, lambda match: f"\\u{ord(match[0]):04x}", as_json)


def _selected(line: str, names: Mapping[str, object]) -> str:
    match = _IN_COMMENT.search(line) or _AT_END.search(line)
    if not match or line.lstrip().startswith("#"):
        return line
    kept, selector = line[: match.start()].rstrip(), printable(match[1])
    if match.re is _AT_END and (not kept or kept.endswith((":", "-"))):
        raise ValueError(
            f"conda-build takes [{selector}] for a selector, and loses the values; "
            "write the list with one `- VALUE` on each line"
        )
    try:
        holds = _value(ast.parse(match[1].strip(), mode="eval").body, names)
    except (SyntaxError, ValueError, TypeError, LookupError, RecursionError) as error:
        cause = f"{error} is not set" if isinstance(error, KeyError) else error.args[0]
        raise ValueError(f"the selector [{selector}] cannot be decided: {cause}") from error
    # The comment may lie inside a quoted value, whose closing quote is kept.
    closing = line[-1] if line[-1] in "'\"" else ""
    return kept + closing if holds else ""


def _names(platform: str) -> dict[str, object]:
    """What conda-build defines for a platform. It takes every other name for false."""
    system, _, processor = platform.partition("-")
    features = {name: f"FEATURE_{name.upper()}" for name in ("debug", "nomkl", "opt")}
    return {
        system: True,
        {"64": "x86_64"}.get(processor, processor): True,
        "x86": processor == "64",
        "unix": system != "win",
        "linux64": platform == "linux-64",
        "win64": platform == "win-64",
        "build_platform": targets.host(),
        **{name: os.environ.get(variable) == "1" for name, variable in features.items()},
        **os.environ,
        "target_platform": platform,
    }


def _value(node: ast.expr, names: Mapping[str, object]) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if _OF_CONDA_BUILD.fullmatch(name):
            raise ValueError(f"only conda-build knows the value of {name}")
        case ast.Name("environ") | ast.Attribute(ast.Name("os"), "environ"):
            return os.environ
        case ast.Name(name):
            return names.get(name, False)
        case ast.Tuple(items) | ast.List(items):
            values = [_value(item, names) for item in items]
            return tuple(values) if isinstance(node, ast.Tuple) else values
        case ast.UnaryOp(ast.Not(), operand):
            return not _value(operand, names)
        case ast.BoolOp(joint, operands):
            for operand in operands:
                if bool(value := _value(operand, names)) == isinstance(joint, ast.Or):
                    break
            return value
        case ast.Compare(left, signs, rights):
            return all(
                _COMPARISONS[type(sign)](_value(one, names), _value(other, names))
                for sign, one, other in zip(signs, (left, *rights), rights, strict=False)
            )
        case ast.Subscript(whole, key):
            return _value(whole, names)[_value(key, names)]
        case ast.Call(function, arguments, []):
            return _function(function, names)(*(_value(arg, names) for arg in arguments))
    raise ValueError(f"{printable(ast.unparse(node))} is not supported")


def _function(node: ast.expr, names: Mapping[str, object]) -> Callable[..., object]:
    if function := _FUNCTIONS.get(ast.unparse(node)):
        return function
    if isinstance(node, ast.Attribute) and node.attr in _TEXT_METHODS:
        return partial(getattr(str, node.attr), _value(node.value, names))
    raise ValueError(f"{printable(ast.unparse(node))}() cannot be called")
