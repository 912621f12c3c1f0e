"""Writing a vendor recipe's meta.yaml from its rules, and the head of a compiled recipe's."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from gpu_recipes import versions
from gpu_recipes.catalog import recipes
from gpu_recipes.catalog.conditions import Clause, Condition
from gpu_recipes.catalog.definitions import Definition, Specs
from gpu_recipes.catalog.recipes import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.plan import table
from gpu_recipes.plan.facts import GENERATED_HEAD
from gpu_recipes.plan.packages import PRIME, build_string_of
from gpu_recipes.targets import ARM_VARIANTS, PROCESSORS

_CHECKS_NEED = ("python >=3.11", "cattrs >=24.1", "pefile", "pyelftools", "pyyaml")


@dataclass(frozen=True)
class _Lines:
    """Items of one list, under a selector or, if that cannot say it, under Jinja's `if`."""

    texts: Sequence[str]
    condition: str = ""
    needs_jinja: bool = False


def render(recipe: Recipe, repository: Path | None = None) -> str:
    """`repository` is where the library and the shipped recipes are, if not two folders up."""
    home = repository.as_posix() if repository else "../.."
    covers = build_string_of(recipe).covers
    values = {
        "name": recipe.name,
        "key": recipe.variant_key,
        "settings": recipe.settings,
        "names": table.package_names(recipe),
        "follows": recipe.follows_toolkit,
        "toolkit_key": recipes.toolkit_key,
        "toolkit_table": f"{home}/recipes/{recipes.toolkit().name}/{table.FILE}",
        "library": f"{home}/scripts/gpu_recipes",
        "shipped": f"{home}/recipes" if repository else "",
        "salt": "[" + ", ".join(f'{key} | default("*")' for key in covers) + "]",
        "prime": PRIME,
    }
    if isinstance(recipe, VendorRecipe):
        return _template("meta.yaml.jinja").render(values | _of_vendor(recipe))
    assert isinstance(recipe, CompiledRecipe)
    head = _template("head.jinja").render(values | _of_compiled(recipe))
    return f"{head}\n{GENERATED_HEAD.sub('', recipe.meta)}"


def _template(name: str) -> jinja2.Template:
    """The output is Jinja too, so these templates have marks of their own."""
    environment = jinja2.Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = _text
    return environment.get_template(name)


def _text(value: str) -> str:
    """Quoted, so that neither YAML, Jinja nor conda-build's selectors read anything into it."""
    return re.sub(r"[{}#\[\]]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value))


def _of_compiled(recipe: CompiledRecipe) -> dict[str, object]:
    own = build_string_of(recipe)
    words = [
        f"{json.dumps(own.words[key])}.get({key}, {key})" if key in own.words else key
        for key in recipe.settings.variants
    ]
    label = ' ~ "_" ~ '.join(["plan.source", *words])
    added = (f"{json.dumps(numbers)}.get({key}, 0)" for key, numbers in own.numbers.items())
    return {
        "label": f'({label}).replace("{{cuda}}", cuda)' if recipe.follows_toolkit else label,
        "number": " + ".join(added) or "0",
    }


def _of_vendor(recipe: VendorRecipe) -> dict[str, object]:
    rules, cuda = recipe.rules, ' ~ "_cuda" ~ cuda' if recipe.follows_toolkit else ""
    arm = '("_" ~ arm_variant if target_platform == "linux-aarch64" else "")'
    return {
        "vendor": True,
        "label": f"plan.source{cuda} ~ {arm}",
        "number": rules.build_number,
        "drivers": rules.drivers,
        "licence_name": rules.licence_name,
        "own_versions": any(each.version_from for each in rules.packages.values()),
        "outputs": [_output(recipe, name, each) for name, each in rules.packages.items()],
    }


def _output(recipe: VendorRecipe, name: str, definition: Definition) -> dict[str, object]:
    rules, test, values = recipe.rules, definition.test, _placeholders(recipe, name)

    def lines(entries: Iterable[Specs]) -> list[_Lines]:
        return [_lines([s.format_map(values) for s in each.specs], each.when) for each in entries]

    found = {key: lines(entries) for key, entries in rules.relations_of(name).items()}
    for each in definition.includes:
        exact = f'{each} {_placeholders(recipe, each)["version"]} {{{{ build_string("{each}") }}}}'
        found["depends"].append(_lines([exact], rules.packages[each].when))
    unwanted = [f'{key} != "{value}"' for key, value in definition.only_with.items()]
    absent = [] if definition.when == (Clause(),) else [f'not plan.digest[names.index("{name}")]']
    own = ["probes.py"] if (recipe.folder / "probes.py").exists() else []
    return {
        **found,
        "name": name,
        "version": values["version"],
        "skip": " or ".join(unwanted + absent),
        "requires": [_Lines(_CHECKS_NEED), *lines(test.requires)],
        "files": [_Lines(["rules.yaml", "settings.yaml", *own, *test.files])],
        "commands": [
            _Lines([f"python -m gpu_recipes.steps test {recipe.name}"]),
            *(_lines([_text(each.run)], each.when) for each in test.commands),
        ],
    }


def _placeholders(recipe: VendorRecipe, name: str) -> Mapping[str, str]:
    version, major, minor = "version", "major", "minor"
    if recipe.rules.packages[name].version_from:
        version = f'version_of("{name}")'
        major, minor = (f'({version} ~ ".0").split(".")[{each}] | int' for each in (0, 1))
    expressions = {
        "version": version,
        "major": major,
        "minor": minor,
        "glibc": f'glibc("{name}")',
        "next_major": f"{major} + 1",
        "next_minor": f"{minor} + 1",
        "label": "label",
        "platform": "target_platform",
        "arm_variant": "arm_variant",
        "cuda": "cuda" if recipe.follows_toolkit else '""',
    }
    return {"recipe": recipe.name} | {key: f"{{{{ {e} }}}}" for key, e in expressions.items()}


def _lines(texts: Sequence[str], when: Condition) -> _Lines:
    clauses = [*map(_clause, when)]
    condition = "" if "" in clauses else " or ".join(clauses) or "False"
    return _Lines(
        texts, condition, bool(condition) and any(c.since or c.until or c.source for c in when)
    )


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
        f"plan.source in {json.dumps(clause.source)}" if clause.source else "",
    ]
    return " and ".join(filter(None, parts))
