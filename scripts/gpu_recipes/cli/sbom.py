import json
from argparse import Namespace

from gpu_recipes.check import verify
from gpu_recipes.check.sbom import bill_of_materials
from gpu_recipes.cli.output import emit


def run(arguments: Namespace) -> int:
    with verify.opened(arguments.path) as subjects:
        document = bill_of_materials(subjects, arguments.path.absolute().name or "prefix")
    emit(json.dumps(document, indent=2))
    return 0
