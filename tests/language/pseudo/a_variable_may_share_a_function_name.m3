function score(x):
    return 2 * x

function best():
    score = max(score(1), score(5))
    return score

score = score(2)
print(score, best(), score)  # expect: 4 10 4
