"""The commands that change a channel: `merge`, `remove` and `index`."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

from gpu_recipes.change.changer import Changer
from gpu_recipes.change.outcome import Outcome
from gpu_recipes.channel import index as channels
from gpu_recipes.channel import transaction
from gpu_recipes.channel.requests import stem
from gpu_recipes.cli import change_report
from gpu_recipes.cli.output import report
from gpu_recipes.formats.conda_writer import Compression, source_date_epoch
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.task import Options
from gpu_recipes.util import workers
from gpu_recipes.util.errors import UsageError, first_few
from gpu_recipes.util.wording import counted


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
    from gpu_recipes.channel.publish.taking_in import finish_merge

    with _changer(arguments) as changer:
        merge, is_dry = Merge(arguments.folders, changer.channel), arguments.dry_run
        outcome = (changer.dry_run if is_dry else changer.apply)(merge.propose)
    finish_merge(changer.channel, () if is_dry else merge.roots)
    added = [changer.channel / path for path in outcome.added]
    recorded = [
        request.name
        for request in outcome.after.requests.environments
        if request.key in outcome.proposal.renewed
    ]
    lines = [f"{'would add ' * is_dry}{path}" for path in added]
    text = "\n".join(lines + [f"{'would record' if is_dry else 'recorded'} {n}" for n in recorded])
    data = {"channel": changer.channel, "dry_run": is_dry, "added": added, "recorded": recorded}
    report(arguments, text or "nothing new", data | change_report.data([outcome], changer.channel))
    return 0


def run_remove(arguments: Namespace) -> int:
    from gpu_recipes.channel.remove import Removal

    if not (arguments.specs or arguments.names or arguments.unused):
        raise UsageError("give specs such as cudnn=9.8, or --for NAME, or --unused")
    channel, is_dry = arguments.channel.absolute(), arguments.dry_run
    if not any((channel / subdir).is_dir() for subdir in channels.every_subdir(channel)):
        raise channels.no_channel(channel)
    removal = Removal(
        channel,
        arguments.specs,
        arguments.names,
        arguments.unused,
        arguments.keep_files,
        arguments.force,
    )
    with _changer(arguments) as changer:
        outcome = (changer.dry_run if is_dry else changer.apply)(removal.propose)
    report(arguments, *_of_removal(outcome, channel, is_dry, arguments.keep_files))
    return 0


def _of_removal(
    outcome: Outcome, channel: Path, is_dry: bool, keep_files: bool
) -> tuple[str, object]:
    gone, wanted_by = outcome.forgotten, outcome.after.requests.wanted_by
    removed = [channel / path for path in outcome.removed]
    kept = {p: other for p, other in outcome.proposal.kept.items() if p in outcome.after.records}
    let_go = {*outcome.proposal.named, *(path for request in gone for path in request.wanted)}
    shared = sorted(let_go & wanted_by.keys() - {*kept})
    wanted = {path: [request.name for request in wanted_by[path]] for path in shared}
    stems = {*map(stem, removed)}  # A build whose main package goes needs no line of its own.
    forgot, verb = "forgot", "unlisted" if keep_files else "removed"
    if is_dry:
        forgot, verb = "would forget", "would unlist" if keep_files else "would remove"
    lines = [f"{forgot} {r.name} ({r.platform})" for r in gone if r.name not in stems]
    lines += [f"{verb} {path}" for path in removed]
    lines += [f"kept {channel / path}, which {other.name} needs" for path, other in kept.items()]
    counts = Counter(first_few(names) for names in wanted.values())
    lines += [f"kept {counted(n, 'package')}, wanted by {names}" for names, n in counts.items()]
    data = {
        "channel": channel,
        "dry_run": is_dry,
        "keep_files": keep_files,
        "requests": [{"name": r.name, "kind": r.kind, "platform": r.platform} for r in gone],
        "removed": removed,
        "kept": [{"path": channel / p, "needed_by": channel / other} for p, other in kept.items()],
        "wanted": [{"path": channel / p, "wanted_by": names} for p, names in wanted.items()],
    }
    return "\n".join(lines) or "nothing to remove", data | change_report.data([outcome], channel)


def run_index(arguments: Namespace) -> int:
    channel = arguments.channel.absolute()
    changes = transaction.reindex(channel)
    kinds = {"added": changes.added, "dropped": changes.dropped, "changed": changes.changed}
    lines = [f"{kind} {path}" for kind, paths in kinds.items() for path in paths]
    lines.append(f"{channel}: {counted(changes.count, 'package')}")
    passed_over = [{"path": path, "reason": why} for path, why in changes.passed_over.items()]
    report(
        arguments,
        "\n".join(lines),
        {"channel": channel, "packages": changes.count, **kinds, "passed_over": passed_over},
    )
    return 0
