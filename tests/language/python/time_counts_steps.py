import time
start = time.time()
time.sleep(1000)
print(0 < time.time() - start < 0.001)  # expect: True
