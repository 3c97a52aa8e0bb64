#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SQUARE(x) ((x) * (x))
#define SHOW(x) printf(#x " = %d\n", x)
#ifndef LIMIT
#define LIMIT 3
#endif
typedef struct { int x, y; char dir[8]; } Move;
typedef struct Node { int value; struct Node *next; } Node;
typedef enum { UP, DOWN = 5, LEFT } Direction;
char names[4][6] = {"up", "down", "left", "right"};
static int length(const char *s);
void shift(Move *m) { m->x++; (*m).y--; }
int main(void) {
    int x, y;
    char dir[10], letter;
    if (scanf("%d %d %s", &x, &y, dir) != 3) return 1;
    scanf(" %c", &letter);
    Move m = {x, y, ""}, copy, other = {.y = 4};
    strcpy(m.dir, dir);
    copy = m;
    shift(&m);
    strcpy(m.dir, names[1]);
    printf("%d %d %s %d %s %d %c\n", m.x, m.y, m.dir, copy.x, copy.dir, other.y, letter);
    printf("%d %d %d %d\n", strcmp(dir, "left") == 0, dir[0] == 'l', (int)strlen(dir), length(dir) + length("abc"));
#if LIMIT > 2 && defined(SQUARE)
    SHOW(SQUARE(LIMIT + 1));
#else
    SHOW(0);
#endif
    Node *head = NULL;
    for (int i = 0; i < LIMIT; i++) {
        Node *node = (Node *)malloc(sizeof(Node));
        node->value = i;
        node->next = head;
        head = node;
    }
    for (struct Node *p = head; p; p = p->next) printf("%d", p->value);
    Direction d = LEFT;
    switch (d) {
        case UP: puts("up"); break;
        case LEFT: puts("left");
        default: puts("falls");
    }
    char line[32];
    sprintf(line, "%d-%s", d, dir);
    for (x = 0; x < 5; x++)
        for (y = 0; y < 5; y++)
            if (x * y == 6) goto found;
    puts("none");
found:
    printf("%s %d %d\n", line, x, y);
    return 0;
}
static int length(const char *s) { int n = 0; while (s[n] != '\0') n++; return n; }
