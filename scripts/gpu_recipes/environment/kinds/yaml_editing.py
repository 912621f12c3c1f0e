"""Changing a YAML lock file, so that every other value keeps its spelling and its quotes."""

import yaml

from gpu_recipes.environment.kinds.declared import HEAD, File
from gpu_recipes.util import documents


def root_of(file: File) -> yaml.Node:
    root = documents.nodes(file.text, str(file.path))
    assert root
    return root


def below(node: yaml.Node, *keys: str) -> yaml.Node:
    for key in keys:
        node = next(value for name, value in node.value if name.value == key)
    return node


def node_of(value: object) -> yaml.Node:
    node = yaml.compose(documents.dump(value), yaml.BaseLoader)
    assert node
    return node


def text_of(root: yaml.Node) -> str:
    return HEAD + yaml.serialize(root, Dumper=yaml.BaseDumper, width=1000, allow_unicode=True)
