10 DIM A(2, 2), D$(1)
20 D$(1) = "sum"
30 FOR I = 0 TO 2: FOR J = 0 TO 2
40 IF I = J THEN 60
50 A(I, J) = 7 \ 2: GOSUB 100
60 NEXT J, I
70 PRINT D$(1); S: END
100 FOR K = 1 TO 2: S = S + A(I, J): NEXT
110 RETURN
120 REM expect: sum 36
