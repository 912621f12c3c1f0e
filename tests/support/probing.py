import json

from gpu_recipes.check import linkage, loading, verify
from gpu_recipes.recipes import catalog
from support.real import run


def probe(prefix, *python, recipe="cudatoolkit", **options):
    """Run the package tests' probes with another Python, which may be an emulated one."""
    subjects = [s for s in verify.subjects_in(prefix, catalog.find) if s.recipe.name == recipe]
    binaries = {path: b for subject in subjects for path, b in linkage.binaries(subject).items()}
    job = json.dumps(loading.job_for(subjects, binaries, []))
    return run(*python, "-I", loading.SCRIPT, input=job, **options).stdout
