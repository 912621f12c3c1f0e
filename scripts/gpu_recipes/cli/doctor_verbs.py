import shlex
from argparse import Namespace
from dataclasses import asdict, fields
from pathlib import Path

from gpu_recipes.check import verbs
from gpu_recipes.cli.output import report
from gpu_recipes.formats.conda_writer import Compression
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.pack import static_verbs
from gpu_recipes.pack.flow import build
from gpu_recipes.pack.task import Options
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.request import make_request
from gpu_recipes.util import workers
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.urls import Url

_BUILD = "gpu-recipes doctor verbs --build"


def run(arguments: Namespace) -> int:
    channel = _channel(arguments)
    fetcher = Fetcher.from_environment(arguments.cache)
    answer = verbs.find(static_verbs.installed(fetcher))
    if not answer.verbs and arguments.build:
        channel = channel or fetcher.cache.entry(fetcher.cache.own("tools"), "channel")
        _build_static(arguments, channel, fetcher)
        answer = verbs.find(static_verbs.installed(fetcher))
    found = answer.verbs
    passed_over = [(f"not {step}", why) for step, why in answer.passed_over.items()]
    if not found and not arguments.json:
        raise Error(f"no verbs library to link\n{table(passed_over)}\nBuild ours with: {_BUILD}")
    facts = asdict(found) if found else dict.fromkeys(f.name for f in fields(verbs.Verbs))
    data = {
        **facts,
        "ofed_version": answer.ofed_version,
        "passed_over": [{"provider": p, "reason": why} for p, why in answer.passed_over.items()],
        "command": None if found else _BUILD,
    }
    if asked := [name for name in ("cflags", "libs") if getattr(arguments, name)]:
        text = shlex.join(flag for name in asked for flag in facts[name] or ())
    else:
        rows = [(k, v if isinstance(v, str) else shlex.join(v or ())) for k, v in facts.items()]
        text = table([*rows, ("ofed_version", answer.ofed_version or "-"), *passed_over])
    report(arguments, text, data)
    return 0 if found else 1


def _channel(arguments: Namespace) -> Path | None:
    """The parser allows several and URLs, for `doctor channel`."""
    places: list[Url | Path] = [*dict.fromkeys(filter(None, arguments.channel or ()))]
    if len(places) > 1:
        given = " and ".join(map(str, places))
        raise UsageError(f"`doctor verbs` takes one --channel, but is given {given}")
    if isinstance(place := next(iter(places), None), Url):
        raise UsageError(f"--channel: expected a path on this machine, not the URL {place}")
    return place


def _build_static(arguments: Namespace, channel: Path, fetcher: Fetcher) -> None:
    if not static_verbs.in_channel(channel):
        recipe = catalog.find("rdma-core")
        given = {recipe.variant_key("source"): arguments.source} if arguments.source else {}
        request = make_request(recipe, catalog.default_variants(), given)
        compression = Compression(fast=True, jobs=workers.available_cores(), epoch=None)
        options = Options(channel.absolute(), compression, test=True)
        build(inputs_for(request, fetcher), options, fetcher)
    static_verbs.install(fetcher, channel)
