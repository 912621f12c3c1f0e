"""A folder of links to the host's verbs headers and libraries, and to nothing else of the host's.

With /usr/include itself on the search path, the host's glibc headers would replace the sysroot's.
"""

from pathlib import Path

from gpu_recipes.doctor import verbs
from gpu_recipes.errors import Error

_HEADERS = ("infiniband", "rdma")
_LIBRARIES = ("libibverbs.so*", "librdmacm.so*", "libmlx5.so*", "libefa.so*")


def link_into(folder: Path) -> verbs.Lookup:
    answer = verbs.find()
    if not answer.verbs:
        reasons = "; ".join(f"{step}: {why}" for step, why in answer.passed_over.items())
        raise Error(f"no libibverbs to build against ({reasons})")
    for name, home, patterns in (
        ("include", answer.verbs.include_dir, _HEADERS),
        ("lib", answer.verbs.lib_dir, _LIBRARIES),
    ):
        (folder / name).mkdir(parents=True)
        for path in (path for pattern in patterns for path in Path(home).glob(pattern)):
            (folder / name / path.name).symlink_to(path)
    return answer
