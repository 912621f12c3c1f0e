"""A CycloneDX bill of materials: each package, the vendor's components in it, and their files."""

import hashlib
import json
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from cyclonedx.contrib.license.factories import LicenseFactory
from cyclonedx.model import (
    ExternalReference,
    ExternalReferenceType,
    HashAlgorithm,
    HashType,
    Property,
    XsUri,
)
from cyclonedx.model.bom import Bom
from cyclonedx.model.component import Component, ComponentType
from cyclonedx.model.contact import OrganizationalEntity
from cyclonedx.output.json import JsonV1Dot6
from packageurl import PackageURL

from gpu_recipes import __version__
from gpu_recipes.check.files import expected_files
from gpu_recipes.check.other_channels import not_ours
from gpu_recipes.check.subject import Subject
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.config_yaml import BlobRecord, FileRecord
from gpu_recipes.recipes.catalog import AbsentRecipe
from gpu_recipes.recipes.pins import name_and_version
from gpu_recipes.util.versions import name_in


def bill_of_materials(
    subjects: Sequence[Subject], label: str, copies: Sequence[tuple[CondaRecord, str]] = ()
) -> dict[str, Any]:
    """The document for these packages, which is the same on every run.

    It repeats what the packages record. Checking their files is the job of `verify`.
    """
    root = Component(name=label, type=ComponentType.PLATFORM, bom_ref="root")
    packages = {subject.config.package: _package(subject) for subject in subjects}
    others = [*(not_ours(subjects) if subjects else ()), *copies]
    packages |= {record.name: _other_channels_package(record, why) for record, why in others}
    bom = Bom(components=packages.values())
    bom.metadata.component = root
    bom.metadata.tools.components.add(
        Component(name="gpu-recipes", version=__version__, type=ComponentType.APPLICATION)
    )
    bom.register_dependency(root, packages.values())
    for subject in subjects:
        ours = [packages[name] for name in map(name_in, subject.depends) if name in packages]
        bom.register_dependency(packages[subject.config.package], ours)
    document: dict[str, Any] = json.loads(JsonV1Dot6(bom).output_as_string())
    del document["metadata"]["timestamp"], document["serialNumber"]
    digest = hashlib.sha256(json.dumps(document).encode()).hexdigest()
    return {**document, "serialNumber": uuid.uuid5(uuid.NAMESPACE_OID, digest).urn}


def _package(subject: Subject) -> Component:
    config = subject.config
    build = subject.record.build if subject.record else ""
    qualifiers = {"build": build, "subdir": config.target.platform}
    by_blob: dict[str, list[Component]] = defaultdict(list)
    for file in expected_files(subject):
        if not file.target:
            by_blob[file.blob].append(_file(config.package, file))
    used = [blob for blob in config.blobs if blob.name in by_blob or subject.is_compiled]
    return Component(
        name=config.package,
        version=config.own_version,
        bom_ref=config.package,
        purl=PackageURL("conda", None, config.package, config.own_version, qualifiers)
        if build
        else None,
        licenses=_licences(subject),
        properties=_properties(
            platform=str(config.target),
            source=config.source,
            provided_by=" ".join(config.provided_by),
            stands_in_for=config.stands_in_for,
            absent_recipe=config.recipe if isinstance(subject.recipe, AbsentRecipe) else "",
        ),
        components=[*(_blob(subject, blob, by_blob[blob.name]) for blob in used), *by_blob[""]],
    )


def _other_channels_package(record: CondaRecord, why: str) -> Component:
    """Only its name and version, since its files cannot be traced to a vendor's download."""
    return Component(
        name=record.name,
        version=record.version,
        bom_ref=record.name,
        purl=PackageURL("conda", None, record.name, record.version, {"build": record.build}),
        properties=_properties(not_ours=why),
    )


def _blob(subject: Subject, blob: BlobRecord, files: list[Component]) -> Component:
    name, version = name_and_version(blob.name, subject.config.release)
    supplier = subject.recipe.settings.supplier
    addresses = [blob.url] if blob.url.startswith("http") else []
    return Component(
        name=name,
        version=version,
        bom_ref=f"{subject.config.package}/blob/{blob.name}",
        supplier=OrganizationalEntity(name=supplier) if supplier else None,
        licenses=_licences(subject),
        hashes=list(_hashes(blob.sha256, blob.md5)),
        external_references=[
            ExternalReference(type=ExternalReferenceType.DISTRIBUTION, url=XsUri(url))
            for url in addresses
        ],
        properties=_properties(file=blob.name, url=blob.url, vouched_by=blob.vouched_by),
        components=files,
    )


def _file(package: str, file: FileRecord) -> Component:
    before = file.changes[0].sha256_before if file.changes else ""
    return Component(
        name=file.path,
        type=ComponentType.FILE,
        bom_ref=f"{package}/file/{file.path}",
        hashes=list(_hashes(file.sha256)),
        properties=_properties(member=file.member, sha256_before=before),
    )


def _hashes(sha256: str, md5: str = "") -> Iterator[HashType]:
    for algorithm, digest in ((HashAlgorithm.SHA_256, sha256), (HashAlgorithm.MD5, md5)):
        if digest:
            yield HashType(alg=algorithm, content=digest)


def _licences(subject: Subject) -> list[Any]:
    name = subject.recipe.settings.licence_of(subject.config.release)
    name = name or (subject.record.licence if subject.record else "")
    return [LicenseFactory().make_from_string(name)] if name else []


def _properties(**values: str) -> list[Property]:
    return [Property(name=f"gpu-recipes:{key}", value=v) for key, v in values.items() if v]
