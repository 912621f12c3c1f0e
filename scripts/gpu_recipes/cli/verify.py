from argparse import Namespace
from dataclasses import asdict

from gpu_recipes.check import verify
from gpu_recipes.cli.output import report


def run(arguments: Namespace) -> int:
    with verify.opened(arguments.path) as subjects:
        found = verify.check(subjects, arguments.jobs, run=not arguments.no_run)
    data = {"path": arguments.path.absolute(), "ok": not found.findings, **asdict(found)}
    report(arguments, verify.describe(found), data)
    return 1 if found.findings else 0
