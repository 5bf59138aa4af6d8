/* Wrong: it settles an ace's worth once, as the ace is drawn. */
#include <stdio.h>
#include <string.h>

static int add(int total, char card) {
    if (card == 'A') return total + (total <= 10 ? 11 : 1);
    return total + (card <= '9' ? card - '0' : 10);
}

static int can_win(const char *deck) {
    const char *top = deck + 4;
    for (int player = add(add(0, deck[0]), deck[2]); player <= 21; player = add(player, *top++)) {
        int dealer = add(add(0, deck[1]), deck[3]);
        for (const char *next = top; dealer < 17 && *next; next++) dealer = add(dealer, *next);
        if (dealer > 21 || dealer <= player) return 1;
        if (!*top) break;
    }
    return 0;
}

int main(void) {
    for (char deck[64]; scanf("%63s", deck) == 1 && strcmp(deck, "JOKER") != 0;)
        puts(can_win(deck) ? "Yes" : "No");
}
