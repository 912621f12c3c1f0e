import shlex
from argparse import Namespace

from gpu_recipes import targets
from gpu_recipes.cli import selection
from gpu_recipes.cli.output import report
from gpu_recipes.conda.build import Built, Options, build
from gpu_recipes.conda.prerequisites import with_prerequisites
from gpu_recipes.conda.repack import Compression, source_date_epoch
from gpu_recipes.download.solver import conda_channel
from gpu_recipes.errors import UsageError, redact
from gpu_recipes.inputs.resolve import resolve


def run(arguments: Namespace) -> int:
    channel, fetcher = arguments.channel.absolute(), selection.fetcher(arguments)
    if channel.exists() and not channel.is_dir():
        raise UsageError(f"{channel} is a file; --channel must name a folder")
    compression = Compression(arguments.fast, selection.jobs(arguments), source_date_epoch())
    options = Options(channel, compression, not arguments.no_test, arguments.verbose)
    # Every request is resolved first, so that a typo in the last costs no build of the first.
    requests = selection.requests(arguments)
    if options.test:
        requests = with_prerequisites(requests, channel)
    resolved = [(resolve(each, fetcher), each.variants) for each in requests]
    results, just_built = list[Built](), dict[str, str]()
    for inputs, variants in resolved:
        results.append(build(inputs, {**variants, **just_built}, options, fetcher))
        if (recipe := inputs.plan.recipe).compiled:
            _, version, string = _main_spec(results[-1]).split("=")
            just_built |= {
                recipe.variant_key("version"): version,
                recipe.variant_key("build"): string,
            }

    packages = [
        {
            **selection.summary(result.plan),
            **dict(zip(("name", "version", "build"), path.stem.rsplit("-", 2), strict=True)),
            "path": path,
            "size": path.stat().st_size,
            "reused": result.reused,
        }
        for result in results
        for path in result.packages
    ]
    install = ["conda", "install", "-c", channel.as_uri(), "-c", redact(conda_channel())]
    command = shlex.join([*install, *map(_main_spec, results)])
    target = results[0].plan.target
    where = "" if target.platform == targets.host() else f" on {target}"
    lines = [*(str(each["path"]) for each in packages), f"Install{where} with:", f"  {command}"]
    report(
        arguments, "\n".join(lines), {"channel": channel, "packages": packages, "install": command}
    )
    return 0


def _main_spec(result: Built) -> str:
    """The package named like the recipe, or the only one built."""
    specs = [path.stem.rsplit("-", 2) for path in result.packages]
    return "=".join(next((spec for spec in specs if spec[0] == result.plan.recipe.name), specs[0]))
