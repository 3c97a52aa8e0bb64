move = {"x": 1, "#": 2}
print(f"{move["x"]} {move["#"]:#x} {f"{move["x"] + 1}"}")  # expect: 1 0x2 2
