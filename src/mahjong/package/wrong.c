/* Wrong: it misses that one tile can fill a gap, as between 4p and 6p. */
#include <stdio.h>

int main(void) {
    int held[128][12] = {{0}}, rank, best = 2;
    for (char suit; scanf("%d%c", &rank, &suit) == 2;) held[(int)suit][rank]++;
    for (const char *suit = "mps"; *suit; suit++)
        for (rank = 1; rank <= 9; rank++) {
            const int *from = held[(int)*suit] + rank;
            int run = !from[0] ? 3 : !from[1] ? 2 : !from[2];
            if (run < best) best = run;
            if (3 - from[0] < best) best = 3 - from[0];
        }
    printf("%d\n", best);
}
