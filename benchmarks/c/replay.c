/* replay DISKS COLORS CYCLIC: play the moves on standard input from a tower on peg A.
 * A line's first number is its disk and its capitals are its pegs, which fits every format.
 * Prints the number of moves and the position, as "7 //3,2,1"; fails at an illegal move. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char buffer[1 << 16];

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int disks = atoi(argv[1]), colors = atoi(argv[2]), cyclic = atoi(argv[3]);
    int stacks[3][1000], heights[3] = {disks, 0, 0}, sizes[1001];
    for (int disk = 1; disk <= disks; disk++) {
        stacks[0][disks - disk] = disk;
        sizes[disk] = (disk - 1) / colors;
    }
    int disk = 0, pegs[2], named = 0;
    long moves = 0, size;
    while ((size = read(0, buffer, sizeof buffer)) > 0)
        for (long at = 0; at < size; at++) {
            char c = buffer[at];
            if (c >= 'A' && c <= 'C' && named < 2) pegs[named++] = c - 'A';
            else if (c >= '0' && c <= '9' && !named) disk = disk * 10 + c - '0';
            else if (c == '\n') {
                if (named != 2) return 1;
                int from = pegs[0], to = pegs[1];
                if (from == to || (cyclic && to != (from + 1) % 3)) return 1;
                if (!heights[from] || stacks[from][--heights[from]] != disk) return 1;
                if (heights[to] && sizes[stacks[to][heights[to] - 1]] < sizes[disk]) return 1;
                stacks[to][heights[to]++] = disk;
                moves++;
                disk = named = 0;
            }
        }
    printf("%ld ", moves);
    for (int peg = 0; peg < 3; peg++) {
        for (int i = 0; i < heights[peg]; i++) printf(i ? ",%d" : "%d", stacks[peg][i]);
        putchar(peg < 2 ? '/' : '\n');
    }
    return 0;
}
