"""Recognising a framework's CPU build. A solver takes it silently if no CUDA build fits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from gpu_recipes.util import documents, schema


@dataclass(frozen=True)
class _Builds:
    cpu: str
    cuda: str


def on_cpu(builds: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """For each CPU build among these build strings: a message, and the spec of its CUDA build."""
    path = Path(__file__).with_suffix(".yaml")
    for name, known in schema.decode(dict[str, _Builds], documents.read(path), str(path)).items():
        if fnmatchcase(builds.get(name, ""), known.cpu):
            yield (
                f"{name} is a CPU build ({builds[name]}), and uses no GPU",
                f"{name}=*={known.cuda}",
            )
