/* bicolor DISKS: the textbook recursion, with one printf a move. */
#include <stdio.h>
#include <stdlib.h>

static void say(int from, int to, int times) {
    while (times--) printf("move disk from %c to %c\n", 'A' + from, 'A' + to);
}

static void transfer(int sizes, int from, int to) {
    if (!sizes) return;
    transfer(sizes - 1, from, 3 - from - to);
    say(from, to, 2);
    transfer(sizes - 1, 3 - from - to, to);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    for (int smaller = atoi(argv[1]) / 2 - 1; smaller > 0; smaller--) {
        transfer(smaller, 0, 2);
        say(0, 1, 2);
        transfer(smaller, 2, 0);
        say(1, 2, 1);
    }
    say(0, 1, 1);
    say(0, 2, 1);
    return 0;
}
