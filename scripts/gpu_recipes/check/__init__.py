"""`verify`, `sbom` and `doctor`. They need no network, and the package tests use them."""
