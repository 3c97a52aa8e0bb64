fn twice(n: i32) -> i32 { n * 2 }
fn main() {
    let mut cells = vec![0; 3];
    for i in 0..3 { cells[i as usize] = twice(i); }
    let word = match cells[2] { 4 => "four", _ => "other" };
    println!("{} {}", word, cells.len()); // expect: four 3
}
