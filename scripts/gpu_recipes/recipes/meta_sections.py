"""The lines of a hand-written meta.yaml that decide each output: no comments, and no tests."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import jinja2
import yaml

from gpu_recipes.util.errors import DataError


@dataclass(frozen=True)
class Sections:
    shared: list[str]
    outputs: dict[str, list[str]] = field(default_factory=dict)
    """Empty if only rendering would tell them apart. Every line is then shared."""
    pins: dict[str, list[str]] = field(default_factory=dict)
    """By output: the others whose build strings it names."""


@dataclass(frozen=True)
class _Source:
    text: str
    """Without Jinja's comments."""
    masked: str
    """Plain YAML of the same shape: a word for each expression, and blanks for each statement."""
    pins: list[tuple[int, str]]
    """The line and the name in each call of build_string, and in each exact pin_subpackage."""


@lru_cache(maxsize=16)
def split(meta: str, where: str) -> Sections:
    source = _lexed(meta, where)
    try:
        root = yaml.compose(source.masked, yaml.BaseLoader)
    except yaml.YAMLError:
        return Sections(source.text.split("\n"))
    tokens = [*yaml.scan(source.masked, yaml.BaseLoader)]
    lines = dict(enumerate(_without_comments(source, tokens)))
    blocks = [block for _, outputs in _pairs(root, "outputs") for block in outputs.value]
    names = [(name.value, block) for block in blocks for _, name in _pairs(block, "name")]
    names = names if all("~" not in name for name, _ in names) else []
    # An alias brings in lines from elsewhere, and in flow style one line holds several keys.
    has_alias = any(isinstance(token, yaml.AliasToken) for token in tokens)
    if has_alias or any(getattr(node, "flow_style", False) for node in (root, *blocks)):
        return Sections([*filter(None, lines.values())])
    for key, test in (pair for parent in (root, *blocks) for pair in _pairs(parent, "test")):
        _blank(lines, range(key.start_mark.line, _line_numbers(test).stop))
    outputs, pins = dict[str, list[str]](), dict[str, list[str]]()
    for name, block in names:
        body = {number: lines[number] for number in _line_numbers(block)}
        outputs.setdefault(name, []).extend(filter(None, body.values()))
        pinned = (other for number, other in source.pins if body.get(number) and other != name)
        pins[name] = [*dict.fromkeys([*pins.get(name, ()), *pinned])]
        _blank(lines, body)
        lines[min(body)] += name  # It shows which blocks a Jinja `if` surrounds.
    return Sections([*filter(None, lines.values())], outputs, pins)


def _lexed(meta: str, where: str) -> _Source:
    try:
        tokens = [*jinja2.Environment(keep_trailing_newline=True).lex(meta)]
    except jinja2.TemplateSyntaxError as error:
        raise DataError(where, f"its Jinja cannot be read: {error.message}") from error
    text, masked, pins, words, mask, subpackage = "", "", [], ["", ""], "", ""
    for kind, value in ((kind, value) for _, kind, value in tokens if "comment" not in kind):
        mask = {"variable_begin": "~", "block_begin": " ", "data": ""}.get(kind, mask)
        mask = " " if kind in ("raw_begin", "raw_end") else mask
        if kind == "string" and words[-2:] == ["build_string", "("]:
            pins.append((text.count("\n"), value[1:-1]))
        if kind == "string" and words[-2:] == ["pin_subpackage", "("]:
            subpackage = value[1:-1]
        if value.lower() == "true" and words[-2:] == ["exact", "="]:
            pins.append((text.count("\n"), subpackage))
        words += [value] if kind != "whitespace" else []
        text += value
        masked += "".join(c if c == "\n" else mask for c in value) if mask else value
    return _Source(text, masked, pins)


def _blank(lines: dict[int, str], numbers: Iterable[int]) -> None:
    """Empty these lines, except those with a Jinja statement, which can act beyond its block."""
    lines.update({number: "" for number in numbers if "{%" not in lines[number]})


def _without_comments(source: _Source, tokens: Iterable[yaml.Token]) -> Iterator[str]:
    """Each line, with only the selector or the Jinja statement that its comment may hold."""
    outside = list(source.masked)
    for token in tokens:
        assert token.start_mark and token.end_mark  # The scanner gives every token both.
        for index in range(token.start_mark.index, token.end_mark.index):
            outside[index] = outside[index].replace("#", " ")
    for line, marks in zip(source.text.split("\n"), "".join(outside).split("\n"), strict=True):
        start = len(marks.partition("#")[0])
        start = len(line) if "{%" in line[start:] else start
        code, comment = line[:start].rstrip(), line[start:]
        selector = comment[comment.find("[") : comment.rfind("]") + 1] if "[" in comment else ""
        yield code and f"{code} {selector}".rstrip()


def _pairs(node: object, key: str) -> list[tuple[yaml.Node, yaml.Node]]:
    """Both branches of a Jinja `if` are there, so a key may come twice."""
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return [(name, value) for name, value in pairs if name.value == key]


def _line_numbers(node: yaml.Node) -> range:
    """A node's lines, up to its last word. Its own end mark lies at the start of the next node."""
    last = node
    while isinstance(last, yaml.CollectionNode) and last.value and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    return range(node.start_mark.line, last.end_mark.line + bool(last.end_mark.column))
