"""`verify`, of whatever it is given: a prefix, a package file, a channel or a bundle."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.channel import copied, listed, locks, receipt, served, transaction
from gpu_recipes.channel.bundle import CHECKSUMS
from gpu_recipes.channel.requests import stem
from gpu_recipes.channel.served import Served
from gpu_recipes.check import signed_list, signed_packages, stray_libraries, vendor, verify
from gpu_recipes.check.signed_list import Signed, SignedList
from gpu_recipes.check.ssh_keygen import SshKeygen
from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.check.verify import Report
from gpu_recipes.formats import conda_meta, package_metadata
from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util import documents
from gpu_recipes.util.errors import BlobError, DataError, Error, UsageError, first_few, printable
from gpu_recipes.util.hashing import Digests
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import counted

if TYPE_CHECKING:
    from gpu_recipes.check.restaging import Stager

_STALE = {
    "new": "the signed list does not have it",
    "changed": "it has changed since the channel was signed",
    "gone": "it was signed, and is no longer in the channel",
}


@dataclass(frozen=True)
class Verification:
    make_fetcher: Callable[[], Fetcher]
    """Called on first use, so that a check which downloads nothing reads none of those settings."""
    jobs: int
    run: bool = True
    signers: Path | None = None
    signed_in: Url | Path | None = None
    """The channel whose signed list counts, if the user named one."""
    against_vendor: bool = False

    def of(self, path: Path, default_channel: Path) -> Report:
        if served.is_served(path):
            with transaction.reading(path):
                return self._of_channel(served.read(path))
        if not path.exists():
            raise UsageError(f"{path} is neither a package file nor a folder")
        report, signed = Report(), None
        if self.signers:
            signed = self._list(self.signed_in or _channel_of(path, default_channel), report)
        if signed and path.is_file():
            report.findings += signed_packages.check_file(path, signed)
        if path.is_file() and report.findings:
            return report  # Nothing vouches for the file, so it is not even unpacked.
        if copy := copied.at(path):
            if self.against_vendor:
                raise Error(f"{path} is {copy.why}, so the catalog pins no download of it")
            own = copy.verified()
            return replace(own, notes=[*report.notes, *own.notes])
        with verify.opened(path) as subjects:
            if signed and not path.is_file():
                report.findings += signed_packages.check_subjects(subjects, signed)
            if self.against_vendor:
                self._compare(subjects, report)
            if (signed or self.against_vendor) and subjects[0].installed:
                others = signed_packages.files_of_absent(subjects, signed) if signed else ()
                stray_libraries.check(subjects, report, others)
            return verify.check(subjects, self.jobs, self.run, report=report)

    @cached_property
    def fetcher(self) -> Fetcher:
        return self.make_fetcher()

    @property
    def _stager(self) -> "Stager":
        from gpu_recipes.check.restaging import Stager  # Only --vendor needs the staging code.

        return Stager(self.fetcher, self.jobs)

    def _compare(self, subjects: Sequence[Subject], report: Report) -> None:
        expected = self._stager.of_subjects(subjects)
        for subject in subjects:
            report.findings += vendor.compare(subject, expected[subject.config.package])
        report.notes += vendor.notes([(s.config, expected[s.config.package]) for s in subjects])

    def _list(self, channel: Url | Path, report: Report) -> SignedList | None:
        """The channel's signed list, if its signature holds. If not, that is a finding."""
        if isinstance(channel, Path):
            if not channel.is_dir():
                raise UsageError(f"{channel} is not a folder; --channel takes a folder or a URL")
            signed = Signed.in_folder(channel)
        else:
            names = (signed_list.FILE, signed_list.SIGNATURE)
            signed = Signed(channel, *(listed.read(channel, n, self.fetcher) for n in names))
        verdict = signed.check(SshKeygen.find(self.fetcher), self.signers)
        if isinstance(verdict, Finding):
            report.findings.append(verdict)
            report.notes.append("so nothing was checked against the signed list")
            return None
        report.notes.append(verdict)
        return signed.listed

    def _of_channel(self, files: Served) -> Report:
        report, digests = Report(), files.digests(files.packages, self.jobs)
        report.findings += files.disagreements(digests)
        report.findings += _of_checksums(files, digests)
        configs = _configs(files, report)
        if self.signed_in and not _is_same(self.signed_in, files.channel):
            if signed := self._list(self.signed_in, report):
                _against_another_list(signed, digests, configs, report)
        elif self.signers or Signed.in_folder(files.channel):
            if signed := self._list(files.channel, report):
                changes = files.changes_since(signed, digests).items()
                report.findings += (
                    Finding("", "stale", printable(n), _STALE[c]) for n, c in changes
                )
                report.notes += ["if the changes are yours, run `gpu-recipes sign`"] * bool(changes)
                report.notes += _lock_addresses(files)
        else:
            report.notes.append("the channel is not signed")
        expected = self._stager.of_packages(configs) if self.against_vendor else {}
        for path in configs:
            self._check_package(files.channel, path, expected, report)
        if self.against_vendor:
            report.notes += vendor.notes([(configs[path], expected[path]) for path in configs])
        if retired := [printable(path.name) for path in receipt.retired(files.channel)]:
            report.notes.append(f"not checked (no longer in the channel): {first_few(retired)}")
        faulty = {Path(finding.path) for finding in report.findings}
        if others := [stem(p) for p in files.packages if p not in configs and p not in faulty]:
            names = first_few([*map(printable, others)])
            report.notes.append(f"only their hashes were checked (not ours): {names}")
        report.notes = [*dict.fromkeys(report.notes)]
        return report

    def _check_package(
        self, channel: Path, path: Path, expected: Mapping[Path, vendor.Expected], report: Report
    ) -> None:
        name, own = path.as_posix(), Report()
        try:
            with verify.opened(channel / path) as subjects:
                for subject in subjects:
                    own.findings += vendor.compare(subject, expected.get(path))
                verify.check(subjects, self.jobs, report=own)
        except (BlobError, DataError) as error:
            own.findings.append(Finding(name, "record", "", error.problem))
        report.findings += (replace(finding, package=name) for finding in own.findings)
        report.notes += own.notes
        if not any(finding.path == name for finding in report.findings):
            report.checked[name] = sum(own.checked.values())


def _configs(files: Served, report: Report) -> dict[Path, Config]:
    """The config yaml of each package of ours."""
    configs = {}
    for path in files.packages:
        try:
            if config := package_metadata.read(files.channel / path).config:
                configs[path] = config
        except (BlobError, DataError) as error:
            report.findings.append(Finding("", "record", printable(path.as_posix()), error.problem))
    return configs


def _channel_of(path: Path, default: Path) -> Path:
    """A signed channel on this machine that the package lies in, or that the prefix came from.

    The prefix is not trusted, so no URL that it names is asked.
    """
    if path.is_file():
        folders = [path.absolute().parent.parent]
    else:
        origins = (Url(record.origin) for record in conda_meta.installed_in(path).values())
        folders = sorted({origin.local_path for origin in origins if origin.is_local})
    if found := next((f for f in (*folders, default) if (f / signed_list.FILE).exists()), None):
        return found
    raise UsageError(f"no signed channel was found for {path}; name it with --channel DIR|URL")


def _is_same(place: Url | Path, channel: Path) -> bool:
    return isinstance(place, Path) and place.resolve() == channel.resolve()


def _against_another_list(
    signed: SignedList, digests: Mapping[Path, Digests], ours: Mapping[Path, Config], report: Report
) -> None:
    """For a bundle, or a channel that took packages from the signed one."""
    unsigned = 0
    for path, actual in digests.items():
        package, name = signed.packages.get(path.as_posix()), printable(path.as_posix())
        if package and package.sha256 != actual.sha256:
            report.findings.append(Finding("", "unsigned", name, "it is not the signed package"))
        elif not package and path in ours:
            report.findings.append(Finding("", "unsigned", name, _STALE["new"]))
        unsigned += not package
    report.notes.append(
        f"not covered, since the list is another channel's: this one's index and locks, and "
        f"{unsigned} of its {counted(len(digests), 'package')}"
    )


def _lock_addresses(files: Served) -> Iterator[str]:
    """The signature leaves a lock's own address open, so that a channel can be published."""
    names = (name for name in files.others if name.startswith(f"{locks.FOLDER}/"))
    if found := {locks.address_in((files.channel / name).read_bytes()) for name in names} - {""}:
        yield f"its locks take our packages, by their hashes, from: {', '.join(sorted(found))}"


def _of_checksums(files: Served, digests: Mapping[Path, Digests]) -> Iterator[Finding]:
    """A bundle's SHA256SUMS, which alone covers its wheels."""
    if CHECKSUMS not in files.others:
        return
    known = files.hashes | {path.as_posix(): digest.sha256 for path, digest in digests.items()}
    for line in documents.read_text(files.channel / CHECKSUMS).splitlines():
        sha256, _, name = line.strip().partition("  ")
        if name and known.get(name) != sha256.lower():
            kind = "changed" if name in known else "missing"
            yield Finding("", kind, printable(name), f"it is not as {CHECKSUMS} lists it")
