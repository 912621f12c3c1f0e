"""The outputs and blobs for a step that conda-build runs.

`gpu-recipes build` hands them over. Under plain conda-build they are resolved and fetched here.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

import psutil

from gpu_recipes.net.blob import Blob
from gpu_recipes.net.cache import Cache
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.pack import handoff, public_recipe
from gpu_recipes.recipes import build_config, build_table, catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.request import make_request
from gpu_recipes.util.errors import Error, OldRecipeError

_SETTINGS = re.compile(
    r"PIP_.*|.*_PROXY|(REQUESTS|CURL)_CA_BUNDLE|SSL_CERT_.*|NETRC|XDG_.*|GPU_RECIPES_.*"
    r"|DEBUG_INSTALLER_PATH|NVTOOLSEXT_INSTALL_PATH|APT_CONFIG",
    re.I,
)


def recipe_inputs(name: str, folder: Path) -> tuple[Release, list[Blob], Fetcher]:
    if handed := handoff.read():
        # Offline, the fetcher only finds the tools that `gpu-recipes build` has installed.
        return handed[0], handed[1], Fetcher(Cache(handed[2]), offline=True)

    restore_settings()
    # This copy of the library lies in conda-build's work folder, far from the other recipes.
    os.environ["GPU_RECIPES_PATH"] = os.environ.get("GPU_RECIPES_SHIPPED") or str(folder.parent)
    recipe = catalog.at(name, folder)
    if build_table.has_old_table(recipe):
        raise OldRecipeError(folder, "an earlier release wrote its meta.yaml")
    variants = _variants(recipe)
    request = make_request(
        recipe, variants, {k: os.environ[k] for k in variants if k in os.environ}
    )
    if private := public_recipe.cleaned(folder):
        raise Error(
            f"{', '.join(private)} has a URL with a login, a token or a query, and conda-build "
            "would copy it into the package. Use `gpu-recipes build`, or move the secret to .netrc "
            "or GPU_RECIPES_PINS."
        )
    _require_current_table(request.plan())
    fetcher = Fetcher.from_environment()
    inputs = inputs_for(request, fetcher)
    return inputs.release, inputs.fetch(fetcher), fetcher


def restore_settings() -> None:
    """Take the user's network settings from the conda-build process that started this one.

    conda-build clears the environment of build scripts. Its `script_env` would bring variables
    back, but prints their values, and an index or proxy URL may hold a password.
    """
    # conda-build sets this for every build script. The user's own value comes back below.
    os.environ.pop("PIP_NO_INDEX", None)
    with suppress(psutil.Error):
        for process in psutil.Process().parents():
            environment = process.environ()
            # Pass over the build script's own processes. Its shell is started with
            # CONDA_BUILD_STATE, and sets CONDA_BUILD for its children.
            if {"CONDA_BUILD", "CONDA_BUILD_STATE"}.isdisjoint(environment):
                os.environ.update({k: v for k, v in environment.items() if _SETTINGS.fullmatch(k)})
                return


def _variants(recipe: Recipe) -> dict[str, str]:
    """The variants' defaults. conda-build passes only those that some file or flag has set."""
    defaults = {"target_platform": "", **build_config.COMMON}
    for key in (recipe.variant_key, catalog.toolkit_key):
        defaults |= {key("version"): "newest", key("source"): "auto"}
    defaults |= {key: values[0] for key, values in recipe.settings.variants.items()}
    others = [key for rule in recipe.settings.refuse for key in rule.when]
    others += recipe.covers
    if isinstance(recipe, CompiledRecipe):
        others += (key for promise in recipe.rules.promises for key in promise.when)
    return defaults | {key: os.environ[key] for key in others if key in os.environ}


def _require_current_table(plan: Plan) -> None:
    """Refuse a stale table, which would give the packages wrong names or relations."""
    if os.environ["GPU_RECIPES_DIGEST"] != build_table.digest_of(plan):
        raise Error(
            f"{build_table.FOLDER}/ does not describe {plan} as the recipe is now. Write it again "
            f"with `gpu-recipes update {plan.recipe.name} --offline`, or use `gpu-recipes build`."
        )
