#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char text[700], other[700], piece[40];

int main(void) {
    for (int length = 30; length < 300; length += length < 34 ? 1 : 111) {
        memset(text, 'a', length);
        strcpy(text + length, "bc, 17;;x");
        strcpy(other, text);
        other[length + 1] = 'd';
        printf("%d %d %d ", strcmp(text, other) < 0, strncmp(text, other, length + 1), strcmp(text, text));
        printf("%d %d ", (int)(strchr(text, 'c') - text), (int)(strstr(text, "abc") - text));
        printf("%d %d %d", strchr(text, 'z') == NULL, (int)strcspn(text, ";,"), atoi(text + length + 3));
        for (char *token = strtok(text, ", ;"); token; token = strtok(NULL, ", ;")) printf(" %d", (int)strlen(token));
        piece[0] = 0;
        printf(" %s\n", strncat(piece, other + length - 1, 3));
    }
    return 0;
}
