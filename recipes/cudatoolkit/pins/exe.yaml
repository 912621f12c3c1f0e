# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: exe
pins:
- release: "9.2.148"
  platform: win-64
  blobs:
  - {name: cuda_9.2.148_win10, sha256: 7d99a6d135587d029c2cf159ade4e71c02fc1a922a5ffd06238b2bde8bedc362, md5: f6c170a7452098461070dbba3e6e58f1, url: "https://developer.nvidia.com/compute/cuda/9.2/Prod2/local_installers2/cuda_9.2.148_win10"}
  - {name: cuda_9.2.148.1_windows, md5: 09e20653f1346d2461a9f8f1a7178ba2, url: "https://developer.nvidia.com/compute/cuda/9.2/Prod2/patches/1/cuda_9.2.148.1_windows", patch: true}
- release: "10.0.130"
  platform: win-64
  blobs:
  - {name: cuda_10.0.130_411.31_win10, sha256: 9dae54904570272c1fcdb10f5f19c71196b4fdf3ad722afa0862a238d7c75e6f, md5: 90fafdfe2167ac25432db95391ca954e, url: "https://developer.nvidia.com/compute/cuda/10.0/Prod/local_installers/cuda_10.0.130_411.31_win10"}
- release: "10.1.105"
  platform: win-64
  blobs:
  - {name: cuda_10.1.105_418.96_win10.exe, sha256: 7d32fa1a133308947d3ff61805fb3d6337ac6344a2dc4e7afa3fb2c5f84e7e11, url: "https://developer.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.105_418.96_win10.exe"}
- release: "10.1.168"
  platform: win-64
  blobs:
  - {name: cuda_10.1.168_425.25_win10.exe, sha256: 52450b81a699cb75086e9d3d62abb2a33f823fcf5395444e57ebb5864cc2fd51, md5: d4b3cfd0ef47573350840dd31cb399ae, url: "https://developer.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.168_425.25_win10.exe"}
- release: "10.1.243"
  platform: win-64
  blobs:
  - {name: cuda_10.1.243_426.00_win10.exe, sha256: 35d3c99c58dd601b2a2caa28f44d828cae1eaf8beb70702732585fa001cd8ad7, md5: b54cf32683f93e787321dcc2e692ff69, url: "https://developer.download.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.243_426.00_win10.exe"}
- release: "10.2.89"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_10.2.89_441.22_win10.exe, sha256: b538271c4d9ffce1a8520bf992d9bd23854f0f29cee67f48c6139e4cf301e253, md5: d9f5b9f24c3d3fc456a3c789f9b43419, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_441.22_win10.exe"}
  - {name: cuda_10.2.1_win10.exe, md5: 9d751ae129963deb7202f1d85149c69d, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/patches/1/cuda_10.2.1_win10.exe", patch: true}
  - {name: cuda_10.2.2_win10.exe, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/patches/2/cuda_10.2.2_win10.exe", patch: true}
- release: "10.2.89"
  platform: win-64
  alternative: true
  blobs:
  - {name: cuda_10.2.89_441.22_windows.exe, md5: 832aa4221dc001587a5a87d092ae6cec, url: "https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_441.22_windows.exe"}
- release: "11.0.1"
  platform: win-64
  blobs:
  - {name: cuda_11.0.1_451.22_win10.exe, sha256: f93f4ecc29d9f24e95ec9899677118ce8007d143cc4ffdec9ac68d6a81757bfa, url: "https://developer.download.nvidia.com/compute/cuda/11.0.1/local_installers/cuda_11.0.1_451.22_win10.exe"}
- release: "11.0.2"
  platform: win-64
  blobs:
  - {name: cuda_11.0.2_451.48_win10.exe, sha256: eb1506723f78fd9523f23bcbe88f91474c09eff6bc8bdc2c74e37ac05bfc9624, url: "https://developer.download.nvidia.com/compute/cuda/11.0.2/local_installers/cuda_11.0.2_451.48_win10.exe"}
- release: "11.0.3"
  platform: win-64
  blobs:
  - {name: cuda_11.0.3_451.82_win10.exe, sha256: a639e0c097717c5f544f7a81b7162b4cb49243a30fd892f3267bc5532c8e2584, md5: 80ae0fdbe04759123f3cab81f2aadabd, url: "https://developer.download.nvidia.com/compute/cuda/11.0.3/local_installers/cuda_11.0.3_451.82_win10.exe"}
- release: "11.1.0"
  platform: win-64
  blobs:
  - {name: cuda_11.1.0_456.43_win10.exe, sha256: 759b6cc5d24da6a4a49fc708d7d37b164918433ac59248ae31c7e95bc8a2e1d5, md5: 2786aedea8c05d17d21113645d6423e8, url: "https://developer.download.nvidia.com/compute/cuda/11.1.0/local_installers/cuda_11.1.0_456.43_win10.exe"}
- release: "11.1.1"
  platform: win-64
  blobs:
  - {name: cuda_11.1.1_456.81_win10.exe, sha256: c05b81319a272a8edd7a5e26bddcb4719071837c438be76e586da289b50ef853, md5: a89dfad35fc1adf02a848a9c06cfff15, url: "https://developer.download.nvidia.com/compute/cuda/11.1.1/local_installers/cuda_11.1.1_456.81_win10.exe"}
- release: "11.2.0"
  platform: win-64
  blobs:
  - {name: cuda_11.2.0_460.89_win10.exe, sha256: da1dc049663a82fbf4d046337d5660f9dd9e2f58d50a619dec1ad49a9ddb614b, md5: 92f38c37ce9c6c11d27c10701b040256, url: "https://developer.download.nvidia.com/compute/cuda/11.2.0/local_installers/cuda_11.2.0_460.89_win10.exe"}
- release: "11.2.1"
  platform: win-64
  blobs:
  - {name: cuda_11.2.1_461.09_win10.exe, sha256: 63ecc5389af870f338f9cc11de4b0df250deaa947d3ec8165214467a1c7c40b0, md5: c34b541d8706b5aa0d8ba7313fff78e7, url: "https://developer.download.nvidia.com/compute/cuda/11.2.1/local_installers/cuda_11.2.1_461.09_win10.exe"}
- release: "11.2.2"
  platform: win-64
  blobs:
  - {name: cuda_11.2.2_461.33_win10.exe, sha256: e572654ac90ea720b73cf72f14af6b175dddf4ff282af822e32c19d63f0284c4, md5: f9da6687d8a4f137ff14f8389b496e0a, url: "https://developer.download.nvidia.com/compute/cuda/11.2.2/local_installers/cuda_11.2.2_461.33_win10.exe"}
- release: "11.3.0"
  platform: win-64
  blobs:
  - {name: cuda_11.3.0_465.89_win10.exe, sha256: 845c07d133b7f5597cc3f7a736b2537b4944009bcd0c4ddcc371256e51e62b9e, md5: 564c6ecf0b82f481d291519387e71db5, url: "https://developer.download.nvidia.com/compute/cuda/11.3.0/local_installers/cuda_11.3.0_465.89_win10.exe"}
- release: "11.3.1"
  platform: win-64
  blobs:
  - {name: cuda_11.3.1_465.89_win10.exe, sha256: ff5beed6004e968dd413200535168559e90d7d870e8cf7189786cd32cd78cf01, md5: 7bf61cf7b059ba08197c70035879c352, url: "https://developer.download.nvidia.com/compute/cuda/11.3.1/local_installers/cuda_11.3.1_465.89_win10.exe"}
- release: "11.4.0"
  platform: win-64
  blobs:
  - {name: cuda_11.4.0_471.11_win10.exe, sha256: 7efd0ae930e751b5ebbf72b187d60be0408ccb6d1198ae2b1ad7d746312b748b, md5: 423695ea246810200e210f07a0e0bd43, url: "https://developer.download.nvidia.com/compute/cuda/11.4.0/local_installers/cuda_11.4.0_471.11_win10.exe"}
- release: "11.4.1"
  platform: win-64
  blobs:
  - {name: cuda_11.4.1_471.41_win10.exe, sha256: 2aea308dea1b19fa79eba061c7ca94d956d6e0478b07bf1eb8ff771ea77b0ce9, md5: 03807b85cc98511adf6ba6eb77d42d9f, url: "https://developer.download.nvidia.com/compute/cuda/11.4.1/local_installers/cuda_11.4.1_471.41_win10.exe"}
- release: "11.4.2"
  platform: win-64
  blobs:
  - {name: cuda_11.4.2_471.41_win10.exe, sha256: 3519821726e22a2b544e697f9a956c4ad08afa412b147e13aac91b517e804ff3, md5: e64139773dbf2ec5ce40ef7768e19f29, url: "https://developer.download.nvidia.com/compute/cuda/11.4.2/local_installers/cuda_11.4.2_471.41_win10.exe"}
- release: "11.4.3"
  platform: win-64
  blobs:
  - {name: cuda_11.4.3_472.50_win10.exe, md5: 602bf92bddd198375f8f5b2aef9ad3f0, url: "https://developer.download.nvidia.com/compute/cuda/11.4.3/local_installers/cuda_11.4.3_472.50_win10.exe"}
- release: "11.4.4"
  platform: win-64
  blobs:
  - {name: cuda_11.4.4_472.50_windows.exe, sha256: 414985a2f70580f5aa1e59f670db29e438e9d91961eecf4e7402faa5a376987f, url: "https://developer.download.nvidia.com/compute/cuda/11.4.4/local_installers/cuda_11.4.4_472.50_windows.exe"}
- release: "11.5.0"
  platform: win-64
  blobs:
  - {name: cuda_11.5.0_496.13_win10.exe, sha256: 5df6f6337427e09466bcaa7bc9c9460d6d03bc04fa59796132fb9a8e8ff82d3f, md5: 9ae3759817c87dc8ae6f0d38cb164361, url: "https://developer.download.nvidia.com/compute/cuda/11.5.0/local_installers/cuda_11.5.0_496.13_win10.exe"}
- release: "11.5.1"
  platform: win-64
  blobs:
  - {name: cuda_11.5.1_496.13_windows.exe, sha256: 538cda98841f8f9ba704682253562138c3d455fae49610c9625e0dff6b91807e, md5: 74d4a0723ca179f56f6877e72c9b1694, url: "https://developer.download.nvidia.com/compute/cuda/11.5.1/local_installers/cuda_11.5.1_496.13_windows.exe"}
- release: "11.5.2"
  platform: win-64
  blobs:
  - {name: cuda_11.5.2_496.13_windows.exe, sha256: 56df108c56efed72241777b34aba8f6dcea540fb56a9d8545679225dd3c1950d, md5: 7fd10dfd044ec3c11160468886d5b10d, url: "https://developer.download.nvidia.com/compute/cuda/11.5.2/local_installers/cuda_11.5.2_496.13_windows.exe"}
- release: "11.6.0"
  platform: win-64
  blobs:
  - {name: cuda_11.6.0_511.23_windows.exe, sha256: 5cc73d14e9fb0134cfcab08cc9e43226051c70416cddb61a2c660194b61f71d6, md5: 7a91a7a7696e869ff8d90c52faf48f40, url: "https://developer.download.nvidia.com/compute/cuda/11.6.0/local_installers/cuda_11.6.0_511.23_windows.exe"}
- release: "11.6.1"
  platform: win-64
  blobs:
  - {name: cuda_11.6.1_511.65_windows.exe, md5: 3a5bc5062c401de24f5960cb8eb8156d, url: "https://developer.download.nvidia.com/compute/cuda/11.6.1/local_installers/cuda_11.6.1_511.65_windows.exe"}
- release: "11.6.2"
  platform: win-64
  blobs:
  - {name: cuda_11.6.2_511.65_windows.exe, sha256: 07209206d11cd5a2ad9227fe0be0f145113416db619fbddee1e76d2a388a56e9, md5: b5ca553bcf7e702a6bc454979aa87e65, url: "https://developer.download.nvidia.com/compute/cuda/11.6.2/local_installers/cuda_11.6.2_511.65_windows.exe"}
- release: "11.7.0"
  platform: win-64
  blobs:
  - {name: cuda_11.7.0_516.01_windows.exe, sha256: ec0f554ead2cee1fb51d8bf98c7d13c5df91df62d4654e4ea626fb4278c4a4b6, md5: a2388d0044b2dd6a3469938eb6108c85, url: "https://developer.download.nvidia.com/compute/cuda/11.7.0/local_installers/cuda_11.7.0_516.01_windows.exe"}
- release: "11.7.1"
  platform: win-64
  blobs:
  - {name: cuda_11.7.1_516.94_windows.exe, sha256: 22d6899b2d8851e7db54bdea201b280c544d0c1867da0128a659e2a223bc36c2, md5: 2890ae7ba9b23591029ac24c8e2e805a, url: "https://developer.download.nvidia.com/compute/cuda/11.7.1/local_installers/cuda_11.7.1_516.94_windows.exe"}
- release: "11.8.0"
  platform: win-64
  blobs:
  - {name: cuda_11.8.0_522.06_windows.exe, sha256: b70f38f27321c0a53993438a91970a2e3c426f46da4c42eceff1eeea031a6555, md5: 894c61ba173d26dc667e95ee734d3c5a, url: "https://developer.download.nvidia.com/compute/cuda/11.8.0/local_installers/cuda_11.8.0_522.06_windows.exe"}
- release: "12.0.0"
  platform: win-64
  blobs:
  - {name: cuda_12.0.0_527.41_windows.exe, sha256: 16d018a96f88b19a491787370c9c125494c4ecfbd863e09403363b3379fc323c, md5: 88d9b91657ee832692c7465bee3d6588, url: "https://developer.download.nvidia.com/compute/cuda/12.0.0/local_installers/cuda_12.0.0_527.41_windows.exe"}
- release: "12.0.1"
  platform: win-64
  blobs:
  - {name: cuda_12.0.1_528.33_windows.exe, sha256: c4cf6ccd83bc4d75017525d01ca2f78d39ad427e465dc0e3b82948ea5bbeb034, md5: b6cfa95af8ac5f03eee98307b2f66507, url: "https://developer.download.nvidia.com/compute/cuda/12.0.1/local_installers/cuda_12.0.1_528.33_windows.exe"}
- release: "12.1.0"
  platform: win-64
  blobs:
  - {name: cuda_12.1.0_531.14_windows.exe, sha256: 7e4e2725234c92edc1753f1bb603d3ab31fe8481189022402c0c8b9188b38b25, md5: f9ce2affc49b82a220c292f734a57af5, url: "https://developer.download.nvidia.com/compute/cuda/12.1.0/local_installers/cuda_12.1.0_531.14_windows.exe"}
- release: "12.1.1"
  platform: win-64
  blobs:
  - {name: cuda_12.1.1_531.14_windows.exe, sha256: d8dedafb899c24a52eef47356b353888174b4e6dc569bab8cadc97aef10cae45, md5: 7da46c38277ab61b78c24d267c5bacae, url: "https://developer.download.nvidia.com/compute/cuda/12.1.1/local_installers/cuda_12.1.1_531.14_windows.exe"}
- release: "12.2.0"
  platform: win-64
  blobs:
  - {name: cuda_12.2.0_536.25_windows.exe, sha256: db438aca524f593422aa32c63314285e57b54b31c24033553757cfe5bb7174ff, md5: 4a0f7daaf0a961030a144e853e32d7d5, url: "https://developer.download.nvidia.com/compute/cuda/12.2.0/local_installers/cuda_12.2.0_536.25_windows.exe"}
- release: "12.2.1"
  platform: win-64
  blobs:
  - {name: cuda_12.2.1_536.67_windows.exe, sha256: 84b0fb6f92a5fa5d8d39de375832c8e9836be0221b6d424b4cf4fdff5352667a, md5: f4c0b5d16c02ee5f53b9ad8e84a03f20, url: "https://developer.download.nvidia.com/compute/cuda/12.2.1/local_installers/cuda_12.2.1_536.67_windows.exe"}
- release: "12.2.2"
  platform: win-64
  blobs:
  - {name: cuda_12.2.2_537.13_windows.exe, sha256: d4828f42152ccfb6b998a96533c5dd5ecc0409c09b46bbff787b6e32a31d1b0d, md5: 2bd993797152533039048d43b8977ea5, url: "https://developer.download.nvidia.com/compute/cuda/12.2.2/local_installers/cuda_12.2.2_537.13_windows.exe"}
- release: "12.3.0"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.3.0/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.3.0_545.84_windows.exe, url: "https://developer.download.nvidia.com/compute/cuda/12.3.0/local_installers/cuda_12.3.0_545.84_windows.exe"}
- release: "12.3.1"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.3.1/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.3.1_546.12_windows.exe, url: "https://developer.download.nvidia.com/compute/cuda/12.3.1/local_installers/cuda_12.3.1_546.12_windows.exe"}
- release: "12.3.2"
  platform: win-64
  blobs:
  - {name: cuda_12.3.2_546.12_windows.exe, sha256: 3a4b476e1cd70eaabe42881b480f48557481d1ede0ab5f33b2af11b8903425b8, url: "https://developer.download.nvidia.com/compute/cuda/12.3.2/local_installers/cuda_12.3.2_546.12_windows.exe"}
- release: "12.4.0"
  platform: win-64
  blobs:
  - {name: cuda_12.4.0_551.61_windows.exe, sha256: d72ca1cdfd403966cd1f67f57c21a768cadbbd2cd48efff5edaa2164c10c4cc8, url: "https://developer.download.nvidia.com/compute/cuda/12.4.0/local_installers/cuda_12.4.0_551.61_windows.exe"}
- release: "12.4.1"
  platform: win-64
  blobs:
  - {name: cuda_12.4.1_551.78_windows.exe, sha256: 7d20c5eb186e4d3c64680fe5096bed05926aea89754192102323c956c26244de, md5: 35f518faeedff72d005a244b792f21f4, url: "https://developer.download.nvidia.com/compute/cuda/12.4.1/local_installers/cuda_12.4.1_551.78_windows.exe"}
- release: "12.5.0"
  platform: win-64
  blobs:
  - {name: cuda_12.5.0_555.85_windows.exe, sha256: 731031604ec1646431f2869938f1adf06cca738114b4e05d4d564acae376d090, md5: c61ee7a6b4ef1268ebf093d50df60411, url: "https://developer.download.nvidia.com/compute/cuda/12.5.0/local_installers/cuda_12.5.0_555.85_windows.exe"}
- release: "12.5.1"
  platform: win-64
  blobs:
  - {name: cuda_12.5.1_555.85_windows.exe, sha256: 32e2400c86aff1ae19716074f9b7263ebb7a4a5cd49cab5dc029174f50898b3f, md5: b0472cd446385b4791bb532932c61659, url: "https://developer.download.nvidia.com/compute/cuda/12.5.1/local_installers/cuda_12.5.1_555.85_windows.exe"}
- release: "12.6.0"
  platform: win-64
  blobs:
  - {name: cuda_12.6.0_560.76_windows.exe, sha256: 0be24361bb4d6c02b8609fb4c0639821586dd299d445a26d8ef2fcb7eea2966a, md5: da1d96fce6997c7d9efa7d8944fb61a7, url: "https://developer.download.nvidia.com/compute/cuda/12.6.0/local_installers/cuda_12.6.0_560.76_windows.exe"}
- release: "12.6.1"
  platform: win-64
  blobs:
  - {name: cuda_12.6.1_560.94_windows.exe, sha256: 0559e12fb361f9bd23eae5a62791e7e7953f4762317204017950a6662f242921, md5: 63e44204efe2964b63f5888d9337bf75, url: "https://developer.download.nvidia.com/compute/cuda/12.6.1/local_installers/cuda_12.6.1_560.94_windows.exe"}
- release: "12.6.2"
  platform: win-64
  blobs:
  - {name: cuda_12.6.2_560.94_windows.exe, sha256: 9419014ae2a2279ae79e3b48ab19be0c9eb349527ef1b2dd8910403bc1e52f61, md5: 05eccc6034d99da4cf80558e6a80fbdc, url: "https://developer.download.nvidia.com/compute/cuda/12.6.2/local_installers/cuda_12.6.2_560.94_windows.exe"}
- release: "12.6.3"
  platform: win-64
  blobs:
  - {name: cuda_12.6.3_561.17_windows.exe, sha256: d73e937c75aaa8114da3aff4eee96f9cae03d4b9d70a30b962ccf3c9b4d7a8e1, md5: 57b4c58801ca5d11ba8f966f149065e3, url: "https://developer.download.nvidia.com/compute/cuda/12.6.3/local_installers/cuda_12.6.3_561.17_windows.exe"}
- release: "12.8.0"
  platform: win-64
  blobs:
  - {name: cuda_12.8.0_571.96_windows.exe, sha256: 540522788653606ace80869b65ac3acf8a13bea40545bd2f2af69393b5025a80, md5: 5e7fe0f087d65fae4c0278f13af55c1d, url: "https://developer.download.nvidia.com/compute/cuda/12.8.0/local_installers/cuda_12.8.0_571.96_windows.exe"}
- release: "12.8.1"
  platform: win-64
  blobs:
  - {name: cuda_12.8.1_572.61_windows.exe, sha256: 19392bbffd0ad4ee7cb295a181e87f682187f17653679c1c548c263b7e1cd9a6, md5: 05c59d04ac6c63686c6a0498e472c1e7, url: "https://developer.download.nvidia.com/compute/cuda/12.8.1/local_installers/cuda_12.8.1_572.61_windows.exe"}
- release: "12.8.2"
  platform: win-64
  blobs:
  - {name: cuda_12.8.2_572.61_windows.exe, md5: 2ebadb5192970fede0963c8506bcef1f, url: "https://developer.download.nvidia.com/compute/cuda/12.8.2/local_installers/cuda_12.8.2_572.61_windows.exe"}
- release: "12.9.0"
  platform: win-64
  blobs:
  - {name: cuda_12.9.0_576.02_windows.exe, sha256: 6685cf242f4d728abe0fa2cf9c231edd3582bef356ec496f97e6ca1a59daf709, md5: 35cb5ce643abaf38350a0341190aacb0, url: "https://developer.download.nvidia.com/compute/cuda/12.9.0/local_installers/cuda_12.9.0_576.02_windows.exe"}
- release: "12.9.1"
  platform: win-64
  blobs:
  - {name: cuda_12.9.1_576.57_windows.exe, sha256: f0ca7cc7b4cea2fac2c4951819d2a9caea31e04000e9110e2048719525f8ea0e, md5: 9475f337896805cbe66935cbb8504d6f, url: "https://developer.download.nvidia.com/compute/cuda/12.9.1/local_installers/cuda_12.9.1_576.57_windows.exe"}
- release: "12.9.2"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/12.9.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_12.9.2_576.57_windows.exe, url: "https://developer.download.nvidia.com/compute/cuda/12.9.2/local_installers/cuda_12.9.2_576.57_windows.exe"}
- release: "13.0.0"
  platform: win-64
  blobs:
  - {name: cuda_13.0.0_windows.exe, md5: 947db2f0230a3eab645a5a50856f70b9, url: "https://developer.download.nvidia.com/compute/cuda/13.0.0/local_installers/cuda_13.0.0_windows.exe"}
- release: "13.0.1"
  platform: win-64
  blobs:
  - {name: cuda_13.0.1_windows.exe, md5: c38ddba0af97d4c5fcdf6aae7c2d1714, url: "https://developer.download.nvidia.com/compute/cuda/13.0.1/local_installers/cuda_13.0.1_windows.exe"}
- release: "13.0.2"
  platform: win-64
  blobs:
  - {name: cuda_13.0.2_windows.exe, md5: ed9b5583b90bc3278a82bcdbe1a19060, url: "https://developer.download.nvidia.com/compute/cuda/13.0.2/local_installers/cuda_13.0.2_windows.exe"}
- release: "13.0.3"
  platform: win-64
  blobs:
  - {name: cuda_13.0.3_windows.exe, md5: a16aceb66429b701653baeb6bea84710, url: "https://developer.download.nvidia.com/compute/cuda/13.0.3/local_installers/cuda_13.0.3_windows.exe"}
- release: "13.1.0"
  platform: win-64
  blobs:
  - {name: cuda_13.1.0_windows.exe, md5: f0225d8e6aff6724d4dfc6776b089aef, url: "https://developer.download.nvidia.com/compute/cuda/13.1.0/local_installers/cuda_13.1.0_windows.exe"}
- release: "13.1.1"
  platform: win-64
  blobs:
  - {name: cuda_13.1.1_windows.exe, md5: fbf4e503adce456837c87079e07a98b9, url: "https://developer.download.nvidia.com/compute/cuda/13.1.1/local_installers/cuda_13.1.1_windows.exe"}
- release: "13.1.2"
  platform: win-64
  blobs:
  - {name: cuda_13.1.2_windows.exe, md5: d08f4b310ad919b3fe3d6da1aba869d8, url: "https://developer.download.nvidia.com/compute/cuda/13.1.2/local_installers/cuda_13.1.2_windows.exe"}
- release: "13.2.0"
  platform: win-64
  blobs:
  - {name: cuda_13.2.0_windows.exe, sha256: 9d4cf64b3e9dc7b1dcc9df9337a977478c930c67f5598df9c6f842fae747d241, md5: 58b553e346d97155d5f7476be08bed41, url: "https://developer.download.nvidia.com/compute/cuda/13.2.0/local_installers/cuda_13.2.0_windows.exe"}
- release: "13.2.1"
  platform: win-64
  blobs:
  - {name: cuda_13.2.1_windows.exe, sha256: 378f7c46e4617175a4315639d570b4417f4e5ee8f5a90dfb0bc68add1347afdc, md5: c02fb54402b917159053ce5b8fbee2cc, url: "https://developer.download.nvidia.com/compute/cuda/13.2.1/local_installers/cuda_13.2.1_windows.exe"}
- release: "13.2.2"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.2.2/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.2.2_windows.exe, url: "https://developer.download.nvidia.com/compute/cuda/13.2.2/local_installers/cuda_13.2.2_windows.exe"}
- release: "13.3.0"
  platform: win-64
  blobs:
  - {name: cuda_13.3.0_windows.exe, sha256: 94e52f3513204d0f2eae080b5aaaa70113f43988825bf08d708f2062f643b1f8, md5: 74c041e24025375843b528b8484a3f17, url: "https://developer.download.nvidia.com/compute/cuda/13.3.0/local_installers/cuda_13.3.0_windows.exe"}
- release: "13.3.1"
  platform: win-64
  blobs:
  - {name: cuda_13.3.1_windows.exe, sha256: d68839fcce644576f0a1c6b066e0c5bc146a62db2fcac9fc6b4e6418e7ec533f, md5: f5a1806cd4f1b2d140ac37e3a09d1ca8, url: "https://developer.download.nvidia.com/compute/cuda/13.3.1/local_installers/cuda_13.3.1_windows.exe"}
- release: "13.4.1"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.4.1/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.4.1_windows_x86_64.exe, url: "https://developer.download.nvidia.com/compute/cuda/13.4.1/local_installers/cuda_13.4.1_windows_x86_64.exe"}
- release: "13.5.0"
  platform: win-64
  checksums: "https://developer.download.nvidia.com/compute/cuda/13.5.0/docs/sidebar/md5sum.txt"
  blobs:
  - {name: cuda_13.5.0_windows_x86_64.exe, url: "https://developer.download.nvidia.com/compute/cuda/13.5.0/local_installers/cuda_13.5.0_windows_x86_64.exe"}
