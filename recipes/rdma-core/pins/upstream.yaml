# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: upstream
pins:
- release: "44.0"
  platform: any
  blobs:
  - {name: rdma-core-v44.0.tar.gz, sha256: 4a2eec55b37ac25f25e7680a372f71c1781c23808542bd31fb68dc0448b8cba2, url: "https://github.com/linux-rdma/rdma-core/archive/v44.0.tar.gz"}
- release: "44.4"
  platform: any
  blobs:
  - {name: rdma-core-44.4.tar.gz, sha256: 7de3f50d3e11a519494efc88250ca6aef992c072d772113eb81b64e69d03e46b, url: "https://github.com/linux-rdma/rdma-core/releases/download/v44.4/rdma-core-44.4.tar.gz"}
- release: "45.0"
  platform: any
  blobs:
  - {name: rdma-core-v45.0.tar.gz, sha256: 8725cf10f05579585c9fdebdce5613120e632f204fc098a77d24f5974a0c4321, url: "https://github.com/linux-rdma/rdma-core/archive/v45.0.tar.gz"}
- release: "45.3"
  platform: any
  blobs:
  - {name: rdma-core-45.3.tar.gz, sha256: 6cb2bf25927dfbaf5acba9ae755f11beabc2983720d2eb2c4547a490bbf2ba81, url: "https://github.com/linux-rdma/rdma-core/releases/download/v45.3/rdma-core-45.3.tar.gz"}
- release: "46.0"
  platform: any
  blobs:
  - {name: rdma-core-v46.0.tar.gz, sha256: 23fd2a5a656f7d147796660c3d3728b31287bc70a3e913e28ea5da7f39269229, url: "https://github.com/linux-rdma/rdma-core/archive/v46.0.tar.gz"}
- release: "46.2"
  platform: any
  blobs:
  - {name: rdma-core-46.2.tar.gz, sha256: c59c3c79fbae6038d7c6d16b37132e433e19f4a86d41341c6b7974b830b0d4fa, url: "https://github.com/linux-rdma/rdma-core/releases/download/v46.2/rdma-core-46.2.tar.gz"}
- release: "47.0"
  platform: any
  blobs:
  - {name: rdma-core-v47.0.tar.gz, sha256: c1d84405e05e00bfd99732bdc1b8394ac1332ffd0eedbf0af99f926732f67044, url: "https://github.com/linux-rdma/rdma-core/archive/v47.0.tar.gz"}
- release: "47.1"
  platform: any
  blobs:
  - {name: rdma-core-47.1.tar.gz, sha256: 5d92058473b90be231c17220ce456837cb6da9975de498bd63b9660baa25afd6, url: "https://github.com/linux-rdma/rdma-core/releases/download/v47.1/rdma-core-47.1.tar.gz"}
- release: "48.0"
  platform: any
  blobs:
  - {name: rdma-core-v48.0.tar.gz, sha256: e78abaa3ed16771bc6c40b538fe27082429363b86b6ce47636bb57a59238b2be, url: "https://github.com/linux-rdma/rdma-core/archive/v48.0.tar.gz"}
- release: "49.0"
  platform: any
  blobs:
  - {name: rdma-core-49.0.tar.gz, sha256: 953546ad2b179f9ce68dc21eb1eb26003098ea1bf0f87a4baed45bcea134b2b4, url: "https://github.com/linux-rdma/rdma-core/releases/download/v49.0/rdma-core-49.0.tar.gz"}
- release: "49.1"
  platform: any
  blobs:
  - {name: rdma-core-49.1.tar.gz, sha256: 2e531d398073dd7ed28d95c94fa698e1a831952b508e9af93e36644dcd399936, url: "https://github.com/linux-rdma/rdma-core/releases/download/v49.1/rdma-core-49.1.tar.gz"}
- release: "50.0"
  platform: any
  blobs:
  - {name: rdma-core-50.0.tar.gz, sha256: 405b9dd551120da9d1b8944c5ad24ab1f478fb13caedf5bf0d47053a6d6e20cc, url: "https://github.com/linux-rdma/rdma-core/releases/download/v50.0/rdma-core-50.0.tar.gz"}
- release: "51.0"
  platform: any
  blobs:
  - {name: rdma-core-51.0.tar.gz, sha256: 0a4a55b1351356c2750f26ec9010e8c7370402a13c95799cb8b447cf0134dd61, url: "https://github.com/linux-rdma/rdma-core/releases/download/v51.0/rdma-core-51.0.tar.gz"}
- release: "51.1"
  platform: any
  blobs:
  - {name: rdma-core-v51.1.tar.gz, sha256: 8f641368c6963773a8ea9f9cb1008c8bf5d5c8afd92118c66f17a890f69113fa, url: "https://github.com/linux-rdma/rdma-core/archive/v51.1.tar.gz"}
- release: "52.0"
  platform: any
  blobs:
  - {name: rdma-core-52.0.tar.gz, sha256: 1f0ce5f2462c982b20d21156707076278807a7adf4d10e9142f3be4bec1b2b83, url: "https://github.com/linux-rdma/rdma-core/releases/download/v52.0/rdma-core-52.0.tar.gz"}
- release: "52.3"
  platform: any
  blobs:
  - {name: rdma-core-52.3.tar.gz, sha256: 5c3cd2a0230b329d813b7be49eef15b67647f93fae15dff169dbf10730db8505, url: "https://github.com/linux-rdma/rdma-core/releases/download/v52.3/rdma-core-52.3.tar.gz"}
- release: "53.0"
  platform: any
  blobs:
  - {name: rdma-core-v53.0.tar.gz, sha256: 06436548dadb67e8becdb524451444bf4a50d123b1777f98293d79cfc79ec341, url: "https://github.com/linux-rdma/rdma-core/archive/v53.0.tar.gz"}
- release: "53.3"
  platform: any
  blobs:
  - {name: rdma-core-53.3.tar.gz, sha256: 68ead3ec957884f7d371c7f456d18a464812669a58e9beb0df2d0d7376d5bf4f, url: "https://github.com/linux-rdma/rdma-core/releases/download/v53.3/rdma-core-53.3.tar.gz"}
- release: "54.0"
  platform: any
  blobs:
  - {name: rdma-core-v54.0.tar.gz, sha256: 2c842d80964e6c24994cef33508f26bcb06042b70643115a9d28619dc2b96f42, url: "https://github.com/linux-rdma/rdma-core/archive/v54.0.tar.gz"}
- release: "54.2"
  platform: any
  blobs:
  - {name: rdma-core-54.2.tar.gz, sha256: 5f8a12a41b2e895f270fe55cd2748cdf4f1c9c3fedb8827bbe264b9a80a4946f, url: "https://github.com/linux-rdma/rdma-core/releases/download/v54.2/rdma-core-54.2.tar.gz"}
- release: "55.0"
  platform: any
  blobs:
  - {name: rdma-core-v55.0.tar.gz, sha256: a02d128974055ffa92577e4d3889213ac180a79f05b077aeb884bafb6b46e957, url: "https://github.com/linux-rdma/rdma-core/archive/v55.0.tar.gz"}
- release: "55.1"
  platform: any
  blobs:
  - {name: rdma-core-55.1.tar.gz, sha256: 4257c3210f5f4753682294d1920e797abdeb91e783ed8e86085de1f946eb0e43, url: "https://github.com/linux-rdma/rdma-core/releases/download/v55.1/rdma-core-55.1.tar.gz"}
- release: "56.0"
  platform: any
  blobs:
  - {name: rdma-core-v56.0.tar.gz, sha256: f09c73f89e0bdcd6b794ebd888021755835eba0c1e1e6b8c66a68d2f8952c468, url: "https://github.com/linux-rdma/rdma-core/archive/v56.0.tar.gz"}
- release: "56.1"
  platform: any
  blobs:
  - {name: rdma-core-56.1.tar.gz, sha256: 63ce7f2baa7242c2dbc76375dac957c420187dd27f8c5e148efc07971ee522a8, url: "https://github.com/linux-rdma/rdma-core/releases/download/v56.1/rdma-core-56.1.tar.gz"}
- release: "57.0"
  platform: any
  blobs:
  - {name: rdma-core-57.0.tar.gz, sha256: 5f94c463c931e4a9273f366ca7cb446b54d8bd4732288ade04679886be06862d, url: "https://github.com/linux-rdma/rdma-core/releases/download/v57.0/rdma-core-57.0.tar.gz"}
- release: "57.1"
  platform: any
  blobs:
  - {name: rdma-core-57.1.tar.gz, sha256: 34ae4e915c8869f42e12896fbf033f9e8d3e7eaa30436c0d011b34ca919f2fbd, url: "https://github.com/linux-rdma/rdma-core/releases/download/v57.1/rdma-core-57.1.tar.gz"}
- release: "58.0"
  platform: any
  blobs:
  - {name: rdma-core-58.0.tar.gz, sha256: 88d67897b793f42d2004eec2629ab8464e425e058f22afabd29faac0a2f54ce4, url: "https://github.com/linux-rdma/rdma-core/releases/download/v58.0/rdma-core-58.0.tar.gz"}
- release: "58.1"
  platform: any
  blobs:
  - {name: rdma-core-58.1.tar.gz, sha256: b3be2cfa89fa0a0f0af8bf25efb9ba53fc0823f05a8d4262434a93823e6a8d91, url: "https://github.com/linux-rdma/rdma-core/releases/download/v58.1/rdma-core-58.1.tar.gz"}
- release: "59.0"
  platform: any
  blobs:
  - {name: rdma-core-59.0.tar.gz, sha256: e2c169b13b318cdc3b5ff957cd8b6dcc8bdf96dd9c5d42324129c163bb057ce5, url: "https://github.com/linux-rdma/rdma-core/releases/download/v59.0/rdma-core-59.0.tar.gz"}
- release: "59.1"
  platform: any
  blobs:
  - {name: rdma-core-59.1.tar.gz, sha256: 4491a89a721f016fac54bbfdead68cef60f1f18f5711a6844a9e2c804cd4cad6, url: "https://github.com/linux-rdma/rdma-core/releases/download/v59.1/rdma-core-59.1.tar.gz"}
- release: "60.0"
  platform: any
  blobs:
  - {name: rdma-core-v60.0.tar.gz, sha256: aa9ca1f5a9e356f770441f52254ddc70ff0a4df76a25383e422075eb730efb4b, url: "https://github.com/linux-rdma/rdma-core/archive/v60.0.tar.gz"}
- release: "60.1"
  platform: any
  blobs:
  - {name: rdma-core-60.1.tar.gz, sha256: 3c83b75d952e96461338ed6320360580660ff897c62c773bc52c36c481ed8304, url: "https://github.com/linux-rdma/rdma-core/releases/download/v60.1/rdma-core-60.1.tar.gz"}
- release: "61.0"
  platform: any
  blobs:
  - {name: rdma-core-v61.0.tar.gz, sha256: c7db745c72fca8168503b73bb0c6f0ff110a865944b7f73f791480c2bff1ab87, url: "https://github.com/linux-rdma/rdma-core/archive/v61.0.tar.gz"}
- release: "62.0"
  platform: any
  blobs:
  - {name: rdma-core-v62.0.tar.gz, sha256: 7e2db2cb97b18047a40a4054159f64e588801bcece9d5dd9be2c4aca8909f6b5, url: "https://github.com/linux-rdma/rdma-core/archive/v62.0.tar.gz"}
- release: "63.1"
  platform: any
  blobs:
  - {name: rdma-core-v63.1.tar.gz, sha256: d1bb53261b1c0ceeeb2d659a88a5b7b38f6a012550e4fea1f39385a7be4b1556, url: "https://github.com/linux-rdma/rdma-core/archive/v63.1.tar.gz"}
- release: "64.0"
  platform: any
  blobs:
  - {name: rdma-core-v64.0.tar.gz, sha256: 578ee82131b5aba9bbadaebaa624d2e873ec4103aac712ced74aedcae7bab0da, url: "https://github.com/linux-rdma/rdma-core/archive/v64.0.tar.gz"}
- release: "65.0"
  platform: any
  blobs:
  - {name: rdma-core-v65.0.tar.gz, sha256: 714881af1c875f335aee55e94e770894963af3b9bbb6c1248e4a279058dcba58, url: "https://github.com/linux-rdma/rdma-core/archive/v65.0.tar.gz"}
