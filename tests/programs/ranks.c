/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each MPI rank calls `share` once more than its number, on an input of its own size. */
#include <mpi.h>
#include <stdio.h>

static int items[4000];

__attribute__((noipa)) static int share(int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += items[i];
    return sum;
}

int main(int argc, char **argv)
{
    int rank, own = 0, all = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 4000 * (1 + 100 * rank); i++) /* so the last rank is the slowest by far */
        items[i % 4000] = 1;
    for (int call = 0; call <= rank; call++)
        own += share(1000 * (rank + 1));
    MPI_Reduce(&own, &all, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d\n", all);
    return MPI_Finalize();
}
