"""The steps of `publish`. Whatever a file names is there before that file is."""

import logging
import secrets
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import locks, page, receipt, repodata, served, transaction
from gpu_recipes.channel.publish import history
from gpu_recipes.channel.publish.destination import Destination
from gpu_recipes.channel.publish.refusals import Comparison
from gpu_recipes.channel.publish.state import State
from gpu_recipes.channel.published import now
from gpu_recipes.channel.receipt import Receipt
from gpu_recipes.channel.served import Served
from gpu_recipes.check import signed_list
from gpu_recipes.check.signed_list import Signed
from gpu_recipes.check.ssh_keygen import SshKeygen
from gpu_recipes.check.subject import Finding
from gpu_recipes.formats.config_yaml import SAFE_PATH
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util import disk, urls, workers
from gpu_recipes.util.errors import DataError, Error, UsageError, first_few, printable
from gpu_recipes.util.hashing import Digests
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import amount, counted

log = logging.getLogger(__name__)

GRACE = 24 * 3600 * 1000
"""How long a package stays once it has left the index, in ms. A client may have the old index."""
_AGAIN = "Run `gpu-recipes sign`, and publish again."


@dataclass(frozen=True)
class Options:
    url: Url | None = None
    is_dry: bool = False
    restore: bool = False
    """Whether to publish again what someone has removed from the destination."""


@dataclass(frozen=True)
class Publication:
    url: str
    has_page: bool
    is_signed: bool
    uploaded: Mapping[Path, int]
    """The packages, with their sizes."""
    relisted: Sequence[Path]
    """Those that were there already, though not in its index."""
    updated: Sequence[str]
    retired: Sequence[Path]
    deleted: Sequence[str]


def publish(
    channel: Path, destination: Destination, options: Options, fetcher: Fetcher
) -> Publication:
    channels.require_channel(channel)
    if (channel / repodata.BUNDLE).exists():
        raise UsageError(f"{channel} is a bundle; copy it as it is, or `merge` it into a channel")
    with (
        transaction.reading(channel),
        disk.scratch(Path(tempfile.gettempdir()), "gpu-recipes-publish-") as scratch,
    ):
        files, signed = served.read(channel), Signed.in_folder(channel)
        if signed and isinstance(fault := signed.check(SshKeygen.find(fetcher), None), Finding):
            raise Error(f"{channel / fault.path}: {fault.detail}. {_AGAIN}")
        _require_whole(files, signed, {})
        with nullcontext() if options.is_dry else destination.locked():
            return _Run(files, signed, State.read(destination, scratch), options, scratch).run()


def _require_whole(files: Served, signed: Signed, digests: Mapping[Path, Digests]) -> None:
    files.require_agreement(digests, "published")
    if changes := [*files.changes_since(signed.listed, digests)] if signed else []:
        raise Error(
            f"the signature of {files.channel} is stale, so nothing was published. These are not "
            f"as they were signed: {first_few(changes)}. {_AGAIN}"
        )


class _Run:
    """One `publish`. `files` is the channel, and `there` the destination as it was last read."""

    def __init__(
        self, files: Served, signed: Signed, there: State, options: Options, scratch: Path
    ) -> None:
        self.files, self.signed, self.there, self.scratch = files, signed, there, scratch
        self.channel, self.destination, self.options = files.channel, there.destination, options
        self.receipt = there.receipt or Receipt(secrets.token_hex(16))
        if options.url:
            self.receipt = replace(self.receipt, url=_for_clients(options.url))
        self.url = self.receipt.url or self.destination.own_address
        self.ours = history.keys_of(files)
        self.history = history.read(self.channel, self.receipt.id)
        renamed = history.keys_before_renaming(files.requests.environments)
        self.known = self.ours.union(self.history.had, self.history.sent, renamed)
        self.texts = self._texts()

    def run(self) -> Publication:
        self._require_allowed()
        new, again = self._packages_to_upload()
        digests = self.files.digests([*new, *again], workers.available_cores())
        _require_whole(self.files, self.signed, digests)
        self._say_what_changes()
        if self.options.is_dry:
            return self._outcome(digests)
        sent = self.ours.union(self.history.sent)
        history.write(self.channel, self.receipt.id, self.history.had, sent)
        self._upload_packages(digests, again)
        self._replace_index(result := self._outcome(digests))
        self._read_back(result)
        history.write(self.channel, self.receipt.id, self.ours, ())
        return result

    def _say_what_changes(self) -> None:
        if not (self.there.receipt or self.there.files.records):
            log.info(
                "%s has no channel yet. Clients can read the new one only if you let them in",
                self.destination,
            )
        with suppress(DataError):
            old, new = Signed.in_folder(self.there.files.channel).listed, self.signed.listed
            if old.key != new.key:
                log.warning(
                    "warning: the signer changes from %s to %s; your users must allow the new key",
                    printable(old.key),
                    new.key,
                )

    def _texts(self) -> dict[str, bytes]:
        """All but the packages, as the destination is to have them."""
        names = filter(served.is_published, self.files.others)
        texts = {name: (self.channel / name).read_bytes() for name in names}
        for name in (name for name in texts if not SAFE_PATH.fullmatch(name)):
            raise Error(f"{self.channel / printable(name)} has a name that no server takes")
        for name in (name for name in texts if name.startswith(f"{locks.FOLDER}/")):
            if not self.url:
                raise UsageError("the locks must name where clients find the channel; give --url")
            texts[name] = locks.moved(texts[name], self.url)
            if Url(self.url).is_http and b"\nfile:" in texts[name]:
                log.warning("warning: %s takes packages from a folder on this machine", name)
        if self.signed.data and self.signed.signature:
            texts[signed_list.FILE] = self.signed.data
            texts[signed_list.SIGNATURE] = self.signed.signature
        if self.there.has_other_page:
            log.info("%s has an %s of its own, which stays", self.destination, page.FILE)
        else:
            texts[page.FILE] = page.render(self.files, self.url)
        return texts

    def _require_allowed(self) -> None:
        comparison = Comparison(self.files, self.there, {*self.history.had}, self.known)
        comparison.require_same_packages()
        comparison.require_nothing_lost()
        comparison.require_no_stale_files(self.texts)
        if not self.options.restore:
            comparison.require_nothing_restored()

    def _packages_to_upload(self) -> tuple[list[Path], list[Path]]:
        """The new ones, and those that a killed run left half-written. No other is replaced."""
        there, records = self.there, self.files.records
        present = [path for path in self.files.packages if path in there.packages]
        keys = ("size", "md5", "sha256")
        hashed = [path for path in present if all(records.get(path, {}).get(k) for k in keys)]
        expected = {path: Digests(*(records[path][key] for key in keys)) for path in hashed}
        expected |= self.files.digests([*{*present} - {*hashed}], workers.available_cores())
        # One that the destination serves has been read back before, and is not downloaded again.
        served_there = {*there.files.records, *there.files.requests.unlisted}
        unsure = [path.as_posix() for path in present if path not in served_there]
        by_name = {path.as_posix(): digests for path, digests in expected.items()}
        differing = {name for name in by_name if there.sizes[name] != by_name[name].size}
        differing.update(self.destination.differing(by_name, unsure))
        again = sorted({*map(Path, differing)}.intersection(self.receipt.unfinished) - served_there)
        if other_bytes := sorted(differing.difference(map(Path.as_posix, again))):
            raise Error(
                f"{self.destination} has other bytes under the same name, and a published package "
                f"is never replaced: {first_few(other_bytes)}.\nThey are damaged, or were built "
                "another way. Delete them there if no client needs them, and publish again."
            )
        return [path for path in self.files.packages if path not in there.packages], again

    def _upload_packages(self, digests: Mapping[Path, Digests], again: Sequence[Path]) -> None:
        if not (expected := {path.as_posix(): found for path, found in digests.items()}):
            return
        size = amount(sum(found.size for found in digests.values()))
        total = counted(len(self.files.packages), "package")
        log.info("copying %d of %s, %s", len(digests), total, size)
        unfinished = tuple(sorted({*self.receipt.unfinished, *digests}))
        self._write_receipt(put=(*sorted({*self.receipt.put, *expected}),), unfinished=unfinished)
        self.destination.upload(self.channel, [path.as_posix() for path in again])
        self.destination.upload(self.channel, expected, replace=False)
        if differing := self.destination.differing(expected, expected):
            raise Error(
                f"these did not reach {self.destination} whole, so its index was left as it is: "
                f"{first_few(differing)}. Publish again."
            )
        # That may have taken long, and a remote has no lock.
        self.there = State.read(self.destination, self.scratch)
        self.receipt = replace(self.there.receipt or self.receipt, url=self.receipt.url)
        self._require_allowed()

    def _outcome(self, uploaded: Mapping[Path, Digests]) -> Publication:
        there, put = self.there, self.there.put
        leaving = there.packages.difference(self.files.packages)
        overdue = {p for p in leaving if 0 < there.retired.get(p, 0) < now() - GRACE}
        deleted = sorted(filter(served.is_published, put - self.texts.keys()))
        deleted += sorted(put.intersection(map(Path.as_posix, overdue)))
        listed = self.files.records.keys() - there.files.records.keys()
        return Publication(
            url=self.url,
            has_page=page.FILE in self.texts,
            is_signed=bool(self.signed),
            uploaded={path: found.size for path, found in uploaded.items()},
            relisted=sorted(listed - uploaded.keys()),
            updated=[name for name, text in self.texts.items() if there.content(name) != text],
            retired=sorted(leaving - there.retired.keys()),
            deleted=deleted,
        )

    def _replace_index(self, result: Publication) -> None:
        """Replace the index and all that goes with it, and then delete."""
        leaving = self.there.packages.difference(self.files.packages)
        put = self.there.put | self.texts.keys()
        # A package's grace period starts only once every form of the index has dropped it.
        retired = {path: self.there.retired.get(path, 0) for path in sorted(leaving)}
        unfinished = tuple(path for path in self.receipt.unfinished if path in leaving)
        self._write_receipt(put=(*sorted(put),), unfinished=unfinished, retired=retired)
        for name in result.updated:
            disk.write(self.scratch / "outgoing" / name, self.texts[name])
        for step in sorted({*map(_upload_order, result.updated)}):
            names = [name for name in result.updated if _upload_order(name) == step]
            self.destination.upload(self.scratch / "outgoing", names)
        self.destination.delete([name for name in result.deleted if Path(name) not in leaving])
        self.destination.delete([name for name in result.deleted if Path(name) in leaving])
        staying = (path for path in retired if path.as_posix() not in result.deleted)
        self._write_receipt(
            put=(*sorted(put.difference(result.deleted)),),
            retired={path: retired[path] or now() for path in staying},
        )

    def _write_receipt(self, **changes: Any) -> None:
        self.receipt, file = replace(self.receipt, **changes), self.scratch / receipt.FILE
        stored = file.read_bytes() if file.exists() else self.there.content(receipt.FILE)
        if (text := self.receipt.render()) != stored:
            file.write_bytes(text)
            self.destination.upload(self.scratch, [receipt.FILE])

    def _read_back(self, result: Publication) -> None:
        there = State.read(self.destination, self.scratch)
        sizes = {p.as_posix(): (self.channel / p).stat().st_size for p in self.files.packages}
        wrong = [name for name, text in self.texts.items() if there.content(name) != text]
        wrong += (name for name, size in sizes.items() if there.sizes.get(name) != size)
        wrong += (name for name in result.deleted if name in there.sizes)
        if wrong:
            raise Error(
                f"read back from {self.destination}, these are not as they were published: "
                f"{first_few(wrong)}. Did someone else publish at the same time? Publish again."
            )


def _upload_order(name: str) -> int:
    """When a file is uploaded. A platform's packages may need those of noarch."""
    if repodata.is_list(name):
        return 0 if name.startswith("noarch/") else 1
    return 3 if name in (signed_list.FILE, signed_list.SIGNATURE, page.FILE) else 2


def _for_clients(url: Url) -> str:
    if url.has_secret:
        log.info("the locks and the page get --url without its login, token or query")
    plain = url.without_secrets
    return url.scheme + quote(plain[len(url.scheme) :], urls.PLAIN_MARKS, errors="surrogateescape")
