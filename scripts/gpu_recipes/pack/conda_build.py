"""The packer that drives conda-build, and then compresses its packages again on every core."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path

from conda_package_streaming.extract import extract

from gpu_recipes.formats import conda_writer, containers, sevenzip
from gpu_recipes.formats.member import as_blob_error
from gpu_recipes.net.blob import Blob
from gpu_recipes.pack import handoff, public_recipe
from gpu_recipes.pack.conda_build_runner import conda_build
from gpu_recipes.pack.task import Task
from gpu_recipes.recipes import build_config, build_table, catalog, meta_yaml
from gpu_recipes.recipes.runpaths import VENDOR
from gpu_recipes.solve import tools
from gpu_recipes.stage import runpath
from gpu_recipes.util import disk, documents, locations
from gpu_recipes.util.errors import Error
from gpu_recipes.util.urls import Url

Turn = Callable[[int], AbstractContextManager[int]]
"""`Schedule.turn`: asks for so many cores, and gives the number that it got."""
_SCRATCH_PER_BLOB_BYTE = 3


def pack(task: Task, turn: Turn) -> list[Path]:
    """Returns the path of every package that conda-build made.

    No file is written at the path of a package that the channel has already.
    """
    plan, work, fetcher = task.inputs.plan, task.work, task.fetcher
    blobs = task.inputs.fetch(fetcher)
    _install_tools(task, blobs)
    disk.require_space(
        work, _SCRATCH_PER_BLOB_BYTE * sum(b.digests.size for b in blobs), "building"
    )
    blobs = [replace(blob, path=blob.path.absolute()) for blob in blobs]
    release = task.inputs.release
    handoff.write(work, build_table.of_one(plan), release, blobs, fetcher.cache.root.parent)
    disk.write(work / "variants.yaml", documents.dump({k: [v] for k, v in plan.variants.items()}))
    arguments = [
        _copy_of_recipe(task),
        *("--exclusive-config-files", locations.repository() / build_config.FILE),
        *("--variant-config-files", work / "variants.yaml"),
        *("--output-folder", work / "packed"),
        *("--package-format", "2", "--zstd-compression-level", "1", "--no-test"),
    ]
    with conda_build(task) as program, turn(task.options.compression.jobs):
        program.run("packaging", arguments, task.own_channels if plan.recipe.settings.needs else [])
    made = sorted((work / "packed").glob("*/*.conda"))
    planned = {package.file_name for package in task.packages}
    if not planned <= {path.name for path in made}:
        names = ", ".join(path.name for path in made) or "nothing"
        raise Error(f"conda-build made {names}, where {', '.join(sorted(planned))} was planned")
    return [_repack(task, path, turn) for path in made]


def test(task: Task, files: Sequence[Path]) -> None:
    with conda_build(task) as program:
        try:
            program.run("testing", ["--test", *files], [Url.of(task.packed), *task.own_channels])
        finally:
            program.forget(files)


def _install_tools(task: Task, blobs: Sequence[Blob]) -> None:
    """Install the programs that the build step needs, since it runs offline."""
    for blob in blobs if task.inputs.plan.target.os == "win" else ():
        with as_blob_error(blob.name):
            if containers.needs_seven_zip(blob.path):
                tools.ensure(task.fetcher, sevenzip.PROGRAMS, ("7zip",))
    if task.inputs.release.first.runpath not in ((), VENDOR):
        tools.ensure(task.fetcher, *runpath.PATCHELF)


def _copy_of_recipe(task: Task) -> Path:
    """Copy the recipe and the library in a checkout's layout, and write a fresh meta.yaml."""
    recipe, checkout = task.inputs.plan.recipe, task.work / "checkout"
    unwanted = shutil.ignore_patterns("__pycache__", "_repository", ".git", "*~", "*.bak")
    # The copies must be writable, and a checkout need not be.
    copy = partial(shutil.copytree, ignore=unwanted, copy_function=shutil.copyfile)
    copy(locations.LIBRARY, checkout / "scripts/gpu_recipes")
    folder = copy(recipe.folder, checkout / "recipes" / recipe.name)
    for path in filter(Path.is_dir, checkout.rglob("*")):
        path.chmod(0o755)
    # This build has its own table of outputs. conda-build would copy the recipe's tables, unread,
    # into each package.
    shutil.rmtree(folder / build_table.FOLDER, ignore_errors=True)
    for script in folder.glob("*.sh"):
        script.write_bytes(catalog.as_for_unix(script))
    for name, text in public_recipe.cleaned(recipe.folder).items():
        disk.write(folder / name, text)
    for name, text in meta_yaml.files(recipe, [task.inputs.plan.target]).items():
        disk.write(folder / name, text)
    return Path(folder)


def _repack(task: Task, source: Path, turn: Turn) -> Path:
    """Compress a package again: conda-build uses one thread, and orders the members by chance."""
    name = Path(source.parent.name, source.name)
    if not (task.options.channel / name).exists():
        extract(source, folder := task.work / "unpacked")
        source.unlink()
        writer = conda_writer.Writer(folder, task.options.compression)
        with turn(writer.useful_threads) as threads:
            writer.write(task.packed / name, threads)
        shutil.rmtree(folder)
    return task.packed / name
