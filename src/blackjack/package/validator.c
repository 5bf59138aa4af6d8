static int points(char card) {
    return card == 'A' ? 1 : card <= '9' ? card - '0' : 10;
}

/* A deck, with the cards for every number of hits up to the bust. */
static int is_query(const char *line, size_t length) {
    if (length < 4 || length > @CARDS@ || strspn(line, "A23456789TJQK") != length) return 0;
    int player = points(line[0]) + points(line[2]);
    for (size_t top = 4; player <= 21; player += points(line[top++])) {
        int dealer = points(line[1]) + points(line[3]), ace = line[1] == 'A' || line[3] == 'A';
        for (size_t next = top; dealer + (ace && dealer <= 11 ? 10 : 0) < 17; next++) {
            if (next == length) return 0;
            dealer += points(line[next]);
            ace |= line[next] == 'A';
        }
        if (top == length) return 0;
    }
    return 1;
}
