text = "a" * 1000000
text.replace("a", text)  # expect error: memory
