"""A compiled recipe's outputs.yaml: how its files are split, and which features must come out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes import documents, versions
from gpu_recipes.documents import Fields

FORMAT = 1


@dataclass(frozen=True)
class Search:
    """The groups of each match, in a file of the build or else in the installed paths."""

    pattern: re.Pattern[str]
    file: str


@dataclass(frozen=True)
class Promise:
    since: str
    until: str
    variants: Mapping[str, str]
    features: Mapping[str, tuple[str, ...]]

    def applies(self, release: str, variants: Mapping[str, str]) -> bool:
        chosen = all(variants.get(key) == value for key, value in self.variants.items())
        return chosen and versions.within(release, self.since, self.until)


@dataclass(frozen=True)
class Outputs:
    release_marker: Search
    drop: tuple[str, ...]
    packages: Mapping[str, tuple[str, ...]]
    features: Mapping[str, Search]
    promises: tuple[Promise, ...]
    modules: tuple[str, ...]
    loaded_by: tuple[str, ...]


def load(path: Path) -> Outputs:
    document = documents.load(path)
    document.format(FORMAT)
    document.only(
        *("format", "release_marker", "drop", "packages"),
        *("features", "promises", "modules", "loaded_by"),
    )
    packages, features = document.child("packages"), document.child("features")
    return Outputs(
        release_marker=_search(document.child("release_marker")),
        drop=document.texts("drop"),
        packages={name: packages.texts(name) for name in packages},
        features={name: _search(features.child(name)) for name in features},
        promises=tuple(map(_promise, document.children("promises"))),
        modules=document.texts("modules"),
        loaded_by=document.texts("loaded_by"),
    )


def _search(entry: Fields) -> Search:
    entry.only("pattern", "file")
    return Search(re.compile(entry.text("pattern"), re.M), entry.text("file", ""))


def _promise(entry: Fields) -> Promise:
    when = entry.child("when")
    return Promise(
        since=when.text("since", ""),
        until=when.text("until", ""),
        variants={key: when.text(key) for key in when if key not in ("since", "until")},
        features={key: entry.texts(key) for key in entry if key != "when"},
    )
