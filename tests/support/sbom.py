import json

from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator


def valid_components(text):
    """Every component, at any depth, of a document that the official schema accepts."""
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(text) is None
    found = list(json.loads(text)["components"])
    for component in found:
        found += component.get("components", [])
    return {component["name"]: component for component in found}
