format: 1
platform: linux-64
specs:
- old
assumes:
  __unix: '0'
  __linux: '4.18'
  __glibc: '2.28'
