import shutil
from argparse import Namespace
from pathlib import Path

from gpu_recipes.cli import shared_flags
from gpu_recipes.cli.output import report
from gpu_recipes.net.blob import Blob
from gpu_recipes.net.inputs import Inputs, inputs_for
from gpu_recipes.util import disk


def run(arguments: Namespace) -> int:
    fetcher, listed = shared_flags.fetcher(arguments), []
    for request in shared_flags.requests(arguments):
        inputs = inputs_for(request, fetcher)
        blobs = inputs.fetch(fetcher)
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


def _copy(inputs: Inputs, blobs: list[Blob], folder: Path) -> None:
    """All that a later `--blob-dir FOLDER --offline` needs."""
    files = {blob.name: blob.path for blob in blobs}
    if inputs.vendors_list:
        files[inputs.vendors_list.name] = inputs.vendors_list.path
    disk.require_space(folder, sum(blob.digests.size for blob in blobs), "copying the blobs")
    for name, path in files.items():
        with disk.replacing(folder / name) as temporary:
            shutil.copyfile(path, temporary)
