"""An environment as channel.yaml records it, with no secret and with relative folders."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from gpu_recipes.channel.requests import EnvironmentRequest, folder_word
from gpu_recipes.environment import environment_file
from gpu_recipes.environment.environment_file import Environment, Spec, identity
from gpu_recipes.net import condarc
from gpu_recipes.net.condarc import FORGE
from gpu_recipes.solve import solver
from gpu_recipes.solve.virtual_packages import FLAGS, Nodes
from gpu_recipes.util import urls
from gpu_recipes.util.errors import DataError, UsageError
from gpu_recipes.util.urls import Url


def request(
    wanted: Environment, nodes: Nodes, channel: Path, variants: Mapping[str, str] = {}
) -> EnvironmentRequest:
    forge = _forge()

    def word(url: Url) -> str:
        if identity(url) == forge:
            return FORGE  # Each machine may have its own mirror.
        return folder_word(url.local_path, channel) if url.is_local else wanted.shareable(url)

    def text(spec: Spec) -> str:
        prefix = f"{'.' if spec.is_ours else word(spec.channel)}::" if spec.channel else ""
        return prefix + urls.clean(spec.spec)

    return EnvironmentRequest(
        name=wanted.name,
        platform=nodes.platform,
        specs=(*map(text, wanted.specs),),
        channels=(*map(word, wanted.channels),),
        nodes=dict(sorted(nodes.values.items())),
        variants=variants,
    )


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
    return replace(read, name=recorded.name, variables=variables)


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
    return Nodes(recorded.platform, recorded.nodes, named)
