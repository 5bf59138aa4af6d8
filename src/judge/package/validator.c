/* Checks that standard input is a valid test, to the byte. */
#include <stdio.h>
#include <string.h>

/* The exit statuses. For Polygon, make VALID 0. */
enum { VALID = 42, INVALID = 43 };
enum { LONGEST_LINE = 1 << 20, MOST_QUERIES = @QUERIES@ };
/* The line that closes a file, if the problem has one. */
static const char END_MARK[] = "@END_MARK@";

@IS_QUERY@

static int refuse(long number, const char *why) {
    fprintf(stderr, "line %ld: %s\n", number, why);
    return INVALID;
}

int main(void) {
    static char line[LONGEST_LINE + 1];
    long number = 1;
    int ended = 0;
    for (int next; (next = getchar()) != EOF; number++) {
        size_t length = 0;
        if (ended) return refuse(number, "expected the end of the file");
        for (; next != '\n'; next = getchar()) {
            if (next == EOF) return refuse(number, "expected a line feed");
            if (next == 0 || length == LONGEST_LINE) return refuse(number, "not a query");
            line[length++] = (char)next;
        }
        line[length] = 0;
        if (END_MARK[0] && number > 1 && strcmp(line, END_MARK) == 0) ended = 1;
        else if (!is_query(line, length)) return refuse(number, "not a query");
        else if (number > MOST_QUERIES) return refuse(number, "too many queries");
    }
    if (number == 1 || (END_MARK[0] && !ended)) return refuse(number, "the file ends too soon");
    return VALID;
}
