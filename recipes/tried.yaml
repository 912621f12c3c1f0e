# The pins that have been extracted or built from the real files, as "RELEASE PLATFORM" by recipe and source.
# scripts/release-table marks them in docs/releases.md.
cudatoolkit:
  wheel: [11.8.0 linux-64, 12.9.1 linux-64, 12.9.1 linux-aarch64, 12.9.1 win-64, 13.4.3 linux-64]
  debian: [11.8.0 linux-64, 11.8.0 linux-aarch64]
