"""The shipped recipes and the user's own, each with its pins and its rules or outputs."""

import codecs
import hashlib
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from gpu_recipes.recipes import build_config, compiled_rules, pins, rules, settings
from gpu_recipes.recipes.rules import Probe
from gpu_recipes.util import documents, listing, locations, schema, targets, versions
from gpu_recipes.util.errors import DataError, Error, OldRecipeError, UnknownChoiceError, UsageError

_TOOLKIT = "cudatoolkit"
"""The recipe whose major the `cuda` of a set of pins names."""
# Files whose bytes are not hashed into a compiled package's name. meta.yaml and the data files
# enter it once parsed. Tests, and what editors and Python leave behind, change no package.
_NOT_BUILT_FROM = re.compile(
    r"((meta|settings|outputs)\.yaml|(pins|resolved)/.*|builds\.json|test_.*|README.*)"
    r"|(.*/)?(\..*|__pycache__/.*|.*(~|\.orig|\.rej|\.bak))"
)
_ALL_GENERATED = "To change it, edit outputs.yaml"
"""In the first line of a compiled recipe's meta.yaml, unless the rest of that is the user's."""
_GENERATED_VARIANTS = "# Written by `gpu-recipes update"


@dataclass(frozen=True)
class Recipe:
    name: str
    folder: Path

    def variant_key(self, suffix: str) -> str:
        return f"{self.name.replace('-', '_')}_{suffix}"

    @cached_property
    def settings(self) -> settings.Settings:
        return schema.load(settings.Settings, self.folder / "settings.yaml", settings.FORMAT)

    @property
    def package_names(self) -> list[str]:
        """The names of its packages in any release. A name may hold {platform}."""
        raise NotImplementedError

    def require_readable(self) -> None:
        """Read its rules at once, so as to fail early if they are faulty or of an older format."""
        _ = self.package_names

    def names_on(self, platform: str) -> list[str]:
        return [rules.on_platform(name, platform) for name in self.package_names]

    @property
    def main_name(self) -> str:
        """The package that stands for the recipe: the one named like it, or else the first."""
        return max(self.package_names, key=lambda name: name == self.name)

    @property
    def covers(self) -> tuple[str, ...]:
        """The variant keys that change its packages and can have any value."""
        return ("runpath", "glibc_floor")

    @property
    def follows_toolkit(self) -> bool:
        return any(pin_set.cuda for pin_set in self.pins)

    @property
    def is_toolkit(self) -> bool:
        return self.name == _TOOLKIT

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == locations.repository() / "recipes"

    @cached_property
    def shipped_pins(self) -> list[pins.PinSet]:
        return _load_folder(self.folder / "pins")

    @cached_property
    def pins(self) -> list[pins.PinSet]:
        """The pins in its folder, with the user's own added to them or in their place."""
        if (user_pins := locations.user_pins()) and not user_pins.is_dir():
            raise UsageError(f"GPU_RECIPES_PINS names {user_pins}, which is not a folder")
        every = self.shipped_pins + (_load_folder(user_pins / self.name) if user_pins else [])
        return list({pin_set.key: pin_set for pin_set in every}.values())


class VendorRecipe(Recipe):
    """A recipe whose files are selected from a vendor's binaries."""

    @cached_property
    def rules(self) -> rules.Rules:
        loaded = rules.load(path := self.folder / "rules.yaml")
        for name, package in loaded.packages.items():
            for key, value in package.only_with.items():
                if value not in self.settings.variants.get(key, ()):
                    problem = f"{key}={value} is not among the variants in settings.yaml"
                    raise DataError(f"{path}, packages, {name}, only_with", problem)
        return loaded

    @property
    def package_names(self) -> list[str]:
        return [*self.rules.packages]

    # An installed package may be of any release, so the checks ask these of the recipe as a whole.

    @property
    def probes(self) -> tuple[Probe, ...]:
        return self.rules.probes

    @property
    def library_names(self) -> list[str]:
        return [name for entry in self.rules.components.values() for name in entry.libraries]

    @property
    def library_folders(self) -> set[str]:
        """Patterns for the folders that hold its libraries, in any release."""
        libraries = (
            r for entry in self.rules.components.values() for r in entry.libraries.values()
        )
        places = {library.place or library.kind for library in libraries}
        folders = (f for row in self.rules.layouts for p in places for f in row.places.get(p, ()))
        return {folder.replace("{arch}", "*") for folder in folders}

    def packages_with(self, libraries: Collection[str], platform: str) -> set[str]:
        """The packages that hold one of these libraries in any release, and their includers."""
        components = self.rules.components.items()
        holders = [name for name, entry in components if entry.libraries.keys() & libraries]
        names: set[str] = set()
        for name, package in self.rules.packages.items():
            if any(map(package.covers, holders)) or names.intersection(package.includes):
                names.add(name)
        return {rules.on_platform(name, platform) for name in names}

    def left_to_others(self, platform: str) -> set[str]:
        """Other channels' packages that it steps aside for, or that its extras constrain."""
        packages = self.rules.packages
        extras, names = [packages[name].only_with for name in self.rules.extras], list[str]()
        for package in packages.values():
            names += package.steps_aside.owners if package.steps_aside else ()
            entries = package.constrains if package.only_with in extras else ()
            names += (versions.name_in(spec) for entry in entries for spec in entry.specs)
        return {rules.on_platform(name, platform) for name in names}


class CompiledRecipe(Recipe):
    """A recipe that is built from source code."""

    @cached_property
    def rules(self) -> compiled_rules.CompiledRules:
        path, own = self.folder / "outputs.yaml", self.settings.variants
        document = documents.read(path) if self.own_meta else None
        if isinstance(document, dict) and "build_string" not in document:
            raise OldRecipeError(self.folder, "its outputs.yaml has no build_string")
        loaded = schema.load(compiled_rules.CompiledRules, path, compiled_rules.FORMAT)
        if self.own_meta and loaded.describes_meta_yaml:
            problem = "has requirements, licences or a package's relations or test, which the"
            raise DataError(str(path), f"{problem} recipe's own meta.yaml ignores. Delete one")
        for key, value in (pair for entry in loaded.conditionals for pair in entry.when.items()):
            if key not in compiled_rules.RANGE_KEYS and value not in own.get(key, ()):
                problem = f"{key}={value} is not among the variants in settings.yaml"
                raise DataError(f"{path}, when", problem)
        for key in loaded.build_string.numbers.keys() - own.keys():
            problem = f"{key} is not among the variants in settings.yaml"
            raise DataError(f"{path}, build_string, numbers", problem)
        return loaded

    @cached_property
    def own_meta(self) -> str:
        """What the user wrote in meta.yaml, below our head. Empty if `update` writes all of it."""
        text = documents.read_text(path) if (path := self.folder / "meta.yaml").exists() else ""
        is_generated = _ALL_GENERATED in text.partition("\n")[0]
        return "" if is_generated else without_head(text, str(path))

    @cached_property
    def file_hashes(self) -> dict[str, str]:
        """The sha256 of each script, patch or other file that the build may use, by its path."""
        hashes = {}
        for path in filter(Path.is_file, listing.files_below(self.folder, True, listing.visible)):
            name = path.relative_to(self.folder).as_posix()
            is_generated = name == build_config.FILE and documents.read_text(path).startswith(
                _GENERATED_VARIANTS
            )
            if not (is_generated or _NOT_BUILT_FROM.fullmatch(name)):
                hashes[name] = hashlib.sha256(as_for_unix(path)).hexdigest()
        return hashes

    @property
    def package_names(self) -> list[str]:
        return [*self.rules.packages]

    @property
    def covers(self) -> tuple[str, ...]:
        keys = [*self.rules.build_string.covers, "runpath"]
        if not self.own_meta:
            tools = [
                *(f"{each}_compiler" for each in self.rules.requirements.compilers),
                "c_stdlib",
            ]
            keys += (key for tool in tools for key in (tool, f"{tool}_version"))
            needed = (Recipe(name, self.folder) for name in self.settings.needs)
            keys += (recipe.variant_key(end) for recipe in needed for end in ("version", "build"))
        return tuple(dict.fromkeys(keys))

    @property
    def cuda_variants(self) -> list[tuple[str, str]]:
        """The keys and values, such as ucx_gpu and cuda, that build it for one major of CUDA."""
        words = self.rules.build_string.words
        return [(key, v) for key in words for v, word in words[key].items() if "{cuda}" in word]

    @property
    def follows_toolkit(self) -> bool:
        return bool(self.cuda_variants)


@dataclass(frozen=True)
class AbsentRecipe(Recipe):
    """Stands in for the recipe of an installed package, where this machine has none to read."""

    reason: str

    @cached_property
    def settings(self) -> settings.Settings:
        """Any library that the prefix lacks may be one that the recipe leaves to the host."""
        return settings.Settings(settings.FORMAT, supplier="", licence="", host_libraries=("*",))


def as_for_unix(script: Path) -> bytes:
    """Without the BOM and CRLF that git or an editor may add, and that bash does not take."""
    return script.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def without_head(text: str, where: str) -> str:
    """A compiled recipe's meta.yaml, less the head that `update` writes."""
    if not text.startswith("{# Written by `gpu-recipes update"):
        return text
    _, _, last_macro = text.partition("{% macro build_string(")
    _, end, written_by_hand = last_macro.partition("{% endmacro %}")
    if not end:
        raise DataError(where, "its generated head has lost its last line; restore that")
    return written_by_hand.lstrip("\n")


def _load_folder(folder: Path) -> list[pins.PinSet]:
    files = [path for path in listing.entries(folder) if path.suffix.lower() in (".yaml", ".yml")]
    return [pin_set for path in files for pin_set in pins.load(path)]


def at(name: str, folder: Path) -> Recipe:
    return (VendorRecipe if (folder / "rules.yaml").exists() else CompiledRecipe)(name, folder)


def _folders() -> dict[str, Path]:
    """As with PATH, the first folder to have a name counts, and the shipped recipes come last."""
    folders: dict[str, Path] = {}
    for parent in (*locations.user_recipes(), locations.repository() / "recipes"):
        if parent in locations.user_recipes() and not parent.is_dir():
            raise UsageError(f"GPU_RECIPES_PATH names {parent}, which is not a folder")
        if (parent / "settings.yaml").exists():
            raise UsageError(f"{parent} is a recipe; GPU_RECIPES_PATH takes the folder above it")
        for folder in listing.visible(parent):
            if any((folder / name).exists() for name in ("settings.yaml", "rules.yaml")):
                folders.setdefault(folder.name, folder)
    return folders


def names() -> list[str]:
    return sorted(_folders())


def shipped() -> list[Recipe]:
    settings = sorted(locations.repository().glob("recipes/*/settings.yaml"))
    return [at(path.parent.name, path.parent) for path in settings]


def find(name: str) -> Recipe:
    if not (folder := _folders().get(name)):
        for maker in _makers_of(name.lower()):
            raise UsageError(f"{name} is a package of the recipe {maker}, so give {maker} instead")
        raise UnknownChoiceError("recipe", name, names())
    if not re.fullmatch("[a-z][a-z0-9_-]*", name):
        raise DataError(str(folder), "a recipe's name is made of a-z, 0-9, _ and -")
    if not any((folder / file).exists() for file in ("rules.yaml", "outputs.yaml")):
        raise DataError(str(folder), "a recipe needs a rules.yaml, or an outputs.yaml if compiled")
    return at(name, folder)


def _makers_of(package: str) -> Iterator[str]:
    for name in (name for name in names() if name != package):
        with suppress(Error):  # A faulty recipe is not what the user is asking about.
            if package in find(name).names_on(targets.host()):
                yield name


def find_or_absent(name: str) -> Recipe:
    if name not in _folders():
        return AbsentRecipe(name, Path(os.devnull), f"no recipe {name!r} is here")
    try:
        (recipe := find(name)).require_readable()
    except OldRecipeError as error:
        return AbsentRecipe(name, Path(os.devnull), f"the recipe needs `{error.step}`")
    return recipe


def with_needs(chosen: Sequence[Recipe]) -> list[Recipe]:
    """These recipes and all that they need, each after what it needs."""
    known, waiting = {r.name: r for r in chosen}, [r.name for r in chosen]
    graph: dict[str, tuple[str, ...]] = {}
    for name in waiting:
        if name not in graph:
            known[name] = known.get(name) or find(name)
            graph[name] = known[name].settings.needs
            waiting += graph[name]
    try:
        return [known[name] for name in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise DataError(
            "needs", f"these recipes need each other: {', '.join(error.args[1][1:])}"
        ) from error


def toolkit() -> VendorRecipe:
    return VendorRecipe(_TOOLKIT, find(_TOOLKIT).folder)


def toolkit_key(suffix: str) -> str:
    return f"{_TOOLKIT}_{suffix}"


def default_variants(*chosen: Recipe, given: Mapping[str, str] | None = None) -> dict[str, str]:
    """Each variant's default, from conda_build_config.yaml or else from the recipe's settings."""
    defaults = {key: values[0] for r in chosen for key, values in r.settings.variants.items()}
    for recipe in (Recipe(*item) for item in _folders().items()):
        defaults |= {recipe.variant_key("version"): "newest", recipe.variant_key("source"): "auto"}
    return defaults | build_config.defaults(locations.repository() / build_config.FILE, given or {})
