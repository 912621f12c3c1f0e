"""Two real users of one group, with one channel, one cache and one checkout."""

import shutil

import pytest

from support import real, users, wheels
from support.demo import demo_recipe
from support.packages import make_package, publish_files
from support.truth import assert_cache_is_true, assert_channel_is_complete

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("users")]


@pytest.fixture(scope="module")
def group():
    with users.group() as made:
        yield made


@pytest.fixture
def scene(group, isolated, site, tmp_path):
    """A folder that all may read, with two recipes, and a stand-in for conda-forge."""
    folder = group.folder / tmp_path.name
    for name in ("one", "two"):
        demo_recipe(folder / "mine" / name, site)
    for name, subdir in (("a", "noarch"), ("b", "linux-aarch64"), ("c", "linux-aarch64")):
        make_package(folder / name, name, subdir=subdir)
    publish_files([], folder / "forge")
    real.run("chmod", "-R", "a+rX", folder)
    return folder


def members(group, scene, umask, cache):
    env = {"GPU_RECIPES_PATH": scene / "mine", "GPU_RECIPES_CONDA_CHANNEL": scene / "forge"}
    env |= {"GPU_RECIPES_CACHE": cache} if cache else {}
    return [
        lambda *words, n=n, **options: group.run(n, umask, *words, env=env, **options)
        for n in (1, 2)
    ]


@pytest.mark.parametrize(("umask", "modes"), [(0o022, (0o775, 0o2775)), (0o077, (0o2775, 0o3775))])
def test_both_build_merge_and_remove(group, scene, site, umask, modes):
    channel, cache = map(group.shared, (scene / "channel", scene / "cache"), modes)
    first, second = members(group, scene, umask, cache)
    here = ["--channel", channel]
    first("build", "one", *here)
    second("build", "two", *here)
    second("build", "one", "--variant", "glibc_floor=2.28", *here)
    assert "dated anew" in second("build", "one", *here).stderr
    second("merge", scene / "a", scene / "b", *here)
    first("merge", scene / "c", *here)
    (scene / "env.yml").write_text("dependencies: [one]")
    (scene / "env.yml").chmod(0o644)
    for member, name in ((first, "a"), (second, "a"), (second, "b")):
        member("build", "--for", scene / "env.yml", "--name", name, *here)
    first("remove", "two*", "b", "--for=b", *here)
    second("remove", "c", *here)
    first("index", *here)
    found = users.as_root("find", channel, cache, "-type", "f", "-size", "+0", "-perm", "-o=r")
    assert bool(found.stdout) == (umask == 0o022)
    users.as_root("chmod", "-R", "o+rX", channel, cache)
    listed = {path.split("/")[1].split("-1")[0] for path in assert_channel_is_complete(channel)}
    assert listed == {"a", "one", "one-dev"}
    assert len([path for path in site.paths() if path.startswith("/files/")]) == 2
    assert_cache_is_true(cache)
    second("cache", "prune", "--all")
    assert not [*cache.glob("v1/blobs/*")]


def test_what_cannot_be_written_is_found_before_the_work(group, scene, site):
    channel, cache = (group.shared(scene / name) for name in ("channel", "cache"))
    first, second = members(group, scene, 0o022, cache)
    first("build", "one", "--no-test", "--channel", channel)
    site.requests.clear()
    for folder, mode, remedy in (
        (channel / "linux-64", "2755", "chmod g+rwxs"),
        (channel / "linux-64", "3775", "chmod -t"),
        (channel, "3775", "chmod -t"),
    ):
        users.as_root("chmod", mode, folder)
        for words in (["build", "two"], ["remove", "one*"]):
            said = second(*words, "--channel", channel, expect=1).stderr
            assert f"`{remedy} {folder}`" in said
    assert not site.requests


def test_a_home_that_cannot_be_written_says_what_to_set(group, scene):
    first, _ = members(group, scene, 0o022, None)
    said = first("build", "one", "--channel", group.shared(scene / "channel"), expect=1).stderr
    assert "GPU_RECIPES_CACHE" in said


@pytest.mark.parametrize("umask", [0o022, 0o077])
def test_both_run_the_script_of_one_checkout(group, scene, site, umask):
    checkout, homes = (group.shared(scene / name) for name in ("checkout", "homes"))
    users.as_root("install", "-d", "-m", "777", checkout / "scripts")
    for name in ("gpu-recipes", "environment.py"):
        shutil.copy(real.ROOT / "scripts" / name, checkout / "scripts")
    (checkout / "scripts/gpu_recipes.py").write_text("import needed; print('ran')")
    (scene / "pyproject.toml").write_text(wheels.NEEDING)
    users.as_root("install", "-m", "644", scene / "pyproject.toml", checkout)
    site.publish(wheels.needed())

    def run(member, home, **options):
        env = {"HOME": home, "PYTHONPATH": ""}
        return group.python_as(member, umask, checkout / "scripts/gpu-recipes", env=env, **options)

    assert run(1, homes / "1").stdout == run(2, homes / "2").stdout == "ran\n"
    assert (homes / "2").exists() == (umask == 0o077)
    if umask == 0o077:
        assert "GPU_RECIPES_VENV" in run(2, "/nonexistent", expect=1).stderr
