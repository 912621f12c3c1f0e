"""A CycloneDX bill of materials: each package, the vendor's components in it, and their files."""

import hashlib
import json
import uuid
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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

from gpu_recipes import __version__
from gpu_recipes.check import identifiers
from gpu_recipes.check.files import expected_files
from gpu_recipes.check.other_channels import not_ours
from gpu_recipes.check.subject import Subject
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.config_yaml import BlobRecord, FileRecord
from gpu_recipes.recipes.catalog import AbsentRecipe
from gpu_recipes.recipes.pins import name_and_version
from gpu_recipes.util.versions import name_in

_OTHER = "another channel's package"


def of_prefix(subjects: Sequence[Subject], label: str) -> dict[str, Any]:
    """Our packages in a prefix or a package file, and the prefix's other conda packages."""
    reasons = {record.name: why for record, why in not_ours(subjects)}
    others = (
        record for name, record in subjects[0].records.items() if name not in subjects[0].beside
    )
    return bill_of_materials(
        label,
        {subject.config.package: subject for subject in subjects},
        {record.name: (record, reasons.get(record.name, _OTHER)) for record in others},
    )


def bill_of_materials(
    label: str,
    subjects: Mapping[str, Subject],
    others: Mapping[str, tuple[CondaRecord, str]],
    wheels: Mapping[str, str] = {},
) -> dict[str, Any]:
    """The document, which is the same on every run. The mappings' keys become its references.

    `others` are the packages that are not ours, each with why it is there. `wheels` are a bundle's,
    each with its sha256. It repeats what the packages record, and checks nothing.
    """
    root = Component(name=label, type=ComponentType.PLATFORM, bom_ref="root")
    packages = {ref: _package(ref, subject) for ref, subject in subjects.items()}
    packages |= {ref: _other_package(ref, *other) for ref, other in others.items()}
    packages |= {ref: _wheel(ref, sha256) for ref, sha256 in wheels.items()}
    bom = Bom(components=packages.values())
    bom.metadata.component = root
    bom.metadata.tools.components.add(
        Component(name="gpu-recipes", version=__version__, type=ComponentType.APPLICATION)
    )
    bom.register_dependency(root, packages.values())
    # In a channel a reference is a file's path, so there no name leads to one package.
    depends = {ref: subject.depends for ref, subject in subjects.items()}
    for ref, specs in (depends | {ref: other[0].depends for ref, other in others.items()}).items():
        if needed := [packages[name] for name in map(name_in, specs) if name in packages]:
            bom.register_dependency(packages[ref], needed)
    document: dict[str, Any] = json.loads(JsonV1Dot6(bom).output_as_string())
    del document["metadata"]["timestamp"], document["serialNumber"]
    digest = hashlib.sha256(json.dumps(document).encode()).hexdigest()
    return {**document, "serialNumber": uuid.uuid5(uuid.NAMESPACE_OID, digest).urn}


def _package(ref: str, subject: Subject) -> Component:
    config = subject.config
    by_blob: dict[str, list[Component]] = defaultdict(list)
    for file in expected_files(subject):
        if not file.target:
            by_blob[file.blob].append(_file(ref, file))
    used = [blob for blob in config.blobs if blob.name in by_blob or subject.is_compiled]
    return Component(
        name=config.package,
        version=config.own_version,
        bom_ref=ref,
        purl=identifiers.conda_purl(subject.record) if subject.record else None,
        licenses=_licences(subject),
        properties=_properties(
            platform=str(config.target),
            source=config.source,
            provided_by=" ".join(config.provided_by),
            stands_in_for=config.stands_in_for,
            absent_recipe=config.recipe if isinstance(subject.recipe, AbsentRecipe) else "",
        ),
        components=[
            *(_blob(ref, subject, blob, by_blob[blob.name]) for blob in used),
            *by_blob[""],
        ],
    )


def _other_package(ref: str, record: CondaRecord, why: str) -> Component:
    """Without its files, since those cannot be traced to a vendor's download."""
    return Component(
        name=record.name,
        version=record.version,
        bom_ref=ref,
        purl=identifiers.conda_purl(record),
        licenses=[LicenseFactory().make_from_string(record.licence)] if record.licence else [],
        properties=_properties(not_ours=why),
    )


def _wheel(ref: str, sha256: str) -> Component:
    purl = identifiers.wheel_purl(name := ref.rpartition("/")[2])
    return Component(
        name=purl.name if purl else name,
        version=purl.version if purl else None,
        bom_ref=ref,
        purl=purl,
        hashes=list(_hashes(sha256)),
    )


def _blob(ref: str, subject: Subject, blob: BlobRecord, files: list[Component]) -> Component:
    purl = identifiers.blob_purl(blob, subject.config, subject.recipe)
    supplier = subject.recipe.settings.supplier
    addresses = [blob.url] if blob.url.startswith("http") else []
    return Component(
        name=name_and_version(blob.name, subject.config.release)[0],
        version=purl.version,
        bom_ref=f"{ref}/blob/{blob.name}",
        purl=purl,
        cpe=identifiers.blob_cpe(blob, subject.config, subject.recipe),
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


def _file(ref: str, file: FileRecord) -> Component:
    before = file.changes[0].sha256_before if file.changes else ""
    return Component(
        name=file.path,
        type=ComponentType.FILE,
        bom_ref=f"{ref}/file/{file.path}",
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
