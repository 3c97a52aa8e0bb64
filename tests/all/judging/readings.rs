//! What a text leaves open, and the trial cases settle.

use serde_json::Value;

use super::sharik;

fn verdict_on_part_3(file: &str, program: &str) -> Value {
    let output = sharik("grade", file, program, &["--part", "3", "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    report["students"][0]["parts"][0]["verdict"].clone()
}

#[test]
fn a_declaration_assigns_only_where_its_branch_has_no_use_for_it() {
    let program = |rest: &str| {
        format!(
            "let w = 0\nif size_x > 0:\n    let w = size_x\n{rest}для x от 0 до w - 1:\n    для y от 0 до size_y - 1: pop(x, y)\n"
        )
    };
    assert_eq!(verdict_on_part_3("program.txt", &program("")), "accepted");
    assert_eq!(verdict_on_part_3("program.txt", &program("    let spare = w\n")), "wrong-answer");
}

#[test]
fn a_sketch_repeats_its_loop_until_it_stops() {
    let sketch = "int n;\nvoid setup() { n = size_x * size_y; }\nvoid loop() {\n  n--;\n  pop(constrain(n % size_x, 0, 999), n / size_x);\n  if (n == 0) stop();\n}\n";
    assert_eq!(verdict_on_part_3("sketch.cpp", sketch), "accepted");
}
