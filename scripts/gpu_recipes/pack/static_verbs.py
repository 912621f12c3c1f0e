"""Our rdma-core-static, installed into the cache for `doctor verbs`."""

from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.check.verbs import STATIC
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from gpu_recipes.util import targets
from gpu_recipes.util.urls import Url


def installed(fetcher: Fetcher) -> Path | None:
    prefix = tools.private_prefix(fetcher, STATIC)
    return prefix if tools.is_complete(prefix) else None


def in_channel(channel: Path) -> bool:
    return any(r["name"] == STATIC for r in channels.records(channel, targets.host()).values())


def install(fetcher: Fetcher, channel: Path) -> None:
    tools.install_once(fetcher, STATIC, (STATIC, "pkg-config"), (Url.of(channel),))
