import os

import yaml

from gpu_recipes.formats import config_yaml


def snapshot(folder):
    """Every file's content and every link's target."""
    return {
        path.relative_to(folder).as_posix(): os.readlink(path)
        if path.is_symlink()
        else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def packages_in(folder):
    return {name: data for name, data in snapshot(folder).items() if name.endswith(".conda")}


def read_config(prefix, package="cudatoolkit"):
    (path,) = [
        *prefix.glob(f"lib/{package}_config.yaml"),
        *prefix.glob(f"Library/bin/{package}_config.yaml"),
    ]
    return yaml.load(path.read_text(), yaml.CSafeLoader)


def made_up_config(name, release, source, **fields):
    blob = config_yaml.BlobRecord(
        name="a", size=1, md5="0" * 32, sha256="0" * 64, source=source, vouched_by="checksums"
    )
    fields = {"platform": "linux-64", "blobs": (blob,), **fields}
    return config_yaml.Config(recipe=name, package=name, release=release, source=source, **fields)


def write_compiled_config(prefix, name, files=()):
    record = made_up_config(name, "1.0", "debian", files=files)
    (prefix / record.path).write_text(config_yaml.render(record))
