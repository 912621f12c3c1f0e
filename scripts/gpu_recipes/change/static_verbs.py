"""Our rdma-core-static, installed into the cache for `doctor verbs`."""

from pathlib import Path

from gpu_recipes.change.build import build_one
from gpu_recipes.change.changer import Changer
from gpu_recipes.channel import index as channels
from gpu_recipes.check.verbs import STATIC
from gpu_recipes.formats.conda_writer import Compression
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.pack.task import Options
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.request import make_request
from gpu_recipes.solve import tools
from gpu_recipes.util import targets, workers
from gpu_recipes.util.urls import Url


def installed(fetcher: Fetcher) -> Path | None:
    prefix = tools.private_prefix(fetcher, STATIC)
    return prefix if tools.is_complete(prefix) else None


def install(fetcher: Fetcher, channel: Path | None, source: str | None) -> None:
    """Install it from the channel (default: one in the cache), building it there if need be."""
    channel = channel or fetcher.cache.entry(fetcher.cache.user_folder("tools"), "channel")
    records = channels.records(channel, targets.host()).values()
    if not any(record["name"] == STATIC for record in records):
        recipe = catalog.find("rdma-core")
        given = {recipe.variant_key("source"): source} if source else {}
        request = make_request(recipe, catalog.default_variants(), given)
        compression = Compression(fast=True, jobs=workers.available_cores(), epoch=None)
        options = Options(channel.absolute(), compression, test=True)
        with Changer(options, fetcher) as changer:
            build_one(request, inputs_for(request, fetcher), changer)
    tools.install_once(fetcher, STATIC, (STATIC, "pkg-config"), (Url.of(channel),))
