#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int day, month, mask;
    char word[8], rest[8], c;
    float price;
    scanf("%2d%2d %x %f %[a-z]", &day, &month, &mask, &price, word);
    fgets(rest, 4, stdin);
    printf("%d %d %d %f %s|%s|\n", day, month, mask, price * 7, word, rest);
    int left = 0;
    while ((c = getchar()) != EOF) left++;
    printf("%d %u %hhd %lx %o %d\n", left, -1, 200, -1L, -8, abs(-2.7));
    snprintf(word, 4, "%d", 123456);
    for (const char *p = "walk"; *p; p++) putchar(*p - 32);
    printf(" %s %g\n", word, atof("1.5kg"));
    return 0;
}
