"""An environment as channel.yaml records it, with no secret and with relative folders."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gpu_recipes.channel.locks import digest_of
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.requests import EnvironmentRequest, folder_word
from gpu_recipes.environment import environment_file
from gpu_recipes.environment.bundled_wheels import hashed_files, listed_hashes
from gpu_recipes.environment.environment_file import Environment, Spec, identity
from gpu_recipes.environment.kinds.declared import Declared, PipPart, record_at
from gpu_recipes.environment.kinds.requirements import Reader
from gpu_recipes.environment.stand_ins import PipPlan
from gpu_recipes.net import condarc
from gpu_recipes.net.condarc import FORGE
from gpu_recipes.solve import solver
from gpu_recipes.solve.virtual_packages import CUDA, FLAGS, Nodes
from gpu_recipes.util import urls
from gpu_recipes.util.errors import DataError, UsageError
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

_UNREAD = "# no wheel: "


def request(
    wanted: Environment,
    nodes: Nodes,
    channel: Path,
    pip: PipPlan,
    variants: Mapping[str, str] = {},
) -> EnvironmentRequest:
    forge = _forge()

    def word(url: Url) -> str:
        if identity(url) == forge:
            return FORGE  # Each machine may have its own mirror.
        return folder_word(url.local_path, channel) if url.is_local else wanted.shareable(url)

    def text(spec: Spec) -> str:
        prefix = f"{'.' if spec.is_ours else word(spec.channel)}::" if spec.channel else ""
        return prefix + urls.clean(spec.spec)

    def line(record: Record) -> str:
        channel, subdir, file = record["url"].rsplit("/", 2)
        return f"{word(Url(channel))}/{subdir}/{file}#{digest_of(record)}"

    return EnvironmentRequest(
        name=wanted.name,
        platform=nodes.platform,
        specs=(*map(text, wanted.specs),),
        channels=(*map(word, wanted.channels),),
        nodes=dict(sorted(nodes.values.items())),
        locked=(*map(line, wanted.pinned),),
        pip=(*_pip_lines(wanted, pip),),
        variants=variants,
    )


def _pip_lines(wanted: Environment, plan: PipPlan) -> Iterator[str]:
    """pip's part as the lines of a requirements.txt, without logins or this machine's folders."""
    pip = wanted.declared.pip
    indexes = (pip.index, *pip.extra_indexes, *(url for _, _, url in pip.sources))
    for option, places in (("--extra-index-url", indexes), ("--find-links", pip.find_links)):
        yield from {f"{option} {wanted.shareable(url)}": 0 for url in places if url.is_http}
    direct = {canonicalize_name(r.name) for r in map(Requirement, pip.requirements) if r.url}
    for wheel in plan.wheels:
        url = next(iter(wheel.files))
        is_direct = url.is_http and (wheel.name in direct or ("+" in wheel.version and pip.locked))
        place = f" @ {wanted.shareable(url)}" if is_direct else f"=={wheel.version}"
        # With these, a bundle never takes another index's wheel of the same name and version.
        digests = sorted(listed_hashes(wheel, pip) or {*filter(None, hashed_files(wheel).values())})
        yield " ".join([wheel.name + place, *(f"--hash=sha256:{digest}" for digest in digests)])
    # An index has these only as source, or not at all. A bundle of it must then be refused.
    yield from (f"{_UNREAD}{urls.clean(name)}" for name in plan.resolution.unread)
    yield from [f"{_UNREAD}pip's part"] if pip and not plan.python else ()


def with_pip(read: Environment, recorded: EnvironmentRequest) -> Environment:
    """With its pip part, which only a bundle needs."""
    where = f"channel.yaml, {recorded.name}"
    unread = [line.removeprefix(_UNREAD) for line in recorded.pip if line.startswith(_UNREAD)]
    # No variable is filled in, since the channel's writer could send its value to any server.
    for line in (line for line in recorded.pip if "${" in line and line.startswith("--")):
        log.warning("warning: %s is left out; give it in pip's settings, or use --for FILE", line)
    lines = (line for line in recorded.pip if not ("${" in line and line.startswith("--")))
    pip = Reader(Path(), variables={}).lines((where, line) for line in lines)
    pip += PipPart(unread=(*unread,), is_complete=True)
    return replace(read, declared=replace(read.declared, pip=pip))


def environment(recorded: EnvironmentRequest, channel: Url | Path) -> Environment:
    """A login is taken from conda's `channels`, if one of those is the same channel."""
    ours = Url.of(channel) if isinstance(channel, Path) else channel
    logins = _logins()

    def located(word: str) -> str:
        if word == ".":
            return ours.typed
        if word.startswith(("./", "..")):
            beside = os.path.abspath(channel.resolve() / word) if isinstance(channel, Path) else ""
            return beside or (ours / "").join(word).typed
        # Only a URL that the user has listed is filled in, so no variable goes to another server.
        return logins.get(os.path.expandvars(word), word)

    parts = (spec.rpartition("::") for spec in recorded.specs)
    specs = [(located(word) if word else "") + colons + spec for word, colons, spec in parts]
    try:
        read = environment_file.of_specs(specs, [ours], [*map(located, recorded.channels)])
    except UsageError as error:
        raise DataError(f"channel.yaml, {recorded.name}", str(error)) from error
    variables = [*read.variables, *urls.variables_in(" ".join(recorded.channels))]
    locked = [_record(line, located, recorded.name) for line in recorded.locked]
    declared = Declared(specs, locked=locked)
    return replace(read, name=recorded.name, variables=variables, declared=declared, is_pinned=True)


def _record(line: str, located: Callable[[str], str], name: str) -> Record:
    place, _, digest = line.partition("#")
    word, *file = place.rsplit("/", 2)
    channel = solver.channel_url(next(iter(condarc.load().urls_of(located(word))), Url(word)))
    hashes = {"md5" if len(digest) == 32 else "sha256": digest}
    return record_at(channel / "/".join(file), f"channel.yaml, {name}", **hashes)


def without_login(wanted: Environment) -> list[str]:
    """Its channels whose login or token is in its file alone, so that later solves lack it."""
    listed = {*_logins(), _forge()}
    others = (url for url in wanted.channels if url.is_http and identity(url) not in listed)
    return [wanted.shareable(u) for u in others if u.has_secret or "$" in wanted.shareable(u)]


def _forge() -> str:
    return identity(solver.channel_url(condarc.load().forge()))


def _logins() -> dict[str, str]:
    return {identity(Url(listed)): listed for listed in condarc.load().channels}


def nodes(recorded: EnvironmentRequest) -> Nodes:
    named = {name: value for name, value in recorded.nodes.items() if name in FLAGS}
    return Nodes(recorded.platform, recorded.nodes, {CUDA: "", **named})
