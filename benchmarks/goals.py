"""The project's targets, each judged from the rows of one run."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from building import ALLOWED_MB, MANY_JOBS, SPLIT, WHOLE
from environment_file import AGAIN, COLD, DOWNLOADS, FOR, NO_WHEELS
from installing import FIRST_RELEASE
from measure import Row
from plain import CORE, LAST_RELEASE, LIGHT
from upkeep import DOCTOR, GATE, KINDS, SIZES

Key = tuple[str, str]
"""A row's work and way."""


@dataclass(frozen=True)
class Goal:
    what: str
    figure: str
    row: Key
    over: Key | None
    """The row whose figure it is divided by."""
    least: float = 0
    most: float = float("inf")
    or_over: Key | None = None
    """The row that it is divided by instead, if that one's figure is larger."""


def _goals() -> Iterator[Goal]:
    now, then = (FOR, "gpu-recipes"), (FOR, LAST_RELEASE)
    yield Goal(f"{FOR}: times faster than {LAST_RELEASE}", "wall_s", then, now, least=1.5)
    yield Goal(f"{FOR}: size, to {LAST_RELEASE}'s", "size_mb", now, then, most=1.02)
    yield Goal(f"{FOR}: memory, to {LAST_RELEASE}'s", "memory_mb", now, then, most=1)
    yield Goal(f"{FOR}: time again, to the first", "wall_s", (FOR, AGAIN), now, most=0.2)
    for way in (NO_WHEELS, COLD):
        what = f"{FOR}, {way}: time, to the longer of cached and downloads"
        yield Goal(what, "wall_s", (FOR, way), now, most=1.2, or_over=(FOR, DOWNLOADS))
    whole, split = (f"build {WHOLE}", "gpu-recipes"), (f"build {SPLIT}", "gpu-recipes")
    fast, stock = (whole[0], "--fast"), (whole[0], "stock conda-build")
    rattler = (whole[0], "rattler-build")
    yield Goal(f"{WHOLE}: times faster than stock", "wall_s", stock, whole, least=30)
    yield Goal(f"{WHOLE}: times faster than rattler-build", "wall_s", rattler, whole, least=4)
    yield Goal(f"{WHOLE}: size, to stock's", "size_mb", whole, stock, most=1)
    yield Goal(f"{WHOLE}: size, to rattler-build's", "size_mb", whole, rattler, most=1)
    yield Goal("--fast: times faster than stock", "wall_s", stock, fast, least=45)
    yield Goal("--fast: size, to the usual", "size_mb", fast, whole, most=1.12)
    rattler, tested = (split[0], "rattler-build"), (split[0], "with tests")
    yield Goal(f"{SPLIT}: times faster than rattler-build", "wall_s", rattler, split, least=4)
    yield Goal(f"{SPLIT}: time with tests, to without", "wall_s", tested, split, most=1.5)
    then, now = ("first command", FIRST_RELEASE), ("first command", "gpu-recipes")
    yield Goal(f"first command: times faster than {FIRST_RELEASE}", "wall_s", then, now, least=2.5)
    same = (now[0], f"gpu-recipes, {FIRST_RELEASE}'s command")
    yield Goal("the same, for the same command", "wall_s", then, same, least=2.5)
    for work in (LIGHT, CORE):
        now, then = (work, "gpu-recipes"), (work, LAST_RELEASE)
        yield Goal(f"{work}: CPU time, to {LAST_RELEASE}'s", "cpu_s", now, then, most=1 / 3)
    yield Goal(
        "seconds for a merge with 20 environments",
        "wall_s",
        (GATE, "20 environments"),
        None,
        most=15,
    )
    for way in ("300 names", "300 versions"):
        yield Goal(f"seconds for {DOCTOR} of {way}", "wall_s", (DOCTOR, way), None, most=15)
    for work in (f"{command}, {kind}" for kind in KINDS for command in ("list", "remove")):
        few, many = ((work, f"{size} packages") for size in SIZES)
        yield Goal(f"{work}: time at 5,000 packages, to 500", "wall_s", many, few, most=12)
    small, large = (("extract by size", f"a {each} GB runfile") for each in ("0.5", "5.0"))
    yield Goal("extract: time per byte, 5 GB to 0.5", "s_per_mb", large, small, 0.75, 1.25)
    ours, theirs = (("install with conda", each) for each in ("ours", "conda-forge's"))
    yield Goal("conda create: time, to conda-forge's", "wall_s", ours, theirs, most=1)
    for row in (("extract wheels", "gpu-recipes"), large):
        yield Goal(f"MB for {', '.join(row)}", "memory_mb", row, None, most=300)
    for row in (whole, split, tested):
        yield Goal(f"MB for {', '.join(row)}", "memory_mb", row, None, most=1500)
    # The kernel enforces the limit itself, and the build plans for half of a ulimit.
    many = (split[0], MANY_JOBS)
    yield Goal(f"MB for {MANY_JOBS}", "memory_mb", many, None, most=ALLOWED_MB / 2)


def judged(rows: Sequence[Row]) -> Iterator[tuple[str, str, str, str]]:
    """What, the target, the measured value and the verdict, for each goal whose rows were run."""
    by_key = {(row.work, row.way): row for row in rows}
    for goal in _goals():
        with suppress(KeyError):
            value = getattr(by_key[goal.row], goal.figure)
            others = filter(None, (goal.over, goal.or_over))
            value /= max((getattr(by_key[key], goal.figure) for key in others), default=1)
            bounds = [f">= {goal.least:g}"] * bool(goal.least)
            bounds += [f"<= {goal.most:g}"] * (goal.most != float("inf"))
            verdict = "met" if goal.least <= value <= goal.most else "MISSED"
            yield goal.what, ", ".join(bounds), f"{value:.4g}", verdict
