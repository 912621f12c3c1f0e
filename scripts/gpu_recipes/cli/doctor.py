import json
import os
import socket
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from gpu_recipes.cli.output import emit
from gpu_recipes.documents import table
from gpu_recipes.errors import UsageError


def run(arguments: Namespace) -> int:
    if arguments.topic:
        from gpu_recipes.cli import doctor_verbs

        return doctor_verbs.run(arguments)
    from gpu_recipes.doctor.node import diagnose

    if any(getattr(arguments, flag) for flag in ("cflags", "libs", "build", "source", "channel")):
        raise UsageError("--cflags, --libs, --build, --source and --channel go with `doctor verbs`")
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
