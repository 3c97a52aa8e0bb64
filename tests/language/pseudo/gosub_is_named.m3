N = 1
GOSUB WORK
REM expect error: is not supported
