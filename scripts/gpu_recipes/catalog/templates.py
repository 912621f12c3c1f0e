"""The short forms in a rules.yaml's `packages`: `like` and `component`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gpu_recipes import schema
from gpu_recipes.errors import DataError


@dataclass(frozen=True)
class _Package:
    rest: Mapping[str, Any]
    like: tuple[str, ...] = ()
    component: str = ""
    OTHER_KEYS = "rest"


@dataclass(frozen=True)
class _Document:
    rest: Mapping[str, Any]
    packages: Mapping[str, _Package]
    templates: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    OTHER_KEYS = "rest"


_ADDED_UP = (
    *("depends", "constrains", "run_exports", "strong_run_exports", "track_features"),
    *("reads", "writes", "links", "exports", "expects"),
)


def written_out(document: Mapping[str, Any], where: str) -> dict[str, Any]:
    """Expand the short forms.

    A package's keys replace its templates', except the lists that add up.
    """
    short, packages = schema.decode(_Document, document, where), dict[str, dict[str, Any]]()
    for name, package in short.packages.items():
        if unknown := [each for each in package.like if each not in short.templates]:
            problem = f"{unknown[0]!r} is not among the templates: {', '.join(short.templates)}"
            raise DataError(f"{where}, packages, {name}, like", problem)
        keys = ("components", "version_from") if package.component else ()
        own = dict.fromkeys(keys, package.component)
        layers = [*(short.templates[each] for each in package.like), own, package.rest]
        packages[name] = {key: value for layer in layers for key, value in layer.items()}
        for key in _ADDED_UP:
            lists = (schema.decode(tuple[Any, ...], layer.get(key), where) for layer in layers)
            packages[name][key] = [entry for each in lists for entry in each]
    return {**short.rest, "packages": packages}
