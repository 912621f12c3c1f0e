"""Where the shipped recipes, the cache and the user's own recipes and pins are."""

import os
from pathlib import Path

from gpu_recipes.util import urls
from gpu_recipes.util.errors import UsageError

LIBRARY = Path(__file__).resolve().parents[1]


def repository() -> Path:
    """The folder with recipes/ and conda_build_config.yaml: the checkout, or the wheel's copy."""
    packaged = LIBRARY / "_repository"
    return packaged if packaged.is_dir() else LIBRARY.parents[1]


def cache(chosen: Path | None = None) -> Path:
    folder = chosen or os.environ.get("GPU_RECIPES_CACHE")
    if not folder:
        import platformdirs

        folder = platformdirs.user_cache_path("gpu-recipes", appauthor=False)
    return folder_in(str(folder), "--cache or GPU_RECIPES_CACHE")


def user_recipes() -> list[Path]:
    """Folders that hold the user's own recipes, each in a folder of its name."""
    folders = _no_url(os.environ.get("GPU_RECIPES_PATH", ""), "GPU_RECIPES_PATH").split(os.pathsep)
    return [folder_in(folder, "GPU_RECIPES_PATH") for folder in folders if folder]


def user_pins() -> Path | None:
    folder = os.environ.get("GPU_RECIPES_PINS")
    return folder_in(folder, "GPU_RECIPES_PINS") if folder else None


def frameworks() -> list[Path]:
    """The environment files that a bare build tries. The variable's empty value means none."""
    if (chosen := os.environ.get("GPU_RECIPES_FRAMEWORKS")) == "":
        return []
    folder = (
        folder_in(chosen, "GPU_RECIPES_FRAMEWORKS")
        if chosen
        else repository() / "recipes/environments"
    )
    if chosen and not folder.is_dir():
        raise UsageError(f"GPU_RECIPES_FRAMEWORKS names {folder}, which is not a folder")
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".yml", ".yaml"))


def folder_in(text: str, setting: str) -> Path:
    try:
        return Path(_no_url(text, setting)).expanduser().absolute()
    except RuntimeError as error:
        raise UsageError(f"{setting} is {text}, but that user has no home folder") from error


def _no_url(text: str, setting: str) -> str:
    if url := urls.url_in(text):
        raise UsageError(f"{setting} takes a folder on this machine, not the URL {url}")
    return text
