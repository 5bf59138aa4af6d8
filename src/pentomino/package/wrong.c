/* Wrong: it takes it that only the same two pieces can make the same shape. */
#include <stdio.h>

int main(void) {
    for (char a, b, c, d; scanf(" %c%c %c%c", &a, &b, &c, &d) == 4;)
        puts((a == c && b == d) || (a == d && b == c) ? "YES" : "NO");
}
