import json
from argparse import Namespace

from gpu_recipes.cli.output import emit
from gpu_recipes.verify import checks
from gpu_recipes.verify.sbom import bill_of_materials


def run(arguments: Namespace) -> int:
    with checks.opened(arguments.path) as subjects:
        document = bill_of_materials(subjects, arguments.path.absolute().name or "prefix")
    emit(json.dumps(document, indent=2))
    return 0
