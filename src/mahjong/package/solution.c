/* Tokitsukaze and Mahjong, by a table that prejudge enumerated. Compiles as C and as C++. */
#include <stdio.h>
#include <string.h>

static const char SUITS[] = "@SUITS@";
enum { RANKS = @RANKS@ };

/* A row for each two tiles, and in it the answer for each third tile, by suit and then rank. */
static const char *const TABLE[] = {
@ROWS@
};

/* From 0, by suit and then rank. */
static int number(const char *tile) {
    return (int)(strchr(SUITS, tile[1]) - SUITS) * RANKS + tile[0] - '1';
}

int main(void) {
    char first[3], second[3], third[3];
    while (scanf("%2s %2s %2s", first, second, third) == 3) {
        int a = number(first), b = number(second);
        int low = a < b ? a : b, high = a < b ? b : a;
        printf("%c\n", TABLE[high * (high + 1) / 2 + low][number(third)]);
    }
    return 0;
}
