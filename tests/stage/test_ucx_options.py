"""UCX's build.sh, run over a source tree whose configure only writes down its options."""

import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.util import versions
from support import real

UCX = catalog.find("ucx")
# The first and last minor release to know each option that comes or goes; see docs/rdma.md.
KNOWN = {
    "numa": (0, 14),
    "rte": (0, 14),
    "fault-injection": (0, 14),
    "mlx5-dv": (0, 17),
    "mad": (16, 99),
    "ze": (17, 99),
    "mlx5": (18, 99),
    "efa": (19, 99),
    "doca-gpunetio": (20, 20),
    "gaudi": (21, 99),
    "gda": (21, 99),
}
EFA = ("include/infiniband/efadv.h", "lib/libefa.so")


@pytest.fixture
def options(tmp_path):
    """What configure was given, which must also be what the config yaml is told."""

    def script(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / path).chmod(0o755)

    def run(release, verbs="conda", files=EFA):
        script("source/configure", 'echo "$@" > ../configured')
        script("bin/steps", 'echo "$@" > recorded')
        for program in ("make", "patch", "doxygen"):
            script(f"bin/{program}", "")
        for name in files:
            script(f"{'verbs' if verbs == 'host' else 'prefix'}/{name}", "")
        variables = dict.fromkeys(("BUILD", "HOST", "CFLAGS", "CXXFLAGS", "CPU_COUNT"), "1")
        variables |= dict.fromkeys(("PREFIX", "BUILD_PREFIX"), tmp_path / "prefix")
        variables |= {"SRC_DIR": tmp_path, "RECIPE_DIR": UCX.folder, "PKG_VERSION": release}
        variables |= {"GPU_RECIPES_PYTHON": "steps", "ucx_gpu": "none", "ucx_verbs": verbs}
        variables |= {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
        real.run("bash", UCX.folder / "build.sh", cwd=tmp_path, env=variables)
        recorded = (tmp_path / "recorded").read_text().partition(" split ucx ")[2].strip()
        assert recorded in (tmp_path / "configured").read_text()
        return recorded.split()

    return run


@pytest.mark.parametrize("release", [pins.release for pins in UCX.shipped_pins])
def test_each_pinned_release_is_given_the_options_that_it_knows(options, release):
    named = {option.split("-", 3)[3] for option in options(release)[1:]}
    minor = versions.numbers(release)[1]
    assert named & KNOWN.keys() == {
        n for n, (first, last) in KNOWN.items() if first <= minor <= last
    }


@pytest.mark.parametrize(
    ("files", "option"), [(EFA, "--with-efa"), ((), "--without-efa"), (EFA[1:], "--without-efa")]
)
def test_efa_is_asked_for_only_where_the_hosts_verbs_have_it(options, files, option):
    assert [flag for flag in options("1.22.0", "host", files) if flag.endswith("-efa")] == [option]
