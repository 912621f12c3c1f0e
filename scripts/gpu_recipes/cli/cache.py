from argparse import Namespace

from gpu_recipes.cli.output import report
from gpu_recipes.net import pruning
from gpu_recipes.net.cache import Cache
from gpu_recipes.util import locations
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import UsageError

_DAYS = 30


def run(arguments: Namespace) -> int:
    cache, lines, result = Cache(locations.cache(arguments.cache)), [], {}
    if arguments.action == "prune":
        days = _DAYS if arguments.older_than is None else arguments.older_than
        pruned = pruning.prune(cache, days, arguments.all)
        result = vars(pruned)
        lines = [
            f"freed {_megabytes(pruned.freed)}: {pruned.removed} removed, {pruned.in_use} in use"
        ]
    elif arguments.all or arguments.older_than is not None:
        raise UsageError("--all and --older-than go with `gpu-recipes cache prune`")
    sizes, folder = pruning.sizes(cache), cache.root.parent
    total = sum(sizes.values())
    rows = [(name, _megabytes(size)) for name, size in {**sizes, "total": total}.items()]
    text = "\n".join([*lines, str(folder), table(rows)])
    report(arguments, text, {"cache": folder, "size": total, "parts": sizes, **result})
    return 0


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
