"""From rules of format 1, with a hand-written meta.yaml and scripts, to rules of format 2."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import yaml

from gpu_recipes.maintain.upgrade.relations import SCRIPTS, OldOutputs
from gpu_recipes.recipes import build_table
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.package_rules import KINDS
from gpu_recipes.util import documents, listing, schema
from gpu_recipes.util.errors import DataError

log = logging.getLogger(__name__)

_PARTS = ("core", "runtime", "dev")
_Part = Annotated[str, schema.one_of(_PARTS)]
_NVVM_HEADERS = {"below": "nvvm/include", "match": "*.h", "kind": "header", "place": "nvvm_header"}
_STAGING_LINE = re.compile(
    r'|#.*|::.*|set -euo pipefail|"\S+" -m gpu_recipes(\.conda)?\.steps stage [\w-]+'
    r'|mv "\$SRC_DIR/staged/\$PKG_NAME"/\* "\$PREFIX"/|robocopy "%SRC_DIR%\\staged\\.*'
    r"|if not defined GPU_RECIPES_PYTHON .*|(if errorlevel \d )?exit /b \d"
)
"""A line of the released scripts, whose work the generated meta.yaml does."""
_RUN_BY_NAME = re.compile(r"(pre-link|post-link|pre-unlink|run_test)\.\w+")
_MERGED_IN = ("conda_build_config.yaml", "recipe_append.yaml", "recipe_clobber.yaml")
_BY_HAND = "Take that out, upgrade, and then say it in rules.yaml; docs/catalog.md has the keys"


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
class _Rules:
    format: int
    outputs: Mapping[_Part, str]
    components: Mapping[str, _Component]
    rest: Mapping[str, Any]
    foreign_headers: tuple[str, ...] = ()
    OTHER_KEYS = "rest"


def edits(recipe: Recipe) -> dict[str, str | None]:
    """rules.yaml comes before the files that it replaces, so that a second try can go on."""
    path = recipe.folder / "rules.yaml"
    document, files = documents.read(path), dict[str, str | None]()
    if schema.format_of(document, str(path), 2) == 1:
        for merged in (recipe.folder / name for name in _MERGED_IN):
            if merged.exists():
                raise DataError(
                    merged, f"conda-build adds it to meta.yaml, and rules cannot. {_BY_HAND}"
                )
        outputs = OldOutputs(recipe)
        files |= _settings(recipe, outputs.about)
        rules = _rules(schema.decode(_Rules, document, str(path)), outputs, path)
        files["rules.yaml"] = f"# docs/catalog.md explains each key.\n{_dump(rules)}"
    if files or build_table.has_old_table(recipe):
        _require_only_staging(recipe.folder)
        files |= dict.fromkeys(SCRIPTS)
    return files


def _dump(document: Mapping[str, Any]) -> str:
    """With short lists on one line, since people will edit it."""
    return yaml.safe_dump(
        document, sort_keys=False, default_flow_style=None, width=120, allow_unicode=True
    )


def _require_only_staging(folder: Path) -> None:
    for path in listing.entries(folder):
        if _RUN_BY_NAME.fullmatch(path.name):
            raise DataError(path, f"a generated meta.yaml would not run it. {_BY_HAND}")
        lines = documents.read_text(path).split("\n") if path.name in SCRIPTS else []
        for number, line in enumerate(lines, 1):
            if not _STAGING_LINE.fullmatch(line.strip()):
                raise DataError(f"{path}, line {number}", f"does more than staging. {_BY_HAND}")


def _settings(recipe: Recipe, about: Mapping[str, str]) -> dict[str, str]:
    """A package's summary, home page and licence came from meta.yaml."""
    keys = {"summary": "summary", "home": "home", "license": "licence"}
    if others := sorted(about.keys() - {*keys, "license_file"}):
        log.warning("warning: settings.yaml has no place for meta.yaml's %s", ", ".join(others))
    path = recipe.folder / "settings.yaml"
    old = schema.decode(dict[str, Any], documents.read(path), str(path))
    new = old | {ours: about[theirs] for theirs, ours in keys.items() if about.get(theirs)}
    return {path.name: _dump(new | {"format": 1})} if new != old else {}


def _rules(old: _Rules, outputs: OldOutputs, path: Path) -> dict[str, Any]:
    if old.outputs.keys() != set(_PARTS):
        raise DataError(f"{path}, outputs", f"must name a package for each of {', '.join(_PARTS)}")
    names = [*dict.fromkeys(old.outputs[part] for part in _PARTS)]
    if {*names} != {*outputs.names}:
        problem = f"has the outputs {', '.join(outputs.names)}, and the rules {', '.join(names)}"
        raise DataError(path.with_name("meta.yaml"), problem)
    packages = {}
    for number, name in enumerate(names):
        # The dev part took the headers and static libraries of every component.
        own = [c for c, entry in old.components.items() if old.outputs[entry.part] == name]
        takes = (
            {"kinds": [*KINDS]}
            if name == old.outputs["dev"]
            else {"components": own, "kinds": "library"}
        )
        includes = {"includes": names[number - 1]} if number else {}
        packages[name] = {**takes, **includes, **outputs.package(name, names[:number])}
    has_nvvm = "nvvm_header" in repr(old.rest.get("layouts"))
    components = {
        name: {
            "blobs": entry.blobs,
            **({"files": [_NVVM_HEADERS]} if has_nvvm else {}),
            "libraries": {
                library: {**rule.rest, "package": old.outputs[rule.part or entry.part]}
                for library, rule in entry.libraries.items()
            },
        }
        for name, entry in old.components.items()
    }
    foreign = [f"include/{pattern}" for pattern in old.foreign_headers]
    ignore = {"match": foreign, "because": "other packages own these headers"}
    # The empty values keep out defaults that format 1 did not have.
    return {
        "format": 2,
        "build_number": outputs.build_number,
        "every_package": {},
        "packages": packages,
        "components": components,
        **({"ignore": ignore} if foreign else {}),
        "licence_name": "EULA.txt",
        "static_libraries": [],
        "other_headers": [],
        **old.rest,
    }
