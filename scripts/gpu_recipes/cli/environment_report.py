"""What `build --for`, `doctor channel` and `bundle` say of environments."""

import os
import textwrap
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.cli.output import report
from gpu_recipes.environment import environment_file
from gpu_recipes.environment.solution_diff import UNSOLVABLE, Difference, SolutionDiff
from gpu_recipes.environment.solves import EnvironmentSolver
from gpu_recipes.solve.virtual_packages import CUDA
from gpu_recipes.util.documents import table
from gpu_recipes.util.urls import Url


@dataclass(frozen=True)
class Outcome:
    """What a command says of one environment."""

    file: Path | None
    lines: Sequence[str]
    data: Mapping[str, object]
    ok: bool = True


def environments_of(
    arguments: Namespace, ours: Sequence[Url], platform: str
) -> list[environment_file.Environment]:
    """One environment for each file of --for, or else one of the bare specs."""
    files = {os.path.realpath(each): each for each in arguments.environment}.values()
    return [environment_file.of_file(each, ours, platform) for each in files] or [
        environment_file.of_specs(arguments.specs, ours)
    ]


def report_all(arguments: Namespace, outcomes: Sequence[Outcome]) -> int:
    """Print the outcomes, several under their files' names. Returns the exit status."""
    harmed = [str(each.file) for each in outcomes if not each.ok]
    if len(outcomes) == 1:
        report(arguments, "\n".join(outcomes[0].lines), outcomes[0].data)
    else:
        parts = ["\n".join([f"== {each.file}", *each.lines]) for each in outcomes]
        parts += [f"Listing the channel harms {', '.join(harmed)}."] if harmed else []
        listed = [{"file": each.file, **each.data} for each in outcomes]
        report(arguments, "\n\n".join(parts), {"ok": not harmed, "environments": listed})
    return 1 if harmed else 0


def lines(solver: EnvironmentSolver, result: SolutionDiff, stays: Mapping[str, str]) -> list[str]:
    findings = result.differences
    by_reason = defaultdict[tuple[str, str], list[str]](list)
    for name, reason in stays.items():
        by_reason[_channel_of(result, name), reason].append(name)
    said = [_wrapped(f"stays {c}'s: {', '.join(n)}: {why}") for (c, why), n in by_reason.items()]
    said += (_wrapped(f"note: {each}") for each in (*solver.environment.notes, *result.notes))
    said += [table([("STATUS", "PRIORITY", "FINDING"), *_rows(findings)])] if findings else []
    if result.harms:
        return [*said, f"Listing the channel harms this environment on {solver.nodes}."]
    count = len(result.solution.ours)
    return [*said, f"No harm on {solver.nodes}: the channel supplies {count} of the packages."]


def _rows(findings: Sequence[Difference]) -> Iterator[tuple[str, str, str]]:
    """The table's rows. Findings that one command mends stand together, followed by it."""
    by_remedy = defaultdict[tuple[bool, str], list[Difference]](list)
    for each in findings:
        by_remedy[each.harm, each.remedy].append(each)
    for (is_harm, remedy), group in by_remedy.items():
        for each in group:
            yield "harm" if is_harm else "note", ", ".join(each.priorities), each.summary
            explanation = each.after.splitlines() if each.kind == UNSOLVABLE else ()
            yield from (("", "", f"  {line}") for line in explanation)
        yield "", "", f"-> {remedy}"


def _wrapped(text: str) -> str:
    whole = {"break_on_hyphens": False, "break_long_words": False}
    return textwrap.fill(text, 100, subsequent_indent="  ", **whole)  # type: ignore[arg-type]


def _channel_of(result: SolutionDiff, name: str) -> str:
    return str(Url(result.solution.records[name]["url"])).split("/")[-3]


def data(
    solver: EnvironmentSolver, result: SolutionDiff, stays: Mapping[str, str]
) -> dict[str, object]:
    records, findings = result.solution.records, result.differences
    return {
        "platform": solver.platform,
        "cuda": solver.virtual.get(CUDA),
        "ok": not result.harms,
        "ours": sorted(result.solution.ours),
        "stays": [
            {
                "name": name,
                "version": records[name]["version"],
                "channel": _channel_of(result, name),
                "reason": reason,
            }
            for name, reason in stays.items()
        ],
        "findings": [{k: None if v == "" else v for k, v in vars(e).items()} for e in findings],
        "notes": [*solver.environment.notes, *result.notes],
    }
