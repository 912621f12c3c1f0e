"""Sharing the packages out among the last stage's jobs, so that each runner can hold its part."""

from collections.abc import Sequence

from gpu_recipes.matrix import room
from gpu_recipes.matrix.jobs import Job, Runner


def gatherings(jobs: Sequence[Job], runner: Runner) -> list[dict[str, object]]:
    """The jobs that gather, filled platform by platform. If all fits, one job named `channel`."""
    groups: list[list[Job]] = []
    for job in sorted(jobs, key=lambda each: each.plan.target):
        if not groups or room.to_gather(_size([*groups[-1], job])) > runner.disk:
            groups.append([])
        groups[-1].append(job)
    return [
        {
            "name": "channel" if len(groups) == 1 else f"channel-{number}",
            "jobs": [job.name for job in group],
            "pattern": _any_of([job.name for job in group]),
            "runner": runner.label,
            "packages_size": _size(group),
            "disk": room.to_gather(_size(group)),
        }
        for number, group in enumerate(groups, 1)
    ]


def _size(jobs: Sequence[Job]) -> int:
    return sum(room.packages(job.plan) for job in jobs)


def _any_of(names: Sequence[str]) -> str:
    """A pattern for download-artifact. It would take braces around a single name literally."""
    return f"{{{','.join(names)}}}" if len(names) > 1 else names[0]
