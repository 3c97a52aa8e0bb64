import numpy as np
print(np.zeros(3))  # expect error: not supported
