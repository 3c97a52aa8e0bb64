DIM P(2, 2)
D$ = "up": N% = 0
FOR I = 0 TO 2: P(I, 2) = I: NEXT I ' the last column
DO WHILE N% < 9
  IF N% = 2 THEN EXIT DO
  N% = N% + 1
LOOP
PRINT D$; N%; P(2, 2)
REM expect: up 2 2
