struct node { int class; };
void delete(struct node *this) { free(this); }
int main() {
    struct node *new = malloc(sizeof(struct node));
    new->class = 9;
    printf("%d\n", new->class); // expect: 9
    delete(new);
}
