# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: runfile
pins:
- release: "9.2.88"
  platform: linux-64
  blobs:
  - {name: cuda_9.2.88_396.26_linux, sha256: 8d02cc2a82f35b456d447df463148ac4cc823891be8820948109ad6186f2667c, url: "https://developer.nvidia.com/compute/cuda/9.2/Prod/local_installers/cuda_9.2.88_396.26_linux"}
  - {name: cuda_9.2.88.1_linux, url: "https://developer.nvidia.com/compute/cuda/9.2/Prod/patches/1/cuda_9.2.88.1_linux", patch: true}
- release: "9.2.148"
  platform: linux-64
  blobs:
  - {name: cuda_9.2.148_396.37_linux, sha256: f5454ec2cfdf6e02979ed2b1ebc18480d5dded2ef2279e9ce68a505056da8611, md5: 8303cdf46904e6dea8d5d641b0b46f0d, url: "https://developer.nvidia.com/compute/cuda/9.2/Prod2/local_installers/cuda_9.2.148_396.37_linux"}
  - {name: cuda_9.2.148.1_linux, sha256: 9c8a2af575af998dfa2f9050c78b14d92dc8fd65946ee20236b32afd3da1a6cf, url: "https://developer.nvidia.com/compute/cuda/9.2/Prod2/patches/1/cuda_9.2.148.1_linux", patch: true}
- release: "10.0.130"
  platform: linux-64
  blobs:
  - {name: cuda_10.0.130_410.48_linux, sha256: 92351f0e4346694d0fcb4ea1539856c9eb82060c25654463bfd8574ec35ee39a, md5: 9375304c8dc8d42e7f9a9ae37e80b42b, url: "https://developer.nvidia.com/compute/cuda/10.0/Prod/local_installers/cuda_10.0.130_410.48_linux"}
- release: "10.1.105"
  platform: linux-64
  blobs:
  - {name: cuda_10.1.105_418.39_linux.run, sha256: 33ac60685a3e29538db5094259ea85c15906cbd0f74368733f4111eab6187c8f, url: "https://developer.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.105_418.39_linux.run"}
- release: "10.1.105"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_10.1.105_418.39_linux_ppc64le.run, sha256: b81290b834483847e317ff4eafacc14d96bae8ad873aa9b1adddf2567318d658, url: "https://developer.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.105_418.39_linux_ppc64le.run"}
- release: "10.1.168"
  platform: linux-64
  blobs:
  - {name: cuda_10.1.168_418.67_linux.run, sha256: 4fcad1d2af35495ff57b8ea5851f6031c3d350d14e88f5db12c40a4074ddf43f, url: "https://developer.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.168_418.67_linux.run"}
- release: "10.1.168"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_10.1.168_418.67_linux_ppc64le.run, sha256: 0545d3bbf2ec29635b7f5668a9186b5875a95a79d66b78c47544fba046078f4c, url: "https://developer.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.168_418.67_linux_ppc64le.run"}
- release: "10.1.243"
  platform: linux-64
  blobs:
  - {name: cuda_10.1.243_418.87.00_linux.run, sha256: e7c22dc21278eb1b82f34a60ad7640b41ad3943d929bebda3008b72536855d31, md5: a71f703ed688eeca637dc27df714e854, url: "https://developer.download.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.243_418.87.00_linux.run"}
- release: "10.1.243"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_10.1.243_418.87.00_linux_ppc64le.run, sha256: b198002eef010bab9e745ae98e47567c955d00cf34cc8f8d2f0a6feb810523bf, md5: abb32a3754c84d2934ef04a76a9bc978, url: "https://developer.download.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.243_418.87.00_linux_ppc64le.run"}
- release: "10.2.89"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_10.2.89_440.33.01_linux.run, sha256: 560d07fdcf4a46717f2242948cd4f92c5f9b6fc7eae10dd996614da913d5ca11, md5: 3d816c583759efa8567a92c1a2af90db, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_440.33.01_linux.run"}
  - {name: cuda_10.2.1_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/patches/1/cuda_10.2.1_linux.run", patch: true}
  - {name: cuda_10.2.2_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/patches/2/cuda_10.2.2_linux.run", patch: true}
- release: "10.2.89"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/docs/sidebar/md5sum.txt"
  alternative: true
  blobs:
  - {name: cuda_10.2.89_440.33.01_rhel6.run, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_440.33.01_rhel6.run"}
  - {name: cuda_10.2.1_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/patches/1/cuda_10.2.1_linux.run", patch: true}
  - {name: cuda_10.2.2_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/patches/2/cuda_10.2.2_linux.run", patch: true}
- release: "10.2.89"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_10.2.89_440.33.01_linux_ppc64le.run, sha256: 5227774fcb8b10bd2d8714f0a716a75d7a2df240a9f2a49beb76710b1c0fc619, md5: ecb6af432e64bc10e7a18cd6bd4be62f, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_440.33.01_linux_ppc64le.run"}
- release: "11.0.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.0.1_450.36.06_linux.run, sha256: f52a03afbc4b0fe982a74db252d36c965243b61e57bc84fbbba86318b4e26a0d, url: "https://developer.download.nvidia.com/compute/cuda/11.0.1/local_installers/cuda_11.0.1_450.36.06_linux.run"}
- release: "11.0.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.0.1_450.36.06_linux_sbsa.run, sha256: 58c8840d91d93b1d9f08a11119e1f65cb2cb077fe3374531f480a85b4dd72bbd, url: "https://developer.download.nvidia.com/compute/cuda/11.0.1/local_installers/cuda_11.0.1_450.36.06_linux_sbsa.run"}
- release: "11.0.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.0.1_450.36.06_linux_ppc64le.run, sha256: 452ae400072136328efdf6d11947a84c126df28581ba6319df5871465bf2b318, url: "https://developer.download.nvidia.com/compute/cuda/11.0.1/local_installers/cuda_11.0.1_450.36.06_linux_ppc64le.run"}
- release: "11.0.2"
  platform: linux-64
  blobs:
  - {name: cuda_11.0.2_450.51.05_linux.run, sha256: 48247ada0e3f106051029ae8f70fbd0c238040f58b0880e55026374a959a69c1, url: "https://developer.download.nvidia.com/compute/cuda/11.0.2/local_installers/cuda_11.0.2_450.51.05_linux.run"}
- release: "11.0.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.0.2_450.51.05_linux_sbsa.run, sha256: 23851e30f7c47a1baad92891abde0adbc783de5962c7480b9725198ceacda4a0, url: "https://developer.download.nvidia.com/compute/cuda/11.0.2/local_installers/cuda_11.0.2_450.51.05_linux_sbsa.run"}
- release: "11.0.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.0.2_450.51.05_linux_ppc64le.run, sha256: db06d0f3fbf6f7aa1f106fc921ad1c86162210a26e8cb65b171c5240a3bf75da, url: "https://developer.download.nvidia.com/compute/cuda/11.0.2/local_installers/cuda_11.0.2_450.51.05_linux_ppc64le.run"}
- release: "11.0.3"
  platform: linux-64
  blobs:
  - {name: cuda_11.0.3_450.51.06_linux.run, sha256: b079c4e408adf88c3f1ffb8418a97dc4227c37935676b4bf4ca0beec6c328cc0, md5: 70af4cebe30549b9995fb9c57d538214, url: "https://developer.download.nvidia.com/compute/cuda/11.0.3/local_installers/cuda_11.0.3_450.51.06_linux.run"}
- release: "11.0.3"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.0.3_450.51.06_linux_sbsa.run, sha256: 1e24f61f79c1043aa3d1d126ff6158daa03a62a51b5195a2ed5fbe75c3b718f3, md5: 7f4e95eb69e2241dd278fc2002dfd66a, url: "https://developer.download.nvidia.com/compute/cuda/11.0.3/local_installers/cuda_11.0.3_450.51.06_linux_sbsa.run"}
- release: "11.0.3"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.0.3_450.51.06_linux_ppc64le.run, sha256: 4775b21df004b1433bafff9b48a324075c008509f4c0fe28cd060d042d2e0794, md5: dabba7135b466d6726eade724d2eb598, url: "https://developer.download.nvidia.com/compute/cuda/11.0.3/local_installers/cuda_11.0.3_450.51.06_linux_ppc64le.run"}
- release: "11.1.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.1.0_455.23.05_linux.run, sha256: 858cbab091fde94556a249b9580fadff55a46eafbcb4d4a741d2dcd358ab94a5, url: "https://developer.download.nvidia.com/compute/cuda/11.1.0/local_installers/cuda_11.1.0_455.23.05_linux.run"}
- release: "11.1.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.1.0_455.23.05_linux_sbsa.run, sha256: 878cbd36c5897468ef28f02da50b2f546af0434a8a89d1c724a4d2013d6aa993, url: "https://developer.download.nvidia.com/compute/cuda/11.1.0/local_installers/cuda_11.1.0_455.23.05_linux_sbsa.run"}
- release: "11.1.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.1.0_455.23.05_linux_ppc64le.run, sha256: a561e6f7f659bc4100e4713523b0b8aad6b36aa77fac847f6423e7780c750064, url: "https://developer.download.nvidia.com/compute/cuda/11.1.0/local_installers/cuda_11.1.0_455.23.05_linux_ppc64le.run"}
- release: "11.1.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.1.1_455.32.00_linux.run, sha256: 3eae6727086024925ebbcef3e9a45ad379d8490768fd00f9c2d8b6fd9cd8dd8f, md5: c24e2755e3868692051a38797ce01044, url: "https://developer.download.nvidia.com/compute/cuda/11.1.1/local_installers/cuda_11.1.1_455.32.00_linux.run"}
- release: "11.1.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.1.1_455.32.00_linux_sbsa.run, sha256: 9ab1dbafba205c06bea8c88e38cdadb3038af19cb56e7b3ba734d3d7a84b8f02, md5: fc38718c96f1a382f2e5f56e5c081fd7, url: "https://developer.download.nvidia.com/compute/cuda/11.1.1/local_installers/cuda_11.1.1_455.32.00_linux_sbsa.run"}
- release: "11.1.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.1.1_455.32.00_linux_ppc64le.run, sha256: 023e571fe26ee829c98138dfc305a92279854aac7d184d255fd58c06c6af3c17, md5: d0b53036e8dcdc8dc22191feb913a3a0, url: "https://developer.download.nvidia.com/compute/cuda/11.1.1/local_installers/cuda_11.1.1_455.32.00_linux_ppc64le.run"}
- release: "11.2.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.2.0_460.27.04_linux.run, sha256: 9c50283241ac325d3085289ed9b9c170531369de41165ce271352d4a898cbdce, md5: 04b39f63c3b97153631ca12ed230be51, url: "https://developer.download.nvidia.com/compute/cuda/11.2.0/local_installers/cuda_11.2.0_460.27.04_linux.run"}
- release: "11.2.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.2.0_460.27.04_linux_sbsa.run, sha256: c11dc274660e9b47b0f25ca66861a7406246a7191f1b04d0710515fcac0fa6cd, md5: ba4cdf47ef674cc425e8e264764af9da, url: "https://developer.download.nvidia.com/compute/cuda/11.2.0/local_installers/cuda_11.2.0_460.27.04_linux_sbsa.run"}
- release: "11.2.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.2.0_460.27.04_linux_ppc64le.run, sha256: adc3267df5dbfdaf51cb4c9b227ba6bfd979a39d9b4136bba0eba6b1dd2a2731, md5: d253e8971d4133426900b42632662d31, url: "https://developer.download.nvidia.com/compute/cuda/11.2.0/local_installers/cuda_11.2.0_460.27.04_linux_ppc64le.run"}
- release: "11.2.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.2.1_460.32.03_linux.run, sha256: 1da98cb897cc5f58a7445a4a66ca4f6926867706cb3af58a669cdcd8dc3d17c8, md5: 5e33c4fdb409b299b85039e2a223c279, url: "https://developer.download.nvidia.com/compute/cuda/11.2.1/local_installers/cuda_11.2.1_460.32.03_linux.run"}
- release: "11.2.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.2.1_460.32.03_linux_sbsa.run, sha256: 4b322fa6477d1a2cd2f2f526fa520c0f90bef2c264ef8435cb016bebb5456c5e, md5: fff82a14d4274b5173e0d6cb9f7f101c, url: "https://developer.download.nvidia.com/compute/cuda/11.2.1/local_installers/cuda_11.2.1_460.32.03_linux_sbsa.run"}
- release: "11.2.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.2.1_460.32.03_linux_ppc64le.run, sha256: b3e8b6cd76872deb3acd050d32e197bc1c655e142b169070f0f9753680461a3f, md5: e4b2492a5476c994576d7c964ceaf59c, url: "https://developer.download.nvidia.com/compute/cuda/11.2.1/local_installers/cuda_11.2.1_460.32.03_linux_ppc64le.run"}
- release: "11.2.2"
  platform: linux-64
  blobs:
  - {name: cuda_11.2.2_460.32.03_linux.run, sha256: 0a2e477224af7f6003b49edfd2bfee07667a8148fe3627cfd2765f6ad72fa19d, md5: 955ae5d59531923d32a3bfe3f68a7dfe, url: "https://developer.download.nvidia.com/compute/cuda/11.2.2/local_installers/cuda_11.2.2_460.32.03_linux.run"}
- release: "11.2.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.2.2_460.32.03_linux_sbsa.run, sha256: 2f915ad631331eebdafaabd971723a60290ae8bb090d771075b9e6a0b28cbae6, md5: 7b49ae76aa5f49983e6dfa6af78df633, url: "https://developer.download.nvidia.com/compute/cuda/11.2.2/local_installers/cuda_11.2.2_460.32.03_linux_sbsa.run"}
- release: "11.2.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.2.2_460.32.03_linux_ppc64le.run, sha256: 2304ec235fe5d1f8bf75f00dc2c2d11473759dc23428dbbd5fb5040bc8c757e3, md5: 1b3fc509541f6be0ee820e26a8ae1d88, url: "https://developer.download.nvidia.com/compute/cuda/11.2.2/local_installers/cuda_11.2.2_460.32.03_linux_ppc64le.run"}
- release: "11.3.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.3.0_465.19.01_linux.run, sha256: 262da7f77db177b153a6b70b5812210f3f72f00eb608ab9cf2a4582328c4bf5c, md5: 406cecd830bb369fa4d3bd6f50a39a7a, url: "https://developer.download.nvidia.com/compute/cuda/11.3.0/local_installers/cuda_11.3.0_465.19.01_linux.run"}
- release: "11.3.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.3.0_465.19.01_linux_sbsa.run, sha256: f7b284cf055fcf18be9a9aa216e3c7968d3e011446eb0c7200a3353c223ce718, md5: 1f86b7321335ddfafcb3941cee28d40a, url: "https://developer.download.nvidia.com/compute/cuda/11.3.0/local_installers/cuda_11.3.0_465.19.01_linux_sbsa.run"}
- release: "11.3.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.3.0_465.19.01_linux_ppc64le.run, sha256: c0010107933b575a87e27b1293e5dc32b74201486f4ae2f4c8695ea727d22857, md5: e28dda25340158eea51d040e90a3aa9f, url: "https://developer.download.nvidia.com/compute/cuda/11.3.0/local_installers/cuda_11.3.0_465.19.01_linux_ppc64le.run"}
- release: "11.3.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.3.1_465.19.01_linux.run, sha256: ad93ea98efced35855c58d3a0fc326377c60917cb3e8c017d3e6d88819bf2934, md5: 065d2a85decd34afab7e135c009830ee, url: "https://developer.download.nvidia.com/compute/cuda/11.3.1/local_installers/cuda_11.3.1_465.19.01_linux.run"}
- release: "11.3.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.3.1_465.19.01_linux_sbsa.run, sha256: 39990d3da88b21289ac20850bc183f0b66275f32e1f562b551c05843bf506e4c, md5: 822f4ebb38b5aa56a3e5e0d28e46cfc7, url: "https://developer.download.nvidia.com/compute/cuda/11.3.1/local_installers/cuda_11.3.1_465.19.01_linux_sbsa.run"}
- release: "11.3.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.3.1_465.19.01_linux_ppc64le.run, sha256: 220f2c10a21500d62b03c6848c1659ebb3a8e10dc0915ab87b86b397058407c5, md5: a8fb4ee2900ebfaeba217d652a7484f1, url: "https://developer.download.nvidia.com/compute/cuda/11.3.1/local_installers/cuda_11.3.1_465.19.01_linux_ppc64le.run"}
- release: "11.4.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.4.0_470.42.01_linux.run, sha256: d219db30f7415a115a4ea22bdbb5984b0a18f7f891cad6074c5da45d223aaa4b, md5: cbcc1bca492d449c53ab51c782ffb0a2, url: "https://developer.download.nvidia.com/compute/cuda/11.4.0/local_installers/cuda_11.4.0_470.42.01_linux.run"}
- release: "11.4.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.4.0_470.42.01_linux_sbsa.run, sha256: f0c8e80d98a601ddca031b6764459984366008c7d3847e7c7f99b36bd4438e3c, md5: 534854bae53f522befcaa61a7ec96565, url: "https://developer.download.nvidia.com/compute/cuda/11.4.0/local_installers/cuda_11.4.0_470.42.01_linux_sbsa.run"}
- release: "11.4.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.4.0_470.42.01_linux_ppc64le.run, sha256: 6eb2fd0d9d5bc39fb243b5e1789ff827f325d098cd1fbb828a0499552b9544cc, md5: 10d22f0ed66d4b87a761a1d5df48e9d4, url: "https://developer.download.nvidia.com/compute/cuda/11.4.0/local_installers/cuda_11.4.0_470.42.01_linux_ppc64le.run"}
- release: "11.4.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.4.1_470.57.02_linux.run, sha256: dd6c339a719989d2518f5d54eeac1ed707d0673f8664ba0c4d4b2af7c3ba0005, md5: 0ceda24534455fa06d95f3dbd5125c94, url: "https://developer.download.nvidia.com/compute/cuda/11.4.1/local_installers/cuda_11.4.1_470.57.02_linux.run"}
- release: "11.4.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.4.1_470.57.02_linux_sbsa.run, sha256: 8efa725a41dfd3c0c0f453c2dd535d149154102bf2b791718859417b4f84f922, md5: a276e14caa2a3bc383c5f0d036cacf91, url: "https://developer.download.nvidia.com/compute/cuda/11.4.1/local_installers/cuda_11.4.1_470.57.02_linux_sbsa.run"}
- release: "11.4.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.4.1_470.57.02_linux_ppc64le.run, sha256: dd92ca04f76ad938da3480e2901c0e52dbff6028ada63c09071ed9e3055dc361, md5: 20b23926a485d5303cc88ae0478c7e60, url: "https://developer.download.nvidia.com/compute/cuda/11.4.1/local_installers/cuda_11.4.1_470.57.02_linux_ppc64le.run"}
- release: "11.4.2"
  platform: linux-64
  blobs:
  - {name: cuda_11.4.2_470.57.02_linux.run, sha256: bbd87ca0e913f837454a796367473513cddef555082e4d86ed9a38659cc81f0a, md5: 7d599e45301a2850d13d728ddcdc8840, url: "https://developer.download.nvidia.com/compute/cuda/11.4.2/local_installers/cuda_11.4.2_470.57.02_linux.run"}
- release: "11.4.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.4.2_470.57.02_linux_sbsa.run, sha256: f2c4a52e06329606c8dfb7c5ea3f4cb4c0b28f9d3fdffeeb734fcc98daf580d8, md5: 2aec547e33bccc2466bc36ebabb21db6, url: "https://developer.download.nvidia.com/compute/cuda/11.4.2/local_installers/cuda_11.4.2_470.57.02_linux_sbsa.run"}
- release: "11.4.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.4.2_470.57.02_linux_ppc64le.run, sha256: a917c2e53dc13fdda7def71fd40920bf3809d5a2caa3e9acfe377fb9fb22f12d, md5: 754cc1bcf3bb01c81ec36cea6e4fb77b, url: "https://developer.download.nvidia.com/compute/cuda/11.4.2/local_installers/cuda_11.4.2_470.57.02_linux_ppc64le.run"}
- release: "11.4.3"
  platform: linux-64
  blobs:
  - {name: cuda_11.4.3_470.82.01_linux.run, sha256: 749183821ffc051e123f12ebdeb171b263d55b86f0dd7c8f23611db1802d6c37, md5: e19a32d9cf7b089b2833b511fecc66a8, url: "https://developer.download.nvidia.com/compute/cuda/11.4.3/local_installers/cuda_11.4.3_470.82.01_linux.run"}
- release: "11.4.3"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.4.3_470.82.01_linux_sbsa.run, sha256: e02db34a487ea3de3eec9db80efd09f12eb69d55aca686cecaeae96a9747b1d4, md5: 5b6bb157668933c702a110ebe9f7c8f9, url: "https://developer.download.nvidia.com/compute/cuda/11.4.3/local_installers/cuda_11.4.3_470.82.01_linux_sbsa.run"}
- release: "11.4.3"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.4.3_470.82.01_linux_ppc64le.run, sha256: 08f29cc3ed0b3b82dd9b007186237be2352bb552f99230c450a25e768f5754ee, md5: 280c4d12d5bde3a03e1380253ebe00c1, url: "https://developer.download.nvidia.com/compute/cuda/11.4.3/local_installers/cuda_11.4.3_470.82.01_linux_ppc64le.run"}
- release: "11.4.4"
  platform: linux-64
  blobs:
  - {name: cuda_11.4.4_470.82.01_linux.run, sha256: 44545a7abb4b66dfc201dcad787b5e8352e5b7ddf3e3cc5b2e9177af419c25c8, url: "https://developer.download.nvidia.com/compute/cuda/11.4.4/local_installers/cuda_11.4.4_470.82.01_linux.run"}
- release: "11.4.4"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.4.4_470.82.01_linux_sbsa.run, sha256: c5c08531e48e8fdc2704fa1c1f7195f2c7edd2ee10a466d0e24d05b77d109435, url: "https://developer.download.nvidia.com/compute/cuda/11.4.4/local_installers/cuda_11.4.4_470.82.01_linux_sbsa.run"}
- release: "11.4.4"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.4.4_470.82.01_linux_ppc64le.run, sha256: c71cd4e6c05fde11c0485369a73e7f356080e7a18f0e3ad7244e8fc03a9dd3e2, url: "https://developer.download.nvidia.com/compute/cuda/11.4.4/local_installers/cuda_11.4.4_470.82.01_linux_ppc64le.run"}
- release: "11.5.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.5.0_495.29.05_linux.run, sha256: ae0a1693d9497cf3d81e6948943e3794636900db71c98d58eefdacaf7f1a1e4c, md5: 888a4538c0d12a8be06279bbc6e3e9b0, url: "https://developer.download.nvidia.com/compute/cuda/11.5.0/local_installers/cuda_11.5.0_495.29.05_linux.run"}
- release: "11.5.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.5.0_495.29.05_linux_sbsa.run, sha256: 6ea9d520cc956cc751a5ac54f4acc39109627f4e614dd0b1a82cc86f2aa7d8c4, md5: aec0202670a4cd5ffdffb0372d1a268b, url: "https://developer.download.nvidia.com/compute/cuda/11.5.0/local_installers/cuda_11.5.0_495.29.05_linux_sbsa.run"}
- release: "11.5.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.5.0_495.29.05_linux_ppc64le.run, sha256: 95baefdc5adf165189407b119861ffb2e9800fd94d7fc81d10fb81ed36dc12db, md5: 353dd9c9b4e035e1aca781d55b859bcd, url: "https://developer.download.nvidia.com/compute/cuda/11.5.0/local_installers/cuda_11.5.0_495.29.05_linux_ppc64le.run"}
- release: "11.5.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.5.1_495.29.05_linux.run, sha256: 60bea2fc0fac95574015f865355afbf599422ec2c85554f5f052b292711a4bca, md5: a009b670f4b8d4b7f678bf0aab0ea0fe, url: "https://developer.download.nvidia.com/compute/cuda/11.5.1/local_installers/cuda_11.5.1_495.29.05_linux.run"}
- release: "11.5.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.5.1_495.29.05_linux_sbsa.run, sha256: 73e1d0e97c7fa686efe7e00fb1e5f179372c4eec8e14d4f44ab58d5f6cf57f63, md5: 3293cbd114cf6ba68c25bd1ce766fdd8, url: "https://developer.download.nvidia.com/compute/cuda/11.5.1/local_installers/cuda_11.5.1_495.29.05_linux_sbsa.run"}
- release: "11.5.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.5.1_495.29.05_linux_ppc64le.run, sha256: 9e0e494d945634fe8ad3e12d7b91806aa4220ed27487bb211030d651b27c67a9, md5: fc5f3f8a2b58f52f232364164f3445d3, url: "https://developer.download.nvidia.com/compute/cuda/11.5.1/local_installers/cuda_11.5.1_495.29.05_linux_ppc64le.run"}
- release: "11.5.2"
  platform: linux-64
  blobs:
  - {name: cuda_11.5.2_495.29.05_linux.run, sha256: 74959abf02bcba526f0a3aae322c7641b25da040ccd6236d07038f81997b73a6, md5: 2c33591bb5b33a3d4bffafdc7da76fe4, url: "https://developer.download.nvidia.com/compute/cuda/11.5.2/local_installers/cuda_11.5.2_495.29.05_linux.run"}
- release: "11.5.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.5.2_495.29.05_linux_sbsa.run, sha256: 31337c8bdc224fa1bd07bc4b6a745798392428118cc8ea0fa4446ee4ad47dd30, md5: 1ccc3785b4b55f5052c29fb863889b2e, url: "https://developer.download.nvidia.com/compute/cuda/11.5.2/local_installers/cuda_11.5.2_495.29.05_linux_sbsa.run"}
- release: "11.5.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.5.2_495.29.05_linux_ppc64le.run, sha256: 45c468f430436b3e95d5e485a6ba0ec1fa2b23dc6c551c1307b79996ecf0a7ed, md5: 00235f89170754edfea1b093a8668c55, url: "https://developer.download.nvidia.com/compute/cuda/11.5.2/local_installers/cuda_11.5.2_495.29.05_linux_ppc64le.run"}
- release: "11.6.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.6.0_510.39.01_linux.run, sha256: 1783da6d63970786040980b57fa3cb6420142159fc7d0e66f8f05c4905d98c83, md5: 685ef40564b829eb8e6892563e9d8b80, url: "https://developer.download.nvidia.com/compute/cuda/11.6.0/local_installers/cuda_11.6.0_510.39.01_linux.run"}
- release: "11.6.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.6.0_510.39.01_linux_sbsa.run, sha256: 5898579f5e59b708520883cb161089f5e4f3426158d1e9f973c49d224085d1d2, md5: 46c356f838d2c2b5da9cbfce5a8dafe4, url: "https://developer.download.nvidia.com/compute/cuda/11.6.0/local_installers/cuda_11.6.0_510.39.01_linux_sbsa.run"}
- release: "11.6.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.6.0_510.39.01_linux_ppc64le.run, sha256: c86b866a42baf59ddc6f1f4a79e6d77213c90749e77e574f0e0d796a749ab7d0, md5: 57093e65c60ce773058162a4b85d6c20, url: "https://developer.download.nvidia.com/compute/cuda/11.6.0/local_installers/cuda_11.6.0_510.39.01_linux_ppc64le.run"}
- release: "11.6.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.6.1_510.47.03_linux.run, sha256: ab219afce00b74200113269866fbff75ead037bcfc23551a8338c2684c984d7e, md5: d0b0bbd4616cf3f46dfafae8b5a87e82, url: "https://developer.download.nvidia.com/compute/cuda/11.6.1/local_installers/cuda_11.6.1_510.47.03_linux.run"}
- release: "11.6.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.6.1_510.47.03_linux_sbsa.run, sha256: 80586b003d58030004d465f5331dc69ee26c95a29516fb2488ff10f034139cb2, md5: a9b21ebae943fa960ea217a5e8c2e4a7, url: "https://developer.download.nvidia.com/compute/cuda/11.6.1/local_installers/cuda_11.6.1_510.47.03_linux_sbsa.run"}
- release: "11.6.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.6.1_510.47.03_linux_ppc64le.run, sha256: ef762efbc00b67d572823c6ec338cc2c0cf0c096f41e6bce18e8d4501f260956, md5: 5d5f90dbbe675be9b206f94842ed8404, url: "https://developer.download.nvidia.com/compute/cuda/11.6.1/local_installers/cuda_11.6.1_510.47.03_linux_ppc64le.run"}
- release: "11.6.2"
  platform: linux-64
  blobs:
  - {name: cuda_11.6.2_510.47.03_linux.run, sha256: 99b7a73dcc52a52cef4c1fceb4a60c3015ac9b6404082c1677d9efdaba1d4593, md5: 2989d2d2a943fa5e2a1f29f660221788, url: "https://developer.download.nvidia.com/compute/cuda/11.6.2/local_installers/cuda_11.6.2_510.47.03_linux.run"}
- release: "11.6.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.6.2_510.47.03_linux_sbsa.run, sha256: b20c014c6bba36b13c50da167ad42e9bd1cea24f3b6297b495ea129c0889f36e, md5: 5f00315cced1d192456cb53fcc2ca481, url: "https://developer.download.nvidia.com/compute/cuda/11.6.2/local_installers/cuda_11.6.2_510.47.03_linux_sbsa.run"}
- release: "11.6.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.6.2_510.47.03_linux_ppc64le.run, sha256: 869232ff8dbf295a71609738ac9e1b0079ca75597b427f1c026f42b36896afe8, md5: 4d45ebf7d92a1e89341e2133a7f818dd, url: "https://developer.download.nvidia.com/compute/cuda/11.6.2/local_installers/cuda_11.6.2_510.47.03_linux_ppc64le.run"}
- release: "11.7.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.7.0_515.43.04_linux.run, sha256: 087fdfcbba1f79543b1f78e43a8dfdac5f6db242d042dde820e16dc185892f26, md5: bcb7d3c6505894b3b8f2aaf1542abfcd, url: "https://developer.download.nvidia.com/compute/cuda/11.7.0/local_installers/cuda_11.7.0_515.43.04_linux.run"}
- release: "11.7.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.7.0_515.43.04_linux_sbsa.run, sha256: e777839a618ca9a3d5ad42ded43a1b6392af2321a7327635a4afcc986876a21b, md5: ed51be95bf7b40d780aca296cb5e2013, url: "https://developer.download.nvidia.com/compute/cuda/11.7.0/local_installers/cuda_11.7.0_515.43.04_linux_sbsa.run"}
- release: "11.7.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.7.0_515.43.04_linux_ppc64le.run, sha256: 74a507ac54067c258e6b7c9063c98d411116ecc5c5397b1f6e6a999e86dff08a, md5: f41b604ebeafc0e486a918744133e2eb, url: "https://developer.download.nvidia.com/compute/cuda/11.7.0/local_installers/cuda_11.7.0_515.43.04_linux_ppc64le.run"}
- release: "11.7.1"
  platform: linux-64
  blobs:
  - {name: cuda_11.7.1_515.65.01_linux.run, sha256: 52286a29706549b7d0feeb0e7e3eca1b15287c436a69fa880ad385b1be3e04db, md5: cd470869c316fb7f389b3fdf34edec5f, url: "https://developer.download.nvidia.com/compute/cuda/11.7.1/local_installers/cuda_11.7.1_515.65.01_linux.run"}
- release: "11.7.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.7.1_515.65.01_linux_sbsa.run, sha256: 1607b98c30cb8efa52b9c8f564ec92d26ee1922cb677740aafacce313e544ecd, md5: fddf39a51c8505098c6ea726eb2f6c4e, url: "https://developer.download.nvidia.com/compute/cuda/11.7.1/local_installers/cuda_11.7.1_515.65.01_linux_sbsa.run"}
- release: "11.7.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.7.1_515.65.01_linux_ppc64le.run, sha256: f59fc381cbd903da55bfea9f81534bd4d20e3db716c332be3d2c4804efc2ec6b, md5: 58eb97ac96bacda76e74c9dc6932ca5a, url: "https://developer.download.nvidia.com/compute/cuda/11.7.1/local_installers/cuda_11.7.1_515.65.01_linux_ppc64le.run"}
- release: "11.8.0"
  platform: linux-64
  blobs:
  - {name: cuda_11.8.0_520.61.05_linux.run, sha256: 9223c4af3aebe4a7bbed9abd9b163b03a1b34b855fbc2b4a0d1b706ac09a5a16, md5: d6cf26349e5a4104b8683e26b717fa22, url: "https://developer.download.nvidia.com/compute/cuda/11.8.0/local_installers/cuda_11.8.0_520.61.05_linux.run"}
- release: "11.8.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_11.8.0_520.61.05_linux_sbsa.run, sha256: e6e9a8d31163c9776b5e313fd7590877c5684e1ecddee741154f95704d4ed27c, md5: 3f490f7b4f49674b9d2f556f569006ad, url: "https://developer.download.nvidia.com/compute/cuda/11.8.0/local_installers/cuda_11.8.0_520.61.05_linux_sbsa.run"}
- release: "11.8.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_11.8.0_520.61.05_linux_ppc64le.run, sha256: f917fb7617033223938543ad3ae923190d99507acc08a399d752a2868e87349d, md5: 3753c152bc611d31dec45d56feb60506, url: "https://developer.download.nvidia.com/compute/cuda/11.8.0/local_installers/cuda_11.8.0_520.61.05_linux_ppc64le.run"}
- release: "12.0.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.0.0_525.60.13_linux.run, sha256: 905e9b9516900839fb76064719db752439f38b8cb730b49335d8bd53ddfad392, url: "https://developer.download.nvidia.com/compute/cuda/12.0.0/local_installers/cuda_12.0.0_525.60.13_linux.run"}
- release: "12.0.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.0.0_525.60.13_linux_sbsa.run, sha256: cd13e9c65d4c8f895a968706f46064d536be09f9706bce081cc864b7e4fa4544, url: "https://developer.download.nvidia.com/compute/cuda/12.0.0/local_installers/cuda_12.0.0_525.60.13_linux_sbsa.run"}
- release: "12.0.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.0.0_525.60.13_linux_ppc64le.run, sha256: 117fe045c71668e45d41c6119b6f27875370c78e33fc56795b6fe014c796ec60, url: "https://developer.download.nvidia.com/compute/cuda/12.0.0/local_installers/cuda_12.0.0_525.60.13_linux_ppc64le.run"}
- release: "12.0.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.0.1_525.85.12_linux.run, sha256: 1b205a06272f1463f477276fdab903f3f666917c068e520738001e69c7a1875b, url: "https://developer.download.nvidia.com/compute/cuda/12.0.1/local_installers/cuda_12.0.1_525.85.12_linux.run"}
- release: "12.0.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.0.1_525.85.12_linux_sbsa.run, sha256: 835270a8db419b9dbaefc1bab8fe5caf6f2caf381975c4b0d35cc0718c26074a, url: "https://developer.download.nvidia.com/compute/cuda/12.0.1/local_installers/cuda_12.0.1_525.85.12_linux_sbsa.run"}
- release: "12.0.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.0.1_525.85.12_linux_ppc64le.run, sha256: 1e81040223c25fd72895a1348e32463d7d0f5a7e74b5d2ace897220cb6d4d849, url: "https://developer.download.nvidia.com/compute/cuda/12.0.1/local_installers/cuda_12.0.1_525.85.12_linux_ppc64le.run"}
- release: "12.1.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.1.0_530.30.02_linux.run, sha256: 68699036c12d71adb9ad2799dce2ff070270fab4488b90920b9756ab3f52c41c, url: "https://developer.download.nvidia.com/compute/cuda/12.1.0/local_installers/cuda_12.1.0_530.30.02_linux.run"}
- release: "12.1.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.1.0_530.30.02_linux_sbsa.run, sha256: 1d0dd884f5257c12471dc455dc1a4aee8d620191737c0b2e40f016d8adc9d009, url: "https://developer.download.nvidia.com/compute/cuda/12.1.0/local_installers/cuda_12.1.0_530.30.02_linux_sbsa.run"}
- release: "12.1.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.1.0_530.30.02_linux_ppc64le.run, sha256: 8d75bd9da953a51062b89b8c752cffcf02b02c85cb461291d354ac2cffb2da48, url: "https://developer.download.nvidia.com/compute/cuda/12.1.0/local_installers/cuda_12.1.0_530.30.02_linux_ppc64le.run"}
- release: "12.1.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.1.1_530.30.02_linux.run, sha256: d74022d41d80105319dfa21beea39b77a5b9919539c0487a05caaf2446d6a70e, url: "https://developer.download.nvidia.com/compute/cuda/12.1.1/local_installers/cuda_12.1.1_530.30.02_linux.run"}
- release: "12.1.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.1.1_530.30.02_linux_sbsa.run, sha256: 45ea4cd860f0a26d3db8ce032530f2ee0b55abdd587545213d395a73623b4278, url: "https://developer.download.nvidia.com/compute/cuda/12.1.1/local_installers/cuda_12.1.1_530.30.02_linux_sbsa.run"}
- release: "12.1.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.1.1_530.30.02_linux_ppc64le.run, sha256: c5950381f2c01fd52692372fc8e51d599e940ada2af2c82c3cc854ecff933eae, url: "https://developer.download.nvidia.com/compute/cuda/12.1.1/local_installers/cuda_12.1.1_530.30.02_linux_ppc64le.run"}
- release: "12.2.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.2.0_535.54.03_linux.run, sha256: ecf3d2afadcbac029f0f4505785810d52d006e4b87ba79ff3f984336a2bbf518, url: "https://developer.download.nvidia.com/compute/cuda/12.2.0/local_installers/cuda_12.2.0_535.54.03_linux.run"}
- release: "12.2.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.2.0_535.54.03_linux_sbsa.run, sha256: 9c90d79bb63952cd30f1f57f9f8fe11e7a8967bba6f824df45d3464b5d37e5d8, url: "https://developer.download.nvidia.com/compute/cuda/12.2.0/local_installers/cuda_12.2.0_535.54.03_linux_sbsa.run"}
- release: "12.2.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.2.0_535.54.03_linux_ppc64le.run, sha256: f7b5fde5f727b51c380c6199200d0525e8585475944ff8ad2791d06734f54230, url: "https://developer.download.nvidia.com/compute/cuda/12.2.0/local_installers/cuda_12.2.0_535.54.03_linux_ppc64le.run"}
- release: "12.2.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.2.1_535.86.10_linux.run, sha256: c51e814eaa756160a73289b1f35880cc38c18e1ddedc87f46f7ff0d1696bdb95, url: "https://developer.download.nvidia.com/compute/cuda/12.2.1/local_installers/cuda_12.2.1_535.86.10_linux.run"}
- release: "12.2.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.2.1_535.86.10_linux_sbsa.run, sha256: a9ae6bd02684c7acfb229484368bf2691d592767ce1aed10ae9aed92c81b9f09, url: "https://developer.download.nvidia.com/compute/cuda/12.2.1/local_installers/cuda_12.2.1_535.86.10_linux_sbsa.run"}
- release: "12.2.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.2.1_535.86.10_linux_ppc64le.run, sha256: 8f1aa60cc1e14fd7853eeecd53a78b7dfb2b2da0512a312cc35e4f5b79454f94, url: "https://developer.download.nvidia.com/compute/cuda/12.2.1/local_installers/cuda_12.2.1_535.86.10_linux_ppc64le.run"}
- release: "12.2.2"
  platform: linux-64
  blobs:
  - {name: cuda_12.2.2_535.104.05_linux.run, sha256: 2b39aae3e7618d9f59a3c8fa1f1bc61f29c0b0e0df75fb05076badb352952ef2, url: "https://developer.download.nvidia.com/compute/cuda/12.2.2/local_installers/cuda_12.2.2_535.104.05_linux.run"}
- release: "12.2.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.2.2_535.104.05_linux_sbsa.run, sha256: 4113a15e6b27a02638c72edeb5f89de4c9ea312febba12fc4cefff2edc882268, url: "https://developer.download.nvidia.com/compute/cuda/12.2.2/local_installers/cuda_12.2.2_535.104.05_linux_sbsa.run"}
- release: "12.2.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.2.2_535.104.05_linux_ppc64le.run, sha256: 18848278e7f2bd4b4481f5665633d7e3d46e9a562d175d5ff278218188b01342, url: "https://developer.download.nvidia.com/compute/cuda/12.2.2/local_installers/cuda_12.2.2_535.104.05_linux_ppc64le.run"}
- release: "12.3.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.3.0_545.23.06_linux.run, sha256: 7c13face3af64d6e1648d6e3101d31c8111e747143acb0077d973c1690820422, url: "https://developer.download.nvidia.com/compute/cuda/12.3.0/local_installers/cuda_12.3.0_545.23.06_linux.run"}
- release: "12.3.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.3.0_545.23.06_linux_sbsa.run, sha256: 9a8fb8acf46b88faf0d711bda3149e1706efbbae02fcb40ab72addfd0e9ce5df, url: "https://developer.download.nvidia.com/compute/cuda/12.3.0/local_installers/cuda_12.3.0_545.23.06_linux_sbsa.run"}
- release: "12.3.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.3.0_545.23.06_linux_ppc64le.run, sha256: de15c04380ec35b194c07503bf434837bac5b427cf77b19a63962b1653d195d5, url: "https://developer.download.nvidia.com/compute/cuda/12.3.0/local_installers/cuda_12.3.0_545.23.06_linux_ppc64le.run"}
- release: "12.3.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.3.1_545.23.08_linux.run, sha256: b73d18ccd5ff85bbae32b425dfb82729612ede65b07a37cd5e2b574190614038, url: "https://developer.download.nvidia.com/compute/cuda/12.3.1/local_installers/cuda_12.3.1_545.23.08_linux.run"}
- release: "12.3.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.3.1_545.23.08_linux_sbsa.run, sha256: bce6bb8b293c33c3ed0c1b65120c70587cc29e1b94ea8679ebb14c32b3858b5e, url: "https://developer.download.nvidia.com/compute/cuda/12.3.1/local_installers/cuda_12.3.1_545.23.08_linux_sbsa.run"}
- release: "12.3.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.3.1_545.23.08_linux_ppc64le.run, sha256: 9da7e6e2beadc933aab73de79a84e133ddf03226371d3d7af83502748a978568, url: "https://developer.download.nvidia.com/compute/cuda/12.3.1/local_installers/cuda_12.3.1_545.23.08_linux_ppc64le.run"}
- release: "12.3.2"
  platform: linux-64
  blobs:
  - {name: cuda_12.3.2_545.23.08_linux.run, sha256: 24b2afc9f770d8cf43d6fa7adc2ebfd47c4084db01bdda1ce3ce0a4d493ba65b, url: "https://developer.download.nvidia.com/compute/cuda/12.3.2/local_installers/cuda_12.3.2_545.23.08_linux.run"}
- release: "12.3.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.3.2_545.23.08_linux_sbsa.run, sha256: 761b84e292b94c4d330f445d36326dfff90a418e909fb0baf3d6f03e24106d08, url: "https://developer.download.nvidia.com/compute/cuda/12.3.2/local_installers/cuda_12.3.2_545.23.08_linux_sbsa.run"}
- release: "12.3.2"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.3.2_545.23.08_linux_ppc64le.run, sha256: b876936fc80de10653523eadd846065db346b38ba6296f2d365772259cb2f198, url: "https://developer.download.nvidia.com/compute/cuda/12.3.2/local_installers/cuda_12.3.2_545.23.08_linux_ppc64le.run"}
- release: "12.4.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.4.0_550.54.14_linux.run, sha256: e6a842f4eca9490575cdb68b6b1bb78d47b95a897de48dee292c431892e57d17, url: "https://developer.download.nvidia.com/compute/cuda/12.4.0/local_installers/cuda_12.4.0_550.54.14_linux.run"}
- release: "12.4.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.4.0_550.54.14_linux_sbsa.run, sha256: b12bfe6c36d32ecf009a6efb0024325c5fc389fca1143f5f377ae2555936e803, url: "https://developer.download.nvidia.com/compute/cuda/12.4.0/local_installers/cuda_12.4.0_550.54.14_linux_sbsa.run"}
- release: "12.4.0"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.4.0_550.54.14_linux_ppc64le.run, sha256: ef9a712daccf2805b4422f2301ff0eaa5c3ad41ef5d64b8626773bce7d1f41fe, url: "https://developer.download.nvidia.com/compute/cuda/12.4.0/local_installers/cuda_12.4.0_550.54.14_linux_ppc64le.run"}
- release: "12.4.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.4.1_550.54.15_linux.run, sha256: 367d2299b3a4588ab487a6d27276ca5d9ead6e394904f18bccb9e12433b9c4fb, url: "https://developer.download.nvidia.com/compute/cuda/12.4.1/local_installers/cuda_12.4.1_550.54.15_linux.run"}
- release: "12.4.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.4.1_550.54.15_linux_sbsa.run, sha256: b0fbc77effa225498974625b6b08b3f6eff4a37e379f5b60f1d3827b215ad19b, url: "https://developer.download.nvidia.com/compute/cuda/12.4.1/local_installers/cuda_12.4.1_550.54.15_linux_sbsa.run"}
- release: "12.4.1"
  platform: linux-ppc64le
  blobs:
  - {name: cuda_12.4.1_550.54.15_linux_ppc64le.run, sha256: 677f44da10dd81396cb53a32c4e26eccdc24912063cb2e3beb3bbcb1658ef451, url: "https://developer.download.nvidia.com/compute/cuda/12.4.1/local_installers/cuda_12.4.1_550.54.15_linux_ppc64le.run"}
- release: "12.5.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.5.0_555.42.02_linux.run, sha256: 90fcc7df48226434065ff12a4372136b40b9a4cbf0c8602bb763b745f22b7a99, url: "https://developer.download.nvidia.com/compute/cuda/12.5.0/local_installers/cuda_12.5.0_555.42.02_linux.run"}
- release: "12.5.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.5.0_555.42.02_linux_sbsa.run, sha256: e7b864c9ae27cef77cafc78614ec33cbb0a27606af9375deffa09c4269a07f04, url: "https://developer.download.nvidia.com/compute/cuda/12.5.0/local_installers/cuda_12.5.0_555.42.02_linux_sbsa.run"}
- release: "12.5.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.5.1_555.42.06_linux.run, sha256: b5e0a779e089c86610051141c4cf498beef431858ec63398107391727ecbdb04, url: "https://developer.download.nvidia.com/compute/cuda/12.5.1/local_installers/cuda_12.5.1_555.42.06_linux.run"}
- release: "12.5.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.5.1_555.42.06_linux_sbsa.run, sha256: 353e8abc52ca80adf05002b775c7b3a2d2feefcf1c25ae13f8757f9a11efba3e, url: "https://developer.download.nvidia.com/compute/cuda/12.5.1/local_installers/cuda_12.5.1_555.42.06_linux_sbsa.run"}
- release: "12.6.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.6.0_560.28.03_linux.run, sha256: 31ab04394e69b14dd8656e2b44c2877db1a0e898dff8a7546a4c628438101b94, url: "https://developer.download.nvidia.com/compute/cuda/12.6.0/local_installers/cuda_12.6.0_560.28.03_linux.run"}
- release: "12.6.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.6.0_560.28.03_linux_sbsa.run, sha256: 398db7baca17d51ad5035c606714c96380c965fd1742478c743bc6bbb1d8f63c, url: "https://developer.download.nvidia.com/compute/cuda/12.6.0/local_installers/cuda_12.6.0_560.28.03_linux_sbsa.run"}
- release: "12.6.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.6.1_560.35.03_linux.run, sha256: 73acce7243519625f259509f5dcff6dc8fbd23dca53b852aa9ce382009e92e9d, url: "https://developer.download.nvidia.com/compute/cuda/12.6.1/local_installers/cuda_12.6.1_560.35.03_linux.run"}
- release: "12.6.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.6.1_560.35.03_linux_sbsa.run, sha256: b39ac88184798e8c313e6ced23dd128f13ab30c199b96bd9c0bee07dbdd31400, url: "https://developer.download.nvidia.com/compute/cuda/12.6.1/local_installers/cuda_12.6.1_560.35.03_linux_sbsa.run"}
- release: "12.6.2"
  platform: linux-64
  blobs:
  - {name: cuda_12.6.2_560.35.03_linux.run, sha256: 3729a89cb58f7ca6a46719cff110d6292aec7577585a8d71340f0dbac54fb237, url: "https://developer.download.nvidia.com/compute/cuda/12.6.2/local_installers/cuda_12.6.2_560.35.03_linux.run"}
- release: "12.6.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.6.2_560.35.03_linux_sbsa.run, sha256: 2249408848b705c18b9eadfb5161b52e4e36fcc5753647329cce93db141e5466, url: "https://developer.download.nvidia.com/compute/cuda/12.6.2/local_installers/cuda_12.6.2_560.35.03_linux_sbsa.run"}
- release: "12.6.3"
  platform: linux-64
  blobs:
  - {name: cuda_12.6.3_560.35.05_linux.run, sha256: 81d60e48044796d7883aa8a049afe6501b843f2c45639b3703b2378de30d55d3, url: "https://developer.download.nvidia.com/compute/cuda/12.6.3/local_installers/cuda_12.6.3_560.35.05_linux.run"}
- release: "12.6.3"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.6.3_560.35.05_linux_sbsa.run, sha256: 213ea63a6357020978a8b0a79a8c9d12a2a5941afa1cdc69d5a3f933fa8bed04, url: "https://developer.download.nvidia.com/compute/cuda/12.6.3/local_installers/cuda_12.6.3_560.35.05_linux_sbsa.run"}
- release: "12.8.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.8.0_570.86.10_linux.run, sha256: 610867dcd6d94c4e36c4924f1d01b9db28ec08164e8af6c764f21b84200695f8, url: "https://developer.download.nvidia.com/compute/cuda/12.8.0/local_installers/cuda_12.8.0_570.86.10_linux.run"}
- release: "12.8.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.8.0_570.86.10_linux_sbsa.run, sha256: 5bc211f00c4f544da6e3fc3a549b3eb0a7e038439f5f3de71caa688f2f6b132c, url: "https://developer.download.nvidia.com/compute/cuda/12.8.0/local_installers/cuda_12.8.0_570.86.10_linux_sbsa.run"}
- release: "12.8.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.8.1_570.124.06_linux.run, sha256: 228f6bcaf5b7618d032939f431914fc92d0e5ed39ebe37098a24502f26a19797, url: "https://developer.download.nvidia.com/compute/cuda/12.8.1/local_installers/cuda_12.8.1_570.124.06_linux.run"}
- release: "12.8.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.8.1_570.124.06_linux_sbsa.run, sha256: 353cbab1b57282a1001071796efd95c1e40ec27a3375e854d12637eaa1c6107c, url: "https://developer.download.nvidia.com/compute/cuda/12.8.1/local_installers/cuda_12.8.1_570.124.06_linux_sbsa.run"}
- release: "12.8.2"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.8.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.8.2_570.211.01_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/12.8.2/local_installers/cuda_12.8.2_570.211.01_linux.run"}
- release: "12.8.2"
  platform: linux-aarch64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.8.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.8.2_570.211.01_linux_sbsa.run, url: "https://developer.download.nvidia.com/compute/cuda/12.8.2/local_installers/cuda_12.8.2_570.211.01_linux_sbsa.run"}
- release: "12.9.0"
  platform: linux-64
  blobs:
  - {name: cuda_12.9.0_575.51.03_linux.run, sha256: bbce2b760fe2096ca1c86f729e03bf377c1519add7b2755ecc4e9b0a9e07ee43, url: "https://developer.download.nvidia.com/compute/cuda/12.9.0/local_installers/cuda_12.9.0_575.51.03_linux.run"}
- release: "12.9.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.9.0_575.51.03_linux_sbsa.run, sha256: f3b7ae71f95d11de0a03ccfa1c0aff7be336d2199b50b1a15b03695fd15a6409, url: "https://developer.download.nvidia.com/compute/cuda/12.9.0/local_installers/cuda_12.9.0_575.51.03_linux_sbsa.run"}
- release: "12.9.1"
  platform: linux-64
  blobs:
  - {name: cuda_12.9.1_575.57.08_linux.run, sha256: 0f6d806ddd87230d2adbe8a6006a9d20144fdbda9de2d6acc677daa5d036417a, url: "https://developer.download.nvidia.com/compute/cuda/12.9.1/local_installers/cuda_12.9.1_575.57.08_linux.run"}
- release: "12.9.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_12.9.1_575.57.08_linux_sbsa.run, sha256: 64f47ab791a76b6889702425e0755385f5fa216c5a9f061875c7deed5f08cdb6, url: "https://developer.download.nvidia.com/compute/cuda/12.9.1/local_installers/cuda_12.9.1_575.57.08_linux_sbsa.run"}
- release: "12.9.2"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.9.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.9.2_575.57.08_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/12.9.2/local_installers/cuda_12.9.2_575.57.08_linux.run"}
- release: "12.9.2"
  platform: linux-aarch64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.9.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.9.2_575.57.08_linux_sbsa.run, url: "https://developer.download.nvidia.com/compute/cuda/12.9.2/local_installers/cuda_12.9.2_575.57.08_linux_sbsa.run"}
- release: "13.0.0"
  platform: linux-64
  blobs:
  - {name: cuda_13.0.0_580.65.06_linux.run, sha256: c64969f35ad99bf3f9e8acb8e3d22355150c6ca07acc16a853778600a9b65ba6, url: "https://developer.download.nvidia.com/compute/cuda/13.0.0/local_installers/cuda_13.0.0_580.65.06_linux.run"}
- release: "13.0.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.0.0_580.65.06_linux_sbsa.run, sha256: d956c956d0aef7270f26e6d8a9dbb2aeb3bd0d2214195c0e0e230a4cd37ff3d2, url: "https://developer.download.nvidia.com/compute/cuda/13.0.0/local_installers/cuda_13.0.0_580.65.06_linux_sbsa.run"}
- release: "13.0.1"
  platform: linux-64
  blobs:
  - {name: cuda_13.0.1_580.82.07_linux.run, sha256: 4c7ac59d1f41d67be27d140a4622801738ad71088570a0facfd6ec878a4c4100, url: "https://developer.download.nvidia.com/compute/cuda/13.0.1/local_installers/cuda_13.0.1_580.82.07_linux.run"}
- release: "13.0.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.0.1_580.82.07_linux_sbsa.run, sha256: 927e2c2a6a3e0d12e7e93df10dad6d8f3c688b9e27e9d2034f82d437ec2d2666, url: "https://developer.download.nvidia.com/compute/cuda/13.0.1/local_installers/cuda_13.0.1_580.82.07_linux_sbsa.run"}
- release: "13.0.2"
  platform: linux-64
  blobs:
  - {name: cuda_13.0.2_580.95.05_linux.run, sha256: 81a5d0d0870ba2022efb0a531dcc60adbdc2bbff7b3ef19d6fd6d8105406c775, url: "https://developer.download.nvidia.com/compute/cuda/13.0.2/local_installers/cuda_13.0.2_580.95.05_linux.run"}
- release: "13.0.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.0.2_580.95.05_linux_sbsa.run, sha256: 93ab4c77ae2bc0f1f600ef48ccd3ff25a3203a6a6161a84511a33cbf5b5621fc, url: "https://developer.download.nvidia.com/compute/cuda/13.0.2/local_installers/cuda_13.0.2_580.95.05_linux_sbsa.run"}
- release: "13.0.3"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.0.3/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.0.3_580.126.20_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/13.0.3/local_installers/cuda_13.0.3_580.126.20_linux.run"}
- release: "13.0.3"
  platform: linux-aarch64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.0.3/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.0.3_580.126.20_linux_sbsa.run, url: "https://developer.download.nvidia.com/compute/cuda/13.0.3/local_installers/cuda_13.0.3_580.126.20_linux_sbsa.run"}
- release: "13.1.0"
  platform: linux-64
  blobs:
  - {name: cuda_13.1.0_590.44.01_linux.run, sha256: 6b4fdf2694b3d7afbc526f26412b4cf4f050b202324455053307310f53b323a7, url: "https://developer.download.nvidia.com/compute/cuda/13.1.0/local_installers/cuda_13.1.0_590.44.01_linux.run"}
- release: "13.1.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.1.0_590.44.01_linux_sbsa.run, sha256: 06cda49a7031b1c99f784237be5c852619379cbba9555036045044b9ddc99240, url: "https://developer.download.nvidia.com/compute/cuda/13.1.0/local_installers/cuda_13.1.0_590.44.01_linux_sbsa.run"}
- release: "13.1.1"
  platform: linux-64
  blobs:
  - {name: cuda_13.1.1_590.48.01_linux.run, sha256: 24ff323723722781436804b392a48f691cb40de9808095d3e2192d0db6dfb8e4, url: "https://developer.download.nvidia.com/compute/cuda/13.1.1/local_installers/cuda_13.1.1_590.48.01_linux.run"}
- release: "13.1.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.1.1_590.48.01_linux_sbsa.run, sha256: 8adcd5d4b3e1e70f7420959b97514c0c97ec729da248d54902174c4d229bfd2c, url: "https://developer.download.nvidia.com/compute/cuda/13.1.1/local_installers/cuda_13.1.1_590.48.01_linux_sbsa.run"}
- release: "13.1.2"
  platform: linux-64
  blobs:
  - {name: cuda_13.1.2_590.48.01_linux.run, sha256: ad7d50d49898ea1a24518bb9c0c154f73eef3a1b3de22a05b5e3c907dbac4c1b, url: "https://developer.download.nvidia.com/compute/cuda/13.1.2/local_installers/cuda_13.1.2_590.48.01_linux.run"}
- release: "13.1.2"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.1.2_590.48.01_linux_sbsa.run, sha256: 9d3963ce2d0d73e2175530ccb90f604821ab91b45b41dca85a96aeb6d96978c8, url: "https://developer.download.nvidia.com/compute/cuda/13.1.2/local_installers/cuda_13.1.2_590.48.01_linux_sbsa.run"}
- release: "13.2.0"
  platform: linux-64
  blobs:
  - {name: cuda_13.2.0_595.45.04_linux.run, sha256: c599b651582c8f345ebde7bcf089b7dcfcd8afd7d3ea7f50525698c563a239d7, url: "https://developer.download.nvidia.com/compute/cuda/13.2.0/local_installers/cuda_13.2.0_595.45.04_linux.run"}
- release: "13.2.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.2.0_595.45.04_linux_sbsa.run, sha256: 9684ebc64988f71ef1c70846cc9d158fb27950c1355bf37c8795c346346b6a72, url: "https://developer.download.nvidia.com/compute/cuda/13.2.0/local_installers/cuda_13.2.0_595.45.04_linux_sbsa.run"}
- release: "13.2.1"
  platform: linux-64
  blobs:
  - {name: cuda_13.2.1_595.58.03_linux.run, sha256: 5514a3fe7bcea92b25073c7c100c3e64e7961a7e1dbad6955adb8b59806053f0, url: "https://developer.download.nvidia.com/compute/cuda/13.2.1/local_installers/cuda_13.2.1_595.58.03_linux.run"}
- release: "13.2.1"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.2.1_595.58.03_linux_sbsa.run, sha256: 38560e0c48eba793c883ea1ada6ad4c37b744cb5284034d16fd7ee57f95dda04, url: "https://developer.download.nvidia.com/compute/cuda/13.2.1/local_installers/cuda_13.2.1_595.58.03_linux_sbsa.run"}
- release: "13.2.2"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.2.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.2.2_595.71.05_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/13.2.2/local_installers/cuda_13.2.2_595.71.05_linux.run"}
- release: "13.2.2"
  platform: linux-aarch64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.2.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.2.2_595.71.05_linux_sbsa.run, url: "https://developer.download.nvidia.com/compute/cuda/13.2.2/local_installers/cuda_13.2.2_595.71.05_linux_sbsa.run"}
- release: "13.3.0"
  platform: linux-64
  blobs:
  - {name: cuda_13.3.0_610.43.02_linux.run, sha256: 5f79488b57fe6936bc95a56f9b7e2838ab2f2ee3313b1008942206eebe06352d, url: "https://developer.download.nvidia.com/compute/cuda/13.3.0/local_installers/cuda_13.3.0_610.43.02_linux.run"}
- release: "13.3.0"
  platform: linux-aarch64
  blobs:
  - {name: cuda_13.3.0_610.43.02_linux_sbsa.run, sha256: 94ec4572197b65532dcf3d327460417c6527fa42ded9d5010e06ddb89e878d4c, url: "https://developer.download.nvidia.com/compute/cuda/13.3.0/local_installers/cuda_13.3.0_610.43.02_linux_sbsa.run"}
- release: "13.3.1"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.3.1/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.3.1_610.43.02_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/13.3.1/local_installers/cuda_13.3.1_610.43.02_linux.run"}
- release: "13.3.1"
  platform: linux-aarch64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.3.1/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.3.1_610.43.02_linux_sbsa.run, url: "https://developer.download.nvidia.com/compute/cuda/13.3.1/local_installers/cuda_13.3.1_610.43.02_linux_sbsa.run"}
- release: "13.4.1"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.4.1/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.4.1_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/13.4.1/local_installers/cuda_13.4.1_linux.run"}
- release: "13.4.1"
  platform: linux-aarch64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.4.1/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.4.1_linux_sbsa.run, url: "https://developer.download.nvidia.com/compute/cuda/13.4.1/local_installers/cuda_13.4.1_linux_sbsa.run"}
- release: "13.4.3"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.4.3/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.4.3_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/13.4.3/local_installers/cuda_13.4.3_linux.run"}
- release: "13.5.0"
  platform: linux-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.5.0/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.5.0_linux.run, url: "https://developer.download.nvidia.com/compute/cuda/13.5.0/local_installers/cuda_13.5.0_linux.run"}
