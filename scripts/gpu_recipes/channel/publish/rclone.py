"""An rclone remote as a destination. rclone reads its own settings and credentials."""

import json
import logging
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from gpu_recipes.util import urls, versions
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.hashing import Digests
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

_OLDEST = "1.63"
"""An older rclone writes in place on a disk or over SFTP, where a client could read half a file."""
_PRIVATE = [
    *(f"--{flag}=private" for flag in ("s3-acl", "s3-bucket-acl")),
    *(f"--{flag}=private" for flag in ("gcs-object-acl", "gcs-bucket-acl")),
]
"""Flags win over rclone's settings, in which a remote may have acl = public-read."""
_OWN_OUTPUT = re.compile(r"RCLONE_(VERBOSE|QUIET|LOG_.*|SYSLOG|DUMP.*|PROGRESS.*|INTERACTIVE)")
_SECRET_VARIABLE = re.compile(
    r"(RCLONE|AWS|AZURE|OS)_.*(KEY|KEY_ID|SECRET|PASS|PASSWORD|TOKEN|URL)"
)
_NOT_SECRET = ("provider", "region", "acl", "bucket_acl", "env_auth", "endpoint", "url", "host")
_NO_SUCH_FOLDER = 3


def is_remote(text: str) -> bool:
    """As rclone tells: a colon comes before any slash, and on Windows not after a drive letter."""
    match = urls.REMOTE.match(text)
    return bool(match) and not (os.name == "nt" and re.match("[A-Za-z]:", text))


@dataclass(frozen=True, repr=False)
class Remote:
    typed: str
    fetcher: Fetcher

    def __post_init__(self) -> None:
        for key, value in self._parameters():
            is_acl = key.endswith("acl") and value not in ("private", "bucket-owner-full-control")
            if is_acl or (key == "public_access" and value):
                raise UsageError(
                    f"with that {key}, others could read the channel, which NVIDIA's EULA does not "
                    "allow. Leave it out, and give your clients access in the store's own policy."
                )

    def __str__(self) -> str:
        return urls.without_parameters(self.typed)

    own_address = ""

    def locked(self) -> AbstractContextManager[None]:
        """An object store has no lock."""
        return nullcontext()

    def sizes(self) -> dict[str, int]:
        return {entry["Path"]: int(entry["Size"]) for entry in self._listing("--max-depth=2")}

    def download(self, names: Collection[str], folder: Path) -> None:
        if names:
            self._run(["copy", "--ignore-times"], [self.typed, folder], names)

    def upload(self, folder: Path, names: Collection[str], replace: bool = True) -> None:
        # rclone would go by size and time, and an index can change in neither.
        flags = ["--ignore-times" if replace else "--ignore-existing", "--copy-links"]
        if names:
            self._run(["copy", *flags], [folder.absolute(), self.typed], names)

    def differing(self, expected: Mapping[str, Digests], downloading: Collection[str]) -> list[str]:
        """By the store's own md5, where it keeps one."""
        if not expected:
            return []
        entries = self._listing("--hash", "--hash-type=md5", names=expected)
        found = {entry["Path"]: entry.get("Hashes", {}).get("md5") or "" for entry in entries}
        if unknown := [name for name in downloading if found.get(name) == ""]:
            lines = self._run(["hashsum", "sha256", "--download"], [self.typed], unknown)
            found |= dict.fromkeys(unknown) | {line[66:]: line[:64] for line in lines.splitlines()}
        return [n for n, e in expected.items() if found.get(n) not in ("", e.md5, e.sha256)]

    def delete(self, names: Collection[str]) -> None:
        if names:
            self._run(["delete"], [self.typed], names)

    def steps_to_copy(self) -> tuple[list[list[str]], str]:
        """Into a new folder, since an older copy would keep the files that have gone."""
        folder = time.strftime("published-%Y%m%d-%H%M%S")
        return [[str(self._program), "copy", str(self), folder]], folder

    def _listing(self, *flags: str, names: Collection[str] = ()) -> list[dict[str, Any]]:
        words = ["lsjson", "--recursive", "--files-only", "--no-modtime", "--no-mimetype", *flags]
        return [*json.loads(self._run(words, [self.typed], names, if_no_folder="[]"))]

    @cached_property
    def _program(self) -> Path:
        return tools.ensure(self.fetcher, ("rclone",), (f"rclone >={_OLDEST}",), _is_recent)

    def _run(
        self,
        words: list[str],
        places: list[str | Path],
        names: Collection[str] = (),
        if_no_folder: str | None = None,
    ) -> str:
        """The output of one rclone command, which sees only the files with these `names`."""
        flags = [*_PRIVATE, "--ask-password=false", "--use-json-log"]
        flags += ["--stats=20s", "--stats-one-line", "--stats-log-level=NOTICE"]
        flags += ["--files-from-raw=-", "--no-traverse"] * bool(names)
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
            given.write(b"".join(os.fsencode(name) + b"\n" for name in names))
            given.seek(0)
            with subprocess.Popen(
                [self._program, *words, *flags, "--", *places],
                stdin=given,
                stdout=output,
                stderr=subprocess.PIPE,
                errors="replace",
                env={name: v for name, v in os.environ.items() if not _OWN_OUTPUT.fullmatch(name)},
            ) as process:
                try:
                    messages = [*filter(None, map(self._message, process.stderr or ()))]
                except BaseException:
                    process.terminate()
                    raise
            if process.returncode == _NO_SUCH_FOLDER and if_no_folder:
                return if_no_folder
            if process.returncode:
                said = "".join(f"\n  {line}" for line in [*dict.fromkeys(messages)][-3:])
                hint = "\n`rclone listremotes` shows your remotes." * ("find section" in said)
                raise Error(f"`rclone {words[0]}` failed for {self}:{said}{hint}")
            output.seek(0)
            return output.read().decode()

    def _message(self, line: str) -> str:
        """A line of rclone's log, without secrets. A long transfer's progress is logged at once."""
        try:
            entry = dict(json.loads(line))
        except (ValueError, TypeError):
            entry = {"msg": line}
        text = " ".join(f"{entry.get('object') or ''} {entry.get('msg')}".split())
        if "stats" not in entry:
            return "" if text.endswith("not found - using defaults") else self._redacted(text)
        if entry["stats"].get("transferring"):
            log.info("%s", self._redacted(text))
        return ""

    def _redacted(self, text: str) -> str:
        values = [value for key, value in self._parameters() if key not in _NOT_SECRET]
        values += (value for name, value in os.environ.items() if _SECRET_VARIABLE.fullmatch(name))
        for spelling in (json.dumps(self.typed)[1:-1], self.typed):
            text = text.replace(spelling, str(self))
        text = urls.redact(text, [Url(value) for _, value in self._parameters()])
        return urls.hide(text, values)

    def _parameters(self) -> Iterator[tuple[str, str]]:
        """Those of a connection string, as in :s3,provider=Minio,secret_access_key=KEY:bucket."""
        match = urls.REMOTE.match(self.typed)
        for key, value in urls.PARAMETER.findall(match["parameters"] if match else ""):
            yield key.lower(), value.strip("'\"")


def _is_recent(program: Path) -> bool:
    said = subprocess.run([program, "version"], capture_output=True, errors="replace", check=False)
    version = re.match(r"rclone v(\d+\.\d+)", said.stdout)
    return not version or versions.in_range(version[1], _OLDEST, "")
