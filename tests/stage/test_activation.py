"""What activation sets and restores, in each shell, for an environment and for an extraction."""

import shutil

import pytest
from conda_package_streaming.extract import extract as unpack

from gpu_recipes.recipes.resolve import resolve
from support import real, shells, wheels
from support.demo import edit
from support.solves import plan_of

T, CXX = "targets/x86_64-linux", "bin/x86_64-conda-linux-gnu-c++"
CLANG, USES_CLANG = f"{CXX[:-3]}clang++", "etc/conda/activate.d/activate-clangxx_linux-64.sh"
FORWARD = "-forward-unknown-to-host-compiler"
ROOTS = ("CUDA_PATH", "CUDA_HOME", "CUDAToolkit_ROOT")
MINE = {"CUDA_HOME": "/opt/my (cuda) $1!", "CUDA_PATH": "", "CUDACXX": "-", "CPATH": "/a:/b"}
MINE |= {"NVCC_PREPEND_FLAGS": "-O1 -DA=b"}
LINUX = ["sh", "bash", "zsh", *(pytest.param(s, marks=pytest.mark.slow) for s in ("fish", "tcsh"))]


@pytest.fixture(scope="module", params=LINUX)
def shell(request):
    return request.param, shells.command(request.param)


def installed(prefix, release, *files, **variants):
    """The release's activation scripts, and empty files for them to look for."""
    plan = plan_of("cudatoolkit", cudatoolkit_version=release, **variants)
    outputs = resolve(plan).outputs.values()
    texts = {file.path: file.text for output in outputs for file in output.generated.activation}
    for path, text in (texts | dict.fromkeys(files, "")).items():
        (prefix / path).parent.mkdir(parents=True, exist_ok=True)
        (prefix / path).write_bytes(text.encode())
    return prefix


def changes(shell, prefix, variables):
    """What activating sets. Deactivating must undo it, even after a second activation."""
    (name, start), variables = shell, {"CONDA_PREFIX": prefix, **variables}
    on, off = (shells.conda_scripts(name, prefix, verb) for verb in ("activate", "deactivate"))
    before, during, _, after = shells.variables_after(start, [on, on, off + off], variables, prefix)
    assert after == before
    return {k: v for k, v in during.items() if before.get(k) != v and "_SAVED_" not in k}


@pytest.mark.parametrize("variables", [{}, MINE], ids=["unset", "set"])
def test_every_shell_sets_the_same_and_restores_it(shell, tmp_path, variables):
    files = ["bin/nvcc", f"{T}/bin/nvcc", f"{T}/version.json", CXX]
    prefix = installed(tmp_path / "my env (1)", "12.9.2", *files)
    flags = [f"-ccbin={prefix}/{CXX}", *filter(None, [variables.get("NVCC_PREPEND_FLAGS")])]
    assert changes(shell, prefix, variables) == {
        **dict.fromkeys(ROOTS, f"{prefix}/lib/cuda"),
        **dict.fromkeys(("CUDACXX", "CUDA_NVCC_EXECUTABLE"), f"{prefix}/bin/nvcc"),
        "CUDAHOSTCXX": f"{prefix}/{CXX}",
        "NVCC_PREPEND_FLAGS": " ".join(flags),
        "NVCC_APPEND_FLAGS": f"{FORWARD} -isystem {prefix}/include -L{prefix}/lib",
    }


def test_with_no_nvcc_a_toolchain_of_the_users_stays(shell, prefix):
    roots = dict.fromkeys(ROOTS, f"{prefix}/lib/cuda")
    toolchain = {"CMAKE_TOOLCHAIN_FILE": f"{prefix}/share/cudatoolkit/toolchain.cmake"}
    assert changes(shell, installed(prefix, "12.9.2", CXX), {}) == roots | toolchain
    assert changes(shell, prefix, {"CMAKE_TOOLCHAIN_FILE": ""}) == roots


@pytest.mark.parametrize(
    ("release", "files", "expected"),
    [
        ("13.2.0", [], {}),
        ("13.2.0", [CXX], {"CUDAHOSTCXX": CXX, "NVCC_CCBIN": CXX}),
        ("12.4.1", [CLANG], {}),
        ("12.4.1", [CLANG, USES_CLANG], {"CUDAHOSTCXX": CLANG, "NVCC_PREPEND_FLAGS": CLANG}),
        ("12.4.1", [CXX, CLANG, USES_CLANG], {"CUDAHOSTCXX": CXX, "NVCC_PREPEND_FLAGS": CXX}),
        ("12.4.1", [CXX, "etc/conda/activate.d/~cuda-nvcc_activate.sh"], {}),
    ],
)
def test_the_host_compiler_is_condas_and_is_named_once(prefix, release, files, expected):
    installed(prefix, release, f"{T}/bin/nvcc", *files, cudatoolkit_source="runfile")
    found = shells.activated("sh", prefix, {"CXX": "/usr/bin/c++"})
    names = {"CUDAHOSTCXX", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS"}
    short = {
        n: found[n].removeprefix("-ccbin=").removeprefix(f"{prefix}/") for n in names & {*found}
    }
    assert short == expected


def test_components_alone_leave_the_users_toolkit_in_place(prefix):
    """As beside PyTorch, whose part of conda-forge's compiler cannot compile."""
    installed(prefix, "12.9.2", "bin/nvcc", f"{T}/version.json", "lib/cuda/version.json", CXX)
    for script in prefix.glob("etc/conda/*/*"):
        if "cudatoolkit-version" not in script.name:
            script.unlink()
    assert changes(("sh", shells.command("sh")), prefix, MINE) == {}


@pytest.mark.slow
def test_powershell_sets_the_root_and_restores_it(tmp_path):
    files = ["Library/bin/nvcc.exe", "Library/version.json"]
    prefix = installed(tmp_path / "my env (1)", "13.2.0", *files, target_platform="win-64")
    found = changes(("pwsh", shells.command("pwsh")), prefix, {"CUDA_HOME": MINE["CUDA_HOME"]})
    assert found == dict.fromkeys(ROOTS, f"{prefix}\\Library")


@pytest.mark.parametrize("variables", [{}, MINE], ids=["unset", "set"])
def test_an_extractions_script_finds_its_folder_after_a_move(
    shell, publish, extract, prefix, variables
):
    publish()
    assert extract("--dev", "--json").json["script"] == f"{prefix}/share/cudatoolkit/activate.sh"
    (name, start), moved = shell, prefix.rename(prefix.with_name("my $cuda (1)"))
    on, off = (
        moved / f"share/cudatoolkit/{s}activate.{shells.EXTENSIONS[name]}" for s in ("", "de")
    )
    (link := prefix.with_name(f"link{on.suffix}")).symlink_to(on)
    steps = [shells.sourcing(name, [script]) for script in (f"./{link.name}", off)]
    before, during, after = shells.variables_after(start, steps, variables, prefix.parent)
    assert after == before
    assert {k: v for k, v in during.items() if before.get(k) != v and "GPU_RECIPES" not in k} == {
        **dict.fromkeys(ROOTS, f"{moved}/lib/cuda"),
        "LD_LIBRARY_PATH": f"{moved}/nvvm/lib64:{moved}/{T}/lib",
        "LIBRARY_PATH": f"{moved}/{T}/lib",
        "CPATH": f"{moved}/{T}/include" + ":/a:/b" * bool(variables),
        "PKG_CONFIG_PATH": f"{moved}/lib/pkgconfig",
    }


def test_a_copy_of_the_script_says_that_it_is_lost_and_sets_nothing(
    shell, publish, extract, prefix
):
    publish()
    extract("--core")
    assert [path for path in prefix.rglob("*") if not path.exists()] == []
    name, start = shell
    script = f"activate.{shells.EXTENSIONS[name]}"
    copy = shutil.copy(prefix / "share/cudatoolkit" / script, prefix.parent)
    lines = shells.sourcing(name, [copy]) + "/usr/bin/printenv CUDA_HOME"
    result = real.run(*start, "-c", lines, env={"CUDA_HOME": None}, expect=1)
    assert (result.stdout, "cannot find its folder" in result.stderr) == ("", True)


def test_a_library_is_extracted_for_the_toolkit_in_the_folder(
    publish, cli, extract, prefix, checkout
):
    edit(checkout / "conda_build_config.yaml", "'12.9'", "'13'")
    publish()
    extract("--core")
    command = ["extract", "nccl", "--platform=linux-64", "--prefix", prefix, "--offline"]
    assert "nvidia_nccl_cu12" in cli(*command, expect=1).err
    assert "nvidia_nccl_cu13" in cli(*command, "--variant=cudatoolkit_version=13", expect=1).err


def test_the_root_has_what_the_folder_below_targets_has(publish, cli, prefix):
    publish()
    listed = cli("build", *wheels.CHOICE, "--no-test", "--fast", "--json").json["packages"]
    for package in real.by_name(listed).values():
        unpack(package["path"], prefix)
        shutil.rmtree(prefix / "info")
    old = [path.relative_to(prefix / T) for path in (prefix / T).rglob("*") if path.is_file()]
    assert len(old) > 50
    assert all(
        (prefix / "lib/cuda" / path).read_bytes() == (prefix / T / path).read_bytes()
        for path in old
    )
    for path in ("lib64/libcudart.so", "nvvm/libdevice/libdevice.10.bc", f"{T}/include/cublas.h"):
        assert (prefix / "lib/cuda" / path).is_file()
