/* count_rows PORT PATH: fetch a listing from loopback, and count its rows and moves.
 * About once a gigabyte it prints "ROW text" for a whole row; last, "total ROWS MOVES BYTES". */
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char buffer[1 << 18];

/* In blocks short enough for byte counters, which the compiler turns into vector code. */
static long count(const char *text, long size, char wanted) {
    long found = 0, at = 0;
    for (; at + 224 <= size; at += 224) {
        unsigned char some = 0;
        for (int i = 0; i < 224; i++) some += text[at + i] == wanted;
        found += some;
    }
    for (; at < size; at++) found += text[at] == wanted;
    return found;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    struct sockaddr_in server = {.sin_family = AF_INET, .sin_port = htons(atoi(argv[1]))};
    server.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(connection, (struct sockaddr *)&server, sizeof server)) return 1;
    /* HTTP/1.0, so that the body has no chunk framing. */
    dprintf(connection, "GET %s HTTP/1.0\r\n\r\n", argv[2]);
    for (unsigned last = 0; last != 0x0d0a0d0a; last = last << 8 | (unsigned char)buffer[0])
        if (read(connection, buffer, 1) != 1) return 1;

    long rows = 0, moves = 0, bytes = 0, next_sample = 0, size;
    while ((size = read(connection, buffer, sizeof buffer)) > 0) {
        char *before = bytes >= next_sample ? memchr(buffer, '\n', size) : NULL;
        char *end = before ? memchr(before + 1, '\n', buffer + size - before - 1) : NULL;
        if (end) {
            printf("%ld %.*s\n", rows + 2, (int)(end - before - 1), before + 1);
            fflush(stdout);
            next_sample += 1000000007;
        }
        rows += count(buffer, size, '\n');
        moves += count(buffer, size, ' ');
        bytes += size;
    }
    printf("total %ld %ld %ld\n", rows, moves, bytes);
    return size < 0;
}
