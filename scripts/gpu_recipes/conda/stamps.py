"""Knowing that a build would give what the channel already has."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes import disk, locations
from gpu_recipes.conda import channel as channels
from gpu_recipes.download.cache import Cache
from gpu_recipes.plan.identity import identity
from gpu_recipes.plan.model import Plan


@dataclass(frozen=True)
class Stamp:
    path: Path
    channel: Path

    @classmethod
    def of(cls, cache: Cache, channel: Path, plan: Plan, settings: object) -> "Stamp":
        """Named after everything that a build depends on."""
        digest = hashlib.sha256(repr((channel.absolute(), identity(plan), settings)).encode())
        for folder in (plan.recipe.folder, locations.LIBRARY):
            for path in sorted(folder.rglob("*")):
                relative = path.relative_to(folder)
                if path.is_file() and {"__pycache__", "_repository"}.isdisjoint(relative.parts):
                    digest.update(bytes(relative) + b"\0" + path.read_bytes())
        return cls(cache.root / "builds" / digest.hexdigest(), channel)

    def packages(self, tested: bool) -> list[Path]:
        """The earlier build's packages, if all are still in the channel, untouched and indexed."""
        try:
            stamp = json.loads(self.path.read_bytes())
            found = [self.channel / name for name in stamp["packages"]]
            if stamp["packages"] != self._state(found) or (tested and not stamp["tested"]):
                return []
        except (OSError, ValueError, KeyError):
            return []
        return found

    def write(self, packages: Iterable[Path], tested: bool) -> None:
        disk.write(self.path, json.dumps({"tested": tested, "packages": self._state(packages)}))

    def _state(self, packages: Iterable[Path]) -> dict[str, list[object]]:
        return {
            f"{path.parent.name}/{path.name}": [
                path.stat().st_size,
                path.stat().st_mtime_ns,
                channels.records(self.channel, path.parent.name)[path.name]["sha256"],
            ]
            for path in packages
        }
