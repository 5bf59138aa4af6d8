/* Flower Pots, by a table that prejudge enumerated. Compiles as C and as C++. */
#include <stdio.h>
#include <string.h>

/* Each pair in alphabetical order, and the pairs that can make one of its shapes. */
static const struct {
    const char *pair, *partners;
} TABLE[] = {
@ROWS@
};

static void sort(char *pair) {
    char first = pair[0];
    if (first > pair[1]) pair[0] = pair[1], pair[1] = first;
}

/* A row's partners are set apart by spaces, so a search cannot match across two of them. */
static int matches(const char *yellow, const char *red) {
    size_t row = 0, last = sizeof TABLE / sizeof *TABLE - 1;
    while (row < last && memcmp(TABLE[row].pair, yellow, 2) != 0) row++;
    return strstr(TABLE[row].partners, red) != NULL;
}

int main(void) {
    char yellow[3], red[3];
    while (scanf("%2s %2s", yellow, red) == 2) {
        sort(yellow);
        sort(red);
        puts(matches(yellow, red) ? "YES" : "NO");
    }
    return 0;
}
