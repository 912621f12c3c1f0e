"""The build of just those packages of a release that an environment takes."""

from dataclasses import replace
from pathlib import Path

from gpu_recipes.environment.release_candidates import Candidate
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.pack.flow import PlannedBuild
from gpu_recipes.pack.schedule import Schedule
from gpu_recipes.recipes.request import OwnInputs
from gpu_recipes.util.urls import Url


def planned_build(
    candidate: Candidate, checksums: Url | Path | None, schedule: Schedule, fetcher: Fetcher
) -> PlannedBuild:
    whole = inputs_for(replace(candidate.request, own=OwnInputs(checksums=checksums)), fetcher)
    inputs = replace(whole, release=whole.release.enough_for(candidate.names))
    return PlannedBuild(inputs, schedule, fetcher, candidate.names)
