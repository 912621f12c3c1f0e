project('libraries', 'c', 'cpp', 'cuda')
cuda = dependency('cuda', modules: ['nccl', 'cudnn'])
executable('program', 'main.c', 'kernel.cu', dependencies: cuda, link_args: ['-Xlinker', '--trace'])
