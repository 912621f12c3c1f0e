# Packages of conda-forge's that have builds with and without CUDA: patterns for each kind of build string.
pytorch: {cpu: 'cpu*', cuda: 'cuda*'}
libtorch: {cpu: 'cpu*', cuda: 'cuda*'}
jaxlib: {cpu: 'cpu*', cuda: 'cuda*'}
tensorflow: {cpu: 'cpu*', cuda: 'cuda*'}
faiss: {cpu: '*cpu*', cuda: '*cuda*'}
libxgboost: {cpu: 'cpu*', cuda: 'cuda*'}
