turn = 1j  # expect error: a complex number is not supported
