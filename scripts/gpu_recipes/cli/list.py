from argparse import Namespace
from collections import defaultdict

from gpu_recipes import versions
from gpu_recipes.catalog import recipes
from gpu_recipes.catalog.pins import SOURCES, PinSet
from gpu_recipes.cli.output import report
from gpu_recipes.tables import table
from gpu_recipes.targets import TARGETS


def run(arguments: Namespace) -> int:
    names = [arguments.recipe] if arguments.recipe else recipes.names()
    defaults, sections, listed = recipes.default_variants(), [], []
    for recipe in map(recipes.find, names):
        ordered = sorted(recipe.pins, key=_order)
        default = defaults[recipe.variant_key("version")]
        sections.append(f"{recipe.name} (default: {default})\n{_releases(ordered)}")
        listed += [
            {
                "recipe": recipe.name,
                "release": each.release,
                "platform": target.platform,
                "arm_variant": target.arm_variant or None,
                "source": each.source,
                "cuda": each.cuda or None,
                "installer": each.blobs[0].name if each.alternative else None,
            }
            for each in ordered
            for target in filter(each.serves, TARGETS)
        ]
    report(arguments, "\n\n".join(sections), {"builds": listed})
    return 0


def _order(each: PinSet) -> tuple[object, ...]:
    return (versions.numbers(each.release), each.cuda, SOURCES.index(each.source))


def _releases(ordered: list[PinSet]) -> str:
    rows: dict[str, list[PinSet]] = defaultdict(list)
    for each in ordered:
        if not each.alternative:
            rows[f"{each.release} (CUDA {each.cuda})" if each.cuda else each.release].append(each)
    lines = [("RELEASE", *map(str, TARGETS))]
    for label, sets in rows.items():
        cells = (",".join(s.source for s in sets if s.serves(target)) or "-" for target in TARGETS)
        lines.append((label, *cells))
    others = [
        f"{e.release} also has --installer {e.blobs[0].name}" for e in ordered if e.alternative
    ]
    return "\n".join([table(lines), *others])
