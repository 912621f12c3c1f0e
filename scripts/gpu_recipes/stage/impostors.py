"""Saying what a blob is, when it is well formed but holds none of the wanted libraries."""

from collections.abc import Sequence

from gpu_recipes.archives import formats
from gpu_recipes.download.blob import Blob
from gpu_recipes.errors import BlobError
from gpu_recipes.plan.model import Plan
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.select import any_of


def refuse_impostors(plan: Plan, blobs: Sequence[Blob], candidates: Sequence[Candidate]) -> None:
    """A deb of headers, or a patch that --core has no use for, is fine beside a useful blob."""
    useful = {each.blob for each in candidates if each.wanted.library or each.wanted.is_executable}
    expected = [each.name for each in plan.libraries if each.package in plan.staged]
    impostors = plan.rules.impostors
    for blob in (blob for blob in blobs if blob not in useful):
        label = formats.label(blob.path)
        what = [
            what
            for what, patterns in impostors.items()
            if any_of(patterns).match(blob.name) or any_of(patterns).match(label)
        ]
        if what or (expected and not useful):
            problem = f"holds no library of {plan.recipe.name} {plan.release} for {plan.target}"
            problem += f" (it is labelled {label!r})" if label else ""
            if not impostors:
                hint = "and NAME stands for libNAME.so or NAME.dll"
                raise BlobError(
                    blob.name, f"{problem}. The rules name {', '.join(expected)}, {hint}."
                )
            guess = (
                f"It is {what[0]}" if what else f"It may be {', '.join([*impostors, 'a patch'])}"
            )
            guess += "" if what else " or for another --platform"
            raise BlobError(blob.name, f"{problem}. {guess}; give the full local installer.")
