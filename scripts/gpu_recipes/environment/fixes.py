"""The command that fixes each difference that the channel makes to an environment."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rattler import Version

from gpu_recipes.channel.needs import Needs
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.environment.release_candidates import Candidate, Requirements
from gpu_recipes.environment.selection import Selection
from gpu_recipes.environment.solution_diff import DROPPED, NOT_OURS, Difference, SolutionDiff, harms
from gpu_recipes.environment.solves import EnvironmentSolver, is_from
from gpu_recipes.environment.stack import CUDA_VERSION, cuda_of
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
    """The value of --channel in the commands."""
    nodes: Nodes
    arm_variant: str = ""
    flags: Sequence[str] = ()
    """The flags of `build --for` that limited the selection, such as --source=wheel."""

    def with_remedies(self) -> SolutionDiff:
        """The diff with its remedies. A harmless difference that has none becomes a note."""
        fixed, notes, culprits = list[Difference](), [*self.diff.notes], self._culprits()
        for difference in self.diff.differences:
            name = difference.package
            maker = self.solver.stack.recipe_of.get(name)
            if difference.kind == NOT_OURS and not maker:
                commands = [self._build_for()]  # It is a wheel.
            elif difference.harm:
                blamed = [r for r, caused in culprits.items() if difference.is_among(caused)]
                commands = [command for r in blamed or culprits for command in self._for_harm(r)]
            elif difference.kind == DROPPED or not maker:
                commands = [shlex.join(["conda", "install", name])]
            else:
                stays = isinstance(maker, VendorRecipe) and self.selection.reasons.get(name)
                commands = [] if stays else [self._build(maker)]
            if (remedy := " && ".join(dict.fromkeys(filter(None, commands)))) or difference.harm:
                fixed.append(replace(difference, remedy=remedy))
            elif difference.kind != NOT_OURS:
                notes.append(f"{difference.summary}; the catalog has no later one that fits")
        return replace(self.diff, differences=fixed, notes=notes)

    def _culprits(self) -> dict[Recipe | None, list[Difference]]:
        """The harms that each recipe's packages do when they alone are in the channel.

        The key None stands for the channel's packages that no recipe makes.
        """
        if not self.diff.harms:
            return {}
        without, recipe_of = self.diff.without, self.solver.stack.recipe_of
        solutions = (*without.values(), *self.diff.with_channel.values())
        used = {name for solution in solutions for name in solution.records}
        # Nothing solves without the packages that only we have, so each solve keeps them.
        needed = [without[FLEXIBLE].records[name] for name in without[FLEXIBLE].ours]
        names = [r["name"] for r in (*self.channel.values(), *needed) if r["name"] in used]
        order = dict.fromkeys([*recipe_of.values(), None])
        suspects = [recipe for recipe in order if recipe in map(recipe_of.get, names)]
        if len(suspects) < 2:
            return dict.fromkeys(suspects, self.diff.harms)
        record_sets = [
            {Path(r["subdir"], r["fn"]): r for r in needed if recipe_of.get(r["name"]) != recipe}
            | self._records_of(recipe)
            for recipe in suspects
        ]
        alone = zip(suspects, self.solver.solve_with(record_sets), strict=True)
        by_recipe = {recipe: harms(self.solver, without, solved) for recipe, solved in alone}
        return {recipe: caused for recipe, caused in by_recipe.items() if caused} or by_recipe

    def _records_of(self, recipe: Recipe | None) -> dict[Path, Record]:
        recipe_of = self.solver.stack.recipe_of
        return {path: r for path, r in self.channel.items() if recipe_of.get(r["name"]) == recipe}

    def _candidate(self, recipe: Recipe | None) -> Candidate | None:
        return next((c for c in self.selection.candidates if c.plan.recipe == recipe), None)

    def _for_harm(self, recipe: Recipe | None) -> list[str]:
        """The commands that remove the names that the recipe cannot supply, and build the rest."""
        held = {record["name"] for record in self._records_of(recipe).values()}
        candidate = self._candidate(recipe)
        needed = held.intersection(self.diff.without[FLEXIBLE].records)
        build = self._build(recipe) if recipe else ""
        unfilled = held.intersection(candidate.stays) if candidate else set[str]()
        release = cuda_of(self.diff.without[FLEXIBLE].records)
        is_newer = not versions.in_range(cuda_of(self.diff.solution.records), "", release)
        if candidate and not (build or unfilled) and is_newer:
            # The channel has the right release too, but nothing makes the solver take it.
            return [f"conda install {CUDA_VERSION}={release}"]
        going = unfilled if build or unfilled else needed or held
        if going and self.solver.environment.name and self._copies_mend:
            return [self._build_for()]  # Unlike `remove`, it takes nothing from other groups.
        return [self._remove(going) if going else "", build]

    @cached_property
    def _copies_mend(self) -> bool:
        """Whether all harm goes once the channel has what it hides of conda-forge."""
        names, without = {record["name"] for record in self.channel.values()}, self.diff.without
        copies = {
            Path(record["subdir"], record["fn"]): record
            for name, record in without[FLEXIBLE].records.items()
            if name in names and is_from(record, self.solver.environment.forge)
        }
        return not harms(self.solver, without, *self.solver.solve_with([copies | {**self.channel}]))

    def _build_for(self) -> str:
        environment = self.solver.environment
        file, declared = environment.file, environment.declared
        name = environment.name.removesuffix(f"-{declared.part}" if declared.part else "")
        words = [str(file or "FILE"), *["--name", name] * (not file or name != file.stem)]
        parts = [declared.environment_name] if declared.part else declared.extras
        words += (f"--environment={part}" for part in parts)
        words += [f"--{declared.specs[0]}"] * declared.is_pips
        return self.nodes.command("build", "--for", *words, *self.flags, *self._target_flags())

    def _target_flags(self) -> list[str]:
        flags = ["--channel", self.folder]
        flags += ["--platform", self.solver.platform] * (self.solver.platform != targets.host())
        return flags + ["--arm-variant", "tegra"] * (self.arm_variant == "tegra")

    def _build(self, recipe: Recipe) -> str:
        """The command that builds what the recipe can supply. Empty if that would add nothing."""
        flags = self._target_flags()
        if isinstance(recipe, CompiledRecipe):
            words = self._compiled_words(recipe)
            return shlex.join(["gpu-recipes", "build", *words, *flags]) if words else ""
        candidate = self._candidate(recipe)
        if not candidate or candidate.records.keys() <= self.channel.keys():
            return ""
        if self.solver.environment.file:
            return self._build_for()
        plan, any_source = candidate.plan, replace(candidate.request.query, source=AUTO)
        words = [recipe.name, "--version", plan.release, *_for_cuda(plan.cuda)]
        words += ["--source", plan.source] * (matching(recipe.pins, any_source)[0] != plan.pins)
        words += ["--compiler"] * _needs_extra(candidate)
        return shlex.join(["gpu-recipes", "build", *words, *flags])

    def _compiled_words(self, recipe: CompiledRecipe) -> list[str]:
        """The arguments of `build` for the release that is nearest to the environment's.

        They ask for CUDA support if the environment has CUDA. Empty if no release fits, or if the
        channel already has that build.
        """
        solution = self.diff.without[FLEXIBLE]
        present = filter(None, map(solution.records.get, recipe.package_names))
        if not (theirs := next(present, None)):
            return []
        requirements = Requirements(self.solver, solution, [recipe])
        fitting = [
            pins.release
            for pins in matching(recipe.pins, Query(Target.of(self.solver.platform)))
            if not requirements.conflict([{**theirs, "version": pins.release, "build": "0"}])
        ]
        later = [v for v in fitting if Version(v) >= Version(theirs["version"])]
        if not (release := later[-1] if later else next(iter(fitting), "")):
            return []
        with_cuda = [f"--variant={key}={value}" for key, value in recipe.cuda_variants]
        major = versions.leading(cuda_of(solution.records), 1) if with_cuda else ""
        built = (r for r in self._records_of(recipe).values() if r["version"] == release)
        if any(not major or f"_cuda{major}_" in record["build"] for record in built):
            return []
        words = [recipe.name, "--version", release]
        words += [*with_cuda, *_for_cuda(major)] if major else []
        glibc = self.nodes.values.get(GLIBC, ANY_GLIBC)
        defaults = catalog.default_variants(recipe, given={"target_platform": self.solver.platform})
        if not versions.in_range(glibc, defaults.get(_SYSROOT, ""), ""):
            words.append(f"--variant={_SYSROOT}={_OLD_SYSROOT}")
        return words

    def _remove(self, names: Collection[str]) -> str:
        """The command that removes these packages and, as `remove` requires, their dependents."""
        graph = Needs(self.channel)
        going = {path for path, record in self.channel.items() if record["name"] in names}
        while more := {
            path
            for path in self.channel.keys() - going
            if any(need.suppliers <= going for need in graph.of(path))
        }:
            going |= more
        staying = {r["name"] for path, r in self.channel.items() if path not in going}
        specs = {p.name if (n := self.channel[p]["name"]) in staying else n for p in going}
        return shlex.join(["gpu-recipes", "remove", *sorted(specs), "--channel", self.folder])


def _needs_extra(candidate: Candidate) -> bool:
    """Whether it supplies a package that the toolkit has only with --compiler."""
    return candidate.plan.recipe.is_toolkit and not candidate.supplies <= {
        *candidate.release.chosen
    }


def _for_cuda(major: str) -> list[str]:
    return [f"--variant={catalog.toolkit_key('version')}={major}"] if major else []
