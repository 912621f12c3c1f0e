from argparse import Namespace
from dataclasses import asdict

from gpu_recipes.cli.output import report
from gpu_recipes.verify import checks


def run(arguments: Namespace) -> int:
    with checks.opened(arguments.path) as subjects:
        found = checks.check(subjects, arguments.jobs, run=not arguments.no_run)
    data = {"path": arguments.path.absolute(), "ok": not found.findings, **asdict(found)}
    report(arguments, checks.describe(found), data)
    return 1 if found.findings else 0
