from argparse import Namespace
from dataclasses import replace

from gpu_recipes.catalog.rules import Part
from gpu_recipes.cli import selection
from gpu_recipes.cli.output import report
from gpu_recipes.errors import UsageError
from gpu_recipes.flows import extract


def run(arguments: Namespace) -> int:
    (request,) = selection.requests(arguments)
    if request.recipe.compiled:
        raise UsageError(f"{request.recipe.name} is compiled from source; use `gpu-recipes build`")
    if arguments.dev and request.part == Part.CORE:
        raise UsageError("--dev adds to the full toolkit, so it does not go with --core")
    if not arguments.dev:
        request = replace(request, part=min(request.part, Part.RUNTIME))
    prefix = arguments.prefix.absolute()
    plan, record = extract(request, prefix, selection.fetcher(arguments), selection.jobs(arguments))
    size, config = sum(file.size for file in record.files), prefix / record.path
    report(
        arguments,
        f"{plan}: {len(record.files)} files and links, {size / 1e6:,.0f} MB\n{config}",
        {
            **selection.summary(plan),
            "prefix": prefix,
            "config": config,
            "files": len(record.files),
            "size": size,
            "absent": [vars(absence) for absence in record.absent],
        },
    )
    return 0
