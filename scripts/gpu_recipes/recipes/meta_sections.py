"""The lines of a hand-written meta.yaml that decide each output: no comments, and no tests."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import yaml

_JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.S)
_SELECTOR = re.compile(r"\[[^][]+\]")


@dataclass(frozen=True)
class Sections:
    shared: list[str]
    outputs: dict[str, list[str]]
    """Empty if only rendering would tell them apart. Every line is then shared."""


def split(text: str) -> Sections:
    text = _JINJA.sub(lambda match: "" if match[0].startswith("{#") else match[0], text)
    masked = _JINJA.sub(_mask, text)
    try:
        root = yaml.compose(masked, yaml.BaseLoader)
    except yaml.YAMLError:
        return Sections(text.split("\n"), {})
    tokens = [*yaml.scan(masked, yaml.BaseLoader)]
    lines = dict(enumerate(_without_comments(text, masked, tokens)))
    blocks = [block for _, outputs in _pairs(root, "outputs") for block in outputs.value]
    names = [(name.value, block) for block in blocks for _, name in _pairs(block, "name")]
    names = names if all("~" not in name for name, _ in names) else []
    # An alias brings in lines from elsewhere, and in flow style one line holds several keys.
    has_alias = any(isinstance(token, yaml.AliasToken) for token in tokens)
    if has_alias or any(getattr(each, "flow_style", False) for each in (root, *blocks)):
        every = [*filter(None, lines.values())]
        return Sections(every, {name: every for name, _ in names})
    for key, test in (pair for parent in (root, *blocks) for pair in _pairs(parent, "test")):
        _blank(lines, range(key.start_mark.line, _line_numbers(test).stop))
    outputs: dict[str, list[str]] = {}
    for name, block in names:
        own = {number: lines[number] for number in _line_numbers(block)}
        outputs.setdefault(name, []).extend(filter(None, own.values()))
        _blank(lines, own)
        lines[min(own)] += name  # It shows which blocks a Jinja `if` surrounds.
    return Sections([*filter(None, lines.values())], outputs)


def _blank(lines: dict[int, str], numbers: Iterable[int]) -> None:
    """A Jinja statement stays, since it can act beyond its block."""
    lines.update({number: "" for number in numbers if "{%" not in lines[number]})


def _mask(jinja: re.Match[str]) -> str:
    """Plain YAML of the same shape: a word for an expression, and blanks for a statement."""
    return re.sub(".", "~" if jinja[0].startswith("{{") else " ", jinja[0])


def _without_comments(text: str, masked: str, tokens: Iterable[yaml.Token]) -> Iterator[str]:
    """Each line, with only the selector or the Jinja statement that its comment may hold."""
    outside = list(masked)
    for token in tokens:
        for index in range(token.start_mark.index, token.end_mark.index):
            outside[index] = outside[index].replace("#", " ")
    for line, marks in zip(text.split("\n"), "".join(outside).split("\n"), strict=True):
        start = len(marks.partition("#")[0])
        start = len(line) if "{%" in line[start:] else start
        code = line[:start].rstrip()
        yield code and " ".join([code, *_SELECTOR.findall(line[start:])])


def _pairs(node: object, key: str) -> list[tuple[yaml.Node, yaml.Node]]:
    """Both branches of a Jinja `if` are there, so a key may come twice."""
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return [(name, value) for name, value in pairs if name.value == key]


def _line_numbers(node: yaml.Node) -> range:
    """Up to its last word. A block's own end mark lies at the start of the next block."""
    last = node
    while isinstance(last, yaml.CollectionNode) and last.value and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    return range(node.start_mark.line, last.end_mark.line + bool(last.end_mark.column))
