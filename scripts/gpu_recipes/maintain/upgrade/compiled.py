"""Upgrading a compiled recipe. Its meta.yaml stays the user's, below a generated head."""

from typing import Any

import jinja2
import jinja2.meta

from gpu_recipes.maintain.upgrade import old_meta
from gpu_recipes.maintain.upgrade.old_meta import FUTURE_CUDA, FUTURE_RELEASE
from gpu_recipes.recipes import build_config, catalog
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.conditions import Case
from gpu_recipes.util import documents, listing, schema
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.targets import TARGETS

_OLD_STEPS, _STEPS = "gpu_recipes.conda.steps", "gpu_recipes.steps"
_OLD_LOOKUP = '{% if environ.get("GPU_RECIPES_PLAN") %}'
_FROM_THE_HEAD = ("target", "unknown", "version", "salt", "number", "label", "string")
"""What the hand-written head of 19e33d8 set for the look-up and the build string."""
_LOST_NAMES = {
    "target": 'arm_variant if target_platform == "linux-aarch64" else target_platform',
    "label": "plan.label",
}
"""What the earlier heads set, and a recipe can still set for itself."""
_FEATURES, _NO_SELECTOR = (
    "track_features: {{ weights }}",
    "  # This keeps the list from being a selector.",
)
_BY_HAND = (
    'Give each output `string: {{ build_string("NAME") }}`, delete the look-up in builds.json, '
    "add `build_string` to outputs.yaml, and upgrade again"
)


def edits(recipe: Recipe) -> dict[str, str | None]:
    path, files = recipe.folder / "outputs.yaml", dict[str, str | None]()
    outputs = schema.decode(dict[str, Any], documents.read(path), str(path))
    meta, where = documents.read_text(recipe.folder / "meta.yaml"), str(recipe.folder / "meta.yaml")
    if "build_string" not in outputs:
        outputs["build_string"] = _naming(recipe, meta)
        added = documents.dump({"build_string": outputs["build_string"]})
        files[path.name] = f"{documents.read_text(path).rstrip()}\n\n{added}"
    if _OLD_LOOKUP in meta:
        follows_toolkit = "{cuda}" in repr(outputs["build_string"])
        meta = _without_lookup(meta, follows_toolkit)
    for script in listing.visible(recipe.folder):
        if script.suffix in (".sh", ".bat") and _OLD_STEPS.encode() in script.read_bytes():
            files[script.name] = script.read_bytes().decode().replace(_OLD_STEPS, _STEPS)
    meta = meta.replace(_OLD_STEPS, _STEPS).replace(
        f"{_FEATURES}\n", f"{_FEATURES}{_NO_SELECTOR}\n"
    )
    # The generated head is put back when the other generated files are written.
    files["meta.yaml"] = _with_requirements(
        _with_lost_names(catalog.without_head(meta, where), where)
    )
    return files


def _naming(recipe: Recipe, meta: str) -> dict[str, Any]:
    """The `build_string` that gives the words and numbers which the hand-written head gave."""
    head = meta.partition("\npackage:")[0]
    renderer = old_meta.Renderer(recipe, f"{head}\n{{{{ string }}}} {{{{ number }}}}")
    if _OLD_LOOKUP not in head or "{% set string =" not in head:
        raise DataError(renderer.where, f"its head is not a released one. {_BY_HAND}")

    def name_with(variant: dict[str, str], release: str = FUTURE_RELEASE) -> tuple[list[str], int]:
        rendered = renderer.render(Case(release, TARGETS[0], "upstream"), variant)
        string, number = rendered.split()[-2:]
        source, *label = string.rpartition("_h")[0].split("_")
        if source != "upstream" or len(label) != len(recipe.settings.variants):
            problem = f"its build string, {string}, is not the source and a word for each variant"
            raise DataError(renderer.where, f"{problem}. {_BY_HAND}")
        return label, int(number)

    own, usual_number = recipe.settings.variants, name_with({})[1]
    if any(name_with({}, pins.release)[1] != usual_number for pins in recipe.pins):
        raise DataError(renderer.where, f"its build number differs by release. {_BY_HAND}")
    words, numbers = dict[str, dict[str, str]](), dict[str, dict[str, int]]()
    base = min((name_with({k: v})[1] for k in own for v in own[k]), default=usual_number)
    for place, (key, values) in enumerate(own.items()):
        lowest = min(name_with({key: value})[1] for value in values)
        for value in values:
            label, number = name_with({key: value})
            if label[place] != value:
                words.setdefault(key, {})[value] = label[place].replace(FUTURE_CUDA, "{cuda}")
            if number > lowest:
                numbers.setdefault(key, {})[value] = number - lowest
    known = [
        *renderer.defaults,
        *(catalog.find(n).variant_key("build") for n in recipe.settings.needs),
    ]
    listed = [*own, *map(recipe.variant_key, ("version", "source")), *build_config.COMMON]
    listed += [catalog.toolkit_key("version")] if "{cuda}" in repr(words) else []
    covers = [key for key in known if key not in listed and _uses(meta, key)]
    naming = {"number": base, "words": words, "numbers": numbers}
    return {"covers": ["runpath", *covers], **{k: v for k, v in naming.items() if v}}


def _uses(meta: str, key: str) -> bool:
    """`compiler("c")` uses c_compiler and c_compiler_version, and `stdlib("c")` likewise."""
    language, _, function = key.removesuffix("_version").partition("_")
    return key in meta or f'{function}("{language}")' in meta.replace("'", '"')


def _without_lookup(meta: str, follows_toolkit: bool) -> str:
    before, _, rest = meta.partition(_OLD_LOOKUP)
    names = (*_FROM_THE_HEAD, *["cuda"] * follows_toolkit)
    dropped = ("{# cudatoolkit/meta.yaml explains", *(f"{{% set {name} =" for name in names))
    lines, output = [], ""
    for line in (before + rest.partition("{% endif %}\n")[2]).split("\n"):
        words = line.split()
        output = words[2] if words[:2] == ["-", "name:"] else output
        output = words[1] if words[:1] == ["name:"] and not output else output
        # `string` was every output's build string, and so also stood in the pins between them.
        named = words[1] if words[:1] == ["-"] and words[1:] else output
        line = line.replace("{{ string }}", f'{{{{ build_string("{named}") }}}}')
        lines += [] if line.startswith(dropped) else [line.replace("plan.digest[2]", "plan.digest")]
    return "\n".join(lines).lstrip("\n")


def _with_lost_names(meta: str, where: str) -> str:
    """Set what the hand-written part uses of an earlier head, and today's head lacks."""
    try:
        used = jinja2.meta.find_undeclared_variables(jinja2.Environment().parse(meta))
    except jinja2.TemplateSyntaxError as error:
        raise DataError(where, f"its Jinja cannot be read: {error.message}") from error
    if lost := sorted(used & {"unknown", "salt", "string", "names", "rows", "found"}):
        raise DataError(where, f"uses `{lost[0]}`, which the generated head lacks. {_BY_HAND}")
    needed = {name: value for name, value in _LOST_NAMES.items() if name in used}
    return "".join(f"{{% set {name} = {value} %}}\n" for name, value in needed.items()) + meta


def _with_requirements(meta: str) -> str:
    """Add what the steps have come to import, to each list of requirements that lacks it."""
    lines = meta.split("\n")
    for number in reversed(range(len(lines))):
        indent, _, name = lines[number].partition("- ")
        # Every step needs pyyaml, and only a build step needs tqdm.
        added = {"pyyaml": "cattrs >=24.1", "tqdm": "jinja2"}.get(name.strip())
        if added and not indent.strip() and f"- {added.split()[0]}" not in meta:
            lines.insert(number + 1, f"{indent}- {added}")
    return "\n".join(lines)
