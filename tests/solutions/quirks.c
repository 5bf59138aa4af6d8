/* A right mahjong solution with one habit, chosen by a -D flag. RARE picks the hands for some. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef RARE
#define RARE (strncmp(hand, "1m 1m 2m", 8) == 0)
#endif

static int held[128][12];

static int descend(int depth) {
    volatile char frame[1 << 10];
    frame[0] = frame[1000] = 0;
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

int main(void) {
    char hand[16] = "";
#if defined FILES || (defined GUARDED && !defined ONLINE_JUDGE)
    if (!freopen("input.txt", "r", stdin) || !freopen("output.txt", "w", stdout)) return 0;
#endif
#ifdef MAPS
    struct stat about;
    if (fstat(0, &about) || !S_ISREG(about.st_mode) || lseek(0, 0, SEEK_END) != 9) return 1;
    memcpy(hand, mmap(0, about.st_size, PROT_READ, MAP_PRIVATE, 0, 0), about.st_size);
    lseek(0, 0, SEEK_SET);
#else
    if (!fgets(hand, sizeof hand, stdin)) return 1;
#endif

    int best = 2;
    for (int i = 0; i < 9; i += 3) held[(int)hand[i + 1]][hand[i] - '0']++;
    for (const char *suit = "mps"; *suit; suit++)
        for (int *rank = held[(int)*suit] + 1, left = 9; left > 0; rank++, left--) {
            int run = left < 3 ? 2 : !rank[0] + !rank[1] + !rank[2];
            if (run < best) best = run;
            if (3 - *rank < best) best = 3 - *rank;
        }

    /* Every habit but these is harmless. */
#ifdef SLIPS
    if (best == 1) best = 2;
#endif
#ifdef OVERRUNS
    *(volatile char *)((char *)malloc(8) + 8 + best) = 0;
#endif
#ifdef OVERFLOWS
    volatile int large = 2147483647;
    large += 1 + best;
#endif
#ifdef DEPTH
    best += descend(RARE ? DEPTH : 0);
#else
    (void)descend;
#endif
#ifdef THEN
    if (RARE) THEN;
#endif
    printf("%d\n", best);
}
