ЕСЛИ Истина ТО
    ВЫВОД "да"    # expect: да
ВСЁ
While False Do
EndWhile
