static int is_query(const char *line, size_t length) {
    const char *pieces = "@LETTERS@";
    return length == 5 && strspn(line, pieces) == 2 && line[2] == ' ' && strspn(line + 3, pieces) == 2;
}
