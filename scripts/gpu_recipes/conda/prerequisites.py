"""The toolkit that a library such as cuDNN is tested against."""

import logging
from dataclasses import replace
from pathlib import Path

from gpu_recipes import targets, versions
from gpu_recipes.catalog import recipes
from gpu_recipes.conda import channel as channels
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
