import logging
import shlex
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gpu_recipes import targets, versions
from gpu_recipes.channel import index as channels
from gpu_recipes.channel.bundle import CHECKSUMS, LOCK, Order, make_bundle, require_empty
from gpu_recipes.channel.listed import for_solving
from gpu_recipes.cli import values
from gpu_recipes.cli.output import report
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.download.solver import FLEXIBLE, STRICT, Problem
from gpu_recipes.environments import nodes, wishes
from gpu_recipes.environments.differences import NOT_OURS, differences
from gpu_recipes.environments.examination import baseline
from gpu_recipes.environments.trials import trials
from gpu_recipes.errors import UsageError
from gpu_recipes.specs import glibc_floor
from gpu_recipes.targets import Target
from gpu_recipes.urls import Url

log = logging.getLogger(__name__)

_USUAL_GLIBC = "2.28"


def run(arguments: Namespace) -> int:
    values.require_either(arguments.specs, arguments.environment, "specs, such as cudatoolkit=12.9")
    platform = Target.of(arguments.platform or targets.host()).platform
    folder, fetcher = arguments.to.absolute(), Fetcher.from_environment(arguments.cache)
    require_empty(folder)
    channel = _channel(arguments)
    virtual, ours = _virtual(arguments, platform, channel), [Url.of(channel)] if channel else []
    if arguments.environment:
        wanted = wishes.of_file(arguments.environment, ours)
        priority = STRICT if fetcher.conda.channel_priority == STRICT else FLEXIBLE
    else:
        wanted, priority = wishes.of_specs(arguments.specs, ours), STRICT
    for note in wanted.notes:
        log.info("note: %s", note)
    specs = [each.for_solver for each in wanted.specs]
    problem = Problem(specs, [*ours, *wanted.channels], platform, virtual)
    problem = replace(problem, priority=priority, like_conda=bool(wanted.file))
    if channel and wanted.file:
        _warn_of_differences(wanted, problem, channel, fetcher)
    order = Order(problem, [each.shown for each in wanted.specs], bool(channel))
    records = make_bundle(order, folder, fetcher)
    size = sum(record["size"] for record in records)
    command = shlex.join(["conda", "create", "--offline", "-p", "PREFIX", "--file", LOCK])
    keys = ("name", "version", "build", "subdir", "size", "sha256")
    report(
        arguments,
        f"{folder}: {len(records)} packages for {platform}, {size / 1e6:,.0f} MB\n"
        f"Install from inside that folder with:\n  {command}",
        {
            "bundle": folder,
            "platform": platform,
            "lock": folder / LOCK,
            "checksums": folder / CHECKSUMS,
            "size": size,
            "packages": [{key: record[key] for key in keys} for record in records],
            "notes": wanted.notes,
        },
    )
    return 0


def _channel(arguments: Namespace) -> Path | None:
    """With --for, the default is where `build --for` puts its packages."""
    channel: Path | None = arguments.channel
    if channel and not channels.is_channel(channel):
        raise UsageError(f"{channel} is not a channel; `gpu-recipes build` makes one")
    if not channel and arguments.environment and channels.is_channel(values.CHANNEL):
        log.info("your own packages come from ./%s", values.CHANNEL)
        return values.CHANNEL
    if not channel:
        log.info("no --channel was given, so none of your own packages is bundled")
    return channel


def _virtual(arguments: Namespace, platform: str, channel: Path | None) -> dict[str, str]:
    """The nodes' virtual packages. glibc defaults to 2.28, or to more if our packages need it."""
    ours = channels.records(channel, platform) if channel else {}
    floors = [glibc_floor(record.get("depends", ())) for record in ours.values()]
    usual = versions.newest([_USUAL_GLIBC, *floors])
    found = nodes.of_platform(platform, nodes.checked_glibc(arguments.glibc) or usual)
    cuda = nodes.named_driver(arguments.cuda)
    if cuda is None and arguments.environment:
        cuda = nodes.this_machine(platform).get(nodes.CUDA)  # As `build --for` took it.
    return nodes.with_driver(found, cuda)


def _warn_of_differences(
    wanted: wishes.Wishes, problem: Problem, channel: Path, fetcher: Fetcher
) -> None:
    listed = for_solving(channel, problem.platform, fetcher) or {}
    with trials(wanted, problem.platform, problem.virtual, fetcher) as tried:
        found = differences(tried, baseline(tried, lambda: listed), tried.each_with([listed])[0])
    said = [e for e in found if problem.priority in e.priorities and (e.harm or e.kind == NOT_OURS)]
    for each in said:
        log.warning("warning: with %s, %s", channel, each.summary)
    if said:
        log.warning("`gpu-recipes doctor channel --for FILE` says what mends that")
