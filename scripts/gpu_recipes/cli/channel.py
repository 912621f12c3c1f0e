"""The commands that change a channel: `merge`, `remove` and `index`."""

from argparse import Namespace

from gpu_recipes.cli.output import report


def run_merge(arguments: Namespace) -> int:
    from gpu_recipes.channel.merge import merge

    channel = arguments.channel.absolute()
    added = merge(arguments.folders, channel)
    text = "\n".join(map(str, added)) or "nothing new"
    report(arguments, text, {"channel": channel, "added": added})
    return 0


def run_remove(arguments: Namespace) -> int:
    from gpu_recipes.channel.remove import remove

    channel = arguments.channel.absolute()
    removal = remove(arguments.specs, channel, arguments.dry_run)
    verb = "would remove" if arguments.dry_run else "removed"
    lines = [f"{verb} {path}" for path in sorted(removal.removed)]
    lines += [f"kept {path}, which {other.name} needs" for path, other in removal.kept.items()]
    report(
        arguments,
        "\n".join(lines),
        {
            "channel": channel,
            "dry_run": arguments.dry_run,
            "removed": sorted(removal.removed),
            "kept": [{"path": path, "needed_by": other} for path, other in removal.kept.items()],
        },
    )
    return 0


def run_index(arguments: Namespace) -> int:
    from gpu_recipes.channel.index import reindex

    channel = arguments.channel.absolute()
    changes = reindex(channel)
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
