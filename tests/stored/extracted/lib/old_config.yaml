format: 1
version: '1.2'
release: 1.2.3
platform: linux-64
recipe: old
package: old
source: wheel
cuda: '13'
cuda_libraries:
- old
cuda_static_libraries: []
libdevice_versions: []
blobs:
- name: old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl
  size: 1034
  md5: 277d293e96f372879c965fad587c9d9e
  sha256: 4bbb8ad9ff31fe6b77bea96aea8fc8ff92b3a8e953c4333756e08dc9fcd2baa4
  source: wheel
  url: https://vendor.example/old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl
  vouched_by: catalog
files:
- path: include/old.h
  size: 10
  sha256: 15659b0b8c3d7e5b3cefdf493d6eec6591c7037e70e55e38f90dd688ea110eff
  blob: old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl
  member: old/include/old.h
- path: lib/libold.so
  target: libold.so.1
- path: lib/libold.so.1
  size: 4944
  sha256: 8f0a390ffa1554e20313d1d0b15b5f276df9e4ac69c15e390f55c4ad20881e4d
  blob: old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl
  member: old/lib/libold.so.1
  library: old
- path: lib/pkgconfig/old-1.2.pc
  size: 179
  sha256: 5c7693a21b2a2643bc242984c7215e0a96818df6f1ff39dc0e335730a3939486
- path: lib/pkgconfig/old.pc
  size: 179
  sha256: 5c7693a21b2a2643bc242984c7215e0a96818df6f1ff39dc0e335730a3939486
- path: share/doc/old/EULA.txt
  size: 19
  sha256: d4fa9b3a057e4630a79eae793efc583c177ef3b7612a09e711aaf8780dece5a8
  blob: old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl
  member: old_cu13-1.2.3.dist-info/License.txt
absent: []
