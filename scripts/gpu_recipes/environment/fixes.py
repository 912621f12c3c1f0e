"""The command that mends each difference."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rattler import Version

from gpu_recipes.channel.needs import Needs
from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.release_candidates import Candidate, Requirements
from gpu_recipes.environment.selection import Selection
from gpu_recipes.environment.solution_diff import DROPPED, NOT_OURS, Difference, SolutionDiff, harms
from gpu_recipes.environment.solves import EnvironmentSolver, Records
from gpu_recipes.environment.stack import cuda_of
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.lookup import AUTO, Query, matching
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import ANY_GLIBC, GLIBC, Nodes
from gpu_recipes.util import targets, versions
from gpu_recipes.util.targets import Target

_SYSROOT, _OLD_SYSROOT = "c_stdlib_version", "2.17"
"""The variant that sets a compiled package's glibc floor, and conda-forge's value for old nodes."""


@dataclass(frozen=True)
class Fixer:
    solver: EnvironmentSolver
    diff: SolutionDiff
    selection: Selection
    """What `build --for` would build."""
    channel: Records
    folder: str
    """How a command names the channel."""
    nodes: Nodes
    arm_variant: str = ""
    choices: Sequence[str] = ()
    """The flags of `build --for` that narrowed the picks, such as --source."""

    def with_remedies(self) -> SolutionDiff:
        """The examination with remedies. A harmless difference that has none becomes a note."""
        found, notes, culprits = list[Difference](), [*self.diff.notes], self._culprits()
        for each in self.diff.differences:
            maker = self.solver.stack.recipe_of.get(each.package)
            if each.harm:
                blamed = [r for r, own in culprits.items() if _is_like(each, own)] or [*culprits]
                commands = [command for recipe in blamed for command in self._for_harm(recipe)]
            elif each.kind == DROPPED or not maker:
                commands = [shlex.join(["conda", "install", each.package])]
            else:
                stays = isinstance(maker, VendorRecipe) and self.selection.reasons.get(each.package)
                commands = [] if stays else [self._build(maker)]
            if (remedy := " && ".join(dict.fromkeys(filter(None, commands)))) or each.harm:
                found.append(replace(each, remedy=remedy))
            elif each.kind != NOT_OURS:
                notes.append(f"{each.summary}; the catalog has no later one that fits")
        return replace(self.diff, differences=found, notes=notes)

    def _culprits(self) -> dict[Recipe | None, list[Difference]]:
        """The recipes whose packages do harm on their own. None stands for others' packages."""
        if not self.diff.harms:
            return {}
        without, recipe_of = self.diff.without, self.solver.stack.recipe_of
        solutions = (*without.values(), *self.diff.listed.values())
        used = {name for each in solutions for name in each.records}
        # What only we have must be there for anything to solve.
        needed = [without[FLEXIBLE].records[name] for name in without[FLEXIBLE].ours]
        names = [each["name"] for each in (*self.channel.values(), *needed) if each["name"] in used]
        order = dict.fromkeys([*recipe_of.values(), None])
        suspects = [each for each in order if each in map(recipe_of.get, names)]
        if len(suspects) < 2:
            return dict.fromkeys(suspects, self.diff.harms)
        alone = self.solver.solve_with(
            [
                {
                    Path(e["subdir"], e["fn"]): e
                    for e in needed
                    if recipe_of.get(e["name"]) != recipe
                }
                | self._of(recipe)
                for recipe in suspects
            ]
        )
        found = {r: harms(self.solver, without, e) for r, e in zip(suspects, alone, strict=True)}
        return {recipe: own for recipe, own in found.items() if own} or found

    def _of(self, recipe: Recipe | None) -> dict[Path, Record]:
        recipe_of = self.solver.stack.recipe_of
        return {path: e for path, e in self.channel.items() if recipe_of.get(e["name"]) == recipe}

    def _candidate(self, recipe: Recipe | None) -> Candidate | None:
        return next(
            (each for each in self.selection.candidates if each.plan.recipe == recipe), None
        )

    def _for_harm(self, recipe: Recipe | None) -> list[str]:
        """Build what is missing, and take out the names that we cannot fill."""
        held, candidate = (
            {each["name"] for each in self._of(recipe).values()},
            self._candidate(recipe),
        )
        needed = held.intersection(self.diff.without[FLEXIBLE].records)
        build = self._build(recipe) if recipe else ""
        unfilled = held.intersection(candidate.stays) if candidate else set[str]()
        going = unfilled if build or unfilled else needed or held
        return [self._remove(going) if going else "", build]

    def _build(self, recipe: Recipe) -> str:
        """The command that builds what the recipe can supply. Empty if that would add nothing."""
        flags = ["--channel", self.folder]
        flags += ["--platform", self.solver.platform] * (self.solver.platform != targets.host())
        flags += ["--arm-variant", "tegra"] * (self.arm_variant == "tegra")
        if isinstance(recipe, CompiledRecipe):
            words = self._compiled(recipe)
            return shlex.join(["gpu-recipes", "build", *words, *flags]) if words else ""
        if (
            not (candidate := self._candidate(recipe))
            or candidate.listed.keys() <= self.channel.keys()
        ):
            return ""
        if file := self.solver.environment.file:
            return self.nodes.command("build", "--for", str(file), *self.choices, *flags)
        plan, any_source = candidate.plan, replace(candidate.request.query, source=AUTO)
        words = [recipe.name, "--version", plan.release, *_for_cuda(plan.cuda)]
        words += ["--source", plan.source] * (matching(recipe.pins, any_source)[0] != plan.pins)
        return shlex.join(["gpu-recipes", "build", *words, *flags])

    def _compiled(self, recipe: CompiledRecipe) -> list[str]:
        """The words that build the release nearest to the environment's, with CUDA if it has it."""
        solution = self.diff.without[FLEXIBLE]
        if not (theirs := solution.records.get(recipe.name)):
            return []
        requirements, query = (
            Requirements(self.solver, solution),
            Query(Target.of(self.solver.platform)),
        )
        fitting = [
            each.release
            for each in matching(recipe.pins, query)
            if not requirements.conflict([{**theirs, "version": each.release, "build": "0"}])
        ]
        later = [each for each in fitting if Version(each) >= Version(theirs["version"])]
        if not (release := later[-1] if later else next(iter(fitting), "")):
            return []
        with_cuda = [f"--variant={key}={value}" for key, value in recipe.cuda_variants]
        major = versions.leading(cuda_of(solution.records), 1) if with_cuda else ""
        built = (e for e in self._of(recipe).values() if e["version"] == release)
        if any(not major or f"_cuda{major}_" in each["build"] for each in built):
            return []
        words = [
            recipe.name,
            "--version",
            release,
            *(with_cuda if major else []),
            *_for_cuda(major),
        ]
        glibc = self.nodes.values.get(GLIBC, ANY_GLIBC)
        defaults = catalog.default_variants(recipe, given={"target_platform": self.solver.platform})
        if not versions.within(glibc, defaults.get(_SYSROOT, ""), ""):
            words.append(f"--variant={_SYSROOT}={_OLD_SYSROOT}")
        return words

    def _remove(self, names: Collection[str]) -> str:
        """The command that removes these packages, and their dependents as `remove` insists."""
        graph = Needs(self.channel)
        going = {path for path, each in self.channel.items() if each["name"] in names}
        while more := {
            path
            for path in self.channel.keys() - going
            if any(suppliers <= going for _, suppliers in graph.of(path))
        }:
            going |= more
        staying = {each["name"] for path, each in self.channel.items() if path not in going}
        specs = {p.name if (n := self.channel[p]["name"]) in staying else n for p in going}
        return shlex.join(["gpu-recipes", "remove", *sorted(specs), "--channel", self.folder])


def _is_like(difference: Difference, others: Sequence[Difference]) -> bool:
    return any((difference.kind, difference.package) == (e.kind, e.package) for e in others)


def _for_cuda(major: str) -> list[str]:
    return [f"--variant={catalog.toolkit_key('version')}={major}"] if major else []
