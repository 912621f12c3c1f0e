"""A package file that a mend copied into its channel, for `verify` and `sbom`."""

from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import packages, repodata, requests
from gpu_recipes.channel.packages import Record
from gpu_recipes.check.other_channels import COPIED
from gpu_recipes.check.subject import Finding
from gpu_recipes.check.verify import Report
from gpu_recipes.formats import conda_meta
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.util.hashing import digests_of


@dataclass(frozen=True)
class CopiedFile:
    file: Path
    why: str
    listed: Record

    @property
    def record(self) -> CondaRecord:
        return conda_meta.of_record(self.listed, self.file)

    def verified(self) -> Report:
        """It has no config yaml, so only its hash can be checked."""
        name, report = self.listed["name"], Report()
        if not packages.is_as_listed(digests_of(self.file), self.listed):
            detail = "it has other bytes than the channel's index lists"
            report.findings.append(Finding(name, "changed", self.file.name, detail))
        report.notes.append(
            f"only its hash was checked ({self.why}): {name} {self.listed['version']}"
        )
        return report


def at(file: Path) -> CopiedFile | None:
    """None unless the file lies in a channel that lists it as a copy."""
    folder = file.absolute().parent
    if not (file.is_file() and (folder / repodata.INDEX).exists()):
        return None
    origin = requests.read(folder.parent).copies.get(Path(folder.name, file.name))
    listed = repodata.read(folder).records.get(file.name) if origin else None
    return CopiedFile(file, COPIED.format(origin), listed) if listed else None
