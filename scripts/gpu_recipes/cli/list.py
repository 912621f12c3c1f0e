from argparse import Namespace

from gpu_recipes.catalog import recipes, release_table
from gpu_recipes.catalog.pins import PinSet
from gpu_recipes.cli.output import report
from gpu_recipes.tables import table
from gpu_recipes.targets import TARGETS


def run(arguments: Namespace) -> int:
    names = [arguments.recipe] if arguments.recipe else recipes.names()
    defaults, sections, listed = recipes.default_variants(), [], []
    for recipe in map(recipes.find, names):
        ordered = release_table.in_order(recipe.pins)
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


def _releases(ordered: list[PinSet]) -> str:
    others = [
        f"{e.release} also has --installer {e.blobs[0].name}" for e in ordered if e.alternative
    ]
    return "\n".join([table(release_table.rows(ordered, lambda pins, _: pins.source)), *others])
