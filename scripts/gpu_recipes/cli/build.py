"""`build`, of recipes. With --for, `environment.py` takes over."""

import logging
import shlex
from argparse import Namespace

from gpu_recipes.change.build import build
from gpu_recipes.change.changer import Changer
from gpu_recipes.cli import change_report, shared_flags, values
from gpu_recipes.cli.output import report
from gpu_recipes.formats.conda_writer import Compression, source_date_epoch
from gpu_recipes.net import condarc
from gpu_recipes.pack.flow import Built, packs_directly
from gpu_recipes.pack.prerequisites import with_prerequisites
from gpu_recipes.pack.task import Options
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.util import targets
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.wording import amount, counted

log = logging.getLogger(__name__)


def run_build(arguments: Namespace) -> int:
    values.require_no_file(arguments.recipes)
    if not (arguments.recipes or arguments.environment):
        raise UsageError("give either recipes, such as cudatoolkit, or --for FILE")
    describes_nodes = any(values.node_flags(arguments).values())
    if not arguments.environment and (arguments.name or describes_nodes):
        raise UsageError(
            "--name, --cuda, --cuda-arch, --glibc and --archspec go with --for; "
            "--version picks a release"
        )
    values.require_file_for_its_flags(arguments)
    channel, fetcher = arguments.channel.absolute(), shared_flags.fetcher(arguments)
    if channel.exists() and not channel.is_dir():
        raise UsageError(f"{channel} is a file; --channel must name a folder")
    if " " in str(channel):
        log.warning(
            "warning: micromamba cannot use a channel whose path has a space, as %s has. conda "
            "can. Move it, or list a link to it.",
            channel,
        )
    # conda-forge's name is needed only for the printed command, so conda, which takes a second to
    # start, is not asked.
    other = condarc.load(asks_conda=False).forge_for_conda()
    compression = Compression(arguments.fast, arguments.jobs, source_date_epoch())
    options = Options(
        channel, compression, not arguments.no_test, arguments.verbose, arguments.packer
    )
    with Changer(options, fetcher, arguments.force) as changer:
        if arguments.environment:
            from gpu_recipes.cli.environment import run_build_for

            return run_build_for(arguments, changer)
        requests = with_prerequisites(shared_flags.requests(arguments), channel, options.test)
        # Every request is checked first, so that a typo in the last costs no build of the first.
        for request in requests:
            packs_directly(request.recipe, options.packer)
        result, is_dry = build(requests, changer, arguments.dry_run), arguments.dry_run
        refusal = changer.refusal(result.outcomes[0]) if is_dry else ""

    install = ["conda", "install", "-c", channel.as_uri(), "-c", other]
    command = shlex.join([*install, *(spec for built in result.builds for spec in _specs(built))])
    target = result.builds[0].plan.target
    where = "" if target.platform == targets.host() else f" on {target}"
    if is_dry:
        lines = [line for built in result.builds for line in change_report.summary(built, is_dry)]
    else:
        lines = [*map(_summary, result.builds), f"Install{where} with:", f"  {command}"]
    data = change_report.of_builds(result.builds, channel, is_dry) | {"install": command}
    report(arguments, "\n".join(lines), data | change_report.data(result.outcomes, channel))
    if refusal:
        raise Error(refusal)
    return 0


def _summary(built: Built) -> str:
    count, size = len(built.files), sum(path.stat().st_size for path in built.files)
    packages = f"{counted(count, 'package')} ({len(built.new)} new)"
    return f"{built.plan}: {packages}, {amount(size)}, in {built.files[0].parent}"


def _specs(result: Built) -> list[str]:
    """NAME=VERSION=BUILD of the main package, and of extras such as the compiler."""
    release = result.release
    names = (release.main, *(release.extras if isinstance(release, VendorRelease) else ()))
    return [release.outputs[name].pin.replace(" ", "=") for name in names]
