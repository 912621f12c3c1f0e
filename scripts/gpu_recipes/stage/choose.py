"""Picking one candidate for each slot, and noticing what is missing or does not belong."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.conditions import holding
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import Library
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.ranking import Choice, Copy, Ranking, is_foreign, is_of_release
from gpu_recipes.stage.select import LICENCE
from gpu_recipes.util.errors import BlobError, Error, MissingFilesError, UsageError, printable

Slot = tuple[str, str]


@dataclass(frozen=True)
class Selection:
    blobs: Sequence[Blob]
    candidates: Sequence[Candidate]
    choices: Mapping[Slot, Choice]
    licences: Mapping[str, Sequence[Candidate]]
    """By package: the vendor's text, then any other that one of its components comes with."""
    absent: Sequence[tuple[str, Absence]]
    """What the source cannot supply, each with the package that lacks it."""


def choose(plan: Plan, blobs: Sequence[Blob], every: Sequence[Candidate]) -> Selection:
    """`blobs` are in the order that they apply."""
    readers = {blob: plan.readers(blob.name) for blob in blobs}
    # A package takes nothing from a blob that would not be fetched for it alone.
    candidates = [each for each in every if each.wanted.package in ("", *readers[each.blob])]
    slots: dict[Slot, list[Candidate]] = defaultdict(list)
    for each in candidates:
        slots[each.wanted.slot].append(each)
    ranking = Ranking(plan, {blob: position for position, blob in enumerate(blobs)}, candidates)
    texts = slots.pop((LICENCE, ""), [])
    licences = {name: _licences(plan, name, ranking, texts) for name in _staged(plan)}
    _refuse_other_release(plan, ranking)
    for group in slots.values():
        if len(owners := sorted({each.wanted.package for each in group})) > 1:
            raise Error(
                f"{' and '.join(owners)} would each hold {printable(group[0].wanted.name)}. "
                "Give the component that is not its home an ignore rule for it."
            )
    groups = [slots[slot] for slot in sorted(slots)]
    chosen = [c for group in groups if group[0].wanted.library and (c := ranking.library(group))]
    chosen += ranking.companions([group for group in groups if not group[0].wanted.library], chosen)
    choices = {choice.winner.wanted.slot: choice for choice in chosen}
    _refuse_other_processor(plan, candidates, choices)
    absent = _absences(plan, blobs, choices, [name for name in licences if not licences[name]])
    winners = [*(own[0] for own in licences.values()), *(choice.winner for choice in chosen)]
    _refuse_idle_preference(plan, winners)
    return Selection(blobs, every, choices, licences, absent)


def _staged(plan: Plan) -> list[str]:
    return [name for name in plan.staged if name in plan.holding_files]


def _licences(
    plan: Plan, name: str, ranking: Ranking, texts: Sequence[Candidate]
) -> list[Candidate]:
    """A package's licence texts. The main one comes first, and is the same for its whole family."""
    first = plan.with_family(name)[0]
    if not (main := ranking.licence([e for e in texts if first in plan.readers(e.blob.name)])):
        return []
    others = {
        each.sha256: each
        for each in sorted(texts, key=lambda each: each.member, reverse=True)
        if each.file
        and each.sha256 != main.sha256
        and plan.readers(each.blob.name)[0] == name
        and Copy(plan, each).is_alone_in_component
    }
    return [main, *{each.member: each for each in others.values()}.values()]


def _refuse_other_processor(
    plan: Plan, candidates: Sequence[Candidate], choices: Mapping[Slot, Choice]
) -> None:
    """A library for another processor means the wrong blob, unless the right one is there too."""
    served = {
        c.winner.blob for c in choices.values() if c.winner.wanted.library and c.winner.binary
    }
    for each in candidates:
        library, binary = each.wanted.library, each.binary
        if not (library and binary and is_foreign(plan, each)) or each.blob in served:
            continue
        # A patch for another processor would otherwise leave its library unpatched, unnoticed.
        if plan.from_installer or each.wanted.slot not in choices:
            raise BlobError(
                each.blob.name,
                f"is for {binary.machine} (it holds {each.member}), but "
                f"{plan.target} was asked for. Pass the --platform that it is for.",
            )


def _refuse_other_release(plan: Plan, ranking: Ranking) -> None:
    if ranking.taken_marker and not is_of_release(plan, marker := ranking.taken_marker.candidate):
        raise BlobError(
            marker.blob.name,
            f"is of another release than {plan.release}: it holds {marker.wanted.name}. "
            "Pass the --version that it is.",
        )


def _refuse_idle_preference(plan: Plan, winners: Sequence[Candidate]) -> None:
    taken = {each.member for each in winners}
    if idle := [printable(member) for member in plan.prefer if member not in taken]:
        raise UsageError(
            f"--prefer {idle[0]}: the blobs hold no such copy of a wanted file for {plan.target}. "
            "Give the whole path, as a message about it does."
        )


def _absences(
    plan: Plan, blobs: Sequence[Blob], choices: Mapping[Slot, Choice], unlicensed: Sequence[str]
) -> list[tuple[str, Absence]]:
    rules, first = plan.rules, _staged(plan)[0]
    absent = [(first, absence) for absence in plan.unapplied]
    missing = [
        (name, f"the licence text ({' or '.join(rules.licences)})") for name in unlicensed[:1]
    ]
    for library in plan.libraries:
        if library.package not in plan.staged or ("library", library.name) in choices:
            continue
        if reason := _excuse(plan, library):
            because = "; ".join(filter(None, [reason, library.remedy]))
            absent.append((library.package, Absence(library.name, because)))
        else:
            missing.append((library.package, library.name))
    for package, name, remedy in _unmet(plan, choices):
        if remedy:
            absent.append((package, Absence(name, f"not in {_source(plan, package)}; {remedy}")))
        else:
            missing.append((package, name))
    header = rules.required_header
    takers = [name for name in plan.staged if "header" in plan.definitions[name].kinds and plan.dev]
    if header and takers and ("header", header) not in choices:
        if plan.supplied:
            absent.append((takers[0], Absence(header, "not in the given blobs")))
        else:
            missing.append((takers[0], header))
    # Under another channel's name, an empty package would hide one that works.
    filled = {choice.winner.wanted.package for choice in choices.values()}
    absent += [
        (name, Absence(f"the headers of {name}", "not in the blobs"))
        for name in takers
        if plan.definitions[name].version_from and name not in filled
    ]
    if plan.compat in rules.drivers and not any(place == COMPAT for place, _ in choices):
        like = " or ".join(rules.components[plan.compat].blobs)
        missing.append((first, f"the driver for --runpath {plan.compat} (from {like})"))
    if missing:
        first_is_whole = all(plan.definitions[package].only_with for package, _ in missing)
        hint = "Give the blobs that hold them, or choose another --source."
        hint += " --core needs none of them." if first_is_whole and plan.supplied else ""
        raise MissingFilesError([name for _, name in missing], [b.name for b in blobs], hint)
    return absent


def _unmet(plan: Plan, choices: Mapping[Slot, Choice]) -> Iterator[tuple[str, str, str]]:
    """The package, the name and the remedy of each file that is expected and was not found."""
    held = {choice.winner.wanted.name.removesuffix(".exe") for choice in choices.values()}
    for package in plan.staged:
        for each in holding(plan.definitions[package].expects, plan.case):
            yield from ((package, name, each.remedy) for name in each.names if name not in held)


def _source(plan: Plan, package: str) -> str:
    return f"the {plan.source} source of {plan.release_of(package)} for {plan.target}"


def _excuse(plan: Plan, library: Library) -> str:
    where = _source(plan, library.package)
    if library.component in plan.pins.lacks:
        return f"{library.component} is not published in {where}"
    return f"not in {where}" if library.optional else ""
