"""`sign`: list the hashes of all that a channel serves, and sign that list."""

import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import page, repodata, served, transaction
from gpu_recipes.check import signed_list
from gpu_recipes.check.signed_list import Signed, SignedFile, SignedList, SignedPackage
from gpu_recipes.check.ssh_keygen import SshKeygen
from gpu_recipes.formats import conda_reader, package_metadata
from gpu_recipes.formats.conda_meta import CondaPath
from gpu_recipes.formats.member import Member
from gpu_recipes.util import workers
from gpu_recipes.util.errors import DataError


@dataclass(frozen=True)
class Signing:
    signed: SignedList
    changes: Mapping[str, str] | None
    """Since the earlier list, if there was one."""


def sign(channel: Path, key_file: Path, ssh_keygen: SshKeygen, jobs: int) -> Signing:
    key = ssh_keygen.key_in(key_file)
    channels.require_channel(channel)
    channels.require_writable(channel / signed_list.FILE)
    with transaction.reading(channel):
        files, changes = served.read(channel), None
        digests = files.digests(files.packages, jobs)
        # A file that was put there by hand must not be signed unseen.
        files.require_agreement(digests, "signed")
        entries = workers.run_all(lambda p: _entry(channel / p, digests[p].sha256), digests, jobs)
        signed = SignedList(
            time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            key=key.fingerprint,
            comment=key.comment,
            files=files.hashes,
            packages={p.as_posix(): entry for p, entry in zip(digests, entries, strict=True)},
        )
        with suppress(DataError):
            changes = files.changes_since(Signed.in_folder(channel).listed, digests)
        signature = ssh_keygen.sign(data := signed_list.render(signed), key_file)
        with ExitStack() as writes:
            for name, content in ((signed_list.FILE, data), (signed_list.SIGNATURE, signature)):
                writes.enter_context(repodata.replacing_shared(channel, name)).write_bytes(content)
        page.refresh(channel)
    return Signing(signed, changes)


def _entry(package: Path, sha256: str) -> SignedPackage:
    metadata = package_metadata.read(package)
    if not (config := metadata.config):
        return SignedPackage(sha256)
    paths = {**metadata.record.paths}
    if not (own := paths.pop(config.path, None)) or not own.sha256:
        raise DataError(package, f"its paths.json has no hash of {config.path}")
    if not config.is_compiled:
        return SignedPackage(sha256, own.sha256)
    with package_metadata.reading(package):
        members = (m for m in conda_reader.members(package, ("pkg",)) if m.path in paths)
        files = {member.path: _file(member, paths[member.path]) for member in members}
    return SignedPackage(sha256, own.sha256, files)


def _file(member: Member, entry: CondaPath) -> SignedFile:
    if member.kind == "link":
        return SignedFile(target=member.link_target)
    if not entry.placeholder:
        return SignedFile(entry.sha256)
    found = re.finditer(re.escape(entry.placeholder.encode()), b"".join(member.chunks))
    offsets = tuple(match.start() for match in found)
    return SignedFile(entry.sha256, "", entry.placeholder, offsets, entry.is_binary)
