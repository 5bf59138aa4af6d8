/* Flower Pots, as a contestant would solve it: lists the shapes of both pairs for every query. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 5, BOTH = 2 * SIZE, WAYS_UP = 8, MOST_SHAPES = WAYS_UP * (BOTH + 1) * (BOTH + 1) };

typedef struct {
    int row, col;
} Cell;

typedef struct {
    char filled[BOTH][BOTH];
} Shape;

static const char LETTERS[] = "FILNPTUVWXYZ";
static const char *const PICTURES[] = {
    ".##/##./.#.", "#####",       "####/#...",   "##../.###",   "##/##/#.",  "###/.#./.#.",
    "#.#/###",     "#../#../###", "#../##./.##", ".#./###/.#.", "####/.#..", "##./.#./.##",
};

/* Turns or flips the cells, and pushes them into the corner at (0, 0). */
static void orient(const Cell *from, Cell *to, int count, int way) {
    int top = BOTH, left = BOTH;
    for (int i = 0; i < count; i++) {
        int row = way & 1 ? -from[i].row : from[i].row, col = way & 2 ? -from[i].col : from[i].col;
        to[i] = way & 4 ? (Cell){col, row} : (Cell){row, col};
        if (to[i].row < top) top = to[i].row;
        if (to[i].col < left) left = to[i].col;
    }
    for (int i = 0; i < count; i++) to[i] = (Cell){to[i].row - top, to[i].col - left};
}

static void read_piece(char letter, Cell *cells) {
    Cell at = {0, 0};
    for (const char *mark = PICTURES[strchr(LETTERS, letter) - LETTERS]; *mark; mark++) {
        if (*mark == '#') *cells++ = at;
        at = *mark == '/' ? (Cell){at.row + 1, 0} : (Cell){at.row, at.col + 1};
    }
}

/* Whether the two pieces share an edge and no cell. */
static int side_by_side(const Cell *cells) {
    int least = BOTH;
    for (int i = 0; i < SIZE; i++)
        for (int j = SIZE; j < BOTH; j++) {
            int distance = abs(cells[i].row - cells[j].row) + abs(cells[i].col - cells[j].col);
            if (distance < least) least = distance;
        }
    return least == 1;
}

static int compare(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Shape));
}

/* The least of the eight ways up, which is the same for all congruent layouts. */
static Shape shape_of(const Cell *cells) {
    Shape least = {{{0}}};
    for (int way = 0; way < WAYS_UP; way++) {
        Cell turned[BOTH];
        Shape shape = {{{0}}};
        orient(cells, turned, BOTH, way);
        for (int i = 0; i < BOTH; i++) shape.filled[turned[i].row][turned[i].col] = 1;
        if (way == 0 || compare(&shape, &least) < 0) least = shape;
    }
    return least;
}

/* Holds the first piece still, and slides the second all round it. Returns how many it found. */
static size_t list_shapes(const char *pair, Shape *shapes) {
    Cell cells[BOTH], second[SIZE], turned[SIZE];
    size_t count = 0;
    read_piece(pair[0], cells);
    read_piece(pair[1], second);
    for (int way = 0; way < WAYS_UP; way++) {
        orient(second, turned, SIZE, way);
        for (int down = -SIZE; down <= SIZE; down++)
            for (int right = -SIZE; right <= SIZE; right++) {
                for (int i = 0; i < SIZE; i++)
                    cells[SIZE + i] = (Cell){turned[i].row + down, turned[i].col + right};
                if (side_by_side(cells)) shapes[count++] = shape_of(cells);
            }
    }
    qsort(shapes, count, sizeof(Shape), compare);
    return count;
}

int main(void) {
    static Shape yellow[MOST_SHAPES], red[MOST_SHAPES];
    char first[3], second[3];
    while (scanf("%2s %2s", first, second) == 2) {
        size_t yellows = list_shapes(first, yellow), reds = list_shapes(second, red), i = 0;
        while (i < yellows && !bsearch(&yellow[i], red, reds, sizeof(Shape), compare)) i++;
        puts(i < yellows ? "YES" : "NO");
    }
    return 0;
}
