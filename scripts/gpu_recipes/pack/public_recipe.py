"""A recipe's data without secrets, since conda-build copies its folder into each package."""

from pathlib import Path

from gpu_recipes.util import documents, listing
from gpu_recipes.util.urls import Url


def cleaned(folder: Path) -> dict[str, str]:
    """Each file that holds a secret, by its path in the folder, with its text less the secret."""
    texts = {}
    for path in (folder / "settings.yaml", *listing.entries(folder / "pins")):
        if path.suffix.lower() in (".yaml", ".yml"):
            document = documents.read(path)
            if (public := _without_secrets(document)) != document:
                texts[path.relative_to(folder).as_posix()] = documents.dump(public)
    return texts


def _is_page(key: str, value: object) -> bool:
    """Whether it is a home page with no secret. Its #fragment, which names a section, may stay."""
    return key == "home" and str(Url(str(value))) == str(value).partition("#")[0]


def _without_secrets(value: object) -> object:
    if isinstance(value, dict):
        return {k: v if _is_page(k, v) else _without_secrets(v) for k, v in value.items()}
    if isinstance(value, list):
        return [*map(_without_secrets, value)]
    return str(Url(value)) if isinstance(value, str) else value
