/* A No-Win Situation: plays each deck out for every number of hits. Compiles as C and as C++. */
#include <stdio.h>
#include <string.h>

typedef struct {
    int sum; /* with every ace as 1 */
    int has_ace;
} Hand;

static Hand add(Hand hand, char card) {
    hand.sum += card == 'A' ? 1 : card <= '9' ? card - '0' : 10;
    hand.has_ace |= card == 'A';
    return hand;
}

/* One ace counts 11 if that stays within 21. */
static int total(Hand hand) {
    return hand.has_ace && hand.sum <= 11 ? hand.sum + 10 : hand.sum;
}

static int can_win(const char *deck) {
    const Hand empty = {0, 0};
    Hand player = add(add(empty, deck[0]), deck[2]);
    const char *top = deck + 4;
    while (total(player) <= 21) {
        Hand dealer = add(add(empty, deck[1]), deck[3]);
        const char *next = top;
        while (total(dealer) < 17 && *next) dealer = add(dealer, *next++);
        if (total(player) == 21 || total(dealer) > 21) return 1;
        if (total(dealer) >= 17 && total(player) >= total(dealer)) return 1;
        if (!*top) break;
        player = add(player, *top++);
    }
    return 0;
}

int main(void) {
    /* No play gets as far as the 63rd card, so the rest of a longer deck is skipped. */
    char deck[64] = "";
    while (scanf("%63s%*[^ \t\r\n]", deck) == 1 && strcmp(deck, "JOKER") != 0)
        puts(can_win(deck) ? "Yes" : "No");
    return 0;
}
