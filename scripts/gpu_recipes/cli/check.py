"""The commands that check packages and nodes: `verify`, `sbom` and `doctor`."""

import json
import os
import shlex
import sys
from argparse import Namespace
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.cli.output import emit, report
from gpu_recipes.cli.values import CHANNEL, NODE_FLAGS
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.urls import Url

if TYPE_CHECKING:
    from gpu_recipes.check import doctor
    from gpu_recipes.check.fabric import diagnosis as fabric

_TOPICS: dict[str, tuple[str | None, ...]] = {
    **dict.fromkeys(("cflags", "libs", "build", "source"), ("verbs",)),
    **dict.fromkeys(("specs", "environment", "parts", "python", "platform"), ("channel",)),
    **dict.fromkeys(NODE_FLAGS, ("channel",)),
    "channel": ("channel", "verbs"),
    "prefix": (None, "fabric", "verbs"),
}
"""The topics of `doctor` that each flag goes with. None stands for plain `doctor`."""
_BUILD = "gpu-recipes doctor verbs --build"


def run_verify(arguments: Namespace) -> int:
    from gpu_recipes.channel.verification import Verification
    from gpu_recipes.check import verify
    from gpu_recipes.net.fetcher import Fetcher

    if arguments.channel and not arguments.signers:
        raise UsageError("--channel names the signed list, so it goes with --signers FILE")
    if arguments.blob_dir and not arguments.vendor:
        raise UsageError("--blob-dir goes with --vendor")
    if arguments.offline and isinstance(arguments.channel, Url):
        raise UsageError("with --offline, --channel must name a folder that has the signed list")
    result = Verification(
        lambda: Fetcher.from_environment(arguments.cache, arguments.blob_dir, arguments.offline),
        arguments.jobs,
        run=not arguments.no_run,
        signers=arguments.signers,
        signed_in=arguments.channel,
        against_vendor=arguments.vendor,
    ).of(arguments.path, CHANNEL)
    data = {"path": arguments.path.absolute(), "ok": not result.findings, **asdict(result)}
    report(arguments, verify.describe(result), data)
    return 1 if result.findings else 0


def run_sbom(arguments: Namespace) -> int:
    from gpu_recipes.channel import sbom

    emit(json.dumps(sbom.of(arguments.path), indent=2))
    return 0


def run_doctor(arguments: Namespace) -> int:
    for flag, topics in _TOPICS.items():
        if getattr(arguments, flag) and arguments.topic not in topics:
            words = {"specs": "a spec", "environment": "--for", "cuda_arch": "--cuda-arch"}
            words["parts"] = "--environment"
            word = words.get(flag, f"--{flag}")
            commands = " or ".join(
                f"`doctor {topic}`" if topic else "plain `doctor`" for topic in topics
            )
            hint = "; name an environment with --prefix" * (flag == "specs")
            raise UsageError(f"{word} goes with {commands}{hint}")
    if arguments.topic == "channel":
        from gpu_recipes.cli.environment import run_doctor_channel

        return run_doctor_channel(arguments)
    return _doctor_verbs(arguments) if arguments.topic == "verbs" else _doctor_node(arguments)


def _doctor_node(arguments: Namespace) -> int:
    import socket

    chosen = arguments.prefix or os.environ.get("CONDA_PREFIX")
    prefix = Path(os.path.abspath(chosen)) if chosen else None
    if prefix and not prefix.is_dir():
        raise UsageError(f"{prefix} is not a folder; --prefix must name an environment")
    diagnosis = _diagnosis(prefix, arguments.topic)
    ok = all(finding.status != "fault" for finding in diagnosis.findings)
    if arguments.json:
        # One line, so that the answers of a cluster's nodes can be concatenated.
        head = {"host": socket.gethostname(), "prefix": prefix and str(prefix), "ok": ok}
        emit(json.dumps({**head, **asdict(diagnosis)}))
    else:
        rows = [("TOPIC", "STATUS", "FINDING")]
        for finding in diagnosis.findings:
            rows.append((finding.topic, finding.status, finding.summary))
            rows += [("", "", f"-> {finding.remedy}")] if finding.remedy else []
        emit(table(rows))
    return 0 if ok else 1


def _diagnosis(prefix: Path | None, topic: str | None) -> "doctor.Diagnosis | fabric.Diagnosis":
    if topic != "fabric":
        from gpu_recipes.check import doctor

        return doctor.diagnose(prefix)
    if sys.platform != "linux":
        raise UsageError("`doctor fabric` runs only on Linux")
    if prefix and not (prefix / "lib").is_dir():
        raise UsageError(f"{prefix} has no lib folder; --prefix must name an environment")
    from gpu_recipes.check.fabric import diagnosis as fabric

    return fabric.diagnose(prefix)


def _doctor_verbs(arguments: Namespace) -> int:
    from gpu_recipes.change import static_verbs
    from gpu_recipes.check import verbs
    from gpu_recipes.net.fetcher import Fetcher

    channel = _channel(arguments)
    fetcher = Fetcher.from_environment(arguments.cache)
    lookup = verbs.find(static_verbs.installed(fetcher))
    if not lookup.verbs and arguments.build:
        static_verbs.install(fetcher, channel, arguments.source)
        lookup = verbs.find(static_verbs.installed(fetcher))
    library = lookup.verbs
    passed_over = [(f"not {step}", why) for step, why in lookup.passed_over.items()]
    if not library and not arguments.json:
        raise Error(f"no verbs library to link\n{table(passed_over)}\nBuild ours with: {_BUILD}")
    values = asdict(library) if library else dict.fromkeys(f.name for f in fields(verbs.Verbs))
    data = {
        **values,
        "ofed_version": lookup.ofed_version,
        "passed_over": [{"provider": p, "reason": why} for p, why in lookup.passed_over.items()],
        "command": None if library else _BUILD,
    }
    if asked := [name for name in ("cflags", "libs") if getattr(arguments, name)]:
        text = shlex.join(flag for name in asked for flag in values[name] or ())
    else:
        rows = [(k, v if isinstance(v, str) else shlex.join(v or ())) for k, v in values.items()]
        text = table([*rows, ("ofed_version", lookup.ofed_version or "-"), *passed_over])
    report(arguments, text, data)
    return 0 if library else 1


def _channel(arguments: Namespace) -> Path | None:
    """The --channel of `doctor verbs`. The parser also allows what only `doctor channel` takes."""
    places: list[Url | Path] = [*dict.fromkeys(filter(None, arguments.channel or ()))]
    if len(places) > 1:
        given = " and ".join(map(str, places))
        raise UsageError(f"`doctor verbs` takes one --channel, but is given {given}")
    if isinstance(place := next(iter(places), None), Url):
        raise UsageError(f"--channel: expected a path on this machine, not the URL {place}")
    return place
