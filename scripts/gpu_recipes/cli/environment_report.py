"""The text and JSON that `build --for`, `doctor channel` and `bundle` print for environments."""

import shlex
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gpu_recipes.cli.output import report, wrapped
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.kinds import environment_yml
from gpu_recipes.environment.solution_diff import UNSOLVABLE, Assessment, Difference
from gpu_recipes.util import targets
from gpu_recipes.util.documents import table
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import amount, counted

if TYPE_CHECKING:
    from gpu_recipes.change.build_for import EnvironmentBuild
    from gpu_recipes.environment.bundle import Bundle


@dataclass(frozen=True)
class Section:
    """The part of a command's output that is about one environment."""

    environment: Environment
    lines: Sequence[str]
    data: Mapping[str, object]
    ok: bool = True


def report_all(
    arguments: Namespace,
    sections: Sequence[Section],
    more: Mapping[str, object] = {},
    as_list: bool = False,
) -> int:
    """Print the sections, under their titles if there are several. Returns the status."""
    harmed = [section.environment.title for section in sections if not section.ok]
    named = [{"name": s.environment.name or None, **s.data} for s in sections]
    if len(sections) == 1 and not as_list:
        report(arguments, "\n".join(sections[0].lines), {**named[0], **more})
    else:
        parts = ["\n".join([f"== {s.environment.title}", *s.lines]) for s in sections]
        parts += [f"Listing the channel harms {', '.join(harmed)}."] if harmed else []
        listed = [
            {"file": s.environment.file, **data} for s, data in zip(sections, named, strict=True)
        ]
        text = (
            "\n\n".join(parts) or "The channel records no environment; `build --for` records one."
        )
        report(arguments, text, {"ok": not harmed, "environments": listed, **more})
    return 1 if harmed else 0


def of_assessment(assessment: Assessment, first_keys: Mapping[str, object]) -> Section:
    diff, records = assessment.diff, assessment.diff.solution.records
    notes = [*assessment.environment.notes, *diff.notes]
    channels = {name: str(Url(records[name]["url"])).split("/")[-3] for name in assessment.stays}
    by_reason = defaultdict[tuple[str, str], list[str]](list)
    for name, why in assessment.stays.items():
        by_reason[channels[name], why].append(name)
    lines = [
        wrapped(f"stays {channel}'s: {', '.join(names)}: {why}")
        for (channel, why), names in by_reason.items()
    ]
    for origin in dict.fromkeys(assessment.copies.values()):
        names = [name for name, its_origin in assessment.copies.items() if its_origin == origin]
        lines.append(wrapped(f"not ours, but copied from {origin}: {', '.join(names)}"))
    lines += _pip_lines(assessment)
    lines += (wrapped(f"note: {note}") for note in notes)
    if diff.differences:
        lines.append(table([("STATUS", "PRIORITY", "FINDING"), *_rows(diff.differences)]))
    if diff.harms:
        lines.append(f"Listing the channel harms this environment on {assessment.nodes}.")
    else:
        supplies = f"the channel supplies {len(diff.solution.ours)} of the packages"
        lines.append(f"No harm on {assessment.nodes}: {supplies}.")
    data = {
        **first_keys,
        "platform": assessment.platform,
        "cuda": assessment.cuda,
        "ok": not diff.harms,
        "ours": sorted(diff.solution.ours.difference(assessment.copies)),
        "copies": sorted(assessment.copies),
        "stays": [
            {"name": n, "version": records[n]["version"], "channel": channels[n], "reason": why}
            for n, why in assessment.stays.items()
        ],
        "stand_ins": [
            {"name": n, "version": version} for n, version in assessment.stand_ins.items()
        ],
        "stays_pips": [
            {"name": name, "version": version, "reason": why}
            for name, (version, why) in assessment.pips.items()
        ],
        "findings": [
            {key: None if value == "" else value for key, value in vars(difference).items()}
            for difference in diff.differences
        ],
        "notes": notes,
    }
    return Section(assessment.environment, lines, data, not diff.harms)


def _pip_lines(assessment: Assessment) -> Iterator[str]:
    if assessment.stand_ins:
        yield wrapped(f"ours in place of pip's wheels: {', '.join(assessment.stand_ins)}")
    by_reason = defaultdict[str, list[str]](list)
    for name, (version, why) in assessment.pips.items():
        by_reason[why].append(f"{name} {version}")
    for why, wheels in by_reason.items():
        yield wrapped(f"stays pip's: {', '.join(wheels)}: {why}")


def _rows(findings: Sequence[Difference]) -> Iterator[tuple[str, str, str]]:
    """The table's rows. Findings that share a remedy stand together, followed by that command."""
    by_remedy = defaultdict[tuple[bool, str], list[Difference]](list)
    for finding in findings:
        by_remedy[finding.harm, finding.remedy].append(finding)
    for (is_harm, remedy), group in by_remedy.items():
        for finding in group:
            yield "harm" if is_harm else "note", ", ".join(finding.priorities), finding.summary
            explanation = finding.after.splitlines() if finding.kind == UNSOLVABLE else ()
            yield from (("", "", f"  {line}") for line in explanation)
        yield "", "", f"-> {remedy}"


def of_build(result: "EnvironmentBuild", channel: Path, is_dry: bool) -> Section:
    from gpu_recipes.cli import change_report

    environment, diff = result.assessment.environment, result.assessment.diff
    data = change_report.of_builds(result.builds, channel, is_dry)
    data |= {"install": result.install, "lock": result.lock, "written": result.written}
    section = of_assessment(result.assessment, data)
    lines = [line for built in result.builds for line in change_report.summary(built, is_dry)]
    lines += [] if result.builds else [f"Nothing was found to build for {environment.title}."]
    lines += section.lines
    if not is_dry:
        lock = f", with the lock file {result.lock}" if result.lock else ""
        lines.append(f"Recorded as {environment.name}{lock}")
        lines += (f"Wrote {path}" for path in result.written)
        lines += () if diff.harms else _advice(result)
    return replace(section, lines=lines)


def _advice(result: "EnvironmentBuild") -> Iterator[str]:
    if command := result.install:
        platform = result.assessment.platform
        yield "Install with:" if platform == targets.host() else f"Install on {platform} with:"
        yield f"  {command}"
        if result.assessment.environment.kind == environment_yml.KIND and " -c " in command:
            yield "For `conda env create`, list those channels in the file, in that order."


def of_bundle(bundle: "Bundle") -> Section:
    from gpu_recipes.channel.bundle import CHECKSUMS, LOCK, REQUIREMENTS, WHEELS

    folder, platform, records = bundle.folder, bundle.platform, bundle.records
    wheels: list[dict[str, Any]] = [
        {
            "name": w.name,
            "version": w.version,
            "file": file,
            "size": file.stat().st_size,
            "sha256": w.pin.sha256,
        }
        for w in bundle.wheels
        for file in [folder / WHEELS / w.pin.name]
    ]
    size = sum(entry["size"] for entry in (*records, *wheels))
    command = shlex.join(["conda", "create", "--offline", "-p", "PREFIX", "--file", LOCK])
    python = "PREFIX\\python" if platform.startswith("win") else "PREFIX/bin/python"
    command += f" && {python} -m pip install --no-deps -r {REQUIREMENTS}" if wheels else ""
    held = counted(len(records), "package")
    held += f" and {counted(len(wheels), 'wheel')}" if wheels else ""
    keys = ("name", "version", "build", "subdir", "size", "sha256")
    lines = [
        f"{folder}: {held} for {platform}, {amount(size)}",
        "Install from inside that folder with:",
        f"  {command}",
    ]
    data = {
        "bundle": folder,
        "platform": platform,
        "lock": folder / LOCK,
        "checksums": folder / CHECKSUMS,
        "size": size,
        "packages": [{key: record[key] for key in keys} for record in records],
        "wheels": wheels,
        "install": command,
        "notes": bundle.environment.notes,
    }
    return Section(bundle.environment, lines, data)
