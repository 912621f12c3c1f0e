# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: wheel
pins:
- release: "2.13.4"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.13.4-py3-none-manylinux1_x86_64.whl, size: 164947699, sha256: dec943cc2b75a700565965b59918137778e7917802734f40bf6084c043d9ad98, glibc: "2.17"}
- release: "2.14.3"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.14.3-py3-none-manylinux1_x86_64.whl, size: 177099966, sha256: 5e5534257d1284b8e825bc3a182c6f06acd6eb405e9f89d49340e98cd8f136eb, glibc: "2.17"}
- release: "2.15.5"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.15.5-py3-none-manylinux1_x86_64.whl, size: 205398550, sha256: 61444d28fe90ec02d6198a08c24fba249b4d34e924b597bb260c54f8951a4529, glibc: "2.17"}
- release: "2.16.2"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.16.2-py3-none-manylinux1_x86_64.whl, size: 210273288, sha256: 84064c1cf6f4a06aa06b3c08d31691c5cc70091bd47f39fe0f46e829f6da2467, glibc: "2.17"}
- release: "2.16.2"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.16.2-py3-none-manylinux1_x86_64.whl, size: 188640344, sha256: b69f072630a3ae824409e5b3075ff7bfbf81c125ab583dd4272e32365c902d7c, glibc: "2.17"}
- release: "2.16.5"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.16.5-py3-none-manylinux1_x86_64.whl, size: 210274065, sha256: 948cc9a8c659fc6cc3456dd54844fe203519b82ae87e3e94b9818dd9d94deaad, glibc: "2.17"}
- release: "2.16.5"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.16.5-py3-none-manylinux1_x86_64.whl, size: 188657797, sha256: 84695a4248138fb2ca12f5fd3defe986e790e71ccdaad51b2ca34ca4e83ef421, glibc: "2.17"}
- release: "2.17.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.17.1-py3-none-manylinux1_x86_64.whl, size: 207865839, sha256: 0e8c73799b5cfa35fd4fb04c7a358ea6943b206de34ec83594fd0b0bf665387f, glibc: "2.17"}
- release: "2.18.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.18.1-py3-none-manylinux1_x86_64.whl, size: 209797524, sha256: 1a6c4acefcbebfa6de320f412bf7866de856e786e0462326ba1bac40de0b5e71, glibc: "2.17"}
- release: "2.18.3"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.18.3-py3-none-manylinux1_x86_64.whl, size: 189209014, sha256: 411646f31a4a6a221e4eb875df43f94aec41bbe8dd163187fb0f2a65df375cee, glibc: "2.17"}
- release: "2.18.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.18.3-py3-none-manylinux1_x86_64.whl, size: 218316355, sha256: 89cf220910c43e53df992f54f7aa2a35c6d606b077c9ae95b1f17c544d3ad3f3, glibc: "2.17"}
- release: "2.19.3"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.19.3-py3-none-manylinux1_x86_64.whl, size: 135288005, sha256: 7c58afbeddf7f7c6b7dd7d84a7f4e85462610ee0c656287388b96d89dcf046d5, glibc: "2.17"}
- release: "2.19.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.19.3-py3-none-manylinux1_x86_64.whl, size: 165987969, sha256: a9734707a2c96443331c1e48c717024aa6678a0e2a4cb66b2c364d18cee6b48d, glibc: "2.17"}
- release: "2.20.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.20.3-py3-none-manylinux2014_aarch64.whl, size: 176235764, sha256: 1fd5390c3820eacb8dca6bb4a7ce3c84bca0cbe43d20a34c7951f0230c2061c7, glibc: "2.17"}
- release: "2.20.5"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.20.5-py3-none-manylinux2014_x86_64.whl, size: 142898041, sha256: 3619e25dfb0c8f4c554561c3459ee7dfe1250eed05e9aa4d147a75c45cc6ae0d, glibc: "2.17"}
- release: "2.20.5"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.20.5-py3-none-manylinux2014_x86_64.whl, size: 176249402, sha256: 057f6bf9685f75215d0c53bf3ac4a10b3e6578351de307abad9e18a99182af56, glibc: "2.17"}
- release: "2.20.5"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.20.5-py3-none-manylinux2014_aarch64.whl, size: 176238458, sha256: 1fc150d5c3250b170b29410ba682384b14581db722b2531b0d8d33c595f33d01, glibc: "2.17"}
- release: "2.21.5"
  platform: linux-64
  cuda: "11"
  blobs:
  - {name: nvidia_nccl_cu11-2.21.5-py3-none-manylinux2014_x86_64.whl, size: 147811630, sha256: 49d8350629c7888701d1fd200934942671cb5c728f49acc5a0b3a768820bed29, glibc: "2.17"}
- release: "2.21.5"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.21.5-py3-none-manylinux2014_x86_64.whl, size: 188654414, sha256: 8579076d30a8c24988834445f8d633c697d42397e92ffc3f63fa26766d25e0a0, glibc: "2.17"}
- release: "2.22.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.22.3-py3-none-manylinux2014_x86_64.whl, size: 190896470, sha256: f9f5e03c00269dee2cd1aa57019f9a024478a74ae6e9b32d5341c849fe6f6302, glibc: "2.17"}
- release: "2.23.4"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.23.4-py3-none-manylinux2014_x86_64.whl, size: 198954603, sha256: b097258d9aab2fa9f686e33c6fe40ae57b27df60cedbd15d139701bb5509e0c1, glibc: "2.17"}
- release: "2.23.4"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.23.4-py3-none-manylinux2014_aarch64.whl, size: 198953892, sha256: aa946c8327e22ced28e7cef508a334673abc42064ec85f02d005ba1785ea4cec, glibc: "2.17"}
- release: "2.24.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.24.3-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 201266889, sha256: e5c5167351e8936b96ddad8ac6f687199e22d09db07cf08af9457a123b34cac0, glibc: "2.17"}
- release: "2.24.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.24.3-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 204288254, sha256: ac876961433514a2943ba238f390fa28616fd8252906127e28e9714eda355d09, glibc: "2.17"}
- release: "2.25.1"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.25.1.post1-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 296307776, sha256: 176b8f4463bc63ba953c19bf7a580a59744946ab69d5172802feaf5f4ac54f54, glibc: "2.17"}
- release: "2.25.1"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.25.1.post1-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 296314232, sha256: 543d41f59767a794dd33f2a57d63df0b46e4832eb776d9ac9807095608218249, glibc: "2.17"}
- release: "2.26.2"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.26.2.post1-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 291662170, sha256: 5ffda04fd1296a90aae76a7e9999d9d3d69ffcec6573109a286fdd2158599114, glibc: "2.17"}
- release: "2.26.2"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.26.2.post1-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 291669092, sha256: 65640d57dd2a20de11048f0a163dd6b6ba8ae97eb3bfc11d80d3c409566bfce7, glibc: "2.17"}
- release: "2.26.5"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.26.5-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 318069637, sha256: ea5ed3e053c735f16809bee7111deac62ac35b10128a8c102960a0462ce16cbe, glibc: "2.17"}
- release: "2.26.5"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.26.5-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 318058262, sha256: adb1bf4adcc5a47f597738a0700da6aef61f8ea4251b375540ae138c7d239588, glibc: "2.17"}
- release: "2.27.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.3-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 322364134, sha256: adf27ccf4238253e0b826bce3ff5fa532d65fc42322c8bfdfaf28024c0fbe039, glibc: "2.17"}
- release: "2.27.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.3-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 322397768, sha256: 9ddf1a245abc36c550870f26d537a9b6087fb2e2e3d6e0ef03374c6fd19d984f, glibc: "2.17"}
- release: "2.27.5"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.5-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 322348229, sha256: ad730cf15cb5d25fe849c6e6ca9eb5b76db16a80f13f425ac68d8e2e55624457, glibc: "2.17"}
- release: "2.27.5"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.5-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 322400625, sha256: 31432ad4d1fb1004eb0c56203dc9bc2178a1ba69d1d9e02d64a6938ab5e40e7a, glibc: "2.17"}
- release: "2.27.6"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.6-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 322547257, sha256: 8be9c0a7d7f95489f407593ad3842ba66bbb7c3370622c3592efb6dd67540968, glibc: "2.17"}
- release: "2.27.6"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.6-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 322600048, sha256: 75f802521688026853ede67ec0337846214905a2f1571bb6e01ca3bb97c586ce, glibc: "2.17"}
- release: "2.27.7"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.7-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 322546339, sha256: de5ba5562f08029a19cb1cd659404b18411ed0d6c90ac5f52f30bf99ad5809aa, glibc: "2.17"}
- release: "2.27.7"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.27.7-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 322602329, sha256: 4617839f3bb730c3845bf9adf92dbe0e009bc53ca5022ed941f2e23fb76e6f17, glibc: "2.17"}
- release: "2.27.7"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.27.7-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl, size: 193901479, sha256: b28a524abd8389b76a4a3f133c76a7aaa7005e47fcaa9d9603b90103927a3f93, glibc: "2.17"}
- release: "2.27.7"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.27.7-py3-none-manylinux2014_aarch64.manylinux_2_17_aarch64.whl, size: 194014855, sha256: 5e3cc863e52bf9dd1e3ab1941bddb414098f489ae7342f6b3a274602303da123, glibc: "2.17"}
- release: "2.28.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.28.3-py3-none-manylinux_2_18_x86_64.whl, size: 295901337, sha256: 79cf0412094e4a552889e5cb7757d92c010ead557ec722c5eebe6a94b1d8681c, glibc: "2.18"}
- release: "2.28.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.28.3-py3-none-manylinux_2_18_aarch64.whl, size: 295887310, sha256: 85144f2197e81148e18f3ffd28a30d78b5046844877630d2710a1b22669a6e46, glibc: "2.18"}
- release: "2.28.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.28.3-py3-none-manylinux_2_18_x86_64.whl, size: 195326420, sha256: 9f093dd7b97ddc90ef654676173a0c301d2434c431f17aa324e9c00039afb4c7, glibc: "2.18"}
- release: "2.28.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.28.3-py3-none-manylinux_2_18_aarch64.whl, size: 195393715, sha256: cf9166b74777788a86071bbc20ea07982f7fa3a7cc3ac9ed6268b09a33aef6ca, glibc: "2.18"}
- release: "2.28.7"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.28.7-py3-none-manylinux_2_18_x86_64.whl, size: 296754692, sha256: 29ea236d02fd57ea5f14537e95985d190c6ca067a1eba2e2b319deebdd6ccdc3, glibc: "2.18"}
- release: "2.28.7"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.28.7-py3-none-manylinux_2_18_aarch64.whl, size: 296739280, sha256: 391a53ca3036972fc059c2977bdf34f982c8f5259d5264d10756b11f5cb41e0c, glibc: "2.18"}
- release: "2.28.7"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.28.7-py3-none-manylinux_2_18_x86_64.whl, size: 196467404, sha256: f9988ff615aa2e21dffc606a8e5861fe41f4140b4540856a780009c4b1c3626f, glibc: "2.18"}
- release: "2.28.7"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.28.7-py3-none-manylinux_2_18_aarch64.whl, size: 196534578, sha256: 7b386e887830666e6fce17287a00173cc78a7e9abf158138b99a45f59e9904e2, glibc: "2.18"}
- release: "2.28.9"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.28.9-py3-none-manylinux_2_18_x86_64.whl, size: 296782137, sha256: 485776daa8447da5da39681af455aa3b2c2586ddcf4af8772495e7c532c7e5ab, glibc: "2.18"}
- release: "2.28.9"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.28.9-py3-none-manylinux_2_18_aarch64.whl, size: 296766525, sha256: 50a36e01c4a090b9f9c47d92cec54964de6b9fcb3362d0e19b8ffc6323c21b60, glibc: "2.18"}
- release: "2.28.9"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.28.9-py3-none-manylinux_2_18_x86_64.whl, size: 196493177, sha256: e4553a30f34195f3fa1da02a6da3d6337d28f2003943aa0a3d247bbc25fefc42, glibc: "2.18"}
- release: "2.28.9"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.28.9-py3-none-manylinux_2_18_aarch64.whl, size: 196561677, sha256: 01c873ba1626b54caa12272ed228dc5b2781545e0ae8ba3f432a8ef1c6d78643, glibc: "2.18"}
- release: "2.29.2"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.29.2-py3-none-manylinux_2_18_x86_64.whl, size: 289762233, sha256: 3a9a0bf4142126e0d0ed99ec202579bef8d007601f9fab75af60b10324666b12, glibc: "2.18"}
- release: "2.29.2"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.29.2-py3-none-manylinux_2_18_aarch64.whl, size: 289707761, sha256: 0712e55c067965c6093cc793a9bbcc5f37b5b47248e9ebf8ae3af06867757587, glibc: "2.18"}
- release: "2.29.2"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.29.2-py3-none-manylinux_2_18_x86_64.whl, size: 201100704, sha256: 86b997b315df0fb2874fd6062f2930d317bfa6434823351f287936d5ed616fc9, glibc: "2.18"}
- release: "2.29.2"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.29.2-py3-none-manylinux_2_18_aarch64.whl, size: 201038683, sha256: 9d4f7e24aff66309f0b71bd6a885afa214e1bac3a562c9a77be428f0a4aeb62a, glibc: "2.18"}
- release: "2.29.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.29.3-py3-none-manylinux_2_18_x86_64.whl, size: 289760316, sha256: 35ad42e7d5d722a83c36a3a478e281c20a5646383deaf1b9ed1a9ab7d61bed53, glibc: "2.18"}
- release: "2.29.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.29.3-py3-none-manylinux_2_18_aarch64.whl, size: 289708535, sha256: 6351b79dc7d2cc3d654ea1523616b9eeded71fe9c8da66b71eef9a5d1b2adad4, glibc: "2.18"}
- release: "2.29.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.29.3-py3-none-manylinux_2_18_x86_64.whl, size: 201104023, sha256: 2a321629f49490e4e0122ecb578a4b4a6f89e72740dd988e04dfa4758fab7fc3, glibc: "2.18"}
- release: "2.29.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.29.3-py3-none-manylinux_2_18_aarch64.whl, size: 201042594, sha256: eab9f5c565ab3326906f1d1b5be5773a174c2a1b47002faed76f9e957392f713, glibc: "2.18"}
- release: "2.29.7"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.29.7-py3-none-manylinux_2_18_x86_64.whl, size: 293633942, sha256: ecd0a012051abc20c1aa87328841efa8cade3ced65803046e38c2f03c0891fea, glibc: "2.18"}
- release: "2.29.7"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.29.7-py3-none-manylinux_2_18_aarch64.whl, size: 293563644, sha256: 0cf032ee22b560447daf0456108a75e32bd74a4de6c6b64725637a359fa48cd8, glibc: "2.18"}
- release: "2.29.7"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.29.7-py3-none-manylinux_2_18_x86_64.whl, size: 205976000, sha256: edd81538446786ec3b73972543e53bb43bcaf0bfc8ef76cb679fcc390ffe136d, glibc: "2.18"}
- release: "2.29.7"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.29.7-py3-none-manylinux_2_18_aarch64.whl, size: 206014712, sha256: 674a12383e3c38a1bcccae7d4f3633b37852230b6047883cb2f4c2d1b36d9bf5, glibc: "2.18"}
- release: "2.30.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.30.3-py3-none-manylinux_2_18_x86_64.whl, size: 300162474, sha256: 62e38baa98ce8151785a0bbbfda8719daf22e4003a180ecd640212c5b228d56e, glibc: "2.18"}
- release: "2.30.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.30.3-py3-none-manylinux_2_18_aarch64.whl, size: 300097420, sha256: 422ef6c4cf1a00cdaffff3114a0b4366511aade33aa6f45c83771d17da7134bd, glibc: "2.18"}
- release: "2.30.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.30.3-py3-none-manylinux_2_18_x86_64.whl, size: 212851644, sha256: f685ca1adcdf5f8a84ec3ce96bb924047819ee946354827cd06f2134e028e252, glibc: "2.18"}
- release: "2.30.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.30.3-py3-none-manylinux_2_18_aarch64.whl, size: 212891748, sha256: ee029459b96ee725fd82feb07de9948130b575c6d298ba12e80c0326ed06889f, glibc: "2.18"}
- release: "2.30.4"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.30.4-py3-none-manylinux_2_18_x86_64.whl, size: 300164158, sha256: 040974b261edec4b8b793e59e92ab7176fe4ab4bc61b800f9f3bfaeec2d436f3, glibc: "2.18"}
- release: "2.30.4"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.30.4-py3-none-manylinux_2_18_aarch64.whl, size: 300091935, sha256: 606fa9aa9215c00367d060188eb1a5bbd28396aff5e11b9200d99d1a6ab79a71, glibc: "2.18"}
- release: "2.30.4"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.30.4-py3-none-manylinux_2_18_x86_64.whl, size: 212855427, sha256: 534dbf3058cadb625f08ab0d17f1dffad3b961a2bfa360d66633fcf21be53f57, glibc: "2.18"}
- release: "2.30.4"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.30.4-py3-none-manylinux_2_18_aarch64.whl, size: 212898082, sha256: e99308a3a89fba78918d50886e81072a6c8b0b4199feb02c3903e63713a6525a, glibc: "2.18"}
- release: "2.30.7"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.30.7-py3-none-manylinux_2_18_x86_64.whl, size: 303361239, sha256: 8ce1b8213f61f2bfac132e6df890af6450b77cbd140c6ce4e98cb0c2d8e678c9, glibc: "2.18"}
- release: "2.30.7"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.30.7-py3-none-manylinux_2_18_aarch64.whl, size: 303277471, sha256: 03ecd776fd1d58fd2c9a0a687dcf8db9ecd0057382dba646fa3d65786d4a9ea1, glibc: "2.18"}
- release: "2.30.7"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.30.7-py3-none-manylinux_2_18_x86_64.whl, size: 215965170, sha256: cefa7fdb9710efd0f39c5f1be1d61ff6fc9a996c451265bd7fbdcf9455ed4b50, glibc: "2.18"}
- release: "2.30.7"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.30.7-py3-none-manylinux_2_18_aarch64.whl, size: 215983881, sha256: ca786ffa5a647c75d4d1f5cc72a6c4f537947e2ba8823d7c8aaf768e7a7b9f77, glibc: "2.18"}
- release: "2.31.2"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.31.2-py3-none-manylinux_2_18_x86_64.whl, size: 342105414, sha256: f9b1dc3c2a7e20176054144ebb3b32fea83b40402ee5d7ac7045cd11ecc956c0, glibc: "2.18"}
- release: "2.31.2"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.31.2-py3-none-manylinux_2_18_aarch64.whl, size: 342026203, sha256: f208de397e431631eab0eca946444404a495d43a007535baa333d7de9e510ca2, glibc: "2.18"}
- release: "2.31.2"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.31.2-py3-none-manylinux_2_18_x86_64.whl, size: 252442223, sha256: 0bcaf0308854cb55fcc35af72e2c83143f3b71e65a4e865e2c586b1cdcdb5ae0, glibc: "2.18"}
- release: "2.31.2"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.31.2-py3-none-manylinux_2_18_aarch64.whl, size: 252479893, sha256: b5563f8e2534f363d93ace022670ba016d3717e190ac4eba564d05fbbe8495b1, glibc: "2.18"}
- release: "2.32.3"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.32.3-py3-none-manylinux_2_27_x86_64.whl, size: 351526311, sha256: bb94b2348e4861d5e8aa00b36c3d12d9bdf9c6369b82cbb723de0b582280a21c, glibc: "2.27"}
- release: "2.32.3"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.32.3-py3-none-manylinux_2_27_aarch64.whl, size: 351519937, sha256: 061af42ae1044816820e16b872075e243d1ac0656f51860fbc8e106c257aa83a, glibc: "2.27"}
- release: "2.32.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.32.3-py3-none-manylinux_2_27_x86_64.whl, size: 305100071, sha256: 1459723080ac889d73a26edfa3e04383a7928ab31ac8f0ec43b3ea9548b04ff3, glibc: "2.27"}
- release: "2.32.3"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.32.3-py3-none-manylinux_2_27_aarch64.whl, size: 305107282, sha256: a5bee92b2f4af218c109f8d221c3c9adcc752b94ae0ffcb0ed5abf9341a7724c, glibc: "2.27"}
- release: "2.32.6"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.32.6-py3-none-manylinux_2_27_x86_64.whl, size: 336541086, sha256: 2a6e6d5ddfc08970eca872be3dfa2650b24fa10a2043974465a9cae9c64ed6d8, glibc: "2.27"}
- release: "2.32.6"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.32.6-py3-none-manylinux_2_27_aarch64.whl, size: 336392478, sha256: 7a458829e9d3168d7be2247f819991ffc12e65f1a05ba269f4f635b9451076bb, glibc: "2.27"}
- release: "2.32.6"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.32.6-py3-none-manylinux_2_27_x86_64.whl, size: 206592996, sha256: 76e7aad00482092baf01e13e66f441d54c96b5cf1e3f143dee27db7f731d41ba, glibc: "2.27"}
- release: "2.32.6"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.32.6-py3-none-manylinux_2_27_aarch64.whl, size: 206430779, sha256: ee63091d0c00f5a0419e04d7f59f6dd6ebd54b14931cb0f9e3a626b91243233d, glibc: "2.27"}
- release: "2.32.7"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.32.7-py3-none-manylinux_2_27_x86_64.whl, size: 336554822, sha256: bd5afed3ab97da24cfa7986abf061f84cb651f507d6b46ab12a0518f45cf5a4b, glibc: "2.27"}
- release: "2.32.7"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: nvidia_nccl_cu12-2.32.7-py3-none-manylinux_2_27_aarch64.whl, size: 336402624, sha256: 814a4256857807a5031ef4929a02af8201ec9747ad2650f0ab09dc6852f719a9, glibc: "2.27"}
- release: "2.32.7"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.32.7-py3-none-manylinux_2_27_x86_64.whl, size: 206591681, sha256: aeb74cd018c1825f5bd5a7c3420a288c648001368b85ac3c5569aa4e7658d4ca, glibc: "2.27"}
- release: "2.32.7"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: nvidia_nccl_cu13-2.32.7-py3-none-manylinux_2_27_aarch64.whl, size: 206436045, sha256: b0635c3c752847f063926726e872d6282ad7c2058ea725e53a482f1088155a28, glibc: "2.27"}
