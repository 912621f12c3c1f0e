"""What a build would do to the usual frameworks, in a channel that records no environment yet.

They are solved beside the build, in a process of their own and at the lowest priority, so that
this can neither slow the build nor fail it.
"""

import json
import logging
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.contents import Contents
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.util import disk, locations, targets, versions

log = logging.getLogger(__name__)


@contextmanager
def checked_beside(
    plan: Plan, after: Contents, channel: Path, fetcher: Fetcher, timeout: float
) -> Iterator[None]:
    """Run the block. Then warn of each harmed framework, waiting at most `timeout` seconds."""
    platform, files = plan.target.platform, locations.frameworks()
    # conda-forge has no framework for Jetson.
    if (
        not files
        or plan.target.arm_variant == "tegra"
        or disk.why_unwritable(fetcher.cache.root / "work/a")
    ):
        yield
        return
    # The default release is the one that the frameworks are built for.
    cuda = versions.leading(catalog.default_variants()[catalog.toolkit_key("version")], 2)
    with disk.scratch(fetcher.cache.work, "solve-") as work:
        channels.write_channel(work, platform, after.on(platform))
        job = {"channel": work, "platform": platform, "cuda": cuda, "files": files}
        job |= {"cache": fetcher.cache.root.parent, "offline": fetcher.offline}
        with _started(json.dumps(job, default=str), work / "results") as process:
            yield
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout)
        harm_to = dict(map(json.loads, (work / "results").read_text().split("\n")[:-1]))
    flags = ["--cuda", cuda, *["--platform", platform] * (platform != targets.host())]
    flags += ["--channel", str(channel)]
    if harmed := [file for file in files if harm_to.get(str(file))]:
        for file in harmed:
            harm = harm_to[str(file)]
            log.warning("warning: for a user of %s who lists this channel, %s", file.stem, harm)
        words = [word for file in harmed for word in ("--for", str(file))]
        command = shlex.join(["gpu-recipes", "build", *words, *flags])
        log.warning("This serves them too:\n  %s", command)
    if untried := [file.stem for file in files if str(file) not in harm_to]:
        log.info(
            "not tried with this channel, for want of time or of conda-forge: %s",
            ", ".join(untried),
        )


@contextmanager
def _started(job: str, results: Path) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-P", "-m", f"{__package__}.framework_check", job]
    nothing = subprocess.DEVNULL
    with (
        results.open("wb") as output,
        subprocess.Popen(command, stdin=nothing, stdout=output, stderr=nothing) as process,
    ):
        try:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, 19)
            yield process
        finally:
            process.kill()
