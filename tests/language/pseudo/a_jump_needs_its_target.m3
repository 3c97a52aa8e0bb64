N = 1
GOSUB WORK
REM expect error: no label
