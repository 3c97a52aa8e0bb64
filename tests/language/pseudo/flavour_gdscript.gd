extends Node
func _ready():
    var total = 0
    for i in 3:
        total += i
    print(total) # expect: 3
