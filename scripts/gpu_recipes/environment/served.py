"""Writing our version of an environment file, and the command that installs it."""

import logging
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.kinds.declared import PREFIX, PipPart, Served
from gpu_recipes.environment.solves import Solution
from gpu_recipes.environment.stand_ins import PipPlan
from gpu_recipes.solve.virtual_packages import Nodes
from gpu_recipes.util import disk
from gpu_recipes.util.urls import Url
from gpu_recipes.util.versions import name_in

log = logging.getLogger(__name__)


def served(
    environment: Environment,
    solution: Solution,
    pip: PipPlan,
    platform: str,
    channel: Path,
    listed: Records,
    lock: Path,
) -> Served:
    """`listed` is the channel's index. The solution's records of new packages have no hashes."""

    def with_url(record: Record) -> Record:
        other, subdir, _ = record["url"].rsplit("/", 2)
        is_ours = record["name"] in solution.ours
        base = channel.as_uri() if is_ours else environment.shareable(Url(other))
        built = listed.get(Path(subdir, record["fn"]), {}) if is_ours else {}
        return {**record, **built, "url": f"{base}/{subdir}/{record['fn']}"}

    locked, reached = {*map(name_in, environment.declared.specs)}, [*solution.ours]
    for name in reached:
        needed = {*map(name_in, solution.records[name].get("depends", ()))}
        reached += (needed & solution.records.keys()).difference(locked, reached)
    return Served(
        declared=environment.declared,
        platform=platform,
        channel=channel,
        other_channels=environment.words,
        lists_channels=environment.is_complete,
        records={name: with_url(r) for name, r in solution.records.items() if name in reached},
        stand_ins=pip.stand_ins,
        pins=_pins(environment.declared.pip, pip),
        python=pip.python.build_pattern if pip.python else "",
        lock=lock,
    )


def _pins(part: PipPart, plan: PipPlan) -> list[str]:
    """The stand-ins' versions, unless the file has hashes or needs something that was not read."""
    if part.hashes or part.folders or plan.resolution.unread or plan.resolution.outdated:
        return []
    return [f"{name}=={version}" for name, version in plan.stand_ins.items()]


def rewritten(environment: Environment, of_its_file: Sequence[Served]) -> dict[Path, str]:
    assert environment.source and environment.kind
    return environment.kind.rewrite(environment.source, of_its_file)


def write(texts: Mapping[Path, str], original: Path) -> bool:
    """Write the files with the original's permissions, since they may repeat its logins."""
    try:
        for path, text in texts.items():
            with disk.replacing(path) as temporary:
                temporary.touch(0o600)
                temporary.write_bytes(text.encode())
                disk.copy_access(original, temporary)
    except OSError as error:
        log.warning(
            "warning: %s cannot be written (%s), so the channel's lock file takes its place. "
            "That has no package of pip's",
            *(next(iter(texts)), error.strerror),
        )
        return False
    return True


def command(environment: Environment, one: Served, nodes: Nodes, is_written: bool) -> str:
    assert environment.source and environment.kind
    from_lock = shlex.join(["conda", "create", "-p", PREFIX, "--file", str(one.lock)])
    install = environment.kind.command(environment.source, one) if is_written else from_lock
    return f"{shlex.join(nodes.overrides())} {install}".lstrip()
