"""`extract`: the files of a vendor recipe in a plain folder, with no conda."""

import shlex
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from gpu_recipes.cli import shared_flags
from gpu_recipes.cli.output import report
from gpu_recipes.formats import config_yaml
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.request import Request
from gpu_recipes.solve import tools
from gpu_recipes.stage import extract_scripts
from gpu_recipes.stage.install import install, workspace
from gpu_recipes.stage.staging import stage_as_one
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.wording import amount, counted


def run_extract(arguments: Namespace) -> int:
    (request,), fetcher = shared_flags.requests(arguments), shared_flags.fetcher(arguments)
    name, prefix = request.recipe.name, arguments.prefix.absolute()
    if not isinstance(request.recipe, VendorRecipe):
        raise UsageError(f"{name} is compiled from source; use `gpu-recipes build`")
    if arguments.dev and request.variants.get(request.recipe.variant_key("libraries")) == "core":
        raise UsageError("--dev adds to the full toolkit, so it does not go with --core")
    request = _for_the_folders_toolkit(request, arguments)
    inputs = inputs_for(replace(request, is_standalone=True), fetcher)
    plan, release = inputs.plan, inputs.release
    assert isinstance(release, VendorRelease)
    machine = replace(tools.machine(fetcher, arguments.jobs), rereads=False)
    release = release.for_folder(arguments.dev)
    with (
        workspace(prefix) as work,
        closing(replace(inputs, release=release).arrivals(fetcher)) as blobs,
    ):
        record = stage_as_one(release, blobs, work, machine)
        install(work / name, record, prefix, machine.jobs, arguments.force)
    size, config = sum(file.size for file in record.files), prefix / record.path
    script = prefix / extract_scripts.script_path(release)
    modulefile = prefix / path if (path := extract_scripts.modulefile_path(release)) else None
    files = counted(len(record.files), "file", "files and links")
    lines = [f"{plan}: {files}, {amount(size)}", str(config)]
    if modulefile:
        modules = shlex.quote(str(modulefile.parent.parent))
        lines += ["Use it with either of:", f"  . {shlex.quote(str(script))}"]
        lines += [f"  module use {modules} && module load {name}/{modulefile.name}"]
    else:
        lines += [f"Use it by calling {script}"]
    report(
        arguments,
        "\n".join(lines),
        {
            **shared_flags.summary(plan),
            "prefix": prefix,
            "config": config,
            "script": script,
            "modulefile": modulefile,
            "files": len(record.files),
            "size": size,
            "absent": [vars(absence) for absence in record.absent],
            "left_out": [vars(omission) for omission in record.left_out],
        },
    )
    return 0


def _for_the_folders_toolkit(request: Request, arguments: Namespace) -> Request:
    """A library such as cuDNN is for the CUDA that the folder has, unless the user names one."""
    toolkit, key = catalog.toolkit().name, catalog.toolkit_key("version")
    if not request.recipe.follows_toolkit or key in shared_flags.variants(arguments, []):
        return request
    for path in config_yaml.paths_in(arguments.prefix):
        if path.name in (f"{toolkit}_config.yaml", f"{toolkit}-core_config.yaml"):
            variant = [*arguments.variant, f"{key}={config_yaml.load(path).release}"]
            return shared_flags.requests(Namespace(**vars(arguments) | {"variant": variant}))[0]
    return request
