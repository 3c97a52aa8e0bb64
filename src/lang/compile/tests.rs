//! Golden bytecode for the shapes of code that speed rests on.

use std::sync::Arc;

use super::{Options, compile};
use crate::base::source::Source;
use crate::lang::syntax::{ParseOptions, parse};

fn bytecode(name: &str, text: &str) -> String {
    let parsed = parse(&Arc::new(Source::new(name, text)), &ParseOptions::default()).expect("it parses");
    compile(&parsed, &Options::default()).expect("it compiles").program.code.to_string()
}

#[test]
fn a_top_level_loop_keeps_its_variables_in_registers() {
    insta::assert_snapshot!(bytecode(
        "loop.py",
        "total = 0\nfor i in range(10):\n    if 0 <= i < 5:\n        total += i\n"
    ));
}

#[test]
fn a_known_function_is_entered_directly() {
    insta::assert_snapshot!(bytecode("call.py", "def twice(n):\n    return n * 2\nresult = twice(4)\n"));
}

#[test]
fn a_reference_parameter_goes_through_a_cell() {
    insta::assert_snapshot!(bytecode(
        "reference.cpp",
        "void clear(int &n) { n = 0; }\nint main() { int k = 1; clear(k); }\n"
    ));
}

#[test]
fn a_cell_of_a_table_is_tried_in_one_instruction() {
    insta::assert_snapshot!(bytecode("cell.py", "def lower(f, x, y):\n    f[x][y] = f[x][y + 1]\n    return x, y\n"));
}

#[test]
fn a_numbered_loop_over_a_literal_allocates_nothing() {
    insta::assert_snapshot!(bytecode("each.py", "for i, (dx, dy) in enumerate(((0, 1), (1, 0))):\n    pass\n"));
}
