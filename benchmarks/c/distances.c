/* A plain breadth-first search of four pegs: `distances DISKS` prints each distance's count.
   A position has two bits for each disk. There is one queue, and one bit for each position. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { PEGS = 4, NO_DISK = 99 };

int main(int argc, char **argv) {
  int disks = argc > 1 ? atoi(argv[1]) : 0;
  uint64_t positions = 1ull << 2 * disks;
  uint8_t *seen = calloc(positions / 8 + 1, 1);
  /* No two layers together hold an eighth of a large puzzle, so the queue is a ring. */
  uint64_t ring = disks > 10 ? positions / 8 : positions, head = 0, tail = 1;
  uint32_t *queue = calloc(ring, sizeof *queue);
  if (!seen || !queue) return 1;
  seen[0] = 1;
  while (head < tail) {
    printf("%llu\n", (unsigned long long)(tail - head));
    for (uint64_t end = tail; head < end; head++) {
      uint32_t position = queue[head & (ring - 1)];
      int top[PEGS] = {NO_DISK, NO_DISK, NO_DISK, NO_DISK};
      for (int disk = disks - 1; disk >= 0; disk--) top[position >> 2 * disk & 3] = disk;
      for (int from = 0; from < PEGS; from++)
        for (int to = 0; to < PEGS; to++) {
          if (top[from] >= top[to]) continue;
          uint32_t next = position ^ (uint32_t)(from ^ to) << 2 * top[from];
          if (seen[next / 8] >> next % 8 & 1) continue;
          if (tail - head == ring) return 2;
          seen[next / 8] |= 1 << next % 8;
          queue[tail++ & (ring - 1)] = next;
        }
    }
  }
  return 0;
}
