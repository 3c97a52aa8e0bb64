for i in range(2):
print(i)  # expect error: an indented block must follow
# given flags: --dialect python
