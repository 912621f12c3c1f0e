import logging
import shlex
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel.listed import for_solving, joined
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.published import now
from gpu_recipes.cli import environment_report, shared_flags
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.release_candidates import Candidate, CandidateFinder, records_of
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import baseline, compare, cpu_notes, harms
from gpu_recipes.environment.solves import EnvironmentSolver, Records, Solutions, solver_for
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import Inputs, inputs_for
from gpu_recipes.pack.flow import build
from gpu_recipes.pack.task import Options
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.lookup import AUTO
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.pins import SOURCES, Pin
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.request import OwnInputs
from gpu_recipes.solve import virtual_packages
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.util import targets
from gpu_recipes.util.errors import Error, UnknownChoiceError, UsageError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

_OWN_CHOICES = ("version", "core", "compiler", "installer", "prefer", "blob", "manifest")


@dataclass(frozen=True)
class RecipeBuild:
    """One recipe's part of the work, as things stood before the build."""

    inputs: Inputs
    packages: Mapping[Path, Package]
    new: frozenset[Path]
    blobs: Mapping[Pin, bool]
    """Each blob that it reads, and whether that is at hand."""


@dataclass(frozen=True)
class _Planned:
    """What was chosen for one environment."""

    solver: EnvironmentSolver
    fetcher: Fetcher
    without: Solutions
    selection: Selection
    shares: Sequence[RecipeBuild]

    @property
    def listed(self) -> dict[Path, Record]:
        """Their records. The build will date them later than any equal build in the channel."""
        records = records_of(each for share in self.shares for each in share.packages.values())
        return {path: {**each, "timestamp": now() + 1000} for path, each in records.items()}


def run(arguments: Namespace, options: Options, fetcher: Fetcher) -> int:
    """Solve each environment, choose, build, and solve each again with all that was built."""
    given, channel = _variants(arguments), options.channel
    platform = Target.of(given.get("target_platform", targets.host())).platform
    machines = virtual_packages.like_this_machine(platform, vars(arguments))
    environments = environment_report.environments_of(arguments, [Url.of(channel)], platform)
    have = dict(for_solving(channel, platform, fetcher) or {})
    listed, choices = have, list[_Planned]()
    with ExitStack() as stack:
        for wanted in environments:
            own = fetcher.with_forge(wanted.forge)
            solver = stack.enter_context(solver_for(wanted, platform, machines.virtual, own))
            without, selection = _choose(solver, CandidateFinder(solver, given), listed)
            shares = [_share(each, arguments, channel, own) for each in selection.candidates]
            choices.append(_Planned(solver, own, without, selection, shares))
            listed = joined(listed, choices[-1].listed)
        if not arguments.dry_run:
            for choice in choices:
                _require_no_clash(choice, joined(have, choice.listed), listed)
            for choice in choices:
                for share in choice.shares:
                    names = {each.name for each in share.packages.values()}
                    build(share.inputs, options, choice.fetcher, names)
            listed = dict(for_solving(channel, platform, fetcher) or {})
        outcomes = [_outcome(each, arguments, channel, machines, listed) for each in choices]
    return environment_report.report_all(arguments, outcomes)


def _choose(
    solver: EnvironmentSolver, finder: CandidateFinder, have: Records
) -> tuple[Solutions, Selection]:
    log.info("solving %s for %s", solver.environment.file, solver.nodes)
    without = baseline(solver, lambda: {**finder.everything(), **have})
    if virtual_packages.CUDA not in solver.virtual and (
        note := next(cpu_notes(solver, without[FLEXIBLE]), "")
    ):
        raise UsageError(note)
    return without, select(solver, finder, without, have)


def _require_no_clash(choice: _Planned, alone: Records, together: Records) -> None:
    """Refuse to build what the other environments need, if that would harm this one."""
    if alone.keys() == together.keys():
        return
    solver = choice.solver
    before, after = (harms(solver, choice.without, e) for e in solver.solve_with([alone, together]))
    known = {(each.kind, each.package) for each in before}
    for each in (e for e in after if (e.kind, e.package) not in known):
        raise Error(
            f"the packages for the other files would harm {solver.environment.file}: {each.summary}. "
            "Nothing was built. --dry-run shows the findings; or give it a --channel of its own."
        )


def _outcome(
    choice: _Planned,
    arguments: Namespace,
    channel: Path,
    machines: virtual_packages.Nodes,
    listed: Records,
) -> environment_report.Outcome:
    solver, selection, shares, is_dry = (
        choice.solver,
        choice.selection,
        choice.shares,
        arguments.dry_run,
    )
    log.info("solving %s again, with the channel first", solver.environment.file)
    result = compare(solver, choice.without, listed)
    folder, arm_variant = str(arguments.channel), _variants(arguments).get("arm_variant", "")
    flags = _narrowing_flags(arguments)
    result = Fixer(
        solver, result, selection, listed, folder, machines, arm_variant, flags
    ).with_remedies()
    stays = dict(staying(solver, result.solution, selection.reasons))
    lines = [line for share in shares for line in _summary(share, is_dry)]
    lines += [] if shares else [f"Nothing was found to build for {solver.environment.file}."]
    lines += environment_report.lines(solver, result, stays)
    command, advice = _install(solver, machines, channel) if result.solution.ours else (None, [])
    data = {
        "channel": channel,
        "dry_run": is_dry,
        "packages": [
            shared_flags.package(share.inputs.plan, path, path not in share.new)
            for share in shares
            for path in share.packages
        ],
        "downloads": [
            {"name": pin.name, "size": pin.size or None, "cached": is_at_hand}
            for share in shares
            for pin, is_at_hand in share.blobs.items()
        ],
        "install": command,
        **environment_report.data(solver, result, stays),
    }
    lines += [] if is_dry or result.harms else advice
    return environment_report.Outcome(solver.environment.file, lines, data, not result.harms)


def _narrowing_flags(arguments: Namespace) -> list[str]:
    """The flags that decide which packages are built, as they were given."""
    pairs = [
        *(("--variant", each) for each in arguments.variant),
        *(("--runpath", each) for each in arguments.runpath or ()),
        ("--source", arguments.source),
        ("--checksums", arguments.checksums),
    ]
    return [f"{flag}={value}" for flag, value in pairs if value]


def _variants(arguments: Namespace) -> dict[str, str]:
    given = shared_flags.variants(arguments, [])
    is_chosen = any(getattr(arguments, flag) for flag in _OWN_CHOICES)
    if is_chosen or given.keys() & catalog.toolkit().settings.variants.keys():
        raise UsageError(
            "--for chooses the releases and packages itself, so it goes with none of "
            f"--{', --'.join(_OWN_CHOICES)}. Pin a version in the file, or give it as in "
            f"--variant {catalog.toolkit_key('version')}=V."
        )
    if arguments.packer == "conda-build":
        raise UsageError("conda-build packs all of a recipe, so --for needs the direct packer")
    keys = [catalog.find(name).variant_key("source") for name in catalog.names()]
    given = dict.fromkeys(keys if arguments.source else (), arguments.source) | given
    for source in (given[key] for key in keys if given.get(key, AUTO) not in (AUTO, *SOURCES)):
        raise UnknownChoiceError("source", source, (AUTO, *SOURCES))
    return given


def _share(
    candidate: Candidate, arguments: Namespace, channel: Path, fetcher: Fetcher
) -> RecipeBuild:
    whole = inputs_for(
        replace(candidate.request, own=OwnInputs(checksums=arguments.checksums)), fetcher
    )
    assert isinstance(whole.release, VendorRelease)
    release = whole.release.enough_for(candidate.names)
    wanted = (each for each in release.packages if each.name in candidate.names)
    packages = {channel / each.path: each for each in wanted}
    new = frozenset(path for path in packages if not path.exists())
    blobs = {pin: fetcher.has(pin) for pin in release.blobs} if new else {}
    return RecipeBuild(replace(whole, release=release), packages, new, blobs)


def _summary(share: RecipeBuild, is_dry: bool) -> Iterator[str]:
    count, new = len(share.packages), len(share.new)
    amount = f"{count} package{'s' * (count > 1)} ({new} {'to build' if is_dry else 'new'})"
    yield f"{share.inputs.plan}: {amount}"
    names = ", ".join(dict.fromkeys(each.name for each in share.packages.values()))
    yield textwrap.indent(textwrap.fill(names, 98, break_on_hyphens=False), "  ")
    for pin, is_at_hand in share.blobs.items() if is_dry else ():
        size = f"{pin.size / 1e6:,.1f} MB" if pin.size else "size unknown"
        yield f"  {'has' if is_at_hand else 'would download'} {pin.name} ({size})"


def _install(
    solver: EnvironmentSolver, machines: virtual_packages.Nodes, channel: Path
) -> tuple[str, list[str]]:
    """The install command and the advice around it. `conda env create` takes no -c."""
    wanted = solver.environment
    file, place = str(wanted.file), [] if wanted.is_named else ["-p", "./env"]
    if wanted.is_complete:
        words, other = ["conda", "env", "create", "-f", file, *place], []
    else:
        # Without the flag, conda would take `nodefaults` for a channel's name.
        words = ["conda", "create", "--file", file, *place, "--override-channels"]
        words += (part for each in (channel.as_uri(), *wanted.words) for part in ("-c", each))
        other = ["For `conda env create`, list those channels in the file, in that order."]
    words, is_native = [*machines.overrides(), *words], solver.platform == targets.host()
    head = "Install with:" if is_native else f"Install on {solver.platform} with:"
    return shlex.join(words), [head, f"  {shlex.join(words)}", *other]
