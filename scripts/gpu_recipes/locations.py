"""Where the recipes, the cache and the user's own pins are."""

import os
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent


def repository() -> Path:
    """The folder with recipes/ and conda_build_config.yaml: the checkout, or the wheel's copy."""
    packaged = LIBRARY / "_repository"
    return packaged if packaged.is_dir() else LIBRARY.parents[1]


def cache(chosen: Path | None = None) -> Path:
    folder = chosen or os.environ.get("GPU_RECIPES_CACHE")
    if not folder:
        import platformdirs

        folder = platformdirs.user_cache_path("gpu-recipes", appauthor=False)
    return Path(folder).expanduser().absolute()


def own_pins() -> Path | None:
    folder = os.environ.get("GPU_RECIPES_PINS")
    return Path(folder).expanduser().absolute() if folder else None
