# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: upstream
pins:
- release: "2.0.0"
  platform: any
  blobs:
  - {name: libfabric-2.0.0.tar.bz2, sha256: 1a8e40f1f331d6ee2e9ace518c0088a78c8a838968f8601c2b77fd012a7bf0f5, url: "https://github.com/ofiwg/libfabric/releases/download/v2.0.0/libfabric-2.0.0.tar.bz2"}
- release: "2.1.0"
  platform: any
  blobs:
  - {name: libfabric-2.1.0.tar.bz2, sha256: 97df312779e2d937246d2f46385b700e0958ed796d6fed7aae77e2d18923e19f, url: "https://github.com/ofiwg/libfabric/releases/download/v2.1.0/libfabric-2.1.0.tar.bz2"}
- release: "2.2.0"
  platform: any
  blobs:
  - {name: libfabric-2.2.0.tar.bz2, sha256: ff6d05240b4a9753bb3d1eaf962f5a06205038df5142374a6ef40f931bb55ecc, url: "https://github.com/ofiwg/libfabric/releases/download/v2.2.0/libfabric-2.2.0.tar.bz2"}
- release: "2.3.1"
  platform: any
  blobs:
  - {name: libfabric-2.3.1.tar.bz2, sha256: 2e939f17ce4d30a999d0445f741d3055b19dfd894eff70450e23470fe774f35a, url: "https://github.com/ofiwg/libfabric/releases/download/v2.3.1/libfabric-2.3.1.tar.bz2"}
- release: "2.4.0"
  platform: any
  blobs:
  - {name: libfabric-2.4.0.tar.bz2, sha256: 13f508e1d770c44f872c4117d9bcbfc102dc9d7532d3292455e0e0e5ef7b3bba, url: "https://github.com/ofiwg/libfabric/releases/download/v2.4.0/libfabric-2.4.0.tar.bz2"}
- release: "2.5.0"
  platform: any
  blobs:
  - {name: libfabric-2.5.0.tar.bz2, sha256: 276019edca708dc0569cf3064a412e395ba7b1883299781caed120594f850995, url: "https://github.com/ofiwg/libfabric/releases/download/v2.5.0/libfabric-2.5.0.tar.bz2"}
- release: "2.5.1"
  platform: any
  blobs:
  - {name: libfabric-2.5.1.tar.bz2, sha256: ac34788a52b3e4a3a1ef712ec29bc4261c63dfbd9e5e4d6e202a0c3687be368d, url: "https://github.com/ofiwg/libfabric/releases/download/v2.5.1/libfabric-2.5.1.tar.bz2"}
- release: "2.6.0"
  platform: any
  blobs:
  - {name: libfabric-2.6.0.tar.bz2, sha256: 1ee2ab6eb16462c0fe7a836f9df52b8f12309dfee3f3774aa93a86f521a8e8b1, url: "https://github.com/ofiwg/libfabric/releases/download/v2.6.0/libfabric-2.6.0.tar.bz2"}
