"""Making and checking signatures with `ssh-keygen -Y`."""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError, Error, UsageError

NAMESPACE = "gpu-recipes"
"""A signature counts only in its namespace, so one that the key made for git does not pass."""
_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]+")
_SIGNERS_LINE = "a name and then a public key, as in `team@example.org ssh-ed25519 AAAA...`"


@dataclass(frozen=True)
class Key:
    fingerprint: str
    comment: str


@dataclass(frozen=True)
class SshKeygen:
    program: Path

    @classmethod
    def find(cls, fetcher: Fetcher) -> "SshKeygen":
        """The one on PATH, unless that is from before OpenSSH 8.2, as on RHEL 8."""

        def is_recent(program: Path) -> bool:
            said = cls(program)._run("-Y", "find-principals").stderr
            return "Too few arguments for find-principals" in said

        return cls(tools.ensure(fetcher, ("ssh-keygen",), ("openssh >=8.2",), is_recent))

    def key_in(self, file: Path) -> Key:
        if not file.is_file():
            raise UsageError(f"{file} is not a file; --key must name an ssh key")
        result = self._run("-l", "-E", "sha256", "-f", file.absolute())
        if not (match := re.fullmatch(r"\d+ (SHA256:\S+) (.*) \(.*\)\n", result.stdout)):
            raise Error(f"{file} is not one ssh key: {_said(result) or 'it holds several'}")
        return Key(match[1], "" if match[2] == "no comment" else match[2])

    def sign(self, data: bytes, key: Path) -> bytes:
        """`key` is a private key, or the public one of a key that is in the agent."""
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "list")).write_bytes(data)
            # The terminal stays attached, since a key may need its passphrase, or a touch.
            words = ["-q", "-Y", "sign", "-n", NAMESPACE, "-f", str(key.absolute()), str(file)]
            if subprocess.run(
                [self.program, *words], stdout=subprocess.DEVNULL, check=False
            ).returncode:
                raise Error(
                    f"ssh-keygen cannot sign with {key}, so nothing was changed. Give a private "
                    "key that only you can read, or the .pub of one that `ssh-add -l` lists."
                )
            return file.with_suffix(".sig").read_bytes()

    def signing_key(self, data: bytes, signature: bytes) -> str:
        """The fingerprint of the key that signed just these bytes, or "" if none did."""
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "signature")).write_bytes(signature)
            result = self._run("-Y", "check-novalidate", "-n", NAMESPACE, "-s", file, data=data)
        found = None if result.returncode else _FINGERPRINT.search(result.stdout)
        return found[0] if found else ""

    def allowed_signer(self, data: bytes, signature: bytes, signers: Path) -> tuple[str, str]:
        """The name under which the file accepts the signature. Or "", with any reason it gives."""
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "signature")).write_bytes(signature)
            # ssh-keygen itself reads neither a byte-order mark nor UTF-16.
            (allowed := Path(folder, "signers")).write_bytes(_signers_in(signers).encode())
            found = self._run("-Y", "find-principals", "-f", allowed, "-s", file)
            said = found.stderr
            for name in found.stdout.splitlines():
                words = ("-Y", "verify", "-n", NAMESPACE, "-f", allowed, "-I", name, "-s", file)
                if not (result := self._run(*words, data=data)).returncode:
                    return name, ""
                said += result.stderr
        if bad := re.search(r"signers:(\d+): ((?:invalid|missing|bad) .*\S)", said):
            raise DataError(f"{signers}, line {bad[1]}", f"{bad[2]}; expected {_SIGNERS_LINE}")
        return "", "".join(re.findall(r"signers:\d+(: .*\S)", said)[:1])

    def _run(self, *words: str | Path, data: bytes = b"") -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryFile() as file:
            file.write(data)
            file.seek(0)
            return subprocess.run(
                [self.program, *words],
                stdin=file,
                capture_output=True,
                errors="replace",
                env={**os.environ, "SSH_ASKPASS_REQUIRE": "never"},
                check=False,
            )


def _signers_in(path: Path) -> str:
    # Some releases of ssh-keygen call a blank line faulty.
    lines = [line.strip() or "#" for line in documents.read_text(path).split("\n")]
    if all(line.startswith("#") for line in lines):
        raise DataError(path, f"names no signer; each line is {_SIGNERS_LINE}")
    return "\n".join(lines) + "\n"


def _said(result: subprocess.CompletedProcess[str]) -> str:
    return " ".join(result.stderr.split())
