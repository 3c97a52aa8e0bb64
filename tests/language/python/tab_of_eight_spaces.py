for i in range(2):
    if i == 1:
	print("inside")  # expect: inside
