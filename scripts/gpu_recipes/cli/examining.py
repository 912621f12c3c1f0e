"""What `build --for` and `doctor channel` both say of a channel."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gpu_recipes.documents import table
from gpu_recipes.environments.differences import UNSOLVABLE, Difference
from gpu_recipes.environments.examination import Examination
from gpu_recipes.environments.nodes import CUDA
from gpu_recipes.environments.trials import Trials
from gpu_recipes.urls import Url


def lines(tried: Trials, result: Examination, stays: Mapping[str, str]) -> list[str]:
    findings = result.differences
    by_reason = defaultdict[tuple[str, str], list[str]](list)
    for name, reason in stays.items():
        by_reason[_channel_of(result, name), reason].append(name)
    said = [_wrapped(f"stays {c}'s: {', '.join(n)}: {why}") for (c, why), n in by_reason.items()]
    said += (_wrapped(f"note: {each}") for each in (*tried.wishes.notes, *result.notes))
    said += [table([("STATUS", "PRIORITY", "FINDING"), *_rows(findings)])] if findings else []
    if result.harms:
        return [*said, f"Listing the channel harms this environment on {tried.nodes}."]
    count = len(result.solution.ours)
    return [*said, f"No harm on {tried.nodes}: the channel supplies {count} of the packages."]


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


def _channel_of(result: Examination, name: str) -> str:
    return str(Url(result.solution.records[name]["url"])).split("/")[-3]


def data(tried: Trials, result: Examination, stays: Mapping[str, str]) -> dict[str, object]:
    records, findings = result.solution.records, result.differences
    return {
        "platform": tried.platform,
        "cuda": tried.virtual.get(CUDA),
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
        "notes": [*tried.wishes.notes, *result.notes],
    }
