import importlib
import json
import os
import socket
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from gpu_recipes.cli.output import emit
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import UsageError

_TOPICS: dict[str, tuple[str | None, ...]] = {
    **dict.fromkeys(("cflags", "libs", "build", "source"), ("verbs",)),
    **dict.fromkeys(("specs", "environment", "platform"), ("channel",)),
    **dict.fromkeys(("cuda", "cuda_arch", "glibc", "archspec"), ("channel",)),
    "channel": ("channel", "verbs"),
    "prefix": (None, "verbs"),
}


def run(arguments: Namespace) -> int:
    for flag, topics in _TOPICS.items():
        if getattr(arguments, flag) and arguments.topic not in topics:
            words = {"specs": "a spec", "environment": "--for", "cuda_arch": "--cuda-arch"}
            word = words.get(flag, f"--{flag}")
            commands = " or ".join(
                f"`doctor {each}`" if each else "plain `doctor`" for each in topics
            )
            raise UsageError(f"{word} goes with {commands}")
    if arguments.topic:
        status: int = importlib.import_module(f"{__name__}_{arguments.topic}").run(arguments)
        return status
    from gpu_recipes.check.doctor import diagnose

    chosen = arguments.prefix or os.environ.get("CONDA_PREFIX")
    prefix = Path(os.path.abspath(chosen)) if chosen else None
    if prefix and not prefix.is_dir():
        raise UsageError(f"{prefix} is not a folder; --prefix must name an environment")
    diagnosis = diagnose(prefix)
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
