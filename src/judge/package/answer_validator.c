/* Checks that standard input holds one answer on each line, and nothing else. */
#include <stdio.h>
#include <string.h>

enum { VALID = 42, INVALID = 43 };
static const char *const ANSWERS[] = {@ANSWERS@};

int main(void) {
    char line[32];
    int status = INVALID;
    while (fgets(line, sizeof line, stdin)) {
        status = INVALID;
        for (size_t i = 0; i < sizeof ANSWERS / sizeof *ANSWERS; i++)
            if (strcmp(line, ANSWERS[i]) == 0) status = VALID;
        if (status == INVALID) break;
    }
    if (status == INVALID) fputs("expected an answer and a line feed\n", stderr);
    return status;
}
