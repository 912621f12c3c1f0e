#include <rdma/fabric.h>

int main(void) { return fi_version() != FI_VERSION(FI_MAJOR_VERSION, FI_MINOR_VERSION); }
