"""Where the shipped recipes, the cache and the user's own recipes and pins are."""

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


def own_recipes() -> list[Path]:
    """Folders that hold the user's own recipes, each in a folder of its name."""
    named = filter(None, os.environ.get("GPU_RECIPES_PATH", "").split(os.pathsep))
    return [Path(folder).expanduser().absolute() for folder in named]


def own_pins() -> Path | None:
    folder = os.environ.get("GPU_RECIPES_PINS")
    return Path(folder).expanduser().absolute() if folder else None
