"""What `build`, `merge` and `remove` print of their builds, and of the environments."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gpu_recipes.change.outcome import Outcome
from gpu_recipes.cli import shared_flags
from gpu_recipes.cli.output import wrapped
from gpu_recipes.pack.flow import Built
from gpu_recipes.util.wording import amount, counted


def summary(built: Built, is_dry: bool) -> Iterator[str]:
    count, new = len(built.files), len(built.new)
    yield f"{built.plan}: {counted(count, 'package')} ({new} {'to build' if is_dry else 'new'})"
    names = ", ".join(dict.fromkeys(file.name.rsplit("-", 2)[0] for file in built.files))
    yield wrapped(f"  {names}")
    for pin, is_at_hand in built.blobs.items() if is_dry else ():
        size = amount(pin.size) if pin.size else "size unknown"
        yield f"  {'has' if is_at_hand else 'would download'} {pin.name} ({size})"


def of_builds(builds: Sequence[Built], channel: Path, is_dry: bool) -> dict[str, object]:
    return {
        "channel": channel,
        "dry_run": is_dry,
        "packages": [
            shared_flags.package(built.plan, path, path not in built.new)
            for built in builds
            for path in built.files
        ],
        "downloads": [
            {"name": pin.name, "size": pin.size or None, "cached": is_at_hand}
            for built in builds
            for pin, is_at_hand in built.blobs.items()
        ],
    }


def data(outcomes: Sequence[Outcome], channel: Path) -> dict[str, object]:
    """The keys `mended` and `harmed`."""
    mended = [
        {
            "environment": request.name,
            "platform": request.platform,
            "action": action,
            "packages": [channel / path for path in paths],
        }
        for outcome in outcomes
        for request, action, paths in outcome.mends()
    ]
    harmed = {
        (harmed.request.key, harm.summary): {
            "environment": harmed.request.name,
            "platform": harmed.request.platform,
            "kind": harm.kind,
            "summary": harm.summary,
            "new": harm in harmed.new,
        }
        for outcome in reversed(outcomes)
        for harmed in outcome.harmed
        for harm in harmed.harms
    }
    return {"mended": mended, "harmed": [*harmed.values()]}
