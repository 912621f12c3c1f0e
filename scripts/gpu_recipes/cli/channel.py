"""The commands that change a channel: `merge`, `remove` and `index`."""

from argparse import Namespace
from pathlib import Path

from gpu_recipes.change.changer import Changer
from gpu_recipes.change.outcome import Outcome
from gpu_recipes.channel import index as channels
from gpu_recipes.channel import transaction
from gpu_recipes.cli import change_report
from gpu_recipes.cli.output import report
from gpu_recipes.formats.conda_writer import Compression, source_date_epoch
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.task import Options
from gpu_recipes.util import workers
from gpu_recipes.util.errors import UsageError, first_few


def _changer(arguments: Namespace) -> Changer:
    """Its options are for the packages that a mend may build."""
    compression = Compression(False, workers.available_cores(), source_date_epoch())
    options = Options(arguments.channel.absolute(), compression, test=not arguments.no_test)
    if options.channel.is_file():
        raise UsageError(f"{options.channel} is a file; --channel must name a folder")
    fetcher = Fetcher.from_environment(arguments.cache, offline=arguments.offline)
    return Changer(options, fetcher, arguments.force)


def run_merge(arguments: Namespace) -> int:
    from gpu_recipes.channel.merge import Merge

    with _changer(arguments) as changer:
        outcome = changer.apply(Merge(arguments.folders, changer.channel).propose)
    added = [changer.channel / path for path in outcome.added]
    recorded = [
        request.name
        for request in outcome.after.requests.environments
        if request.key in outcome.proposal.renewed
    ]
    text = "\n".join([*map(str, added), *(f"recorded {name}" for name in recorded)])
    data = {"channel": changer.channel, "added": added, "recorded": recorded}
    report(arguments, text or "nothing new", data | change_report.data([outcome], changer.channel))
    return 0


def run_remove(arguments: Namespace) -> int:
    from gpu_recipes.channel.remove import Removal

    if not (arguments.specs or arguments.names or arguments.unused):
        raise UsageError("give specs such as cudnn=9.8, or --for NAME, or --unused")
    channel, is_dry = arguments.channel.absolute(), arguments.dry_run
    if not any((channel / subdir).is_dir() for subdir in channels.every_subdir(channel)):
        raise UsageError(f"{channel} is not a channel; `gpu-recipes build` makes one")
    removal = Removal(
        channel,
        arguments.specs,
        arguments.names,
        arguments.unused,
        arguments.keep_files,
        arguments.force,
    )
    with _changer(arguments) as changer:
        if is_dry:
            opened = transaction.refreshed(channel, is_dry=True)
            outcome = changer.accepted(opened, removal.propose)
        else:
            outcome = changer.apply(removal.propose)
    before, after = outcome.before.requests, outcome.after.requests
    staying = {(request.kind, request.key) for request in after.all}
    gone = [request for request in before.all if (request.kind, request.key) not in staying]
    unlisted = [path for path in before.unlisted if path not in (*after.unlisted, *outcome.added)]
    removed = [channel / path for path in sorted([*outcome.removed, *unlisted])]
    kept = {p: other for p, other in outcome.proposal.kept.items() if p in outcome.after.records}
    verb = (
        ("would unlist" if is_dry else "unlisted")
        if arguments.keep_files
        else ("would remove" if is_dry else "removed")
    )
    lines = [
        f"{'would forget' if is_dry else 'forgot'} {r.name} ({r.platform})"
        for r in gone
        if r.kind == "environment"
    ]
    lines += [f"{verb} {path}" for path in removed]
    lines += [f"kept {channel / path}, which {other.name} needs" for path, other in kept.items()]
    wanted = _still_wanted(outcome, {path for request in gone for path in request.wanted} - {*kept})
    lines += [f"kept {channel / path}, for {first_few(names)}" for path, names in wanted.items()]
    data = {
        "channel": channel,
        "dry_run": is_dry,
        "keep_files": arguments.keep_files,
        "requests": [{"name": r.name, "kind": r.kind, "platform": r.platform} for r in gone],
        "removed": removed,
        "kept": [{"path": channel / p, "needed_by": channel / other} for p, other in kept.items()],
        "wanted": [{"path": channel / p, "wanted_by": names} for p, names in wanted.items()],
    }
    text = "\n".join(lines) or "nothing to remove"
    report(arguments, text, data | change_report.data([outcome], channel))
    return 0


def _still_wanted(outcome: Outcome, paths: set[Path]) -> dict[Path, list[str]]:
    wanted_by = outcome.after.requests.wanted_by
    return {p: [request.name for request in wanted_by[p]] for p in sorted(paths) if p in wanted_by}


def run_index(arguments: Namespace) -> int:
    channel = arguments.channel.absolute()
    changes = transaction.reindex(channel)
    kinds = {"added": changes.added, "dropped": changes.dropped, "changed": changes.changed}
    lines = [f"{kind} {path}" for kind, paths in kinds.items() for path in paths]
    lines.append(f"{channel}: {changes.count} package{'s' * (changes.count != 1)}")
    passed_over = [{"path": path, "reason": why} for path, why in changes.passed_over.items()]
    report(
        arguments,
        "\n".join(lines),
        {"channel": channel, "packages": changes.count, **kinds, "passed_over": passed_over},
    )
    return 0
