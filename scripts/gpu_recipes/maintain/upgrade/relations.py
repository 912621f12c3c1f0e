"""A hand-written meta.yaml's dependencies and tests, said as the `packages` of a rules.yaml.

The file is rendered for every pinned release, and for a future one whose numbers show where the
placeholders belong. Each spec then gets the shortest condition that gives the same packages.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from typing import Any

from gpu_recipes.maintain.upgrade import old_meta
from gpu_recipes.maintain.upgrade.old_meta import ANY_GLIBC, FUTURE_CUDA, FUTURE_RELEASE
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.conditions import Case, Clause
from gpu_recipes.recipes.resolve_vendor import placeholders
from gpu_recipes.util import documents, schema, versions
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.targets import TARGETS

SCRIPTS = ("build.sh", "bld.bat", "install.sh", "install.bat")
_CHECKS_NEED = ("python >=3.11", "cattrs", "cattrs >=24.1", "pefile", "pyelftools", "pyyaml")
_CHECKS = re.compile(r"python -m gpu_recipes(\.conda)?\.steps test [\w-]+")
_OTHER_VALUES = {"runpath": ("none", "origin", "compat"), "glibc_floor": ("auto", ANY_GLIBC)}
_CHECKS_READ = ("rules.yaml", "settings.yaml")
_LIKE_PLACEHOLDERS = ("version", "glibc", "label", "platform", "arm_variant", "cuda")
_NUMBERS = ("major", "minor", "next_major", "next_minor", "next_patch")
Texts = tuple[str, ...]


# These take only the keys that rules can say, or that a generated meta.yaml has anyway.
@dataclass(frozen=True)
class _Build:
    number: int = 0
    string: str = ""
    skip: bool = False
    track_features: Texts = ()
    run_exports: Any = ()
    script_env: Texts = ()
    merge_build_host: bool = False
    binary_relocation: bool = False
    detect_binary_files_with_prefix: bool = False
    ignore_prefix_files: bool = True
    overlinking_ignore_patterns: Texts = ()

    def __post_init__(self) -> None:
        if (
            self.binary_relocation
            or self.detect_binary_files_with_prefix
            or not self.ignore_prefix_files
        ):
            raise ValueError("has conda-build relocate the vendor's files")


@dataclass(frozen=True)
class _Requirements:
    build: Texts = ()
    run: Texts = ()
    run_constrained: Texts = ()


@dataclass(frozen=True)
class _Test:
    requires: Texts = ()
    source_files: Texts = ()
    files: Texts = ()
    commands: Texts = ()


@dataclass(frozen=True)
class _Output:
    name: str = ""
    script: str = ""
    build: _Build = _Build()
    requirements: _Requirements = _Requirements()
    test: _Test = _Test()

    def __post_init__(self) -> None:
        if self.script not in ("", *SCRIPTS):
            raise ValueError(f"runs the script {self.script}")


@dataclass(frozen=True)
class _Source:
    path: str
    folder: str


@dataclass(frozen=True, kw_only=True)
class _Meta(_Output):
    package: Mapping[str, str]
    source: _Source
    about: Mapping[str, str]
    outputs: tuple[_Output, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)

    def by_name(self) -> dict[str, _Output]:
        return {output.name: output for output in self.outputs} or {self.package["name"]: self}


class OldOutputs:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._renderer = old_meta.Renderer(recipe, documents.read_text(recipe.folder / "meta.yaml"))
        self._meta = cache(self._render)
        pinned = [
            Case(pins.release, target, pins.source, pins.cuda)
            for pins in recipe.pins
            for target in filter(pins.serves, TARGETS)
        ]
        sources = {case.source for case in pinned} or {"wheel"}
        future = (self._future(Case("", target, s)) for target in TARGETS for s in sorted(sources))
        self._cases = [*dict.fromkeys([*future, *pinned])]
        first = self._meta(self._cases[0])
        if first.package.get("version") != FUTURE_RELEASE:
            raise DataError(self._renderer.where, "its version must be the plan's release")
        self.names = [*first.by_name()]
        self.about = {**first.about, **dict.fromkeys(first.extra, "")}
        if first.about.get("license_file", "EULA.txt") != "EULA.txt":
            raise DataError(self._renderer.where, "rules take only the vendor's license_file")
        for case in self._cases:
            starts = f"{_values(case)['label']}_h"
            for string in (output.build.string for output in self._meta(case).by_name().values()):
                if not string.startswith(starts):
                    problem = (
                        f"rules cannot give the build string {string}; it would start {starts}"
                    )
                    raise DataError(self._renderer.where, problem)
        self.build_number = max(self._meta(case).build.number for case in self._cases)

    def package(self, name: str, earlier: Collection[str]) -> dict[str, Any]:
        """The keys of one package. Its exact pins of `earlier` ones are left to `includes`."""
        built = [case for case in self._cases if not self._is_skipped(self._meta(case), name)]
        holding = defaultdict[str, dict[str, list[Case]]](dict)
        for case in built:
            for key, texts in self._lists(self._meta(case), name, earlier).items():
                for text in texts:
                    said = (
                        text
                        if key == "commands"
                        else self._with_placeholders(text, case, name, key, earlier)
                    )
                    holding[key].setdefault(said, []).append(case)
        for text, cases in (pair for texts in holding.values() for pair in texts.items()):
            pinned_targets = {case.target for case in built if case.release != FUTURE_RELEASE}
            is_future_only = all(case.release == FUTURE_RELEASE for case in cases)
            if is_future_only and any(case.target in pinned_targets for case in cases):
                example = f"for release {FUTURE_RELEASE} and CUDA {FUTURE_CUDA}"
                problem = f"no placeholder gives `{text}` {example}, so later ones would lack it"
                raise DataError(self._renderer.where, problem)
        rules: dict[str, Any] = {
            key: _entries(texts, built, "run" if key == "commands" else "specs")
            for key, texts in holding.items()
        }
        files = (f for case in built for f in self._meta(case).by_name()[name].test.files)
        test = {key: rules.pop(key, []) for key in ("requires", "commands")}
        test["files"] = [file for file in dict.fromkeys(files) if file not in _CHECKS_READ]
        rules |= {
            "when": _condition(built, self._cases),
            "only_with": self._only_with(name, earlier),
            "test": {key: listed for key, listed in test.items() if listed},
        }
        return {key: value for key, value in rules.items() if value}

    def _future(self, case: Case) -> Case:
        cuda = FUTURE_CUDA if self._recipe.follows_toolkit else ""
        return replace(case, release=FUTURE_RELEASE, cuda=cuda)

    def _render(self, case: Case, *variant: tuple[str, str]) -> _Meta:
        where = self._renderer.where
        text = self._renderer.render(case, dict(variant))
        try:
            return schema.decode(_Meta, documents.from_yaml(text, f"{where} as rendered"), where)
        except DataError as error:
            problem = f"{error.problem}. Take out what rules cannot say, and upgrade again"
            raise DataError(error.where, problem) from error

    def _is_skipped(self, meta: _Meta, name: str) -> bool:
        return meta.build.skip or name not in meta.by_name() or meta.by_name()[name].build.skip

    def _lists(self, meta: _Meta, name: str, earlier: Collection[str]) -> dict[str, Texts]:
        outputs, where = meta.by_name(), self._renderer.where
        output, version = outputs[name], meta.package["version"]
        pins = [f"{other} {version} {outputs[other].build.string}" for other in earlier]
        exports = output.build.run_exports or {}
        exports = exports if isinstance(exports, dict) else {"weak": exports}
        by_strength = schema.decode(_Exports, exports, f"{where}, run_exports")
        commands = (command for command in output.test.commands if not _CHECKS.fullmatch(command))
        lists = {
            "depends": tuple(spec for spec in output.requirements.run if spec not in pins),
            "constrains": output.requirements.run_constrained,
            "run_exports": by_strength.weak,
            "strong_run_exports": by_strength.strong,
            "track_features": output.build.track_features,
            "requires": tuple(s for s in output.test.requires if s not in _CHECKS_NEED),
            "commands": tuple(c.replace(".conda.steps", ".steps") for c in commands),
        }
        for text in (text for texts in lists.values() for text in texts):
            if any(other.build.string in text for other in outputs.values() if other.build.string):
                raise DataError(where, f"rules cannot name a build string, as in `{text}`")
        return {
            key: tuple(" ".join(t.split()) if key != "commands" else t for t in texts)
            for key, texts in lists.items()
        }

    def _with_placeholders(
        self, spec: str, case: Case, name: str, key: str, earlier: Collection[str]
    ) -> str:
        """The future release's spec that gives this one, or else the spec as it is."""
        future = self._future(case)
        if self._is_skipped(self._meta(future), name):
            return spec
        values = _values(future)
        names = {values[k]: k for k in (*_LIKE_PLACEHOLDERS, *_NUMBERS) if values[k]}
        pattern = rf"(?<![a-z0-9])({'|'.join(map(re.escape, names))})(?![a-z0-9])"
        for listed in self._lists(self._meta(future), name, earlier)[key]:
            template = re.sub(pattern, lambda match: f"{{{names[match[0]]}}}", listed)
            if "{" not in listed and template.format_map(_values(case)) == spec:
                return template
        return spec

    def _only_with(self, name: str, earlier: Collection[str]) -> dict[str, str]:
        """Rules can build a package for just one value of a variant, and nothing else may vary."""
        only_with: dict[str, str] = {}
        usual = [c for c in self._cases if not self._is_skipped(self._meta(c), name)]
        cases = [case for case in usual if case.release == FUTURE_RELEASE] or usual
        for key, values in {**_OTHER_VALUES, **self._recipe.settings.variants}.items():
            metas = {(c, value): self._meta(c, (key, value)) for c in cases for value in values}
            built = {pair for pair, meta in metas.items() if not self._is_skipped(meta, name)}
            kept = {value for _, value in built}
            is_alike = len(built) == len(cases) * len(kept) and all(
                self._lists(metas[case, value], name, earlier)
                == self._lists(self._meta(case), name, earlier)
                for case, value in built
            )
            if not is_alike or len(kept) not in (1, len(values)):
                problem = f"{name} differs with {key}, and rules can only build it for one value"
                raise DataError(self._renderer.where, problem)
            only_with |= {key: kept.pop()} if len(kept) < len(values) else {}
        return only_with


@dataclass(frozen=True)
class _Exports:
    weak: Texts = ()
    strong: Texts = ()


def _values(case: Case) -> dict[str, str]:
    return placeholders(case, case.release, ANY_GLIBC)


def _entries(texts: Mapping[str, list[Case]], every: Sequence[Case], key: str) -> list[object]:
    """Neighbours with one condition share an entry. A command always has its own."""
    entries: list[object] = []
    for when, alike in groupby(texts, lambda text: _condition(texts[text], every)):
        listed = [*alike]
        groups: Sequence[object] = [listed] if when and key == "specs" else listed
        entries += ({"when": when, key: group} if when else group for group in groups)
    return entries


def _condition(cases: Sequence[Case], every: Sequence[Case]) -> list[dict[str, Any]]:
    """Clauses that hold for these cases and for no other. Empty if they are all."""
    if {*cases} == {*every}:
        return []
    if clause := _clause(cases, every):
        return [clause]
    by_target = defaultdict(list)
    for case in cases:
        by_target[case.target].append(case)
    parts = [*by_target.values()] if len(by_target) > 1 else [[case] for case in cases]
    return (
        [clause for part in parts for clause in _condition(part, every)]
        if len(cases) > 1
        else [_widest(cases)]
    )


def _clause(cases: Sequence[Case], every: Sequence[Case]) -> dict[str, Any]:
    """The clause with the fewest keys that holds for just these cases. Empty if there is none."""

    def is_exact(clause: dict[str, Any]) -> bool:
        return {case for case in every if Clause(**clause).holds(case)} == {*cases}

    clause = _widest(cases)
    if not is_exact(clause):
        return {}
    for key in [*clause]:
        shorter = {other: value for other, value in clause.items() if other != key}
        clause = shorter if is_exact(shorter) else clause
    for broad in ("linux", "win", "linux-aarch64") if "target" in clause else ():
        if is_exact(clause | {"target": [broad]}):
            return clause | {"target": [broad]}
    return clause


def _widest(cases: Sequence[Case]) -> dict[str, Any]:
    """One clause that spans the cases. The keys that are least worth keeping come first."""
    releases = sorted((case.release for case in cases), key=versions.numbers)
    majors = sorted((case.cuda for case in cases), key=versions.numbers)
    clause = {
        "source": sorted({case.source for case in cases}),
        "until": releases[-1],
        "since": releases[0],
        "cuda_until": majors[-1],
        "cuda_since": majors[0],
        "target": sorted({case.target.arm_variant or case.target.platform for case in cases}),
    }
    return {key: value for key, value in clause.items() if value}
