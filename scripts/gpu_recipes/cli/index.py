from argparse import Namespace

from gpu_recipes.channel.index import reindex
from gpu_recipes.cli.output import report


def run(arguments: Namespace) -> int:
    channel = arguments.channel.absolute()
    found = reindex(channel)
    kinds = {"added": found.added, "dropped": found.dropped, "changed": found.changed}
    lines = [f"{kind} {path}" for kind, paths in kinds.items() for path in paths]
    lines.append(f"{channel}: {found.count} package{'s' * (found.count != 1)}")
    passed_over = [{"path": path, "reason": why} for path, why in found.passed_over.items()]
    report(
        arguments,
        "\n".join(lines),
        {"channel": channel, "packages": found.count, **kinds, "passed_over": passed_over},
    )
    return 0
