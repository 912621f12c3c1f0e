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
from gpu_recipes.environment.solves import EnvironmentSolver, NoIndexError, Solvers
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util.errors import Error
from gpu_recipes.util.urls import Url


class Trials:
    def __init__(self, solvers: Solvers, channel: Path, warn: Callable[[str], None]) -> None:
        self.solvers, self._channel, self._warn = solvers, channel, warn
        self._planned: dict[str, SolverTrial] = {}
        self._solvers: dict[str, EnvironmentSolver | NoIndexError] = {}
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
        if isinstance(solver := self._solvers[key], NoIndexError):
            why = str(solver).partition("\n")[0]
        else:
            try:
                return SolverTrial(solver, baseline(solver, lambda: ours))
            except NoIndexError:
                raise
            except Error:
                why = "it has no solution, whatever this change does"
        what = "only what its lock file names is protected" if lock else "it is not protected"
        self._warn(f"{request.name} cannot be solved, so {what}: {why}")
        return LockTrial(lock)

    def give_up(self, error: NoIndexError) -> None:
        """From now on, try that recorded environment by its lock.

        Any solve may fail, since a cache of shards can lack one that only our packages lead to.
        """
        for key, solver in self._solvers.items():
            is_its = not isinstance(solver, Error) and solver.environment is error.environment
            if is_its and key not in self._planned:
                self._solvers[key] = error
                return
        raise error

    def fetcher_for(self, request: EnvironmentRequest) -> Fetcher:
        forge = self._solvers[_key(request)].environment.forge
        return self.solvers.fetcher.with_forge(forge)

    def _solver(self, request: EnvironmentRequest) -> EnvironmentSolver | NoIndexError:
        environment = recorded.environment(request, self._channel)
        virtual, failures = recorded.nodes(request).virtual, []
        remote = [url for url in environment.channels if url.is_http]
        with self._lock:
            is_online = not self.solvers.fetcher.offline and all(map(self._is_reachable, remote))
        for offline in (False, True) if is_online else (True,):
            solver = self.solvers.of(environment, request.platform, virtual, offline)
            try:
                solver.solve_without_ours()
            except NoIndexError as error:
                failures.append(error)
                continue
            if offline and remote:
                self._warn(f"solving with the cached index of {', '.join(map(str, remote))}")
            return solver
        if remote and not is_online:
            why = "its channels cannot be reached, and their indexes are not cached"
            return NoIndexError(why, environment)
        return failures[0]

    def _reaches(self, channel: Url) -> bool:
        """Asked first, since the solver would wait for ever where a firewall drops its packets."""
        return self.solvers.fetcher.for_conda().client().reaches(channel / "noarch/repodata.json")


def _key(request: EnvironmentRequest) -> str:
    return repr((request.key, request.definition))
