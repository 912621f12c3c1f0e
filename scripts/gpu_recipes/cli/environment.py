"""The commands that take environment files: `build --for`, `doctor channel` and `bundle`."""

import logging
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.channel import index as channels
from gpu_recipes.cli import environment_report, values
from gpu_recipes.cli.environment_report import report_all
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.build_config import PIP_PYTHON
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.pins import SOURCES
from gpu_recipes.solve import virtual_packages
from gpu_recipes.util import targets
from gpu_recipes.util.errors import Error, UnknownChoiceError, UsageError
from gpu_recipes.util.targets import Target

if TYPE_CHECKING:
    from gpu_recipes.change.changer import Changer

log = logging.getLogger(__name__)

_NOT_WITH_FOR = ("version", "core", "compiler", "installer", "prefer", "blob", "manifest")


def run_build_for(arguments: Namespace, changer: "Changer") -> int:
    from gpu_recipes.change.build_for import BuildForRequest, build_for
    from gpu_recipes.cli import change_report

    variants, is_dry = _variants(arguments), arguments.dry_run
    platform = Target.of(variants.get("target_platform", targets.host())).platform
    nodes = virtual_packages.like_this_machine(platform, values.node_flags(arguments))
    request = BuildForRequest(
        files=arguments.environment,
        name=arguments.name or "",
        choice=_choice(arguments, platform),
        nodes=nodes,
        variants=variants,
        compiled=_compiled(arguments),
        checksums=arguments.checksums,
        is_dry=is_dry,
        typed_channel=str(arguments.channel),
        typed_flags=_narrowing_flags(arguments),
    )
    results, outcome = build_for(request, changer)
    sections = [environment_report.of_build(r, changer.channel, is_dry) for r in results]
    status = report_all(arguments, sections, change_report.data([outcome], changer.channel))
    if is_dry and (refusal := changer.refusal(outcome)):
        raise Error(refusal)
    return status


def _compiled(arguments: Namespace) -> list[str]:
    """The recipes that are named beside --for, with those that they cannot be linked without."""
    from gpu_recipes.pack.flow import packs_directly
    from gpu_recipes.pack.prerequisites import links_only_ours, needs_of

    recipes = [*map(catalog.find, dict.fromkeys(arguments.recipes))]
    for recipe in recipes:
        if not isinstance(recipe, CompiledRecipe):
            raise UsageError(
                f"--for builds {recipe.name} whenever a file needs it. Beside it, name only "
                "compiled recipes, such as rdma-core, ucx and libfabric"
            )
        packs_directly(recipe, arguments.packer)
        needed = needs_of(recipe) if links_only_ours(recipe) else ()
        recipes += [r for r in needed if isinstance(r, CompiledRecipe) and r not in recipes]
    return [recipe.name for recipe in recipes]


def _platform(arguments: Namespace) -> str:
    return Target.of(arguments.platform or targets.host()).platform


def _choice(arguments: Namespace, platform: str) -> Choice:
    return Choice(platform, arguments.parts, arguments.python or "")


def _variants(arguments: Namespace) -> dict[str, str]:
    """The variants of `build --for`, which refuses the flags that select a release or a package."""
    from gpu_recipes.cli import shared_flags
    from gpu_recipes.recipes.lookup import AUTO

    given = shared_flags.variants(arguments, [])
    is_chosen = any(getattr(arguments, flag) for flag in _NOT_WITH_FOR)
    if is_chosen or given.keys() & catalog.toolkit().settings.variants.keys():
        raise UsageError(
            "--for chooses the releases and packages itself, so it goes with none of "
            f"--{', --'.join(_NOT_WITH_FOR)}. Pin a version in the file, or give it as in "
            f"--variant {catalog.toolkit_key('version')}=V."
        )
    if PIP_PYTHON in given:
        raise UsageError(f"--for takes the environment's own Python, so it needs no {PIP_PYTHON}")
    if arguments.packer == "conda-build":
        raise UsageError("conda-build packs all of a recipe, so --for needs the direct packer")
    keys = [catalog.find(name).variant_key("source") for name in catalog.names()]
    given = dict.fromkeys(keys if arguments.source else (), arguments.source) | given
    for source in (given[key] for key in keys if given.get(key, AUTO) not in (AUTO, *SOURCES)):
        raise UnknownChoiceError("source", source, (AUTO, *SOURCES))
    return given


def _narrowing_flags(arguments: Namespace) -> list[str]:
    """The recipes and flags that decide which packages are built, as they were given."""
    pairs = [
        *(("--variant", pair) for pair in arguments.variant),
        *(("--runpath", entry) for entry in arguments.runpath or ()),
        ("--source", arguments.source),
        ("--checksums", arguments.checksums),
    ]
    return [*arguments.recipes, *(f"{flag}={value}" for flag, value in pairs if value)]


def run_doctor_channel(arguments: Namespace) -> int:
    from gpu_recipes.environment.channel_check import check_channel, check_recorded

    is_recorded = _means_recorded(arguments, "specs, such as pytorch=2.10")
    places = [*filter(None, arguments.channel or [values.CHANNEL])]
    platform = _platform(arguments)
    fetcher = Fetcher.from_environment(arguments.cache)
    if is_recorded:
        assessments = check_recorded(places, platform if arguments.platform else "", fetcher)
    else:
        nodes = virtual_packages.like_this_machine(platform, values.node_flags(arguments))
        files, choice = arguments.environment, _choice(arguments, platform)
        assessments = check_channel(places, files, arguments.specs, nodes, choice, fetcher)
    data = {"channels": [*map(str, places)]}
    sections = [environment_report.of_assessment(assessment, data) for assessment in assessments]
    return report_all(arguments, sections, as_list=is_recorded)


def _means_recorded(arguments: Namespace, what: str) -> bool:
    """Whether the command is for the channel's own environments, each on its recorded nodes."""
    values.require_file_for_its_flags(arguments)
    if arguments.specs or arguments.environment or any(values.node_flags(arguments).values()):
        values.require_either(arguments.specs, arguments.environment, what)
        return False
    return True


def run_bundle(arguments: Namespace) -> int:
    from gpu_recipes.channel.bundle import require_empty
    from gpu_recipes.environment.bundle import bundle, bundle_recorded, nodes_for

    files, specs = arguments.environment, arguments.specs
    is_recorded = _means_recorded(arguments, "specs, such as cudatoolkit=12.9")
    if arguments.names and not is_recorded:
        raise UsageError("--name takes the specs and the nodes from the channel, so give no others")
    folder, fetcher = arguments.to.absolute(), Fetcher.from_environment(arguments.cache)
    require_empty(folder)
    platform = _platform(arguments)
    if is_recorded:
        channel, only = arguments.channel or values.CHANNEL, platform if arguments.platform else ""
        bundles = bundle_recorded(arguments.names, only, channel.absolute(), folder, fetcher)
    else:
        channel = _channel(arguments)
        nodes = nodes_for(platform, values.node_flags(arguments), channel, has_files=bool(files))
        bundles = bundle(
            files, specs, nodes, _choice(arguments, platform), channel, folder, fetcher
        )
    return report_all(arguments, [*map(environment_report.of_bundle, bundles)])


def _channel(arguments: Namespace) -> Path | None:
    """The channel with the user's own packages. With --for, the default is `build --for`'s."""
    channel: Path | None = arguments.channel
    if channel:
        channels.require_channel(channel)
    if not channel and arguments.environment and channels.is_channel(values.CHANNEL):
        log.info("your own packages come from ./%s", values.CHANNEL)
        return values.CHANNEL
    if not channel:
        log.info("no --channel was given, so none of your own packages is bundled")
    return channel
