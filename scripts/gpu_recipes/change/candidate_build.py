"""The build of just those packages of a release that an environment takes."""

from dataclasses import replace
from pathlib import Path

from gpu_recipes.environment.release_candidates import Candidate
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.pack.flow import PlannedBuild
from gpu_recipes.pack.task import Options
from gpu_recipes.recipes.request import OwnInputs
from gpu_recipes.util.urls import Url


def planned_build(
    candidate: Candidate, checksums: Url | Path | None, options: Options, fetcher: Fetcher
) -> PlannedBuild:
    whole = inputs_for(replace(candidate.request, own=OwnInputs(checksums=checksums)), fetcher)
    inputs = replace(whole, release=whole.release.enough_for(candidate.names))
    # conda-build would pack all of a vendor recipe.
    return PlannedBuild(inputs, replace(options, packer=""), fetcher, candidate.names)
