import os

import yaml


def snapshot(folder):
    """Every file's content and every link's target."""
    return {
        path.relative_to(folder).as_posix(): os.readlink(path)
        if path.is_symlink()
        else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def read_config(prefix, package="cudatoolkit"):
    (path,) = [
        *prefix.glob(f"lib/{package}_config.yaml"),
        *prefix.glob(f"Library/bin/{package}_config.yaml"),
    ]
    return yaml.safe_load(path.read_text())
