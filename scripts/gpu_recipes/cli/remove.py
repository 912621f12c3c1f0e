from argparse import Namespace

from gpu_recipes.channel.remove import remove
from gpu_recipes.cli.output import report


def run(arguments: Namespace) -> int:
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
