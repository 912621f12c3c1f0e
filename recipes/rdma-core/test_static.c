#include <infiniband/verbs.h>
#include <rdma/rdma_cma.h>

int count_devices(void)
{
    int verbs = 0, cm = 0;

    ibv_get_device_list(&verbs);
    rdma_get_devices(&cm);
    return verbs + cm;
}
