for i in range(2):
    if i == 0:
		print("first")  # expect: first
	else:
        print("second")  # expect: second
