"""A package index with a miniature CUDA that pip can install, and projects that need it."""

from pathlib import Path

from support import pretend, wheels
from support.pretend import nvidia, record

RELEASE = wheels.RELEASE
NODES = ["--cuda=12.9", "--platform=linux-64", "--glibc=2.34"]
CUBLAS, NVRTC = "nvidia-cublas-cu12", "nvidia-cuda-nvrtc-cu12"
SITE_PACKAGES = "lib/python3.12/site-packages"


def wheel(name, version, *requires, files=None, tag="py3-none-any"):
    """File name to content."""
    stem = f"{name.replace('-', '_')}-{version}"
    metadata = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
    members = {
        **(files or {f"{name.replace('-', '_')}.py": ""}),
        f"{stem}.dist-info/METADATA": "\n".join(["Metadata-Version: 2.1", *metadata, ""]),
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{stem}.dist-info/License.txt": wheels.EULA,
    }
    listed = [*members, record_name := f"{stem}.dist-info/RECORD"]
    members[record_name] = "".join(f"{path},,\n" for path in listed)
    return {f"{stem}-{tag}.whl": wheels.zipped(members)}


def toolkit(version=RELEASE):
    made = {}
    for component, files in wheels.contents().items():
        packages = {"nvidia/__init__.py": "", f"nvidia/{component}/__init__.py": ""}
        name, tag = f"nvidia-{component.replace('_', '-')}-cu12", "py3-none-manylinux2014_x86_64"
        made |= wheel(name, version, files=files | packages, tag=tag)
    return made


PROJECTS = {
    **wheel("plain", "1"),
    **wheel("torch", "2", f"{CUBLAS}=={RELEASE}", f"{NVRTC}>=12", "plain", "numpy"),
    **wheel("jax", "1", f"{CUBLAS}>=12.1"),
    **wheel("lightning", "1", "torch"),
    **wheel("numpy", "3"),
    **wheel("nvidia-ml-py", "13"),
}

FORGE = [
    *pretend.forge(blas=RELEASE),
    *(record("python", f"3.{minor}.1", "h0_cpython") for minor in (11, 12)),
    record("numpy", "2.5", depends=["python"]),
    record("pytorch", "1.5", "cpu_0", depends=["python"]),
    record("old-blas-user", "1", depends=["libcublas 12.9.1.4"]),
    nvidia("cuda-nvrtc", RELEASE),
    record("cuda-gdb", "12.9.79", license="GPL-3.0-only"),
]


def serve(site, pins, more=None):
    """The catalog has the toolkit's wheels, and the index those and the others."""
    site.publish(toolkit() | PROJECTS | (more or {}))
    wheels.write_pins(Path(pins), [wheels.pin(*file) for file in toolkit().items()])
