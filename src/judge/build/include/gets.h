/* The gets of old C, and the gets_s of Visual C++. */
#include <stdio.h>
static char *maze_gets(char *line) {
    char *end = line;
    int c;
    while ((c = getchar()) != EOF && c != '\n') *end++ = (char)c;
    if (c == EOF && end == line) return 0;
    *end = 0;
    return line;
}
#define gets maze_gets
#define maze_gets_s(line, ...) maze_gets(line)
#define gets_s(...) maze_gets_s(__VA_ARGS__, 0)
