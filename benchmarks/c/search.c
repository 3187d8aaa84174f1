/* search DISKS START GOAL: plain one-way breadth-first search on four pegs, two bits a disk. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int disks = atoi(argv[1]);
    uint32_t start = atol(argv[2]), goal = atol(argv[3]);
    size_t states = (size_t)1 << 2 * disks, head = 0, tail = 0;
    uint8_t *depth = calloc(states, 1);
    uint32_t *queue = malloc(states * sizeof *queue);
    if (!depth || !queue) return 1;
    depth[queue[tail++] = start] = 1;
    while (head < tail && !depth[goal]) {
        uint32_t state = queue[head++];
        int top[4] = {disks, disks, disks, disks};
        for (int disk = disks - 1; disk >= 0; disk--) top[state >> 2 * disk & 3] = disk;
        for (int from = 0; from < 4; from++)
            for (int to = 0; to < 4; to++) {
                if (top[from] >= top[to]) continue;
                uint32_t next = state ^ (uint32_t)(from ^ to) << 2 * top[from];
                if (!depth[next]) depth[queue[tail++] = next] = depth[state] + 1;
            }
    }
    printf("%d\n", depth[goal] - 1);
    return 0;
}
