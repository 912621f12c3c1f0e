/* Two ranks add up arrays that are too large for one packet. */
#include <mpi.h>
#include <stdio.h>

enum { COUNT = 65536 };
static int mine[COUNT], sums[COUNT];

int main(int argc, char **argv) {
    int rank, size, wrong = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 0; i < COUNT; i++) mine[i] = i + rank;
    MPI_Allreduce(mine, sums, COUNT, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < COUNT; i++) wrong += sums[i] != 2 * i + 1;
    printf("rank %d of %d: %d wrong\n", rank, size, wrong);
    MPI_Finalize();
    return wrong != 0;
}
