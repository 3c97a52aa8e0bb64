try:
    print(f"{1:1000000000000}")  # expect error: memory
except Exception:
    print("caught")
