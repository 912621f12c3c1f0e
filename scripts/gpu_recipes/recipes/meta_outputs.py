"""One package of the rules, as the lists and Jinja conditions of an output in a meta.yaml."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.conditions import ALWAYS, Clause, Condition
from gpu_recipes.recipes.package_rules import EXPORTS, ExtraTest, PackageRules, Specs
from gpu_recipes.recipes.packages import ASIDE
from gpu_recipes.recipes.rules import Rules, on_platform
from gpu_recipes.util import versions
from gpu_recipes.util.targets import ARM_VARIANTS, PROCESSORS
from gpu_recipes.util.versions import name_in

_CHECKS_NEED = ("python >=3.11", "cattrs >=24.1", "pefile", "pyelftools", "pyyaml")


@dataclass(frozen=True)
class _Lines:
    """Items of one list, under a selector or, if that cannot say it, under Jinja's `if`."""

    texts: Sequence[str]
    condition: str = ""
    needs_jinja: bool = False


def output(recipe: VendorRecipe, name: str, is_aside: bool) -> dict[str, object]:
    rules, values = recipe.rules, _placeholders(recipe, name)
    definition = rules.packages[name]

    def lines(entries: Iterable[Specs], only_if_built: bool = False) -> list[_Lines]:
        found = []
        for each in entries:
            specs = [spec.format_map(values) for spec in each.specs]
            more = f'not has("{each.without}")' if each.without else ""
            for own, texts in groupby(specs, lambda spec: only_if_built and _built(rules, spec)):
                found.append(_lines([*texts], each.when, more, own or ""))
        return found

    entries = (rules.relations_aside if is_aside else rules.relations_of)(definition)
    found = {key: lines(each, key in EXPORTS) for key, each in entries.items()}
    found["depends"] += [_pin(recipe, each, definition) for each in definition.includes]
    if definition.or_else:
        found["depends"].append(_pin(recipe, definition.or_else, definition))
    own = ["probes.py"] if (recipe.folder / "probes.py").exists() else []
    has_licence, test = definition.holds_files and not is_aside, definition.test
    folder = f"+{ASIDE}" if is_aside else ""
    return {
        **found,
        "name": _on_platform(name),
        "version": values["version"],
        "take": f'"{name}"' if has_licence else f'"{name}", "{folder}", False',
        "condition": " and ".join(filter(None, [_wanted(rules, name), _built(rules, name)])),
        "steps_aside": bool(definition.steps_aside),
        "has_licence": has_licence,
        "is_tested": has_licence and _needs_test(rules, name),
        "requires": [_Lines(_CHECKS_NEED), *lines(test.requires)],
        "files": [_Lines(["rules.yaml", "settings.yaml", *own, *test.files])],
        "commands": [
            _Lines([f"python -m gpu_recipes.steps test {recipe.name}"]),
            *(_lines([quoted(each.run)], each.when) for each in test.commands),
        ],
    }


def asking(definition: PackageRules) -> str:
    return " and ".join(f'{key} == "{value}"' for key, value in definition.only_with.items())


def _wanted(rules: Rules, name: str) -> str:
    """The condition under which the variants ask for a package. Empty if they always do."""
    own = rules.packages[name]
    ways = {asking(own): None}
    for other, each, condition in _includers(rules, name):
        if not own.only_with.items() <= each.only_with.items():
            every = [asking(each), _built(rules, other), condition]
            ways[" and ".join(filter(None, every))] = None
    if "" in ways or len(ways) == 1:
        return "" if "" in ways else asking(own)
    return f"({' or '.join(ways)})"


def _includers(rules: Rules, name: str) -> list[tuple[str, PackageRules, str]]:
    """The packages that include it, directly or not, each with the condition for that."""
    reached, found = {name: ""}, list[tuple[str, PackageRules, str]]()
    for other, each in rules.packages.items():
        conditions = [reached[one] for one in each.includes if one in reached]
        conditions += [_has_none(each)] if each.or_else in reached else []
        if conditions:
            reached[other] = min(conditions)
            if all(each.only_with != known.only_with for _, known, _ in found):
                found.append((other, each, reached[other]))
    return found


def _has_none(definition: PackageRules) -> str:
    return "not (" + " or ".join(f'has("{each}")' for each in definition.includes) + ")"


def _built(rules: Rules, spec: str) -> str:
    """The condition under which a package of the recipe exists; empty if it always does."""
    own = rules.packages.get(name := name_in(spec))
    may_lack = own and (own.when != ALWAYS or own.version_from or own.needs_blob)
    return f'has("{name}")' if may_lack else ""


def _pin(recipe: VendorRecipe, name: str, by: PackageRules) -> _Lines:
    own = recipe.rules.packages[name]
    build = "either_build" if own.steps_aside else "build_string"
    spec = (
        f'{_on_platform(name)} {_placeholders(recipe, name)["version"]} {{{{ {build}("{name}") }}}}'
    )
    if name == by.or_else:
        return _lines([spec], ALWAYS, _has_none(by))
    is_twin = all(getattr(own, e) == getattr(by, e) for e in ("when", "version_from", "needs_blob"))
    return _lines([spec], ALWAYS, "" if is_twin else _built(recipe.rules, name))


def _needs_test(rules: Rules, name: str) -> bool:
    """Whether it gets a test of its own. A metapackage's test covers its parts, and is quicker."""
    own = rules.packages[name]
    is_covered = any(
        name in each.includes and each.gathers and each.only_with == own.only_with
        for each in rules.packages.values()
    )
    return own.gathers or own.test != ExtraTest() or not is_covered


def _on_platform(name: str) -> str:
    return on_platform(name, "{{ target_platform }}")


def _placeholders(recipe: VendorRecipe, name: str) -> Mapping[str, str]:
    definition, version = recipe.rules.packages[name], "version"
    major, minor, patch = "major", "minor", "(numbers + [0, 0])[2]"
    if definition.has_own_version:
        version = f'version_of("{name}")'
        major, minor, patch = (f'number_of("{name}", {each}) | int' for each in range(3))
    expressions = {
        "version": version,
        "major": major,
        "minor": minor,
        "glibc": f'glibc("{name}")',
        "next_major": f"{major} + 1",
        "next_minor": f"{minor} + 1",
        "next_patch": f"{patch} + 1",
        "series": "series",
        "label": "label",
        "number": "number",
        "platform": "target_platform",
        "arm_variant": "arm_variant",
        "cuda": "cuda" if recipe.follows_toolkit else '""',
    }
    plain = {"recipe": recipe.name, "included": _on_platform("".join(definition.includes[:1]))}
    return plain | {key: f"{{{{ {e} }}}}" for key, e in expressions.items()}


def _lines(texts: Sequence[str], when: Condition, *more: str) -> _Lines:
    """`more` are further conditions, in Jinja."""
    clauses = [*map(_clause, when)]
    condition = "" if "" in clauses else " or ".join(clauses) or "False"
    if any(more):
        every = filter(None, [*more, condition and f"({condition})"])
        return _Lines(texts, " and ".join(every), needs_jinja=True)
    is_by_target = all(each == Clause(target=each.target) for each in when)
    return _Lines(texts, condition, needs_jinja=bool(condition) and not is_by_target)


def _clause(clause: Clause) -> str:
    targets = [
        f'target_platform == "linux-aarch64" and arm_variant == "{each}"'
        if each in ARM_VARIANTS
        else f'target_platform == "{each}"'
        if each in PROCESSORS
        else each
        for each in clause.target
    ]
    since, until = [*versions.numbers(clause.since)], [*versions.numbers(clause.until)]
    parts = [
        f"({' or '.join(targets)})" if len(targets) > 1 else "".join(targets),
        f"numbers >= {since}" if since else "",
        f"numbers[:{len(until)}] <= {until}" if until else "",
        f"cuda | int >= {clause.cuda_since}" if clause.cuda_since else "",
        f"cuda | int <= {clause.cuda_until}" if clause.cuda_until else "",
        f"plan.source in {json.dumps(clause.source)}" if clause.source else "",
    ]
    return " and ".join(filter(None, parts))


def quoted(value: str) -> str:
    """Quoted, so that neither YAML, Jinja nor conda-build's selectors read anything into it."""
    return re.sub(r"[{}#\[\]]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value))
