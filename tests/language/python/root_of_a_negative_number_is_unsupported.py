print((-8) ** (1 / 3))  # expect error: complex number
