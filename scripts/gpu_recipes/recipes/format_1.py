"""Rules of format 1, which had three fixed parts, said in the words of format 2."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from gpu_recipes.recipes.package_rules import KINDS
from gpu_recipes.util import schema
from gpu_recipes.util.errors import DataError

_PARTS = ("core", "runtime", "dev")
_NVVM_HEADERS = {"below": "nvvm/include", "match": "*.h", "kind": "header", "place": "nvvm_header"}
_Part = Annotated[str, schema.one_of(_PARTS)]


@dataclass(frozen=True)
class _Library:
    rest: Mapping[str, Any]
    part: _Part = ""
    OTHER_KEYS = "rest"


@dataclass(frozen=True)
class _Component:
    part: _Part
    blobs: Any = ""
    libraries: Mapping[str, _Library] = field(default_factory=dict)


@dataclass(frozen=True)
class _Document:
    outputs: Mapping[_Part, str]
    components: Mapping[str, _Component]
    rest: Mapping[str, Any]
    foreign_headers: tuple[str, ...] = ()
    OTHER_KEYS = "rest"


def upgraded(document: Mapping[str, Any], path: Path) -> dict[str, Any]:
    """The same rules in format 2. The dependencies stay in the recipe's own meta.yaml."""
    old = schema.decode(_Document, document, str(path))
    if old.outputs.keys() != set(_PARTS):
        raise DataError(f"{path}, outputs", f"must name a package for each of {', '.join(_PARTS)}")
    packages: dict[str, Any] = {}
    for name in dict.fromkeys(old.outputs[part] for part in _PARTS):
        own = [each for each, entry in old.components.items() if old.outputs[entry.part] == name]
        packages[name] = {
            "components": [] if name == old.outputs["dev"] else own,
            "kinds": [*KINDS] if name == old.outputs["dev"] else ["library"],
            "includes": [*packages][-1:],
            "only_with": {f"{path.parent.name}_libraries": "all"} if packages else {},
        }
    components = {
        name: {
            "blobs": entry.blobs,
            "files": [_NVVM_HEADERS] if "nvvm_header" in repr(document.get("layouts")) else [],
            "libraries": {
                each: {**library.rest, "package": old.outputs[library.part or entry.part]}
                for each, library in entry.libraries.items()
            },
        }
        for name, entry in old.components.items()
    }
    foreign = [f"include/{pattern}" for pattern in old.foreign_headers]
    return {
        "static_libraries": [],
        "other_headers": [],
        **old.rest,
        "packages": packages,
        "components": components,
        "ignore": {"match": foreign, "because": "other packages own these headers"},
        "licence_name": "EULA.txt",
    }
