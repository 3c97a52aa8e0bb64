fun sign(n: Int): Int = if (n < 0) -1 else 1
fun main() {
    val grid = Array(2) { x -> IntArray(2) { y -> x + y } }
    var total = 0
    for (x in grid.indices) for (y in 0 until 2) total += grid[x][y]
    val odd = (0 until 4).filter { it % 2 == 1 }
    val name = when (total) {
        4 -> "four"
        else -> "other"
    }
    println("$name ${odd.size} ${sign(-total)}") // expect: four 2 -1
}
