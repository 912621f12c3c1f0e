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
from gpu_recipes.cli import examining, shared_flags
from gpu_recipes.environment.fixes import Mender
from gpu_recipes.environment.release_candidates import Catalog, Offer, listing
from gpu_recipes.environment.selection import Picks, pick, staying
from gpu_recipes.environment.solution_diff import baseline, cpu_notes, examine, harms
from gpu_recipes.environment.solves import Listed, Solutions, Trials, trials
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
class _Share:
    """One recipe's part of the work, as things stood before the build."""

    inputs: Inputs
    packages: Mapping[Path, Package]
    new: frozenset[Path]
    blobs: Mapping[Pin, bool]
    """Each blob that it reads, and whether that is at hand."""


@dataclass(frozen=True)
class _Choice:
    """What was chosen for one environment."""

    tried: Trials
    fetcher: Fetcher
    without: Solutions
    picks: Picks
    shares: Sequence[_Share]

    @property
    def listed(self) -> dict[Path, Record]:
        """Their records. The build will date them later than any equal build in the channel."""
        records = listing(each for share in self.shares for each in share.packages.values())
        return {path: {**each, "timestamp": now() + 1000} for path, each in records.items()}


def run(arguments: Namespace, options: Options, fetcher: Fetcher) -> int:
    """Solve each environment, choose, build, and solve each again with all that was built."""
    given, channel = _variants(arguments), options.channel
    platform = Target.of(given.get("target_platform", targets.host())).platform
    machines = virtual_packages.like_this_machine(platform, vars(arguments))
    environments = examining.wishes_of(arguments, [Url.of(channel)], platform)
    have = dict(for_solving(channel, platform, fetcher) or {})
    listed, choices = have, list[_Choice]()
    with ExitStack() as stack:
        for wanted in environments:
            own = fetcher.with_forge(wanted.forge)
            tried = stack.enter_context(trials(wanted, platform, machines.virtual, own))
            without, picks = _choose(tried, Catalog(tried, given), listed)
            shares = [_share(each, arguments, channel, own) for each in picks.offers]
            choices.append(_Choice(tried, own, without, picks, shares))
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
    return examining.report_all(arguments, outcomes)


def _choose(tried: Trials, catalog: Catalog, have: Listed) -> tuple[Solutions, Picks]:
    log.info("solving %s for %s", tried.wishes.file, tried.nodes)
    without = baseline(tried, lambda: {**catalog.everything(), **have})
    if virtual_packages.CUDA not in tried.virtual and (
        note := next(cpu_notes(tried, without[FLEXIBLE]), "")
    ):
        raise UsageError(note)
    return without, pick(tried, catalog, without, have)


def _require_no_clash(choice: _Choice, alone: Listed, together: Listed) -> None:
    """Refuse to build what the other environments need, if that would harm this one."""
    if alone.keys() == together.keys():
        return
    tried = choice.tried
    before, after = (harms(tried, choice.without, e) for e in tried.each_with([alone, together]))
    known = {(each.kind, each.package) for each in before}
    for each in (e for e in after if (e.kind, e.package) not in known):
        raise Error(
            f"the packages for the other files would harm {tried.wishes.file}: {each.summary}. "
            "Nothing was built. --dry-run shows the findings; or give it a --channel of its own."
        )


def _outcome(
    choice: _Choice,
    arguments: Namespace,
    channel: Path,
    machines: virtual_packages.Nodes,
    listed: Listed,
) -> examining.Outcome:
    tried, picks, shares, is_dry = choice.tried, choice.picks, choice.shares, arguments.dry_run
    log.info("solving %s again, with the channel first", tried.wishes.file)
    result = examine(tried, choice.without, listed)
    folder, arm_variant = str(arguments.channel), _variants(arguments).get("arm_variant", "")
    flags = _narrowing_flags(arguments)
    result = Mender(tried, result, picks, listed, folder, machines, arm_variant, flags).mended()
    stays = dict(staying(tried, result.solution, picks.reasons))
    lines = [line for share in shares for line in _summary(share, is_dry)]
    lines += [] if shares else [f"Nothing was found to build for {tried.wishes.file}."]
    lines += examining.lines(tried, result, stays)
    command, advice = _install(tried, machines, channel) if result.solution.ours else (None, [])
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
        **examining.data(tried, result, stays),
    }
    lines += [] if is_dry or result.harms else advice
    return examining.Outcome(tried.wishes.file, lines, data, not result.harms)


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


def _share(offer: Offer, arguments: Namespace, channel: Path, fetcher: Fetcher) -> _Share:
    whole = inputs_for(
        replace(offer.request, own=OwnInputs(checksums=arguments.checksums)), fetcher
    )
    assert isinstance(whole.release, VendorRelease)
    release = whole.release.enough_for(offer.names)
    wanted = (each for each in release.packages if each.name in offer.names)
    packages = {channel / each.path: each for each in wanted}
    new = frozenset(path for path in packages if not path.exists())
    blobs = {pin: fetcher.has(pin) for pin in release.blobs} if new else {}
    return _Share(replace(whole, release=release), packages, new, blobs)


def _summary(share: _Share, is_dry: bool) -> Iterator[str]:
    count, new = len(share.packages), len(share.new)
    amount = f"{count} package{'s' * (count > 1)} ({new} {'to build' if is_dry else 'new'})"
    yield f"{share.inputs.plan}: {amount}"
    names = ", ".join(dict.fromkeys(each.name for each in share.packages.values()))
    yield textwrap.indent(textwrap.fill(names, 98, break_on_hyphens=False), "  ")
    for pin, is_at_hand in share.blobs.items() if is_dry else ():
        size = f"{pin.size / 1e6:,.1f} MB" if pin.size else "size unknown"
        yield f"  {'has' if is_at_hand else 'would download'} {pin.name} ({size})"


def _install(
    tried: Trials, machines: virtual_packages.Nodes, channel: Path
) -> tuple[str, list[str]]:
    """The install command and the advice around it. `conda env create` takes no -c."""
    wanted = tried.wishes
    file, place = str(wanted.file), [] if wanted.is_named else ["-p", "./env"]
    if wanted.is_complete:
        words, other = ["conda", "env", "create", "-f", file, *place], []
    else:
        # Without the flag, conda would take `nodefaults` for a channel's name.
        words = ["conda", "create", "--file", file, *place, "--override-channels"]
        words += (part for each in (channel.as_uri(), *wanted.words) for part in ("-c", each))
        other = ["For `conda env create`, list those channels in the file, in that order."]
    words, is_native = [*machines.overrides(), *words], tried.platform == targets.host()
    head = "Install with:" if is_native else f"Install on {tried.platform} with:"
    return shlex.join(words), [head, f"  {shlex.join(words)}", *other]
