"""The data flow of docs/architecture.md, without conda. conda/build.py adds the last stages."""

import shutil
from contextlib import closing
from pathlib import Path

from gpu_recipes import disk
from gpu_recipes.config import Config
from gpu_recipes.download import tools
from gpu_recipes.download.blob import Blob
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.inputs.resolve import resolve
from gpu_recipes.plan.model import Plan
from gpu_recipes.plan.request import Request
from gpu_recipes.stage.install import install, workspace
from gpu_recipes.stage.packages import stage


def extract(request: Request, prefix: Path, fetcher: Fetcher, jobs: int) -> tuple[Plan, Config]:
    """Catalog, plan, download, archive members, select, stage, config yaml."""
    inputs = resolve(request, fetcher)
    plan, name = inputs.plan, request.recipe.name
    with workspace(prefix) as work, closing(inputs.arrivals(fetcher)) as blobs:
        (record,) = stage(plan, blobs, {name: plan.part}, work, tools.machine(fetcher, jobs))
        install(work / name, record, prefix)
    return plan, record


def fetch(request: Request, folder: Path | None, fetcher: Fetcher) -> tuple[Plan, list[Blob]]:
    """Download and check; a folder gets all that a later `--blob-dir FOLDER --offline` needs."""
    inputs = resolve(request, fetcher)
    blobs = inputs.fetch(fetcher)
    if folder:
        files = {blob.name: blob.path for blob in blobs}
        if inputs.vendors_list:
            files[inputs.vendors_list.name] = inputs.vendors_list.path
        disk.require_space(folder, sum(blob.digests.size for blob in blobs), "copying the blobs")
        for name, path in files.items():
            with disk.replacing(folder / name) as temporary:
                shutil.copyfile(path, temporary)
    return inputs.plan, blobs
