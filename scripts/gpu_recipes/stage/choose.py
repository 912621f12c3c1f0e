"""Choosing one copy of each wanted file, and refusing blobs that are wrong or incomplete."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpu_recipes.formats import containers
from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.outputs import Library
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.ranking import Choice, Copy, Ranking, is_foreign, is_of_release
from gpu_recipes.stage.select import LICENCE, any_of
from gpu_recipes.util.errors import BlobError, Error, MissingFilesError, UsageError, printable

Slot = tuple[str, str]
"""What the copies of one file have in common, such as ("library", "cublas")."""


@dataclass(frozen=True)
class Selection:
    blobs: Sequence[Blob]
    candidates: Sequence[Candidate]
    choices: Mapping[Slot, Choice]
    licences: Mapping[str, Sequence[Candidate]]
    """By package: the vendor's text, then any other that one of its components comes with."""
    absent: Sequence[tuple[str, Absence]]
    """What the source cannot supply, each with the package that lacks it."""


def choose(release: VendorRelease, blobs: Sequence[Blob], read: Sequence[Candidate]) -> Selection:
    """`blobs` are in the order that they apply: an installer first, and then its patches."""
    readers = {blob: release.readers(blob.name) for blob in blobs}
    # A package takes nothing from a blob that would not be fetched for it alone.
    candidates = [c for c in read if c.wanted.package in ("", *readers[c.blob])]
    slots: dict[Slot, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        slots[candidate.wanted.slot].append(candidate)
    ranking = Ranking(release, {blob: position for position, blob in enumerate(blobs)}, candidates)
    texts = slots.pop((LICENCE, ""), [])
    licences = {name: _licences(release, name, ranking, texts) for name in release.holding_files}
    _refuse_other_release(release, ranking)
    for group in slots.values():
        if len(owners := sorted({copy.wanted.package for copy in group})) > 1:
            raise Error(
                f"{' and '.join(owners)} would each hold {printable(group[0].wanted.name)}. "
                "Give the component that is not its home an ignore rule for it."
            )
    groups = [slots[slot] for slot in sorted(slots)]
    chosen = [c for group in groups if group[0].wanted.library and (c := ranking.library(group))]
    chosen += ranking.other_files([g for g in groups if not g[0].wanted.library], chosen)
    choices = {choice.winner.wanted.slot: choice for choice in chosen}
    _refuse_other_processor(release, candidates, choices)
    absent = _absences(release, blobs, choices, [name for name in licences if not licences[name]])
    winners = [*(texts[0] for texts in licences.values()), *(choice.winner for choice in chosen)]
    _refuse_unused_preference(release, winners)
    return Selection(blobs, read, choices, licences, absent)


def _licences(
    release: VendorRelease, name: str, ranking: Ranking, texts: Sequence[Candidate]
) -> list[Candidate]:
    """A package's licence texts.

    The main text comes first, and is the same for all the packages of one component, such as
    libcublas and libcublas-dev.
    """
    first = release.licence_source(name)
    if not (main := ranking.licence([t for t in texts if first in release.readers(t.blob.name)])):
        return []
    others = {
        text.sha256: text
        for text in sorted(texts, key=lambda text: text.member, reverse=True)
        if text.file
        and text.sha256 != main.sha256
        and release.readers(text.blob.name)[0] == name
        and Copy(release, text).is_alone_in_component
    }
    return [main, *{text.member: text for text in others.values()}.values()]


def refuse_wrong_installer(
    release: VendorRelease, blobs: Sequence[Blob], candidates: Sequence[Candidate]
) -> None:
    """Refuse a driver or network installer, or blobs of which none holds a library or program.

    A blob that holds neither is fine beside one that does. It may be a deb of headers, or a patch
    that --core has no use for.
    """
    useful = {c.blob for c in candidates if c.wanted.library or c.wanted.is_executable}
    expected = [lib.name for lib in release.libraries if lib.package in release.chosen]
    known = release.wrong_installers
    for blob in (blob for blob in blobs if blob not in useful):
        label = containers.label(blob.path)
        what = [
            what
            for what, patterns in known.items()
            if any_of(patterns).match(blob.name) or any_of(patterns).match(label)
        ]
        if what or (expected and not useful):
            problem = (
                f"holds no library of {release.first.recipe} {release.version} for {release.target}"
            )
            problem += f" (it is labelled {label!r})" if label else ""
            if not known:
                hint = "and NAME stands for libNAME.so or NAME.dll"
                raise BlobError(
                    blob.name, f"{problem}. The rules name {', '.join(expected)}, {hint}."
                )
            guess = f"It is {what[0]}" if what else f"It may be {', '.join([*known, 'a patch'])}"
            guess += "" if what else " or for another --platform"
            raise BlobError(blob.name, f"{problem}. {guess}; give the full local installer.")


def _refuse_other_processor(
    release: VendorRelease, candidates: Sequence[Candidate], choices: Mapping[Slot, Choice]
) -> None:
    """Refuse a blob whose libraries are for another processor, unless it has the target's too."""
    served = {
        c.winner.blob for c in choices.values() if c.winner.wanted.library and c.winner.binary
    }
    for copy in candidates:
        library, binary = copy.wanted.library, copy.binary
        if not (library and binary and is_foreign(release, copy)) or copy.blob in served:
            continue
        # A patch for another processor would otherwise leave its library unpatched, unnoticed.
        if release.search.is_installer or copy.wanted.slot not in choices:
            raise BlobError(
                copy.blob.name,
                f"is for {binary.machine} (it holds {copy.member}), but "
                f"{release.target} was asked for. Pass the --platform that it is for.",
            )


def _refuse_other_release(release: VendorRelease, ranking: Ranking) -> None:
    marker = ranking.taken_marker.candidate if ranking.taken_marker else None
    if marker and not is_of_release(release, marker):
        raise BlobError(
            marker.blob.name,
            f"is of another release than {release.version}: it holds {marker.wanted.name}. "
            "Pass the --version that it is.",
        )


def _refuse_unused_preference(release: VendorRelease, winners: Sequence[Candidate]) -> None:
    taken = {winner.member for winner in winners}
    if unused := [printable(member) for member in release.search.prefer if member not in taken]:
        raise UsageError(
            f"--prefer {unused[0]}: the blobs hold no such copy of a wanted file for "
            f"{release.target}. Give the whole path, as a message about it does."
        )


def _absences(
    release: VendorRelease,
    blobs: Sequence[Blob],
    choices: Mapping[Slot, Choice],
    unlicensed: Sequence[str],
) -> list[tuple[str, Absence]]:
    """What the source is known to lack, by package. Any other missing file is an error."""
    search, first = release.search, release.holding_files[0]
    absent = [(first, absence) for absence in release.first.unapplied]
    missing = [
        (name, f"the licence text ({' or '.join(search.licences)})") for name in unlicensed[:1]
    ]
    for library in release.libraries:
        if library.package not in release.chosen or ("library", library.name) in choices:
            continue
        if reason := _why_absent(release, library):
            because = "; ".join(filter(None, [reason, library.remedy]))
            absent.append((library.package, Absence(library.name, because)))
        else:
            missing.append((library.package, library.name))
    for package, name, remedy in _missing_expected_files(release, choices):
        if remedy:
            absent.append((package, Absence(name, f"not in {_source(release, package)}; {remedy}")))
        else:
            missing.append((package, name))
    with_headers = release.with_headers
    header = release.outputs[with_headers[0]].required_header if with_headers else ""
    if header and ("header", header) not in choices:
        if release.search.supplied:
            absent.append((with_headers[0], Absence(header, "not in the given blobs")))
        else:
            missing.append((with_headers[0], header))
    # A component's -dev package has conda-forge's name, so an empty one would hide a working one.
    filled = {choice.winner.wanted.package for choice in choices.values()}
    absent += [
        (name, Absence(f"the headers of {name}", "not in the blobs"))
        for name in with_headers
        if release.outputs[name].versioned_by and name not in filled
    ]
    if search.driver and not any(place == COMPAT for place, _ in choices):
        like = " or ".join(release.components[search.driver].blobs)
        missing.append((first, f"the driver for --runpath {search.driver} (from {like})"))
    if missing:
        core_is_whole = not any(release.outputs[package].is_core for package, _ in missing)
        hint = "Give the blobs that hold them, or choose another --source."
        hint += " --core needs none of them." if core_is_whole and search.supplied else ""
        raise MissingFilesError([name for _, name in missing], [b.name for b in blobs], hint)
    return absent


def _missing_expected_files(
    release: VendorRelease, choices: Mapping[Slot, Choice]
) -> Iterator[tuple[str, str, str]]:
    """The package, the name and the remedy of each file that is expected and was not found."""
    held = {choice.winner.wanted.name.removesuffix(".exe") for choice in choices.values()}
    stubs = (stub for name in release.chosen for stub in release.outputs[name].generated.stubs)
    held |= {posixpath.basename(stub.paths[0]) for stub in stubs if stub.headers[0] in held}
    for package in release.chosen:
        expected = release.outputs[package].expects
        yield from ((package, file.name, file.remedy) for file in expected if file.name not in held)


def _source(release: VendorRelease, package: str) -> str:
    output = release.outputs[package]
    return f"the {output.source} source of {output.release} for {output.target}"


def _why_absent(release: VendorRelease, library: Library) -> str:
    """Why this source may lack the library. Empty if it must have it."""
    where = _source(release, library.package)
    if not release.components[library.component].is_published:
        return f"{library.component} is not published in {where}"
    return f"not in {where}" if library.optional else ""
