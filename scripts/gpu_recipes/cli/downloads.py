"""The commands for downloads and the cache that holds them: `fetch` and `cache`."""

import shutil
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.cli.output import report
from gpu_recipes.net.cache import Cache
from gpu_recipes.util import disk, locations
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.wording import amount

if TYPE_CHECKING:
    from gpu_recipes.net.blob import Blob
    from gpu_recipes.net.inputs import Inputs

_DAYS = 30


def run_fetch(arguments: Namespace) -> int:
    from gpu_recipes.cli import shared_flags
    from gpu_recipes.net.inputs import inputs_for

    fetcher, listed = shared_flags.fetcher(arguments), []
    every = [inputs_for(request, fetcher) for request in shared_flags.requests(arguments)]
    with fetcher.fetching([pin for inputs in every for pin in inputs.to_fetch]):
        fetched = [inputs.fetch(fetcher) for inputs in every]
    for inputs, blobs in zip(every, fetched, strict=True):
        if arguments.to:
            _copy(inputs, blobs, arguments.to)
        listed += [
            {
                **shared_flags.summary(inputs.plan),
                "name": blob.name,
                "path": arguments.to / blob.name if arguments.to else blob.path,
                **vars(blob.digests),
                "vouched_by": blob.vouched_by,
            }
            for blob in blobs
        ]
    report(arguments, "\n".join(f"{b['sha256']}  {b['name']}" for b in listed), {"blobs": listed})
    return 0


def _copy(inputs: "Inputs", blobs: list["Blob"], folder: Path) -> None:
    """Copy all that `--blob-dir FOLDER --offline` needs later: the blobs and the vendor's list."""
    files = {blob.name: blob.path for blob in blobs}
    if inputs.vendors_list:
        files[inputs.vendors_list.name] = inputs.vendors_list.path
    disk.require_space(folder, sum(blob.digests.size for blob in blobs), "copying the blobs")
    for name, path in files.items():
        with disk.replacing(folder / name) as temporary:
            shutil.copyfile(path, temporary)


def run_cache(arguments: Namespace) -> int:
    from gpu_recipes.net import pruning

    cache, lines, result = Cache(locations.cache(arguments.cache)), [], {}
    if arguments.action == "prune":
        days = _DAYS if arguments.older_than is None else arguments.older_than
        pruned = pruning.prune(cache, days, arguments.all)
        result = vars(pruned)
        lines = [f"freed {amount(pruned.freed)}: {pruned.removed} removed, {pruned.in_use} in use"]
    elif arguments.all or arguments.older_than is not None:
        raise UsageError("--all and --older-than go with `gpu-recipes cache prune`")
    sizes, folder = pruning.sizes(cache), cache.root.parent
    total = sum(sizes.values())
    rows = [(name, amount(size)) for name, size in {**sizes, "total": total}.items()]
    text = "\n".join([*lines, str(folder), table(rows)])
    report(arguments, text, {"cache": folder, "size": total, "parts": sizes, **result})
    return 0
