"""Reading and merging conda's settings files and CONDA_ variables, by conda's own rules."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import yaml

from gpu_recipes.net import folders
from gpu_recipes.util import documents, schema, urls
from gpu_recipes.util.errors import DataError

_NAMES = (".condarc", "condarc")
_SUFFIXES = (".yml", ".yaml")
_ALIASES = {
    "channel": "channels",
    "verify_ssl": "ssl_verify",
    "client_cert": "client_ssl_cert",
    "client_cert_key": "client_ssl_cert_key",
}
_MAX_DEPTH = 3
"""The deepest setting is a map of lists, as custom_multichannels is."""
_FINAL, _TOP, _BOTTOM = "final", "top", "bottom"

KeyPath = tuple[str, ...]
"""Names a value: ("channels",) is that list, and ("channels", "lab") is its item `lab`."""


@dataclass
class _Source:
    """The settings from one file, or from the CONDA_ variables."""

    where: str
    values: dict[str, object] = field(default_factory=dict)
    flags: dict[KeyPath, str] = field(default_factory=dict)
    """The merge flag of each value that has one: `final` for the comment `#!final`."""

    def add(self, key: str, value: object, where: str) -> None:
        if self.values.setdefault(key, value) != value:
            raise DataError(where, f"{key} is set twice, to different values; keep one")


def read(settings: type[Any], conda_root: Path | None) -> dict[str, Any]:
    """The merged value of each field of the `settings` dataclass that a file or variable sets."""
    keys = [setting.name for setting in fields(settings)]
    sources = [_File(path).source(keys) for path in _files(conda_root)]
    layers: dict[str, list[tuple[Any, _Source]]] = {}
    for source in (*sources, _variables(settings)):
        decoded = schema.decode(settings, source.values, source.where)
        for key, value in source.values.items():
            # `null` takes back an earlier file's client certificate. Elsewhere it sets nothing.
            if value not in documents.NULLS or key.startswith("client_"):
                layers.setdefault(key, []).append((getattr(decoded, key), source))
    return {key: _merged((key,), given) for key, given in layers.items()}


def _merged(key_path: KeyPath, layers: Sequence[tuple[Any, _Source]]) -> Any:
    """Merge one setting's values, which are in the order of their files.

    A later value replaces an earlier one, or goes before it in a list, unless a flag says
    otherwise.
    """
    for number, (value, source) in enumerate(layers):
        if source.flags.get(key_path) == _FINAL:
            if len(key_path) > 1:
                return value  # Inside a map, a final list takes nothing from earlier files either.
            layers = layers[: number + 1]
            break
    last = layers[-1][0]
    if isinstance(last, str):
        return last
    if isinstance(last, dict):
        return {
            key: _merged(
                (*key_path, key),
                [(mapping[key], source) for mapping, source in layers if key in mapping],
            )
            for key in dict.fromkeys(key for value, _ in layers for key in value)
        }

    def flagged(flag: str | None, order: Sequence[tuple[Any, _Source]]) -> list[str]:
        pairs = ((item, source) for items, source in order for item in items)
        return [
            item for item, source in pairs if flag in (None, source.flags.get((*key_path, item)))
        ]

    # Among `#!top` items the earliest file's come first, and among `#!bottom` items last.
    front = dict.fromkeys((*flagged(_TOP, layers), *flagged(None, layers[::-1])))
    backwards = dict.fromkeys(reversed((*front, *flagged(_BOTTOM, layers[::-1]))))
    return tuple(reversed(backwards))


def _files(conda_root: Path | None) -> list[Path]:
    """conda's search path, in rising priority. A file that is in it twice counts the first time."""
    getenv, home = os.environ.get, Path(os.path.expanduser("~"))
    system = ["C:/ProgramData/conda"] if os.name == "nt" else ["/etc/conda", "/var/lib/conda"]
    base = getenv("CONDA_ROOT") or conda_root or getenv("MAMBA_ROOT_PREFIX")
    shared = getenv("XDG_CONFIG_HOME") and Path(os.environ["XDG_CONFIG_HOME"], "conda")
    # conda does not read mamba's files.
    mamba_names = [] if conda_root else [".mambarc"]
    names = (*_NAMES, "condarc.d", *mamba_names)
    parents = filter(None, [*system, base, shared, home / ".config/conda", home / ".conda"])
    places = [Path(parent, name) for parent in parents for name in names]
    places += (home / name for name in (".condarc", *mamba_names))
    prefix = getenv("CONDA_PREFIX")
    places += (Path(prefix, name) for name in names if prefix)
    places = [*filter(_exists, places)]
    named = map(getenv, ("CONDARC", "MAMBARC") if mamba_names else ("CONDARC",))
    places += (Path(os.path.expanduser(path)) for path in named if path)
    allowed, files = (*_NAMES, *mamba_names, *(["mambarc"] if mamba_names else [])), []
    for place in places:
        for path in folders.files_at(place):
            if path.suffix in _SUFFIXES or (path == place and path.name in allowed):
                files.append(path)
            elif path == place:
                reason = "is not named .condarc, condarc, *.yml or *.yaml, as conda requires"
                folders.warn_skipped(path, reason)
    return [*dict.fromkeys(files)]


def _exists(place: Path) -> bool:
    """Whether anything is there. A broken link counts, so that it gets a warning later."""
    try:
        place.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        closed = next(filter(os.path.lexists, place.parents), place)
        folders.warn_skipped(closed, f"cannot be searched for conda's settings ({error.strerror})")
        return False
    return True


class _File:
    def __init__(self, path: Path) -> None:
        self._source, self._variables = _Source(str(path)), list[str]()
        text = documents.read_text(path)
        self._root, self._lines = documents.nodes(text, str(path)), [*text.splitlines(), ""]

    def source(self, keys: Sequence[str]) -> _Source:
        root = self._root
        if isinstance(root, yaml.MappingNode):
            self._source.values = self._mapping(root, (), keys)
            if self._variables:
                self._source.values["expanded_variables"] = self._variables
        elif root and root.value not in documents.NULLS:
            raise DataError(self._source.where, "expected keys and values, as in conda's settings")
        return self._source

    def _mapping(
        self, node: yaml.MappingNode, key_path: KeyPath, keys: Sequence[str] | None = None
    ) -> dict[str, object]:
        source = _Source(self._source.where)
        for key, value, owner in self._pairs(node, []):
            name = str(key.value)
            name = name if key_path else _ALIASES.get(name, name)
            if (keys is not None and name not in keys) or (owner != node and name in source.values):
                continue
            source.add(name, self._value(value, (*key_path, name)), self._line_of(key))
            # An alias's node has the position of its anchor, so a comment there is not this key's
            # flag. Nor does a key that is merged with `<<` bring its flag along.
            is_alias = value.start_mark.index < key.end_mark.index
            if owner == node and not is_alias:
                flag = self._flag_after(key) or self._flag_after(value)
                self._source.flags[*key_path, name] = flag
        return source.values

    def _pairs(
        self, node: yaml.Node, seen: list[yaml.Node]
    ) -> Iterator[tuple[yaml.Node, yaml.Node, yaml.Node]]:
        """Each key, its value and the mapping that has them: own keys, then those under `<<`."""
        if not isinstance(node, yaml.MappingNode):
            raise DataError(self._line_of(node), "<< takes a mapping or a list of them")
        seen.append(node)
        merges = [(key, value) for key, value in node.value if key.value == "<<" and not key.style]
        yield from ((key, value, node) for key, value in node.value if (key, value) not in merges)
        for _, value in merges:
            for other in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                yield from () if other in seen else self._pairs(other, seen)

    def _value(self, node: yaml.Node, key_path: KeyPath) -> object:
        if isinstance(node, yaml.ScalarNode):
            self._variables += urls.variables_in(node.value)
            return os.path.expandvars(node.value).strip()
        if len(key_path) >= _MAX_DEPTH:
            raise DataError(self._line_of(node), f"{key_path[0]} is nested too deep")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, key_path)
        items = [self._value(item, (*key_path, "")) for item in node.value]
        for item, value in zip(node.value, items, strict=True):
            if flag := self._flag_after(item):
                self._source.flags[*key_path, str(value)] = flag
        return [item for item in items if item != ""]

    def _flag_after(self, node: yaml.Node) -> str:
        """The flag in the comment after the node on its line: `top` for `#!top` or `#top`."""
        rest = self._lines[node.end_mark.line][node.end_mark.column :]
        comment = rest.strip().removeprefix(":").strip()
        return comment.strip("#!") if comment.startswith("#") else ""

    def _line_of(self, node: yaml.Node) -> str:
        return f"{self._source.where}, line {node.start_mark.line + 1}"


def _variables(settings: type[Any]) -> _Source:
    """The settings in variables such as CONDA_CHANNELS. There is none for a map."""
    source = _Source("the CONDA_ variables")
    defaults = {setting.name: setting.default for setting in fields(settings)}
    for spelling in (*defaults, *_ALIASES):
        key = _ALIASES.get(spelling, spelling)
        text = os.path.expandvars(os.environ.get(f"CONDA_{spelling.upper()}", "")).strip()
        if text and isinstance(defaults[key], tuple):
            source.add(key, [*filter(None, map(str.strip, text.split(",")))], source.where)
        elif text and isinstance(defaults[key], str):
            source.add(key, text.partition("!important")[0].strip(), source.where)
    return source
