"""An explicit lock: @EXPLICIT, and then a package's URL on each line."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from packaging.utils import canonicalize_name

from gpu_recipes.channel.locks import digest_of
from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.kinds.declared import (
    HEAD,
    PREFIX,
    Choice,
    Declared,
    File,
    Kind,
    PipPart,
    Served,
    lacks_platform,
    of_lock,
    record_at,
)
from gpu_recipes.environment.kinds.requirement import location, locked_wheel
from gpu_recipes.util import urls
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import Url

MARK = "@EXPLICIT"
_PLATFORM = re.compile(r"^#\s*platform:\s*(\S+)", re.M | re.I)
_PIP = re.compile(r"#\s*pip\s+(?P<name>\S+)\s+@\s+(?P<url>[^#\s]+)(#sha256=(?P<sha256>\w+))?.*")
"""How conda-lock writes a package of pip's."""
_PACKAGE = re.compile(r"(?P<url>[^#]+?)(#(sha256:)?(?P<digest>[0-9a-f]{32}|[0-9a-f]{64}))?", re.I)


def require_platform(file: File, platform: str) -> None:
    stated = [name.lower() for name in _PLATFORM.findall(file.text)]
    if stated and platform not in stated:
        raise lacks_platform(file, platform, stated)


def _record(file: File, where: str, line: str) -> Record | None:
    if line.startswith("#") or line.upper() == MARK:
        return None
    if not (match := _PACKAGE.fullmatch(re.sub(r"\s+#.*", "", line))):
        raise DataError(where, "what follows the # is neither an md5 nor a sha256")
    digest = (match["digest"] or "").lower()
    url = location(os.path.expandvars(match["url"]), file.path.parent)
    return record_at(url, where, **{"md5" if len(digest) == 32 else "sha256": digest})


def _read(file: File, choice: Choice) -> list[Declared]:
    require_platform(file, choice.platform)
    records = [record for line in file.lines if (record := _record(file, *line))]
    if not records:
        raise DataError(file.path, f"names no package after {MARK}")
    if subdirs := {record["subdir"] for record in records} - {choice.platform, "noarch"}:
        raise lacks_platform(file, choice.platform, [*subdirs])
    pip = PipPart(variables=(*urls.variables_in(file.text),))
    for match in filter(None, (_PIP.fullmatch(line) for _, line in file.lines)):
        pip += locked_wheel(match["name"], Url(match["url"]), match["sha256"] or "")
    return [of_lock(records, pip=pip)]


def _line(record: Record) -> str:
    return f"{record['url']}#{digest_of(record)}"


def _rewrite(file: File, environments: Sequence[Served]) -> dict[Path, str]:
    """Each package of ours takes the line of the one that it replaces. The others come last."""
    (served,) = environments
    lines, waiting = list[str](), dict(served.records)
    for where, line in file.lines:
        if (record := _record(file, where, line)) and record["name"] in waiting:
            lines.append(_line(waiting.pop(record["name"])))
        elif not (
            (pip := _PIP.fullmatch(line)) and canonicalize_name(pip["name"]) in served.records
        ):
            lines.append(MARK if line.upper() == MARK else line)
    lines += map(_line, waiting.values())
    return {file.beside(served.platform): HEAD + "".join(f"{line}\n" for line in lines)}


def _command(file: File, served: Served) -> str:
    """conda would pass over the lines for pip."""
    path = str(file.beside(served.platform))
    if served.declared.pip:
        return shlex.join(["conda-lock", "install", "-p", PREFIX, path])
    return shlex.join(["conda", "create", "-p", PREFIX, "--file", path])


KIND = Kind("an explicit lock", _read, _rewrite, _command)
