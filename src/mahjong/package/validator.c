static int is_query(const char *line, size_t length) {
    if (length != 8 || line[2] != ' ' || line[5] != ' ') return 0;
    for (int i = 0; i < 9; i += 3)
        if (line[i] < '1' || line[i] > '@RANKS@' || !strchr("@SUITS@", line[i + 1])) return 0;
    return 1;
}
