"""signed.json: the hashes of all that a channel serves. signed.json.sig is its ssh signature."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from gpu_recipes.check.ssh_keygen import SshKeygen
from gpu_recipes.check.subject import Finding
from gpu_recipes.util import schema
from gpu_recipes.util.errors import printable
from gpu_recipes.util.schema import Sha256

FILE, SIGNATURE, FORMAT = "signed.json", "signed.json.sig", 1


@dataclass(frozen=True)
class SignedFile:
    """A file as it is packaged, or a link."""

    sha256: Sha256 = ""
    target: str = ""
    placeholder: str = ""
    """The text that an installer replaces with the prefix."""
    offsets: tuple[int, ...] = ()
    """Where that text stands."""
    binary: bool = False
    """Whether it pads the prefix with NULs, so that no other byte moves."""


@dataclass(frozen=True)
class SignedPackage:
    sha256: Sha256
    config: Sha256 = ""
    """The hash of its config yaml, which in turn has those of its files. Empty if not ours."""
    files: Mapping[str, SignedFile] = field(default_factory=dict)
    """Those of a compiled package, which its config yaml does not list."""


@dataclass(frozen=True, kw_only=True)
class SignedList:
    format: int = FORMAT
    time: str
    key: str
    """The key's fingerprint and comment, for the page. Only the signature proves who signed."""
    comment: str = ""
    files: Mapping[str, Sha256]
    """The index, channel.yaml, the locks and the like, by their paths in the channel."""
    packages: Mapping[str, SignedPackage]
    """By SUBDIR/FILE."""


@dataclass(frozen=True)
class Signed:
    """A channel's list and its signature, as they were read. Either may be missing."""

    channel: object
    data: bytes | None
    signature: bytes | None

    @classmethod
    def in_folder(cls, folder: Path) -> "Signed":
        paths = (folder / FILE, folder / SIGNATURE)
        return cls(folder, *(path.read_bytes() if path.exists() else None for path in paths))

    def __bool__(self) -> bool:
        return not (self.data is None and self.signature is None)

    @cached_property
    def listed(self) -> SignedList:
        """The list, parsed. This checks no signature."""
        return schema.load_json(SignedList, self.data or b"", f"{self.channel}/{FILE}", FORMAT)

    def check(self, ssh_keygen: SshKeygen, signers: Path | None) -> Finding | str:
        """What is wrong with the signature, or else who signed. With no `signers`, any key does."""
        if self.data is None or self.signature is None:
            name = FILE if self.data is None else SIGNATURE
            return _finding(name, f"{self.channel} has no such file, so it is no signed channel")
        if not (key := ssh_keygen.signing_key(self.data, self.signature)):
            return _finding(FILE, "it is not the list that was signed: one of the two was changed")
        if not signers:
            return f"signed with the key {key}; only --signers tells whether that one is trusted"
        name, reason = ssh_keygen.allowed_signer(self.data, self.signature, signers)
        if not name:
            return _finding(
                FILE, f"it is signed with {key}, which {signers} does not allow{reason}"
            )
        return f"signed by {printable(name)} at {printable(self.listed.time)}, with the key {key}"


def _finding(path: str, detail: str) -> Finding:
    return Finding("", "signature", path, detail)


def render(signed: SignedList) -> bytes:
    def given(items: list[tuple[str, object]]) -> dict[str, object]:
        return {key: value for key, value in items if value}

    document = asdict(signed, dict_factory=given)
    return json.dumps({"packages": {}} | document, indent=1, sort_keys=True).encode() + b"\n"
