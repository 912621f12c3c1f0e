"""Picking one candidate for each slot, and noticing what is missing or does not belong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gpu_recipes import versions
from gpu_recipes.catalog.rules import Library, Part
from gpu_recipes.download.blob import Blob
from gpu_recipes.errors import BlobError, MissingFilesError
from gpu_recipes.plan.model import COMPAT, Absence, Plan
from gpu_recipes.stage.collect import Candidate


@dataclass(frozen=True)
class Choice:
    winner: Candidate
    aliases: tuple[str, ...] = ()
    """Other names that the vendor gave this version of a library."""


@dataclass(frozen=True)
class Selection:
    choices: tuple[Choice, ...]
    licence: Candidate
    absent: tuple[tuple[Part, Absence], ...]


def choose(plan: Plan, blobs: Mapping[Blob, Part], candidates: Sequence[Candidate]) -> Selection:
    """`blobs` are in the order that they apply, each with the first part that needs it."""
    slots: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    for each in candidates:
        # Core takes nothing from a blob that a core-only build would not have fetched.
        if blobs[each.blob] <= each.wanted.part:
            slots[each.wanted.slot].append(each)
    order = {blob: position for position, blob in enumerate(blobs)}
    licences = [each for each in slots.pop(("licence", ""), []) if each.file]
    choices = {
        slot: choice for slot in sorted(slots) if (choice := _best(plan, slots[slot], order))
    }
    _refuse_other_processor(plan, slots, choices)
    _refuse_other_release(plan, choices)
    absent = _absences(plan, list(blobs), choices, bool(licences))
    ranking = plan.recipe.rules.licences
    licence = min(
        licences,
        key=lambda e: (ranking.index(e.wanted.name), -e.size, order[e.blob], e.member),
    )
    return Selection(tuple(choices.values()), licence, absent)


def _usable(plan: Plan, candidate: Candidate) -> bool:
    binary = candidate.binary
    if binary and (binary.os, binary.processor) != (plan.target.os, plan.target.processor):
        return False
    if candidate.wanted.is_shared:
        return bool(binary and binary.dynamic)
    return candidate.file is not None


def _best(plan: Plan, rivals: list[Candidate], order: Mapping[Blob, int]) -> Choice | None:
    """The newest version wins, then the later blob, so that a patch replaces what it patches."""
    usable = [each for each in rivals if _usable(plan, each)]
    usable = [each for each in usable if not each.points_to] or usable
    if not usable:
        return None
    windows = plan.target.os == "win"

    def rank(each: Candidate) -> tuple[tuple[int, ...], int]:
        # A DLL's name stays the same across updates, so only the order of the blobs counts.
        return (() if windows else each.wanted.version, order[each.blob])

    best = max(map(rank, usable))
    tied = sorted((e for e in usable if rank(e) == best), key=lambda e: (len(e.member), e.member))
    winner = tied[0]
    library = winner.wanted.library
    if library and len({each.sha256 for each in tied}) > 1:
        listed = "".join(f"\n  {each.member} (sha256 {each.sha256})" for each in tied)
        raise BlobError(winner.blob.name, f"holds different candidates for {library.name}:{listed}")
    version = winner.wanted.version
    aliases = {
        each.wanted.name
        for each in rivals
        if library and each.points_to and version[: len(each.wanted.version)] == each.wanted.version
    }
    return Choice(winner, tuple(sorted(aliases)))


def _refuse_other_processor(
    plan: Plan,
    slots: Mapping[tuple[str, str], list[Candidate]],
    choices: Mapping[tuple[str, str], Choice],
) -> None:
    """A foreign file is a decoy beside the right one, and a sign of the wrong blob without it."""
    served = {
        c.winner.blob for c in choices.values() if c.winner.wanted.library and c.winner.binary
    }
    for rivals in slots.values():
        for each in rivals:
            if each.wanted.library and each.binary and each.blob not in served:
                found = (each.binary.os, each.binary.processor)
                if found != (plan.target.os, plan.target.processor):
                    raise BlobError(
                        each.blob.name,
                        f"is for {each.binary.machine} (it holds {each.member}), but "
                        f"{plan.target} was asked for. Pass the --platform that it is for.",
                    )


def _refuse_other_release(plan: Plan, choices: Mapping[tuple[str, str], Choice]) -> None:
    rules = plan.recipe.rules
    if not (choice := choices.get(("library", rules.release_marker))):
        return
    count = next(count for when, count in rules.marker_digits if when.holds(plan.case))
    expected, found = versions.numbers(plan.release)[:count], choice.winner.wanted.version[:count]
    if plan.target.os == "win":
        # 11.8 is written 118 in a DLL's name.
        expected, found = (int("".join(map(str, expected[:2]))),), found[:1]
    if found != expected[: len(found)]:
        raise BlobError(
            choice.winner.blob.name,
            f"is of another release than {plan.release}: it holds {choice.winner.wanted.name}. "
            "Pass the --version that it is.",
        )


def _absences(
    plan: Plan, blobs: list[Blob], choices: Mapping[tuple[str, str], Choice], licensed: bool
) -> tuple[tuple[Part, Absence], ...]:
    rules = plan.recipe.rules
    absent = [(Part.CORE, absence) for absence in plan.left_out]
    missing: list[tuple[Part, str]] = [] if licensed else [(Part.CORE, "the licence text")]
    for library in rules.libraries_of(plan.case, plan.part):
        if ("library", library.name) in choices:
            continue
        if reason := _excuse(plan, library):
            absent.append((library.part, Absence(library.name, reason)))
        else:
            missing.append((library.part, library.name))
    if plan.part == Part.DEV and ("header", rules.required_header) not in choices:
        if plan.supplied:
            absent.append((Part.DEV, Absence(rules.required_header, "not in the given blobs")))
        else:
            missing.append((Part.DEV, rules.required_header))
    wants_compat = COMPAT in plan.runpath and COMPAT in rules.layout_of(plan.case)
    if wants_compat and not any(place == COMPAT for place, _ in choices):
        missing.append((Part.CORE, "the cuda-compat libraries (for --runpath compat)"))
    if missing:
        core_is_whole = all(part > Part.CORE for part, _ in missing)
        hint = "Give the blobs that hold them, or choose another --source."
        hint += " --core needs none of them." if core_is_whole and plan.supplied else ""
        raise MissingFilesError([name for _, name in missing], [b.name for b in blobs], hint)
    return tuple(absent)


def _excuse(plan: Plan, library: Library) -> str:
    where = f"the {plan.source} source of {plan.release} for {plan.target}"
    if library.component in plan.pins.lacks:
        return f"{library.component} is not published in {where}"
    return f"not in {where}" if library.optional.holds(plan.case) else ""
