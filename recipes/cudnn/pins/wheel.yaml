# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: wheel
pins:
- release: "8.5.0.96"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.5.0.96-py3-none-manylinux1_x86_64.whl, size: 557140881, sha256: 71f8111eb830879ff2836db3cccf03bbd735df9b0d17cd93761732ac50a8a108, glibc: "2.14"}
- release: "8.6.0.163"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.6.0.163-py3-none-manylinux1_x86_64.whl, size: 715706642, sha256: add207b5fb149cfa02919b8f413364ff4ed348a202f6ae3d7922ae5303fa38a3, glibc: "2.14"}
- release: "8.7.0.84"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.7.0.84-py3-none-manylinux1_x86_64.whl, size: 728455279, sha256: b3e062498fbbb1c1930435a6a454c1b41c903e1e65b7063bd2b4021e8285408e, glibc: "2.14"}
- release: "8.8.0.121"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.8.0.121-py3-none-manylinux1_x86_64.whl, size: 720291168, sha256: 4321226da5eeb6248de66a36e1dc7951a1ec39e1560e351886e3f143ffe29eca, glibc: "2.14"}
- release: "8.8.0.121"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.8.0.121-py3-none-manylinux1_x86_64.whl, size: 718423417, sha256: dfaafa97d0deb59754d38f0120d8ecf3cf19ce8d5c93b7023abc0caf4515519e, glibc: "2.14"}
- release: "8.8.1.3"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.8.1.3-py3-none-manylinux1_x86_64.whl, size: 720302814, sha256: 37b570fa240b2d30b9ff28bdfef4000e73a25182485616af18adfdc6ead8381f, glibc: "2.14"}
- release: "8.8.1.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.8.1.3-py3-none-manylinux1_x86_64.whl, size: 718424677, sha256: 785d8dca873520dcc23266924f5d92ab376671a51e3d7a1ab018c1e31dd8c109, glibc: "2.14"}
- release: "8.9.0.131"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.0.131-py3-none-manylinux1_x86_64.whl, size: 720034968, sha256: aab84ba2a90784f786cfa1de4b393921e5f074c46f783cfc9182a1ee5e41fa1f, glibc: "2.14"}
- release: "8.9.0.131"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.0.131-py3-none-manylinux1_x86_64.whl, size: 719563498, sha256: 2a95c2e0201187509021270f52971435d171e65627a482b9ebdfdde6749ad485, glibc: "2.14"}
- release: "8.9.1.23"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.1.23-py3-none-manylinux1_x86_64.whl, size: 732134475, sha256: a43103aaabb39c94087c1de06206acb252693033b2baac1700aa73e316a144f0, glibc: "2.14"}
- release: "8.9.1.23"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.1.23-py3-none-manylinux1_x86_64.whl, size: 731531721, sha256: 84b7b1e62065ab175364f9a14af6e32f0413ed5961280ec6b29f585377247c35, glibc: "2.14"}
- release: "8.9.2.26"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.2.26-py3-none-manylinux1_x86_64.whl, size: 732306651, sha256: e4452e683173adb305369c1b7b3b1e2949fbe9d96495d881e7113ae9ff61f538, glibc: "2.14"}
- release: "8.9.2.26"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.2.26-py3-none-manylinux1_x86_64.whl, size: 731725872, sha256: 5ccb288774fdfb07a7e7025ffec286971c06d8d7b4fb162525334616d7629ff9, glibc: "2.14"}
- release: "8.9.4.25"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.4.25-py3-none-manylinux1_x86_64.whl, size: 719263591, sha256: bfad1a2e90eeb6e7314afad39e9d731344cfc3220233ece6c04c35e321dedd4a, glibc: "2.14"}
- release: "8.9.4.25"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.4.25-py3-none-win_amd64.whl, size: 734389458, sha256: c39cf14efb0ae7b4bf7396fba19a13d1c7f035e913fec254b163c3edcfb65fc5}
- release: "8.9.4.25"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.4.25-py3-none-manylinux1_x86_64.whl, size: 720096787, sha256: 9f882d5b11753c566fd32427839089eb4f8ba7a58c28446ad359e32c40229723, glibc: "2.14"}
- release: "8.9.4.25"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.4.25-py3-none-win_amd64.whl, size: 734775067, sha256: e64a6be111aa3e9af4376ea84851730f9e745f560818f6961edbdbfbcc14d62f}
- release: "8.9.5.29"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.5.29-py3-none-win_amd64.whl, size: 711820539, sha256: ba6358cafcbf9ab66887099f5c821dde3968d7b4580cb87c56b548947917b54d}
- release: "8.9.5.29"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.5.29-py3-none-win_amd64.whl, size: 716241729, sha256: 2d64680794eec2dc7e30509108d0d2af71cdd71f52ad522bf689f5629aaa2040}
- release: "8.9.5.30"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.5.30-py3-none-manylinux1_x86_64.whl, size: 696789613, sha256: df16c962ecc1c38ab6ca579c058e801c60a3e5e2c5349a2dcb88b29f0351fb6b, glibc: "2.14"}
- release: "8.9.5.30"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.5.30-py3-none-manylinux1_x86_64.whl, size: 701632709, sha256: 838631deb4ed4427186ff3b85f15258757bf56014702a6d54104b0b478756b7f, glibc: "2.14"}
- release: "8.9.6.50"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-8.9.6.50-py3-none-manylinux1_x86_64.whl, size: 699874407, sha256: 319a8f7ca3d65139f1b69998595c7076ae0e4271a325e5dfde50a3ca31f55584, glibc: "2.14"}
- release: "8.9.6.50"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.6.50-py3-none-manylinux1_x86_64.whl, size: 704722928, sha256: 02fbdf6a9f00ba88da68b275d1f175111cc01bbe2294fb688cd309fd61af8844, glibc: "2.14"}
- release: "8.9.6.50"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.6.50-py3-none-win_amd64.whl, size: 719348966, sha256: acfc4447a9345e8ba525e3b0641ee64bdfd35189ab9904241814ff991792f77a}
- release: "8.9.7.29"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.7.29-py3-none-manylinux1_x86_64.whl, size: 704741186, sha256: adf4f59ed7a1341103822ed8df6e144f4d47ea8b10d9bf0ea0047ba738fd7b02, glibc: "2.14"}
- release: "8.9.7.29"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-8.9.7.29-py3-none-win_amd64.whl, size: 719350766, sha256: 4447321a2bdc8bd965084c1824575eb04f47a03ab62bbeb6cce7e9f74c3657f3}
- release: "9.0.0.312"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.0.0.312-py3-none-manylinux2014_x86_64.whl, size: 666116432, sha256: 1bb50fa2865bca90a36e8e14b556c4dcbabaa655aab922db3e7760b1f771635b, glibc: "2.14"}
- release: "9.0.0.312"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.0.0.312-py3-none-win_amd64.whl, size: 681652096, sha256: ffc021dbfe536c999628d19f2f266b8859bf3e3ae3b756e0d232d2cc36a82f30}
- release: "9.0.0.312"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.0.0.312-py3-none-manylinux2014_x86_64.whl, size: 669909694, sha256: 8d440a94da2f7e729d375d5a03e0f423f2bc03a27ee87d5817c1068f69de9828, glibc: "2.14"}
- release: "9.0.0.312"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.0.0.312.post1-py3-none-manylinux2014_aarch64.whl, size: 668061890, sha256: bea1100958bb5fe20966f3c48ab88704133afe191118f80c5ceff459d3a867bc, glibc: "2.27"}
- release: "9.0.0.312"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.0.0.312-py3-none-win_amd64.whl, size: 684995159, sha256: 52043ee7507dfcc1eff4d2c5c208b8b6531d71b224bc586aec5c92075b677563}
- release: "9.1.0.70"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.1.0.70-py3-none-manylinux2014_x86_64.whl, size: 663919573, sha256: e6135ac63fe9d5b0b89cfb35c3fc1c1349f2b995becadf2e9dc21bca89d9633d, glibc: "2.14"}
- release: "9.1.0.70"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.1.0.70-py3-none-win_amd64.whl, size: 680107132, sha256: 32f6a2fe80b4b7ebc5f9c4cb403c4c381eca99e6daa3cf38241047b3d3e14daa}
- release: "9.1.0.70"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.1.0.70-py3-none-manylinux2014_x86_64.whl, size: 664752741, sha256: 165764f44ef8c61fcdfdfdbe769d687e06374059fbb388b6c89ecb0e28793a6f, glibc: "2.14"}
- release: "9.1.0.70"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.1.0.70.post1-py3-none-manylinux2014_aarch64.whl, size: 663004597, sha256: 055ba83428fb3a9ddd5176fb17b5c0e9a5fcb83c8eec412831138b5d89ce0dab, glibc: "2.27"}
- release: "9.1.0.70"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.1.0.70-py3-none-win_amd64.whl, size: 679925892, sha256: 6278562929433d68365a07a4a1546c237ba2849852c0d4b2262a486e805b977a}
- release: "9.1.1.17"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.1.1.17-py3-none-manylinux2014_x86_64.whl, size: 663919526, sha256: 85edb789550a0d303a8d6ae5abe5b8df3ad2b07b61ee51bd40be4b27be7eb676, glibc: "2.14"}
- release: "9.1.1.17"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.1.1.17-py3-none-win_amd64.whl, size: 680106435, sha256: ea41fb5c7542bfa068d13c4d6ec88f4bb20e6c672bff8a0787edb964ddd8b998}
- release: "9.1.1.17"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.1.1.17-py3-none-manylinux2014_x86_64.whl, size: 664753765, sha256: a6d280dd0aa2ecf9467eaf06092910f353fa6f129d206380109641da59236007, glibc: "2.14"}
- release: "9.1.1.17"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.1.1.17-py3-none-manylinux2014_aarch64.whl, size: 663000831, sha256: 4d0793256ddff1101a07b249b6604345d2f298d97f2a9c61672f3b8dcc834509, glibc: "2.27"}
- release: "9.1.1.17"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.1.1.17-py3-none-win_amd64.whl, size: 679928156, sha256: d7c4b96b1c5ca8e4dc0bdbf2ce386903ba03faa94d2997b72769fa5048cb5f1f}
- release: "9.2.0.82"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.2.0.82-py3-none-manylinux2014_x86_64.whl, size: 572052620, sha256: af6599814e34fc1a4bcf8bc488818c869246ab048c39de47136b3069031054ad, glibc: "2.14"}
- release: "9.2.0.82"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.2.0.82-py3-none-win_amd64.whl, size: 568586816, sha256: b52bcfcba25710c626bc0d2a6018c32e9b6814c69f21c88fc67b3623387feae5}
- release: "9.2.0.82"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.2.0.82-py3-none-manylinux2014_x86_64.whl, size: 574638742, sha256: 2fd60065ad635e00a10e6dc151905dd8110ccdc926c9a26104d29d467d3ee8b0, glibc: "2.14"}
- release: "9.2.0.82"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.2.0.82-py3-none-manylinux2014_aarch64.whl, size: 573851286, sha256: c3ebdf937e92df3faa2c7df62d542a260d840dcdbf15c986ffd21bd85a35fc4e, glibc: "2.27"}
- release: "9.2.0.82"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.2.0.82-py3-none-win_amd64.whl, size: 570450252, sha256: 6a7f13b471bdd23f4f9f5d7a08ebdbff859a130225a7324f0256f8612315a8a6}
- release: "9.2.1.18"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.2.1.18-py3-none-manylinux2014_x86_64.whl, size: 572059324, sha256: e8e6f2c03fb36a59dd4e8463023d2905ee29f45b22c2b346059a435b36de9665, glibc: "2.14"}
- release: "9.2.1.18"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.2.1.18-py3-none-win_amd64.whl, size: 568598145, sha256: 1a09fb46b5ed488bddf26ef90d3a94807a2cb9c300382a1363815fa3528523ee}
- release: "9.2.1.18"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.2.1.18-py3-none-manylinux2014_x86_64.whl, size: 574647196, sha256: e35de4883e44c964ae4591aa473cbdf3638059187178da22b9d7128e6ff31bfc, glibc: "2.14"}
- release: "9.2.1.18"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.2.1.18-py3-none-manylinux2014_aarch64.whl, size: 573855322, sha256: 7b8e59819ea346044812003842ed910b8c985b31fd1418861259c1b9e1ca2024, glibc: "2.27"}
- release: "9.2.1.18"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.2.1.18-py3-none-win_amd64.whl, size: 570457101, sha256: 5cda70eac95d7e02d42b377b1088a45a36d57cfb4bfc16a07794755901b3f2ae}
- release: "9.3.0.75"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.3.0.75-py3-none-manylinux2014_x86_64.whl, size: 572901937, sha256: 9c0db5c7b1b2ae3479961f22bed087b6274bf8d73211d3718268a7a4a23c797f, glibc: "2.14"}
- release: "9.3.0.75"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.3.0.75-py3-none-win_amd64.whl, size: 571283639, sha256: 35f1b7ad65aca04de9bc9afb1f910261abcb5204de54349bf36d519fd180054e}
- release: "9.3.0.75"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.3.0.75-py3-none-manylinux2014_x86_64.whl, size: 577163502, sha256: 9ad9c6929ebb5295eb4a1728024666d1c88283373e265a0c5c883e6f9d5cd76d, glibc: "2.14"}
- release: "9.3.0.75"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.3.0.75-py3-none-manylinux2014_aarch64.whl, size: 576342681, sha256: c5cf7ff3415e446adf195a5b7dd2ba56cd00c3ee78bfdc566e51698931aa4b7f, glibc: "2.27"}
- release: "9.3.0.75"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.3.0.75-py3-none-win_amd64.whl, size: 574781431, sha256: c819e82eed8cf564b9d37478ea4eab9e87194bb3b7f7f8098bc1f67c9b80f1b6}
- release: "9.4.0.58"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.4.0.58-py3-none-manylinux2014_x86_64.whl, size: 568783058, sha256: 77dae8f85f6485d07aee82f593c42f76a40ef94a7e28469e7cc76e2e38c65e17, glibc: "2.27"}
- release: "9.4.0.58"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.4.0.58-py3-none-win_amd64.whl, size: 565264210, sha256: e549ab8844a0c9e21208bf2abc10c4a46204d258ec70df8e794241a645f85c54}
- release: "9.4.0.58"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.4.0.58-py3-none-manylinux2014_x86_64.whl, size: 573193865, sha256: 2b891934e9e9bfcce61ce7f123ac3d9fd3a3d21ee9f46426aa7a96a6e9452410, glibc: "2.27"}
- release: "9.4.0.58"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.4.0.58-py3-none-manylinux2014_aarch64.whl, size: 572724608, sha256: eabcbb94ebc0c8eb12e42133e4aaec6b2d73750beb144d360f7f60fec81489e1, glibc: "2.27"}
- release: "9.4.0.58"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.4.0.58-py3-none-win_amd64.whl, size: 568945939, sha256: cbbc57da0cbab1f7f3a9b7790f702b75c9adb00ee67499e84dba2b458065749b}
- release: "9.5.0.50"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.5.0.50-py3-none-manylinux2014_x86_64.whl, size: 558442361, sha256: 15ddd1c8e2904f35debb4a0452f4df57eeb9d363e760de5a5c2ca0daba8e545a, glibc: "2.27"}
- release: "9.5.0.50"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.5.0.50-py3-none-win_amd64.whl, size: 553719005, sha256: ecf46a9ca869c1628f0ce91c160d53cbd28f0805dca856f85f3e65b4ef3496b1}
- release: "9.5.0.50"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.5.0.50-py3-none-manylinux2014_x86_64.whl, size: 562854000, sha256: 518d6cffad7d707871dfb9af667ddb619144f78d85b07f64c1e52449e6da6b9c, glibc: "2.27"}
- release: "9.5.0.50"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.5.0.50-py3-none-manylinux2014_aarch64.whl, size: 562383682, sha256: d513b671c2ac19d679fdaaf5d3f723e0a85f412917e6b03a82f5f01bf61ef5a0, glibc: "2.27"}
- release: "9.5.0.50"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.5.0.50-py3-none-win_amd64.whl, size: 557368874, sha256: 508c801f70baa8496e79b3338a55f7816488da815c0d55158a7adfc4e073a11e}
- release: "9.5.1.17"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.5.1.17-py3-none-manylinux_2_28_x86_64.whl, size: 566710637, sha256: ca08f0386402c8f85b7ed6008befa5004ff110f762b16d5e31fa17882b2ce26a, glibc: "2.27"}
- release: "9.5.1.17"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.5.1.17-py3-none-win_amd64.whl, size: 561907718, sha256: ba926bb600c56fd16794e96c11477cda5e244de5c45f4d81b5f4d359c568498f}
- release: "9.5.1.17"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.5.1.17-py3-none-manylinux_2_28_x86_64.whl, size: 570988386, sha256: 30ac3869f6db17d170e0e556dd6cc5eee02647abc31ca856634d5a40f82c15b2, glibc: "2.27"}
- release: "9.5.1.17"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.5.1.17-py3-none-manylinux_2_28_aarch64.whl, size: 570523509, sha256: 9fd4584468533c61873e5fda8ca41bac3a38bcb2d12350830c69b0a96a7e4def, glibc: "2.27"}
- release: "9.5.1.17"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.5.1.17-py3-none-win_amd64.whl, size: 565440743, sha256: d7af0f8a4f3b4b9dbb3122f2ef553b45694ed9c384d5a75bab197b8eefb79ab8}
- release: "9.6.0.74"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.6.0.74-py3-none-manylinux_2_27_x86_64.whl, size: 504029585, sha256: 7edfc396eb81b1e540e8d5344888cef8698632e9d361b506b19016e76a3b6d9a, glibc: "2.27"}
- release: "9.6.0.74"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.6.0.74-py3-none-win_amd64.whl, size: 499324419, sha256: b7ffd36b6229671a02fbb81cd8be4232d457f445b0b0996e7814ecbc2731334d}
- release: "9.6.0.74"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.6.0.74-py3-none-manylinux_2_27_x86_64.whl, size: 508134668, sha256: cb700ea574ba8ffdbf9381fed2cdfa0b1847852c3811fb5f0d998d8d47a1cf1a, glibc: "2.27"}
- release: "9.6.0.74"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.6.0.74-py3-none-manylinux_2_27_aarch64.whl, size: 507650831, sha256: 7ce9c6a738b151f9e4d0a8716bdd73181a6bf28cc841d6525915c6980837667e, glibc: "2.27"}
- release: "9.6.0.74"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.6.0.74-py3-none-win_amd64.whl, size: 502799547, sha256: 6a6466301b5ab1f0d8e62b14cdd02a714158f32f70ee99892218bec661e76595}
- release: "9.7.0.66"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.7.0.66-py3-none-manylinux_2_27_x86_64.whl, size: 520968496, sha256: 3fc5612c2df08d70e3242c2e287707e9533f827ee83ff9ca86d8452afbea2614, glibc: "2.27"}
- release: "9.7.0.66"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.7.0.66-py3-none-win_amd64.whl, size: 515969828, sha256: c77c7a74967555bb33d62663a04b21ce1e8ce40c3607e468e457be31700a85a4}
- release: "9.7.0.66"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.7.0.66-py3-none-manylinux_2_27_x86_64.whl, size: 726710473, sha256: 85dcabd71dbf40e16433a9ae3b2a2f013984f7a639ae6e80d30670175fec9ae0, glibc: "2.27"}
- release: "9.7.0.66"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.7.0.66-py3-none-manylinux_2_27_aarch64.whl, size: 725752003, sha256: 1bc9642c8c404603d674c52d3374d2973d07ec04bc5f97c0917a602451f4bdbd, glibc: "2.27"}
- release: "9.7.0.66"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.7.0.66-py3-none-win_amd64.whl, size: 715864875, sha256: 441ba9b6b58d7a4e47457c57e74d9d3fb114cff9ae816441d8ed263a42229568}
- release: "9.7.1.26"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.7.1.26-py3-none-manylinux_2_27_x86_64.whl, size: 520916077, sha256: 92e18aae5acd806a3b0dcf1fec2eeb044bbee5a6816035da1ea4f7ed18e8ab9e, glibc: "2.27"}
- release: "9.7.1.26"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.7.1.26-py3-none-win_amd64.whl, size: 515954426, sha256: fe7733628f517b16a0c1e4af4bee2d2b63ad5942cba251e32977e25308f8d3eb}
- release: "9.7.1.26"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.7.1.26-py3-none-manylinux_2_27_x86_64.whl, size: 726851421, sha256: 6d011159a158f3cfc47bf851aea79e31bcff60d530b70ef70474c84cac484d07, glibc: "2.27"}
- release: "9.7.1.26"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.7.1.26-py3-none-manylinux_2_27_aarch64.whl, size: 725862213, sha256: 848a61d40ef3b32bd4e1fadb599f0cf04a4b942fbe5fb3be572ad75f9b8c53ef, glibc: "2.27"}
- release: "9.7.1.26"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.7.1.26-py3-none-win_amd64.whl, size: 715962100, sha256: 7b805b9a4cf9f3da7c5f4ea4a9dff7baf62d1a612d6154a7e0d2ea51ed296241}
- release: "9.8.0.87"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.8.0.87-py3-none-manylinux_2_27_x86_64.whl, size: 434538620, sha256: 11aa6d2d6bb3aaa0ce15d06557c729c79b9ecae05679538ef2afc47b8d02bce9, glibc: "2.27"}
- release: "9.8.0.87"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.8.0.87-py3-none-win_amd64.whl, size: 428351602, sha256: fbf7bfb3a8a250f852ca49b1158bac0cf4d134af84cb3dbdf6085b6fad936632}
- release: "9.8.0.87"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.8.0.87-py3-none-manylinux_2_27_x86_64.whl, size: 697999707, sha256: d6b02cd0e3e24aa31d0193a8c39fec239354360d7d81055edddb69f35d53a4c8, glibc: "2.27"}
- release: "9.8.0.87"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.8.0.87-py3-none-manylinux_2_27_aarch64.whl, size: 696667657, sha256: b883faeb2f6f15dba7bbb6756eab6a0d9cecb59db5b0fa07577b9cfa24cd99f4, glibc: "2.27"}
- release: "9.8.0.87"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.8.0.87-py3-none-win_amd64.whl, size: 684630375, sha256: b4b5cfddc32aa4180f9d390ee99e9a9f55a89e7087329b41aba4319327e22466}
- release: "9.9.0.52"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.9.0.52-py3-none-manylinux_2_27_x86_64.whl, size: 435126977, sha256: ba9cdf74e812ca4954def922649e456d931f87993541780f7acdfb7cddea0bf5, glibc: "2.27"}
- release: "9.9.0.52"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.9.0.52-py3-none-win_amd64.whl, size: 428702769, sha256: 312a9df8743e53401bad81f67d6aba14af4b9676930cb24bea4b86279736f456}
- release: "9.9.0.52"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.9.0.52-py3-none-manylinux_2_27_x86_64.whl, size: 781418458, sha256: bdfc5081008c3f94ef237cffa6a79b6f7cd709e6018d6dfacf5a7fc7b4434b88, glibc: "2.27"}
- release: "9.9.0.52"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.9.0.52-py3-none-manylinux_2_27_aarch64.whl, size: 779760370, sha256: 4d8d9c350ae3808f51923c409ede03cde12cb47a018ade04babcb2d34a750f71, glibc: "2.27"}
- release: "9.9.0.52"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.9.0.52-py3-none-win_amd64.whl, size: 767785830, sha256: d53036b7edad1a85b5d59580defc91e30326746fde21ffc701eb8b4d4695eca1}
- release: "9.10.0.56"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.10.0.56-py3-none-manylinux_2_27_x86_64.whl, size: 397086124, sha256: 0805b6287bb522a9dc74281e5ce549ecbdcf50b5ecbdb99d180b72caa0ffae89, glibc: "2.27"}
- release: "9.10.0.56"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.10.0.56-py3-none-win_amd64.whl, size: 390472933, sha256: 069b7888c8a1e12f935bbe71e8dd4db38d4d265c8ff9bb09852947b4c0cc45e6}
- release: "9.10.0.56"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.0.56-py3-none-manylinux_2_27_x86_64.whl, size: 706751044, sha256: 21811c3819b45f2c8649489b148ab22b58b1769c5b7c708d44161d624fc9facf, glibc: "2.27"}
- release: "9.10.0.56"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.0.56-py3-none-manylinux_2_27_aarch64.whl, size: 705022041, sha256: 97025421ae2b1b2d3997a482a14849dff7c1679b391743acc59e08e7fb02d4bb, glibc: "2.27"}
- release: "9.10.0.56"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.0.56-py3-none-win_amd64.whl, size: 692989369, sha256: ecf09a374de905a04af091d602c1e94f7f0553fd0954aa2c6c734c9830d836eb}
- release: "9.10.1.4"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.10.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 397086445, sha256: c983164d1291d3a0b7d185c68b2ae74ab0967a22a6c1e743b8befb7657f1cb64, glibc: "2.27"}
- release: "9.10.1.4"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.10.1.4-py3-none-win_amd64.whl, size: 390472850, sha256: a0e9fd1d9c1035580caf797943a99eb38d7a5f58cd4d4dceb7c3c3d9fd26fb5a}
- release: "9.10.1.4"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 706752133, sha256: df73c4dab84df2c54f0a40e6427cde26e8d80feeffef02d749ee42d7da3c8204, glibc: "2.27"}
- release: "9.10.1.4"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.1.4-py3-none-manylinux_2_27_aarch64.whl, size: 705022940, sha256: 5b68945b89195c9eee91d812c375e9db784265b95635d173d695bb85e920e0d3, glibc: "2.27"}
- release: "9.10.1.4"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.1.4-py3-none-win_amd64.whl, size: 692991427, sha256: 3dc46792fad3d76705a50b0747cd4fb026b78bdfbe0ef18a95b53442e2a765f4}
- release: "9.10.2.21"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.10.2.21-py3-none-manylinux_2_27_x86_64.whl, size: 397092812, sha256: e69235a0035588490c971432b5413f85791728089ec97db55aed72f90d7890f2, glibc: "2.27"}
- release: "9.10.2.21"
  platform: win-64
  cuda: "11"
  blobs:
  - {name: nvidia_cudnn_cu11-9.10.2.21-py3-none-win_amd64.whl, size: 390474629, sha256: 7eda8914b8e9fbb323c6e1c864e4eaf6c717a0c7318c976d1dbedbdcfe648335}
- release: "9.10.2.21"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.2.21-py3-none-manylinux_2_27_x86_64.whl, size: 706758467, sha256: 949452be657fa16687d0930933f032835951ef0892b37d2d53824d1a84dc97a8, glibc: "2.27"}
- release: "9.10.2.21"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.2.21-py3-none-manylinux_2_27_aarch64.whl, size: 705026878, sha256: c9132cc3f8958447b4910a1720036d9eff5928cc3179b0a51fb6d167c6cc87d8, glibc: "2.27"}
- release: "9.10.2.21"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.10.2.21-py3-none-win_amd64.whl, size: 692992268, sha256: c6288de7d63e6cf62988f0923f96dc339cea362decb1bf5b3141883392a7d65e}
- release: "9.11.0.98"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.11.0.98-py3-none-manylinux_2_27_x86_64.whl, size: 571655509, sha256: ff3db2c4c220e5962fac7256b0c6d667ea69ab974dd67e18b2fd57df891eea35, glibc: "2.27"}
- release: "9.11.0.98"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.11.0.98-py3-none-manylinux_2_27_aarch64.whl, size: 570817270, sha256: ea576f56225d201b8527d4aef3425c074ad5155f105643b73cbfea98f62ee870, glibc: "2.27"}
- release: "9.11.0.98"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.11.0.98-py3-none-win_amd64.whl, size: 558238581, sha256: 35e24acf5f73835ac3752116e455095aacd1bee7646ade3317e84815688f3cf3}
- release: "9.11.1.4"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.11.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 571747220, sha256: 0fc58a6224a8b51e59cade2e2cb0299c93906a61f567cb99191dcc5efb23d5cf, glibc: "2.27"}
- release: "9.11.1.4"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.11.1.4-py3-none-manylinux_2_27_aarch64.whl, size: 570928417, sha256: 31caabba934a983a054745269491ce10040feba542ef98d6ef876eb6f9e4f756, glibc: "2.27"}
- release: "9.11.1.4"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.11.1.4-py3-none-win_amd64.whl, size: 558335239, sha256: 463558946eadedacd31cd63c13f832e9c976405f82e10addee909d50162bf22d}
- release: "9.12.0.46"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.12.0.46-py3-none-manylinux_2_27_x86_64.whl, size: 571674872, sha256: 73471a185656232b383693294431882edb14584ee47f41c0abd81556b92ef2ac, glibc: "2.27"}
- release: "9.12.0.46"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.12.0.46-py3-none-manylinux_2_27_aarch64.whl, size: 570817182, sha256: af016cfc6c5a3e210bcd6a01aef96978a4dd834a0fdcd398898be9da652c9132, glibc: "2.27"}
- release: "9.12.0.46"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.12.0.46-py3-none-win_amd64.whl, size: 558204796, sha256: 723195f8dc6280643a1438f2a22f7bf16f56b8cc4a497ff71d0872b9e9460206}
- release: "9.12.0.46"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.12.0.46-py3-none-manylinux_2_27_x86_64.whl, size: 313738868, sha256: f3befad533e234069eb61ae0d12cb7aa8af0ccf36f28c1d4273cc0005d990de0, glibc: "2.27"}
- release: "9.12.0.46"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.12.0.46-py3-none-manylinux_2_27_aarch64.whl, size: 377656898, sha256: 62e8441f9693547fe72108b1974fb82fde9a89d6dcb7b7d117ce8969d08e08e3, glibc: "2.27"}
- release: "9.12.0.46"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.12.0.46-py3-none-win_amd64.whl, size: 303914745, sha256: 171f7a41a9ddff4a82b158b44daa003701b9681f202b0e57c2d8fd47e13b0de3}
- release: "9.13.0.50"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.13.0.50-py3-none-manylinux_2_27_x86_64.whl, size: 644213592, sha256: 1c4de1b94c30d2411f6a64861b623e7cfb6ea469860c7fa3541476e0a5014ee3, glibc: "2.27"}
- release: "9.13.0.50"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.13.0.50-py3-none-manylinux_2_27_aarch64.whl, size: 643177714, sha256: e15a2160219a9def7f369a94109dc4bd68303b46fea9eee2086c62ef7c92dc7c, glibc: "2.27"}
- release: "9.13.0.50"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.13.0.50-py3-none-win_amd64.whl, size: 630643252, sha256: 2cd0f08d01dcf62c383e04502584746492a9b50eebff83875a6d755a141ecd09}
- release: "9.13.0.50"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.13.0.50-py3-none-manylinux_2_27_x86_64.whl, size: 348571624, sha256: 2150b4850725d30653ec3e365f0732e3e2e3eb8633cf3bd2d3117628dea8b4f9, glibc: "2.27"}
- release: "9.13.0.50"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.13.0.50-py3-none-manylinux_2_27_aarch64.whl, size: 412337597, sha256: 33f0aa0b64230101b348648fd0693342188071d3f8a137c0cf50051c24b3584b, glibc: "2.27"}
- release: "9.13.0.50"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.13.0.50-py3-none-win_amd64.whl, size: 338660585, sha256: 216f6af23842823dfa84a32c3b91c9180aca9c036eebce0b8e05489c6bfc4b5c}
- release: "9.13.1.26"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.13.1.26-py3-none-manylinux_2_27_x86_64.whl, size: 644271018, sha256: f13b69ac0d703b5e39ba9b8492848779d94d2b4e1cee5d73f017768f41570ea8, glibc: "2.27"}
- release: "9.13.1.26"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.13.1.26-py3-none-manylinux_2_27_aarch64.whl, size: 643230048, sha256: 6fcee1ce6f379f183e889dadfb0c0125c30b46ca29b25cc74ee42ddd8572aac7, glibc: "2.27"}
- release: "9.13.1.26"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.13.1.26-py3-none-win_amd64.whl, size: 630692763, sha256: f4782db28b67abb5e8f4cfd6c8f8c4af9364cfbba6ccdd642e279ef2dec6970b}
- release: "9.13.1.26"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.13.1.26-py3-none-manylinux_2_27_x86_64.whl, size: 348613041, sha256: a0f434a881ce8b35afe3a328634db1da4a3852fc6dfbe89577f3e78400ee10d0, glibc: "2.27"}
- release: "9.13.1.26"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.13.1.26-py3-none-manylinux_2_27_aarch64.whl, size: 412409923, sha256: 60689ff339611eb7e763a1eaeea81a2263071418bb49bcd080dddbf0ef9898d3, glibc: "2.27"}
- release: "9.13.1.26"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.13.1.26-py3-none-win_amd64.whl, size: 338693303, sha256: 829ada5fd649e6ad81f5e3968d9ca03c73e90de3fa67295c5dbb13926d09852a}
- release: "9.14.0.64"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.14.0.64-py3-none-manylinux_2_27_x86_64.whl, size: 647135842, sha256: f7c123b5b35afba2134ea25b8e89a902eb0b46fabad722c3cbe10ac1302afc9b, glibc: "2.27"}
- release: "9.14.0.64"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.14.0.64-py3-none-manylinux_2_27_aarch64.whl, size: 646163288, sha256: 02a52983f2438a023bf8d491c0f904f2679d5ec9a436aad8222b9b228d2870e1, glibc: "2.27"}
- release: "9.14.0.64"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.14.0.64-py3-none-win_amd64.whl, size: 633459136, sha256: c06ac5ea9e199bcee41f27615d50110ab21fd5318f69770cc9ca40cf0a9528e8}
- release: "9.14.0.64"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.14.0.64-py3-none-manylinux_2_27_x86_64.whl, size: 350763257, sha256: 024ce8f7571d322991ecadbe82907df2e89b5f36597d03436413ec6dd7c9fe54, glibc: "2.27"}
- release: "9.14.0.64"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.14.0.64-py3-none-manylinux_2_27_aarch64.whl, size: 415153059, sha256: 2ca0fb0f8e8c42f9d05ce5ba2bb1a1455b60f2478739363b6d899cc25f897602, glibc: "2.27"}
- release: "9.14.0.64"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.14.0.64-py3-none-win_amd64.whl, size: 335562562, sha256: 32ccb3d596fa1246a9bced108eb178955fd0f35406245efff4663611c18317cd}
- release: "9.15.0.57"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.15.0.57-py3-none-manylinux_2_27_x86_64.whl, size: 647660013, sha256: 7b45341e138834df304ba4190b6ce31b69f9a688de776c56f789127bef907b50, glibc: "2.27"}
- release: "9.15.0.57"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.15.0.57-py3-none-manylinux_2_27_aarch64.whl, size: 646649434, sha256: fb5f2ee98668c54ccc7ff5dcdd2ceadad2720e1dc00c6e422f16f7d4ff226681, glibc: "2.27"}
- release: "9.15.0.57"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.15.0.57-py3-none-win_amd64.whl, size: 634017170, sha256: 16bc0770797354548c005d4029fca63dbd18badfc7561fafd26959f9c49a6102}
- release: "9.15.0.57"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.15.0.57-py3-none-manylinux_2_27_x86_64.whl, size: 351298021, sha256: 4a243972d73368531958fdf2a56e75947e57454524fe5a495fbb27f19ed2c7bd, glibc: "2.27"}
- release: "9.15.0.57"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.15.0.57-py3-none-manylinux_2_27_aarch64.whl, size: 415636251, sha256: b26b6f0830860edd80f1caff34649278deec8fbb60aa4c89394b099017bbcd19, glibc: "2.27"}
- release: "9.15.0.57"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.15.0.57-py3-none-win_amd64.whl, size: 336062171, sha256: acf2c71d0893e273fe6689d2c5a393eeec082e7ab1fa8e9529b0f89a9b0ee4b9}
- release: "9.15.1.9"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.15.1.9-py3-none-manylinux_2_27_x86_64.whl, size: 647660669, sha256: 343d9b4bdba9df2f4acf5e8d8582fd40b66ee65fa5cff7702d58ebdc0c077dfa, glibc: "2.27"}
- release: "9.15.1.9"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.15.1.9-py3-none-manylinux_2_27_aarch64.whl, size: 646656709, sha256: 2520692ef9d7804f4f02c8f3a127b24d568bb944ab1ccee0ab946a64699acf36, glibc: "2.27"}
- release: "9.15.1.9"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.15.1.9-py3-none-win_amd64.whl, size: 634019034, sha256: 478a605c3f027e18740fd70884ee706ebcd852cf20a0069cdc24cf855319cc5f}
- release: "9.15.1.9"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.15.1.9-py3-none-manylinux_2_27_x86_64.whl, size: 351298418, sha256: ebc9a647918df0d7298d67cfaf41579fd4c78ead9aba246f5ad9414d61b9ec4c, glibc: "2.27"}
- release: "9.15.1.9"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.15.1.9-py3-none-manylinux_2_27_aarch64.whl, size: 415636241, sha256: 44cd2ec83c3ef62a7357614bd02ce7f3dac35ffcbb04ad20999e730741f0ba17, glibc: "2.27"}
- release: "9.15.1.9"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.15.1.9-py3-none-win_amd64.whl, size: 336136012, sha256: e99068ca372b9791483759705ff79545e6e0ab5fe6352772e084cc6d1a419ab6}
- release: "9.16.0.29"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.16.0.29-py3-none-manylinux_2_27_x86_64.whl, size: 647663273, sha256: 78d05b4434dacc7dd9bc903d5c33a2f28a5f0064d02568ef7b2418f89f6c5922, glibc: "2.27"}
- release: "9.16.0.29"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.16.0.29-py3-none-manylinux_2_27_aarch64.whl, size: 646661958, sha256: 4b09c43096db582f110c5572d0bcbd98b30d709e860a8f73c6c3846baa83b8d2, glibc: "2.27"}
- release: "9.16.0.29"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.16.0.29-py3-none-win_amd64.whl, size: 634022990, sha256: 142e2bd646a4573ab17d61a24c6359155cdfe1f34c67fc305b71222a7ae45b8e}
- release: "9.16.0.29"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.16.0.29-py3-none-manylinux_2_27_x86_64.whl, size: 351301951, sha256: 6349bc8769369a91611c5e2ce5c2e510e61848c245099c31e870d2cdce0ab90d, glibc: "2.27"}
- release: "9.16.0.29"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.16.0.29-py3-none-manylinux_2_27_aarch64.whl, size: 415640486, sha256: faafa46e2e7dd844bbcf06b6adec3fa66924987f2fb21bf67f5c6fd697c74a64, glibc: "2.27"}
- release: "9.16.0.29"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.16.0.29-py3-none-win_amd64.whl, size: 336140698, sha256: 79dc1bfe8c1a780cf4eb7b334d14d7927576d6dd8823f8e2769911af30fd4da3}
- release: "9.17.0.29"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.17.0.29-py3-none-manylinux_2_27_x86_64.whl, size: 647833391, sha256: 55e49fca81d6873c585eb724a47dfdf17faeceae501e9428bb1c527a085ab4d6, glibc: "2.27"}
- release: "9.17.0.29"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.17.0.29-py3-none-manylinux_2_27_aarch64.whl, size: 646645585, sha256: 0345d17b1614aca938ac6648aa018fc62df5e6ee88474914b9d23ab740253f01, glibc: "2.27"}
- release: "9.17.0.29"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.17.0.29-py3-none-win_amd64.whl, size: 634328344, sha256: 8b37c0bdb62fea9b2e359f55677c1062bb3cfd1b8f31fb50887e81666b7b5d39}
- release: "9.17.0.29"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.17.0.29-py3-none-manylinux_2_27_x86_64.whl, size: 356972175, sha256: 43452ef098f443cf74872bc78fccd9a27e1a7f83567a51799bfaec560bcfe15a, glibc: "2.27"}
- release: "9.17.0.29"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.17.0.29-py3-none-manylinux_2_27_aarch64.whl, size: 421026730, sha256: 1e40686a61e2026823a3c0a1f884b144ad92420ee81958f80e714eba298ae06f, glibc: "2.27"}
- release: "9.17.0.29"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.17.0.29-py3-none-win_amd64.whl, size: 342657589, sha256: 3c2e2de3acff4e08992d084640f0cea718cde2a1ea492c7df6250eee3a07791f}
- release: "9.17.1.4"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.17.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 647835891, sha256: b5083ced291edb2baf8eab09951c6bc58b79b2023c4ec885657a63acdf51d0bd, glibc: "2.27"}
- release: "9.17.1.4"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.17.1.4-py3-none-manylinux_2_27_aarch64.whl, size: 646648394, sha256: d18d61bdd596fca0dbe459c129f6eb7a24ed2e6de1d7988b0a37ac63184ee05d, glibc: "2.27"}
- release: "9.17.1.4"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.17.1.4-py3-none-win_amd64.whl, size: 634329630, sha256: 0760c843fb109631edf5bd4234f2a260a13a05c18ee2a20783fbb4eb04d56645}
- release: "9.17.1.4"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.17.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 358265630, sha256: 6919fbd8c7bc8bdef276ab5c649c85206636aac1dceb77e650895c0fb6fb4f01, glibc: "2.27"}
- release: "9.17.1.4"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.17.1.4-py3-none-manylinux_2_27_aarch64.whl, size: 422393214, sha256: 17bdc6d7268aeaff2bc0b3703774639d0b33136fc14b302329df7933285d8f98, glibc: "2.27"}
- release: "9.17.1.4"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.17.1.4-py3-none-win_amd64.whl, size: 343208636, sha256: 96e3e37c504e6b9cd059d52586858fcd7a95f7a2718548c1c64a62d72a6f96c0}
- release: "9.18.0.77"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.18.0.77-py3-none-manylinux_2_27_x86_64.whl, size: 648582780, sha256: 3a1c17088ab54049b9e0e107eb5a9b7893c1d1d9d9f425acd830a7113851586f, glibc: "2.27"}
- release: "9.18.0.77"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.18.0.77-py3-none-manylinux_2_27_aarch64.whl, size: 647466235, sha256: 090ad0b9d676b2eb95b0b48e2e947f9e06a3acf549b31066aaf3dbb33881e0c3, glibc: "2.27"}
- release: "9.18.0.77"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.18.0.77-py3-none-manylinux_2_27_x86_64.whl, size: 358843113, sha256: 82b86573bd24bfc1450c2e94866af23f5327982a7a4f14ee2416f8e0dd4631f6, glibc: "2.27"}
- release: "9.18.0.77"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.18.0.77-py3-none-manylinux_2_27_aarch64.whl, size: 423102639, sha256: a0957ae96e752840033a505bb6505d634e03c4bb4947e3e8fe1fdbe599120ab3, glibc: "2.27"}
- release: "9.18.1.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.18.1.3-py3-none-manylinux_2_27_x86_64.whl, size: 648588125, sha256: 733df57fc960e18f8dd27168e0e5495ef80a9d01d34647fb6774acc0cbee86e5, glibc: "2.27"}
- release: "9.18.1.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.18.1.3-py3-none-manylinux_2_27_aarch64.whl, size: 647470574, sha256: 6966836f89c41fb4ad67361b5c5f3bf81eccf2b45d46f3b9eb84e8b7557263a7, glibc: "2.27"}
- release: "9.18.1.3"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.18.1.3-py3-none-win_amd64.whl, size: 634788724, sha256: 0b2d0f64afc2eccc4f3e6442c78a0de92359a320d9f12bb95e441133b9260b12}
- release: "9.18.1.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.18.1.3-py3-none-manylinux_2_27_x86_64.whl, size: 358846259, sha256: ece857192c8c5d4e2152c32172ffe41c27c2ec484ef5c39c3f6cf592e512c46d, glibc: "2.27"}
- release: "9.18.1.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.18.1.3-py3-none-manylinux_2_27_aarch64.whl, size: 423107100, sha256: 68386ebe936a1d580ee5c324fe1af0deb89c57877056800002ffb1fae47ace54, glibc: "2.27"}
- release: "9.18.1.3"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.18.1.3-py3-none-win_amd64.whl, size: 343526263, sha256: eff1c2b0aa41b5ca6c332d957acb04736cdc3cc3ddef280035ee9ead2701bf8b}
- release: "9.19.0.56"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.19.0.56-py3-none-manylinux_2_27_x86_64.whl, size: 657906812, sha256: ac6ad90a075bb33a94f2b4cf4622eac13dd4dc65cf6dd9c7572a318516a36625, glibc: "2.27"}
- release: "9.19.0.56"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.19.0.56-py3-none-manylinux_2_27_aarch64.whl, size: 656910700, sha256: 08caaf27fe556aca82a3ee3b5aa49a77e7de0cfcb7ff4e5c29da426387a8267e, glibc: "2.27"}
- release: "9.19.0.56"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.19.0.56-py3-none-win_amd64.whl, size: 644003014, sha256: cec70596b9ce878fab83810c3f5a2e606d35f510e5fee579759e4cbc68a23750}
- release: "9.19.0.56"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.19.0.56-py3-none-manylinux_2_27_x86_64.whl, size: 366066321, sha256: d20e1734305e9d68889a96e3f35094d733ff1f83932ebe462753973e53a572bf, glibc: "2.27"}
- release: "9.19.0.56"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.19.0.56-py3-none-manylinux_2_27_aarch64.whl, size: 433781201, sha256: 6ed29ffaee1176c612daf442e4dd6cfeb6a0caa43ddcbeb59da94953030b1be4, glibc: "2.27"}
- release: "9.19.0.56"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.19.0.56-py3-none-win_amd64.whl, size: 350547366, sha256: 40d8c375005bcb01495f8edf375230b203a411a0c05fb6dc92a3781edcb23eac}
- release: "9.19.1.2"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.19.1.2-py3-none-manylinux_2_27_x86_64.whl, size: 366067481, sha256: 7609f4bbcde269c4aa8869e12112a1924fb6e032a00842912caafcb4e15d42d6, glibc: "2.27"}
- release: "9.19.1.2"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.19.1.2-py3-none-manylinux_2_27_aarch64.whl, size: 433782417, sha256: d2901fcdc526f661c1973cd302888f129b5b3c9eb5b99f7238947fb5758564c0, glibc: "2.27"}
- release: "9.19.1.2"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.19.1.2-py3-none-win_amd64.whl, size: 350546769, sha256: 07f61c3726f9b142966bd96dde23cdf2f987f142d99b7d46e4dabfdd5d85789e}
- release: "9.20.0.48"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.20.0.48-py3-none-manylinux_2_27_x86_64.whl, size: 657910570, sha256: 7d7479e1321c7a039b33827f0247791ee1be091759032c1f66a287c4a643396a, glibc: "2.27"}
- release: "9.20.0.48"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.20.0.48-py3-none-manylinux_2_27_aarch64.whl, size: 664659972, sha256: d9da9c15344323afae571751393552652c52486eab0b886530997bef664e29de, glibc: "2.27"}
- release: "9.20.0.48"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.20.0.48-py3-none-win_amd64.whl, size: 643997304, sha256: 9cac47d5be5e5d84f53358fa688d41f2ae35e9a920c0e3eeb48bce4ada5460d9}
- release: "9.20.0.48"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.20.0.48-py3-none-manylinux_2_27_x86_64.whl, size: 366173588, sha256: 0c45dd8eeb50b603f07995b1b300c62ffe6a1980482b82b3bcf94a4ca9d49304, glibc: "2.27"}
- release: "9.20.0.48"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.20.0.48-py3-none-manylinux_2_27_aarch64.whl, size: 444574296, sha256: e31454ae00094b0c55319d9d15b6fa2fc50a9e1c0f5c8c80fb75258234e731e1, glibc: "2.27"}
- release: "9.20.0.48"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.20.0.48-py3-none-win_amd64.whl, size: 350712614, sha256: af8139732b99c0118be65ea5aac97f0d46018f8c552889e49d2fb0c6261a4a24}
- release: "9.21.0.82"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.21.0.82-py3-none-manylinux_2_27_x86_64.whl, size: 704763924, sha256: 286af0a8ee51e3e5eb0e858b0b93a85a5ae6a686f22a0c83c8d7d4dc9151402f, glibc: "2.27"}
- release: "9.21.0.82"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.21.0.82-py3-none-manylinux_2_27_aarch64.whl, size: 759281118, sha256: 8ba7c5067854d2b8d8dc21a65bbc5a642b31e4dddc8864cf3a093d25a92e874c, glibc: "2.27"}
- release: "9.21.0.82"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.21.0.82-py3-none-win_amd64.whl, size: 686896833, sha256: 29c69af1d2f8a6778ef6dbc7829416e6a4c8585b7ca2cab5fb1876bf2e393589}
- release: "9.21.0.82"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.21.0.82-py3-none-manylinux_2_27_x86_64.whl, size: 506653629, sha256: f11b5ef83acf79e82c07943c2f2f74830d31943e90050570d6ec9f6a99394cbb, glibc: "2.27"}
- release: "9.21.0.82"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.21.0.82-py3-none-manylinux_2_27_aarch64.whl, size: 513345481, sha256: d7c5b829970f5acf75d752fc33b6b697ae0c8a6f1fb4720e9244a709515c49cd, glibc: "2.27"}
- release: "9.21.0.82"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.21.0.82-py3-none-win_amd64.whl, size: 396596987, sha256: 18a80a637607a9e0406cfa41c121cf5ac0734d2082af4b6645a464d9e9119753}
- release: "9.21.1.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.21.1.3-py3-none-manylinux_2_27_x86_64.whl, size: 704835470, sha256: ffd5bf372071423c441f1de01af35abd6b6f3921a8ab80b23db8ba69a12131b0, glibc: "2.27"}
- release: "9.21.1.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.21.1.3-py3-none-manylinux_2_27_aarch64.whl, size: 759361824, sha256: 8f8bf4d0f942bc9c3a501cc990dbc2397e2dfbe4af8d3f2984fab14aa7a606e2, glibc: "2.27"}
- release: "9.21.1.3"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.21.1.3-py3-none-win_amd64.whl, size: 686950248, sha256: 4e87cb118a52d7cb4a758d1dc47652975bb81e52f230febd361eba04d0204799}
- release: "9.21.1.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.21.1.3-py3-none-manylinux_2_27_x86_64.whl, size: 506720831, sha256: 7fa0250b9b0841d4ce41486d777d01160247235ddb8e2ea89e5fcfa4b4c66cd4, glibc: "2.27"}
- release: "9.21.1.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.21.1.3-py3-none-manylinux_2_27_aarch64.whl, size: 513428540, sha256: a214b59b49a6a5abe23b8a8f6cdb338e366b2a97b8d85891e2397e4a970f8c3e, glibc: "2.27"}
- release: "9.21.1.3"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.21.1.3-py3-none-win_amd64.whl, size: 396641185, sha256: eb7cea445910da68d64e17bedd4a023abefbdcc414ec369dc40e82fff9153501}
- release: "9.22.0.52"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.22.0.52-py3-none-manylinux_2_27_x86_64.whl, size: 718382818, sha256: 391b9a7ee6386daaca7f8dca41e83c2c99f760c9581a0400755e87b4287b8847, glibc: "2.27"}
- release: "9.22.0.52"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.22.0.52-py3-none-manylinux_2_27_aarch64.whl, size: 774536507, sha256: cd9011812498376f866b9826331cc965ac922eb2df8549c9f2989f10255e5001, glibc: "2.27"}
- release: "9.22.0.52"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.22.0.52-py3-none-win_amd64.whl, size: 687235974, sha256: 5d10117314c861245992dbcf8a6f8ae1f54852137a7c9f80cc9de9fa596f7d62}
- release: "9.22.0.52"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.22.0.52-py3-none-manylinux_2_27_x86_64.whl, size: 512596221, sha256: 7b24277af8cd2e4e5be731f5cf910255105d4b92481999771b99dbffee75d03e, glibc: "2.27"}
- release: "9.22.0.52"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.22.0.52-py3-none-manylinux_2_27_aarch64.whl, size: 609342557, sha256: 876406c9abc74314dea03dedb338ac6329cfb41055d9c7873ce9f77fc1651e5f, glibc: "2.27"}
- release: "9.22.0.52"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.22.0.52-py3-none-win_amd64.whl, size: 397009271, sha256: ab6dc11dfd75c7ffed9b17dea3eb9380f68e5e3dc4eebce16fe1eda67135392c}
- release: "9.23.0.39"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.0.39-py3-none-manylinux_2_27_x86_64.whl, size: 720831886, sha256: 89d53e2a2b0614278afbeda67ac89594bdd74f9f283f22f2d34409d55859846f, glibc: "2.27"}
- release: "9.23.0.39"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.0.39-py3-none-manylinux_2_27_aarch64.whl, size: 777929400, sha256: 3da81d70ef4db38952a7f37403434cf52dddbc1b8bee428016fa0ca9f2ff2697, glibc: "2.27"}
- release: "9.23.0.39"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.0.39-py3-none-win_amd64.whl, size: 689742654, sha256: 357e5d59a1b79d27eef754aa79b3d9e7adf11baf86dc928dc114df0033c2c912}
- release: "9.23.0.39"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.0.39-py3-none-manylinux_2_27_x86_64.whl, size: 518482397, sha256: 877173104cb1bb5ed96b4f2faaecc29f91ae82c88c073a7991064557c0573475, glibc: "2.27"}
- release: "9.23.0.39"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.0.39-py3-none-manylinux_2_27_aarch64.whl, size: 616822001, sha256: e13f527eb070e2b6c32edaff625d92b29c9959e9076ab024e650090047e531a2, glibc: "2.27"}
- release: "9.23.0.39"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.0.39-py3-none-win_amd64.whl, size: 403251479, sha256: c9a51d02b1d8f0e366d9978f205ca3be0c8bb8dd45582a919a7585fd66d48ba0}
- release: "9.23.1.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.1.3-py3-none-manylinux_2_27_x86_64.whl, size: 721095859, sha256: 272d4815eef8f0dd21ecca768bfa18a618fb76ec31547dd0885cd49e76ebcd1d, glibc: "2.27"}
- release: "9.23.1.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.1.3-py3-none-manylinux_2_27_aarch64.whl, size: 778220760, sha256: 6dbc18f05aab2a323a4ffd43d985410608f7db7db9a8596e189cddbd3e527441, glibc: "2.27"}
- release: "9.23.1.3"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.1.3-py3-none-win_amd64.whl, size: 689996767, sha256: b874af5bfab5e1010ae88bfead14bf8e9da6b20283582288f1c05f056090a398}
- release: "9.23.1.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.1.3-py3-none-manylinux_2_27_x86_64.whl, size: 518552029, sha256: 5f81cb3b05dbee0082e29aa33bcb82fd789b678fcf2cc5118bcfcd7cb74be142, glibc: "2.27"}
- release: "9.23.1.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.1.3-py3-none-manylinux_2_27_aarch64.whl, size: 616921399, sha256: 55e98d0e423849622fdf3f2f50d8b19d7ad84e8cd77c92cdd8bd2ebad1e54aa1, glibc: "2.27"}
- release: "9.23.1.3"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.1.3-py3-none-win_amd64.whl, size: 403264766, sha256: 662722e88ac6ca34297ecae15f5b159605db7df53ea49b0c1c2225f8736048dd}
- release: "9.23.2.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.2.1-py3-none-manylinux_2_27_x86_64.whl, size: 721096736, sha256: a5e706320218dc7d661b0e13402f204eeccd07b18d061b4d60668f80e464dd1e, glibc: "2.27"}
- release: "9.23.2.1"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.2.1-py3-none-manylinux_2_27_aarch64.whl, size: 778221490, sha256: 3adf706a93367d400b4e7668fc14834c7551c9122eeb22f8aec6435b18da5b6f, glibc: "2.27"}
- release: "9.23.2.1"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.23.2.1-py3-none-win_amd64.whl, size: 689997647, sha256: 549d6eb120cdd89429997243cd2cad1e864aac3a2f887a93f17836ce72d83873}
- release: "9.23.2.1"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.2.1-py3-none-manylinux_2_27_x86_64.whl, size: 518553472, sha256: 0c38408c043d67ea8a3cbe61fe272c3cf5c7f5ec466adfe8ac63e91d4f11cdc7, glibc: "2.27"}
- release: "9.23.2.1"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.2.1-py3-none-manylinux_2_27_aarch64.whl, size: 616916016, sha256: d826a14b848a719ff744c19891b6bcbe0a62cc01cd1d426d7cfd759c67d8d7b8, glibc: "2.27"}
- release: "9.23.2.1"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.23.2.1-py3-none-win_amd64.whl, size: 403307118, sha256: 03d164905021b64acf429f55e1bbbc26be9151299c2b55e71293c5cf2f1a13e6}
- release: "9.24.0.43"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.24.0.43-py3-none-manylinux_2_27_x86_64.whl, size: 799083985, sha256: f424192dd85e7d29f44be18df2dae4c80d32c67a29c0d42f5c283c40cfdf871c, glibc: "2.27"}
- release: "9.24.0.43"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.24.0.43-py3-none-manylinux_2_27_aarch64.whl, size: 856490582, sha256: a42996943f0cd78ddfd61c8bf59361672a19b63e0491aa22a53d6fe63a3f854a, glibc: "2.27"}
- release: "9.24.0.43"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.24.0.43-py3-none-win_amd64.whl, size: 737103728, sha256: cbd41a0ab084422c936dc9fb2fc89be5ea9a85bc421c6f23d0243bdfc945fbef}
- release: "9.24.0.43"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.24.0.43-py3-none-manylinux_2_27_x86_64.whl, size: 553099438, sha256: 71f181cd810e90f9b6023b01186fe82d13d65f0ec098581ee201d39fad769e4b, glibc: "2.27"}
- release: "9.24.0.43"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.24.0.43-py3-none-manylinux_2_27_aarch64.whl, size: 650976863, sha256: a6812a554a1ff0413e9c52b84c26c050380649ab9615f9c16bded368ce9f421f, glibc: "2.27"}
- release: "9.24.0.43"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.24.0.43-py3-none-win_amd64.whl, size: 412314771, sha256: 67a7273b5cf062f9446fd76cf464351a1c0f66501e6cd78f6675c0d604d8ac87}
- release: "9.24.1.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.24.1.1-py3-none-manylinux_2_27_x86_64.whl, size: 799102452, sha256: 902d89671319449a363a96369cfce93086aff069a5dd51bcbb2b6bbe940aa8ef, glibc: "2.27"}
- release: "9.24.1.1"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.24.1.1-py3-none-manylinux_2_27_aarch64.whl, size: 856519053, sha256: 5f4148b775e3ae1ed3717d87febf1e2ca70b48b264a7b2c3c59872ddd982fb85, glibc: "2.27"}
- release: "9.24.1.1"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.24.1.1-py3-none-win_amd64.whl, size: 737109817, sha256: 68a2d7854a00e81f6f57f86ccbe619bd6ce278a99cac2d930942dbd095bf29ae}
- release: "9.24.1.1"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.24.1.1-py3-none-manylinux_2_27_x86_64.whl, size: 553126434, sha256: 06df9d1cc37d7c151f9f218a47dba0fb0223d4725115961ec02c070a081b4c1b, glibc: "2.27"}
- release: "9.24.1.1"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.24.1.1-py3-none-manylinux_2_27_aarch64.whl, size: 650689030, sha256: 6a7bb7c313764cd139b8fe24c9c9249506e36f5c55d3c79c79c88f6b2e391bbb, glibc: "2.27"}
- release: "9.24.1.1"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.24.1.1-py3-none-win_amd64.whl, size: 412332413, sha256: c89129b2c7106646fb853530c862e3f649eddbd768411334d7527b0626ed37ae}
- release: "9.25.1.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.25.1.1-py3-none-manylinux_2_27_x86_64.whl, size: 751246851, sha256: 515df94e4060bb58c88588e46fb39a5df310659d2d98733d1697ed667b4895d1, glibc: "2.27"}
- release: "9.25.1.1"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.25.1.1-py3-none-manylinux_2_27_aarch64.whl, size: 809606039, sha256: c71f4af9025e05e478cfb07f9c2a4c118346dac236e915f3e63769fbcb031cb3, glibc: "2.27"}
- release: "9.25.1.1"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.25.1.1-py3-none-win_amd64.whl, size: 732338891, sha256: debb5f5901ae6071f34d0a2b256acecc33dc3277f1fd5a11f8249f921db8a40d}
- release: "9.25.1.1"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.25.1.1-py3-none-manylinux_2_27_x86_64.whl, size: 503870572, sha256: 195199e8c7f8bca0c366ea675dd2441a406646cf95a98bcda66c999d57dd1f26, glibc: "2.27"}
- release: "9.25.1.1"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.25.1.1-py3-none-manylinux_2_27_aarch64.whl, size: 601067473, sha256: 6ed974d46b1b5fd123c0d9ff031c857142aa94257c6df41c40f6b5fd11a01d50, glibc: "2.27"}
- release: "9.25.1.1"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.25.1.1-py3-none-win_amd64.whl, size: 407762053, sha256: e1de75bf1ad9040414f9b13cc87135d660d13dd3c859180dd6b63353e571f860}
- release: "9.26.0.51"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.26.0.51-py3-none-manylinux_2_27_x86_64.whl, size: 770488318, sha256: ce8603d4ea88d134be5a92c5e0833d513bea1ce0ee4bbc5d649fcb8718d51cbf, glibc: "2.27"}
- release: "9.26.0.51"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.26.0.51-py3-none-manylinux_2_27_aarch64.whl, size: 776301552, sha256: 24458a34856d6b5e83aa9b7041e92a789f0ef390f4d881529fb986df6aecca60, glibc: "2.27"}
- release: "9.26.0.51"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.26.0.51-py3-none-win_amd64.whl, size: 746465599, sha256: 010abb90f513fc6e2b6e9278d56f594b87922fff80737434ab415da609db8311}
- release: "9.26.0.51"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.26.0.51-py3-none-manylinux_2_27_x86_64.whl, size: 519150073, sha256: 9c976d539786698c71d6bcdbe2053b7485fae062ff7e1215d2f2ff67b1a2149a, glibc: "2.27"}
- release: "9.26.0.51"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.26.0.51-py3-none-manylinux_2_27_aarch64.whl, size: 595329497, sha256: 8e5b4f5eccff721416f70ecf4353172fc4d5cdd8ca869fe6f983a4a5b0147b20, glibc: "2.27"}
- release: "9.26.0.51"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.26.0.51-py3-none-win_amd64.whl, size: 419603885, sha256: 8e37a83d7dd7c2663afcae38b1c95c5e9e7c9754f313800da95ca81439fa37f9}
- release: "9.26.1.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.26.1.1-py3-none-manylinux_2_27_x86_64.whl, size: 770488152, sha256: aec908bfab4bf4c486704df0f36427ab4e4509d86015edf9019982ada5d8acc0, glibc: "2.27"}
- release: "9.26.1.1"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.26.1.1-py3-none-manylinux_2_27_aarch64.whl, size: 776304031, sha256: 492340bef618f087f4c34756c17b6ba007fe2a93f82151690b3d3176f3ed1bde, glibc: "2.27"}
- release: "9.26.1.1"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.26.1.1-py3-none-win_amd64.whl, size: 746465179, sha256: 2851d729c89d6fbc18c8ce3915ec9fc82cea321beb951cc1a532aca05be3c2f6}
- release: "9.26.1.1"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.26.1.1-py3-none-manylinux_2_27_x86_64.whl, size: 519150496, sha256: c709224270fbfb5c51248422b468dc258461a723a8d5a21f50111614b36b8c53, glibc: "2.27"}
- release: "9.26.1.1"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.26.1.1-py3-none-manylinux_2_27_aarch64.whl, size: 595329517, sha256: 03baed4e8296f229e94b105b41e130f592d35a167895fbb6354ca3370805558c, glibc: "2.27"}
- release: "9.26.1.1"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.26.1.1-py3-none-win_amd64.whl, size: 419604428, sha256: 8c73be203ea71f9560b062bccfc0df7a5974b9ccf61ba941b926a3237cb76afc}
- release: "9.27.0.42"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.27.0.42-py3-none-manylinux_2_27_x86_64.whl, size: 766178381, sha256: 0a4aa3a7d2264256506c6857fc41fc0c499982f78d70195b1cfcc9055c1957cd, glibc: "2.27"}
- release: "9.27.0.42"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.27.0.42-py3-none-manylinux_2_27_aarch64.whl, size: 772694764, sha256: 5bc22243563107ea06aa60f9116ad800063d5f4617cc75bc6670d5db78d9f336, glibc: "2.27"}
- release: "9.27.0.42"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.27.0.42-py3-none-win_amd64.whl, size: 743068852, sha256: 06e9b0026f3bad97d2b58666330fabec04fe1672f776661ecb0ce0029c27f142}
- release: "9.27.0.42"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.27.0.42-py3-none-manylinux_2_27_x86_64.whl, size: 536771498, sha256: 9677e76f21862eb5da7ee5ed69d544738b2d8b5c3ce7e5ec125c5592e6cdbdc8, glibc: "2.27"}
- release: "9.27.0.42"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.27.0.42-py3-none-manylinux_2_27_aarch64.whl, size: 614353993, sha256: 41b3aae756032ed13b1fcac39c79330cfc5434059d0c5251914e0f6ce582c7ea, glibc: "2.27"}
- release: "9.27.0.42"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.27.0.42-py3-none-win_amd64.whl, size: 436469905, sha256: 7d96f634adafd55c72231eb0500ca77ab109ec8ebff7b33000b76e081bc4558e}
- release: "9.28.0.42"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.28.0.42-py3-none-manylinux_2_27_x86_64.whl, size: 716538495, sha256: 9ff58b7f36dacd0a93e89f8f2957b52466889217963701daa15e577317cfa375, glibc: "2.27"}
- release: "9.28.0.42"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.28.0.42-py3-none-manylinux_2_27_aarch64.whl, size: 723261984, sha256: f88db8fc1a0a5f458e19aa7b08fbe3500aeb9e2bb8dea6293ecbce170364ad72, glibc: "2.27"}
- release: "9.28.0.42"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.28.0.42-py3-none-win_amd64.whl, size: 693320977, sha256: e8eb548c252e95713e81e6fc53c61940d13114d7116908069d018b2d24700620}
- release: "9.28.0.42"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.28.0.42-py3-none-manylinux_2_27_x86_64.whl, size: 516782127, sha256: 7358353c75bb121a58e5f7712fe6d588883dc1df8ba00f428237e44e97543c4d, glibc: "2.27"}
- release: "9.28.0.42"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.28.0.42-py3-none-manylinux_2_27_aarch64.whl, size: 597093622, sha256: 97c70c7fe0ea32e97fcd0b40157915d27f0d1e238479e537e81b12ed3c8f17ae, glibc: "2.27"}
- release: "9.28.0.42"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.28.0.42-py3-none-win_amd64.whl, size: 406229469, sha256: fdddb1a8be28b5c95893bb1646822c53b3cf4a762e957c74ee1dd8f411993f05}
- release: "9.28.1.4"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.28.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 716579350, sha256: cbcf6f33c77fef3aa61d3fec36f2e89b07eb27d65b9f369c1adf3cfee08c2c21, glibc: "2.27"}
- release: "9.28.1.4"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.28.1.4-py3-none-manylinux_2_27_aarch64.whl, size: 723285364, sha256: ef24078b4d2f45e80b5ce425f9e4a190bc48806e8c9ea1467496f85ed9b0a1fe, glibc: "2.27"}
- release: "9.28.1.4"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.28.1.4-py3-none-win_amd64.whl, size: 696300805, sha256: 3467aafa9b260e6adf5fbbfc0e21d180133305b42032aa1160be2d3142bb8b09}
- release: "9.28.1.4"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.28.1.4-py3-none-manylinux_2_27_x86_64.whl, size: 516817937, sha256: a54f205b1db1f2895d99f398754db1369816f0569dd459731f925635cf7b65ec, glibc: "2.27"}
- release: "9.28.1.4"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.28.1.4-py3-none-manylinux_2_27_aarch64.whl, size: 597008823, sha256: 759b6a4919951ed8ec603dec97b96f6a6396c8269b95b3d345526e2471fb433d, glibc: "2.27"}
- release: "9.28.1.4"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.28.1.4-py3-none-win_amd64.whl, size: 407065099, sha256: 73d874c6bd8a1c75ca040228f77c4e163efe9bab3b65bd85914e2b7334ac68ee}
- release: "9.29.0.40"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.29.0.40-py3-none-manylinux_2_27_x86_64.whl, size: 722408951, sha256: d9b9184290e7f9997bcd7ccaef4e992f7f736e0717755bbd6002afac611e97aa, glibc: "2.27"}
- release: "9.29.0.40"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.29.0.40-py3-none-manylinux_2_27_aarch64.whl, size: 732086818, sha256: 39ebddf6846e0a7db26fc22ce19388dfd668985ebe1f416c385f6fa1bbdf1bc7, glibc: "2.27"}
- release: "9.29.0.40"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: nvidia_cudnn_cu12-9.29.0.40-py3-none-win_amd64.whl, size: 698319054, sha256: 69e3b98a4307d9981cdb9503e252a9c7d1d760ded838b5728db98b714ba97088}
- release: "9.29.0.40"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.29.0.40-py3-none-manylinux_2_27_x86_64.whl, size: 498414755, sha256: 281e8733cf5fa4b43c062d39b4286a053567ac21f786de87a7c1794bd5e92c82, glibc: "2.27"}
- release: "9.29.0.40"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.29.0.40-py3-none-manylinux_2_27_aarch64.whl, size: 582142148, sha256: 3adbba481f59362871f90aa538bb8e38821a2017e4e6853ecfd52e9057d25379, glibc: "2.27"}
- release: "9.29.0.40"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: nvidia_cudnn_cu13-9.29.0.40-py3-none-win_amd64.whl, size: 408467699, sha256: 62d58751d449331dd064c94935a8c89b39c8812b27c10b793e1c457f7a87b0c5}
