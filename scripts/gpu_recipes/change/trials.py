"""The best way to try each recorded environment: with today's index, a cached one, or its lock."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from gpu_recipes.change.trial import LockTrial, SolverTrial, Trial
from gpu_recipes.channel.locks import Lock
from gpu_recipes.channel.packages import Records
from gpu_recipes.channel.requests import EnvironmentRequest
from gpu_recipes.environment import recorded
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.solves import EnvironmentSolver, Solvers
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util.errors import DownloadError, Error
from gpu_recipes.util.urls import Url


class Trials:
    def __init__(self, solvers: Solvers, channel: Path, warn: Callable[[str], None]) -> None:
        self.solvers, self._channel, self._warn = solvers, channel, warn
        self._planned: dict[str, SolverTrial] = {}
        self._solvers: dict[str, EnvironmentSolver | None] = {}
        self._lock, self._is_reachable = threading.Lock(), cache(self._reaches)

    def planned(self, request: EnvironmentRequest, trial: SolverTrial) -> None:
        """Use what `build --for` has solved already, with the logins that its file has."""
        self._planned[_key(request)], self._solvers[_key(request)] = trial, trial.solver

    def of(self, request: EnvironmentRequest, ours: Records, lock: Lock) -> Trial:
        """`ours` are the records from which it may take the packages that only we have."""
        if trial := self._planned.get(key := _key(request)):
            return trial
        if key not in self._solvers:
            self._solvers[key] = self._solver(request)
        why = "its channels cannot be reached, and their indexes are not cached"
        if solver := self._solvers[key]:
            try:
                return SolverTrial(solver, baseline(solver, lambda: ours))
            except DownloadError:
                pass  # A cache of shards may lack one that only our packages lead to.
            except Error:
                why = "it has no solution, whatever this change does"
        what = "only what its lock file names is protected" if lock else "it is not protected"
        self._warn(f"{request.name} cannot be solved: {why}. So {what}")
        return LockTrial(lock)

    def fetcher_for(self, request: EnvironmentRequest) -> Fetcher:
        fetcher, solver = self.solvers.fetcher, self._solvers.get(_key(request))
        return fetcher.with_forge(solver.environment.forge) if solver else fetcher

    def _solver(self, request: EnvironmentRequest) -> EnvironmentSolver | None:
        environment, virtual = (
            recorded.environment(request, self._channel),
            recorded.nodes(request).virtual,
        )
        remote = [url for url in environment.channels if url.is_http]
        with self._lock:
            is_online = not self.solvers.fetcher.offline and all(map(self._is_reachable, remote))
        for offline in (False, True) if is_online else (True,):
            solver = self.solvers.of(environment, request.platform, virtual, offline)
            try:
                solver.solve_without_ours()
            except DownloadError:
                continue
            if offline and remote:
                self._warn(f"solving with the cached index of {', '.join(map(str, remote))}")
            return solver
        return None

    def _reaches(self, channel: Url) -> bool:
        """Asked first, since the solver would wait for ever where a firewall drops its packets."""
        return self.solvers.fetcher.for_conda().client().reaches(channel / "noarch/repodata.json")


def _key(request: EnvironmentRequest) -> str:
    return repr((request.key, request.definition))
