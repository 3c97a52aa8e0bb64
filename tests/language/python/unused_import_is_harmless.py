import os, re
print("fine")  # expect: fine
