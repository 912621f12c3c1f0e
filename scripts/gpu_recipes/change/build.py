"""`build RECIPE`: each recipe's packages are one request, and one change to the channel."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

from gpu_recipes.change.changer import Changer
from gpu_recipes.change.framework_warnings import checked_beside
from gpu_recipes.change.outcome import Outcome
from gpu_recipes.channel import listed, ranking
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.proposal import Proposal
from gpu_recipes.channel.requests import BuildRequest, stem
from gpu_recipes.net.inputs import Inputs, inputs_for
from gpu_recipes.pack.flow import Built, PlannedBuild, jobs_of
from gpu_recipes.pack.prerequisites import linked, main_package
from gpu_recipes.recipes.request import Request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util.errors import Error

_TIMEOUT, _DRY_TIMEOUT = 5, 30
"""How many seconds the frameworks' solves may take beyond the build, or in a dry run."""


@dataclass(frozen=True)
class Result:
    builds: Sequence[Built]
    outcomes: Sequence[Outcome]


def build(requests: Sequence[Request], changer: Changer, is_dry: bool = False) -> Result:
    """Add the packages that the channel lacks. A solver then takes them over equal builds."""
    resolved = [(request, inputs_for(request, changer.fetcher)) for request in requests]
    held = listed.held(changer.channel, changer.fetcher) or Contents()
    every = [_planned(request, inputs, changer) for request, inputs in resolved]
    whole = _proposal(every, changer.time, held)
    with ExitStack() as stack:
        new = whole.contents.records.keys() - held.records.keys()
        shipped = [inputs.plan for request, inputs in resolved if request.recipe.is_shipped]
        if new and shipped and not held.requests.environments:
            timeout = _DRY_TIMEOUT if is_dry else _TIMEOUT
            stack.enter_context(
                checked_beside(
                    shipped[0], whole.contents, changer.channel, changer.fetcher, timeout
                )
            )
        if is_dry:
            changer.report(outcome := changer.tried(held, whole))
            return Result([planned.summary(held) for _, planned in every], [outcome])
        if len(every) > 1:
            # A refusal of the last recipe must cost no download for the first.
            if refusal := changer.refusal(changer.tried(held, whole)):
                raise Error(refusal)
            # Each recipe is committed in its turn, but the later ones need not wait for that.
            stack.enter_context(changer.schedule.running(jobs_of(whole.suppliers, held, new)))
        results = [build_one(request, inputs, changer) for request, inputs in resolved]
    return Result([built for built, _ in results], [outcome for _, outcome in results])


def build_one(request: Request, inputs: Inputs, changer: Changer) -> tuple[Built, Outcome]:
    # Planned only now, since a compiled recipe links against the builds before it.
    recorded, planned = _planned(request, inputs, changer)
    outcome = changer.apply(partial(_proposal, [(recorded, planned)], changer.time))
    ranking.report_higher_numbers(outcome.after.records, planned.packages)
    planned.report_reused(outcome.before)
    return planned.summary(outcome.before), outcome


def _planned(
    request: Request, inputs: Inputs, changer: Changer
) -> tuple[BuildRequest, PlannedBuild]:
    if (plan := linked(inputs.plan, changer.channel)) is not inputs.plan:
        inputs = replace(inputs, plan=plan, release=resolve(plan))
    planned = PlannedBuild(inputs, changer.schedule, changer.fetcher)
    recorded = BuildRequest(
        name=stem(main_package(inputs.release).path),
        platform=plan.target.platform,
        recipe=plan.recipe.name,
        release=plan.release,
        packages=(*planned.packages,),
        variants={key: request.variants[key] for key in sorted(request.given)},
    )
    return recorded, planned


def _proposal(
    builds: Sequence[tuple[BuildRequest, PlannedBuild]], time: int, held: Contents
) -> Proposal:
    records = {path: record for _, planned in builds for path, record in planned.records.items()}
    requests = held.requests.having_builds(request for request, _ in builds)
    after = (
        replace(held, requests=requests).with_packages(records, time).with_winners(records, time)
    )
    return Proposal(after, [planned for _, planned in builds], winners=[*records])
