"""What a recipe needs from the channel: cuDNN a toolkit to be tested with, UCX an rdma-core."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from gpu_recipes import targets, versions
from gpu_recipes.catalog import recipes
from gpu_recipes.conda import channel as channels
from gpu_recipes.plan.choose import AUTO
from gpu_recipes.plan.model import Plan
from gpu_recipes.plan.request import Request, make_request

log = logging.getLogger(__name__)


def with_prerequisites(requests: list[Request], channel: Path) -> list[Request]:
    """Build a needed toolkit first if the channel has none: conda-forge's ends at 11.8."""
    planned = {request.recipe.name: request for request in requests}
    added = {}
    for request in requests:
        platform = request.query.target.platform
        if request.recipe.compiled or platform != targets.host():
            continue
        present = channels.records(channel, platform).values()
        for name in request.recipe.needs:
            if any(
                r["name"] == name and versions.matches(r["version"], request.query.cuda)
                for r in present
            ):
                continue
            given = {key: request.variants[key] for key in request.given}
            given[f"{name}_libraries"] = "all"
            needed = make_request(recipes.find(name), recipes.default_variants(), given)
            if name not in planned or planned[name].part < needed.part:
                log.info("%s is tested against %s, which is built first", request.recipe.name, name)
                added[name] = replace(needed, own=planned[name].own) if name in planned else needed
    return [*added.values(), *(each for each in requests if each.recipe.name not in added)]


def linked_builds(plan: Plan, variants: Mapping[str, str], channel: Path) -> dict[str, str]:
    """The variants that make a compiled recipe link the channel's best build of what it needs."""
    exact: dict[str, str] = {}
    for needed in map(recipes.find, plan.recipe.needs if plan.recipe.compiled else ()):
        version, source = map(needed.variant_key, ("version", "source"))
        found = [
            record
            for record in channels.records(channel, plan.target.platform).values()
            if record["name"] == needed.name
            and versions.matches(record["version"], variants[version])
            and variants[source] in (AUTO, record["build"].partition("_")[0])
            and fnmatchcase(record["build"], variants.get(needed.variant_key("build"), "*"))
        ]
        if found:
            best = max(found, key=lambda r: (versions.numbers(r["version"]), r.get("timestamp", 0)))
            exact |= {version: best["version"], needed.variant_key("build"): best["build"]}
    return exact
