"""Leaving out the jobs whose packages a channel already has."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2.sandbox import SandboxedEnvironment

from gpu_recipes.conda import channel as channels
from gpu_recipes.conda import handoff
from gpu_recipes.conda.channel import Record
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.download.index import local_path
from gpu_recipes.errors import DataError, DownloadError, UsageError, redact
from gpu_recipes.matrix.jobs import Job
from gpu_recipes.plan.identity import identity


def missing_from(channel: str, jobs: list[Job]) -> list[Job]:
    """A job also stays if another that stays needs its packages."""
    listing = cache(lambda platform: _records(channel, platform))
    missing = [j for j in jobs if not file_names(j) <= listing(j.plan.target.platform).keys()]
    kept = {job.name for job in missing} | {job.needs.name for job in missing if job.needs}
    return [job for job in jobs if job.name in kept]


def file_names(job: Job) -> set[str]:
    """From meta.yaml, which alone defines build strings; conda-build would take seconds each."""
    plan, variants = job.plan, dict(job.variants)
    if job.needs and plan.recipe.compiled:
        needed = job.needs.plan
        variants[needed.recipe.variant_key("version")] = needed.release
        variants[needed.recipe.variant_key("build")] = min(
            _build_strings(job.needs, job.needs.variants).values()
        )
    return {
        f"{name}-{plan.release}-{string}.conda"
        for name, string in _build_strings(job, variants).items()
    }


def _build_strings(job: Job, variants: Mapping[str, str]) -> dict[str, str]:
    template = SandboxedEnvironment().from_string(
        (job.plan.recipe.folder / "meta.yaml").read_text("utf-8")
    )
    text = template.render(
        **variants,
        **dict.fromkeys(("compiler", "stdlib", "pin_subpackage"), lambda *_, **__: ""),
        environ={handoff.VARIABLE: "plan"},
        load_file_data=lambda *_, **__: {"build": identity(job.plan)},
    )
    return {
        block.split()[0]: string[1]
        for block in re.split(r"^ +(?:- )?name: ", text, flags=re.M)[1:]
        if "skip: True" not in block and (string := re.search(r"^ +string: (\S+)", block, re.M))
    }


def _records(channel: str, platform: str) -> dict[str, Record]:
    if not channel.startswith(("http://", "https://")):
        folder = local_path(channel) if channel.startswith("file:") else Path(channel)
        if not folder.is_dir():
            raise UsageError(f"{channel} is neither a folder nor a URL")
        return channels.records(folder, platform)
    url = f"{channel.rstrip('/')}/{platform}/{channels.INDEX}"
    try:
        return channels.parse_index(Fetcher.from_environment().client().get(url).body)
    except DownloadError as error:
        if error.status == 404:
            return {}
        raise
    except (ValueError, AttributeError) as error:
        raise DataError(redact(url), "is not a channel's index") from error
