"""What an environment would be without our channel, which a change is measured against."""

from collections.abc import Callable

from gpu_recipes.channel.packages import Records
from gpu_recipes.environment.solution_diff import CPU_BUILD, Difference, harms
from gpu_recipes.environment.solves import (
    NO_CANDIDATES,
    PRIORITIES,
    EnvironmentSolver,
    Solution,
    Solutions,
)
from gpu_recipes.environment.stack import OUR_RELEASE, cuda_of
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import CUDA
from gpu_recipes.util import versions
from gpu_recipes.util.errors import Error


def baseline(solver: EnvironmentSolver, ours: Callable[[], Records]) -> Solutions:
    """The solutions without our packages.

    If the specs name a package that only we have, the solution takes as few of `ours` as will do.
    """
    alone = solver.solve_without_ours()
    if not (failure := alone[FLEXIBLE].failure):
        return alone
    (helped,) = solver.solve_with_ours_last(records := ours())
    if helped.failure:
        # Prefer the shorter explanation, from the solve without our channel, unless that one may
        # only say that a name of ours is missing.
        raise solver.unsolvable(helped.failure if NO_CANDIDATES in failure else failure, records)
    return dict.fromkeys(PRIORITIES, _with_best_release(solver, records, helped))


def _with_best_release(solver: EnvironmentSolver, records: Records, newest: Solution) -> Solution:
    """The solution with the first of these releases that costs the other specs nothing.

    First comes the newest that the driver came with, since an older driver cannot run a later
    compiler's PTX. Then comes the one that the other specs take by themselves, and then the newest.
    """
    others = solver.solve_leaving_out(newest.ours)
    limits = []
    if driver := solver.virtual.get(CUDA):
        major, minor, *_ = *versions.numbers(driver), 0
        limits.append(f"<{major}.{minor + 1}.0a0")
    if needed := cuda_of(others.records):
        limits.append(f"{needed}.*")
    constraints = [[f"{name} {limit}" for name in OUR_RELEASE] for limit in limits]
    limited = solver.solve_with_ours_last(records, constraints) if limits else []
    solutions = [solution for solution in (*limited, newest) if not solution.failure]

    def costs(solution: Solution) -> list[Difference]:
        return harms(solver, {FLEXIBLE: others}, {FLEXIBLE: solution})

    def lost_gpus(solution: Solution) -> list[Difference]:
        return [cost for cost in costs(solution) if cost.kind == CPU_BUILD]

    best = min(solutions, key=lambda solution: (len(lost_gpus(solution)), len(costs(solution))))
    specs = solver.environment.specs
    # Name the package that was asked for, such as pytorch, and not its libtorch.
    for lost in sorted(lost_gpus(best), key=lambda d: all(s.name != d.package for s in specs)):
        asked = " ".join(spec.shown for spec in specs if spec.name in best.ours)
        raise Error(
            f"with {asked}, {lost.summary}. Ask for ours of CUDA {needed}, or else for the CPU "
            f"build by name: {lost.package}={lost.after.replace(' ', '=')}"
        )
    return best
