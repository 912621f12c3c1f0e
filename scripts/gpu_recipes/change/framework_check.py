"""The process that framework_warnings.py starts. It prints a line of JSON for each framework."""

import json
import sys
from pathlib import Path

from gpu_recipes.channel.listed import for_solving
from gpu_recipes.environment import environment_file
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.environment.solution_diff import harms
from gpu_recipes.environment.solves import solving
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve.virtual_packages import like_this_machine
from gpu_recipes.util import workers


def main(
    channel: str, platform: str, cuda: str, cache: str, offline: bool, files: list[str]
) -> None:
    fetcher = Fetcher.from_environment(Path(cache), offline=offline)
    records = for_solving(Path(channel), platform, fetcher) or {}
    virtual = like_this_machine(platform, {"cuda": cuda}).virtual

    def first_harm(file: str) -> tuple[str, str]:
        """A framework that conda-forge lacks for this platform cannot be harmed."""
        environment, *_ = environment_file.of_file(Path(file), [], Choice(platform))
        solver = solvers.of(environment, platform, virtual)
        caused = harms(solver, *solver.solve_with([{}, records]))
        asked = {spec.name for spec in solver.environment.specs}
        first = min(caused, key=lambda harm: harm.package not in asked, default=None)
        return file, first.summary if first else ""

    with solving(fetcher, Path(channel)) as solvers, workers.pool(len(files)) as pool:
        for done in workers.completed([pool.submit(first_harm, file) for file in files]):
            print(json.dumps(done.result()), flush=True)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
