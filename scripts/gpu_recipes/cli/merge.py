from argparse import Namespace

from gpu_recipes.channel.merge import merge
from gpu_recipes.cli.output import report


def run(arguments: Namespace) -> int:
    channel = arguments.channel.absolute()
    added = merge(arguments.folders, channel)
    text = "\n".join(map(str, added)) or "nothing new"
    report(arguments, text, {"channel": channel, "added": added})
    return 0
