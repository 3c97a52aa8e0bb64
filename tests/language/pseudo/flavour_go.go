package main
import "fmt"

func split(n, by int) (int, int) { return n / by, n % by }

func main() {
    var n int
    fmt.Scan(&n)
    rests := []int{}
    for n > 0 {
        whole, rest := split(n, 10)
        rests = append(rests, rest)
        n = whole
    }
    for i, v := range rests { fmt.Println(i, v) }
    for i := range 2 { fmt.Println(i) }
}
// given input: 42
// expect: 0 2
// expect: 1 4
// expect: 0
// expect: 1
