from argparse import Namespace

from gpu_recipes.cli import selection
from gpu_recipes.cli.output import report
from gpu_recipes.flows import fetch


def run(arguments: Namespace) -> int:
    fetcher, listed = selection.fetcher(arguments), []
    for request in selection.requests(arguments):
        plan, blobs = fetch(request, arguments.to, fetcher)
        listed += [
            {
                **selection.summary(plan),
                "name": blob.name,
                "path": arguments.to / blob.name if arguments.to else blob.path,
                **vars(blob.digests),
                "vouched_by": blob.vouched_by,
            }
            for blob in blobs
        ]
    report(arguments, "\n".join(f"{b['sha256']}  {b['name']}" for b in listed), {"blobs": listed})
    return 0
