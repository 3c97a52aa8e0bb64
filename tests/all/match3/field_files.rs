//! A field reads the same however it was typed or exported.

use std::process::Output;

use super::{sharik, text};

fn read(contents: impl AsRef<[u8]>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("field.txt");
    std::fs::write(&path, contents).unwrap();
    sharik(&["solve", "--part", "3", "--json", "--field", path.to_str().unwrap()])
}

fn rows(contents: &str) -> String {
    let output = read(contents);
    assert!(output.status.success(), "{contents:?}: {}", text(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    report["field"].as_array().unwrap().iter().filter_map(|row| row.as_str()).collect::<Vec<_>>().join("/")
}

#[test]
fn every_form_gives_the_same_field() {
    for form in [
        "1204\n3451",
        "1 2 0 4\n3 4 5 1\n",
        "1,2,0,4,\n3,4,5,1,\n,,,\n",
        "sep=;\n1;2;0;4\n3;4;5;1\n",
        "1\t2\t0\t4\n3\t4\t5\t1\n",
        "\"1\",\"2\",\"0\",\"4\"\n\"3\",\"4\",\"5\",\"1\"\n",
        "1.0,2.0,0.0,4.0\n3.0,4.0,5.0,1.0\n",
        "[[1, 2, 0, 4], [3, 4, 5, 1]]",
        "field = [\n  [1, 2, 0, 4],\n  [3, 4, 5, 1],\n]\n",
        "int a[2][4] = {{1,2,0,4},{3,4,5,1}};",
        "[\"1204\", \"3451\"]",
        "1204 3451",
        "1 2 0 4; 3 4 5 1",
        "| 1 | 2 | 0 | 4 |\n|---|---|---|---|\n| 3 | 4 | 5 | 1 |\n",
        "\u{feff}\r\n  1204  \r\n\r\n  3451\r\n\r\n",
        "1\u{a0}2\u{a0}0\u{a0}4\n3 4 5 1",
        "Поле 1\n1204\n3451\n",
        "Field 4x2\n1204 # the top row\n3451\n",
        "4 2\n1204\n3451\n",
        "2 4\n1 2 0 4\n3 4 5 1\n",
        "Lab 3\n4x2\n12.4\n3451\nthe end\n",
        "x0,x1,x2,x3\n1,2,0,4\n3,4,5,1\n",
        "```\n1204\n3451\n```\n",
    ] {
        assert_eq!(rows(form), "1204/3451", "{form:?}");
    }
}

#[test]
fn a_narrow_field_keeps_its_top_row() {
    assert_eq!(rows("1\n2\n3\n"), "1/2/3");
    assert_eq!(rows("1 2 3\n"), "123");
    assert_eq!(rows("1 3\n1\n2\n3\n"), "1/2/3");
    assert_eq!(rows("2 2\n12\n34\n"), "12/34");
    assert_eq!(rows("2 2\n1 2\n3 4\n"), "22/12/34");
    assert!(text(&read("2 2\n1 2\n3 4\n").stderr).contains("could be the size"));
}

#[test]
fn a_fault_is_shown_at_its_place() {
    for (contents, cause, place) in [
        ("1234\n1274\n1234\n", "`7` is not a ball", ":2:3"),
        ("1234\n123\n1234\n", "this row has length 3", ":2:1"),
        ("123\n1234\n1234\n", "this row has length 3", ":1:1"),
        ("12з4\n1234\n1234\n", "`з` is not a ball", ":1:3"),
        ("1 2 3\n1 10 3\n", "`10` is not a ball", ":2:3"),
        ("1 2 -1\n1 2 3\n", "`-1` is not a ball", ":1:5"),
        ("1,2,3\n1,,3\n", "left blank", ":2:2"),
        ("6 6\n123451\n234512\n", "6 wide and 2 high", ":1:1"),
        ("", "there is no field", ""),
        ("just words\n", "there is no field", ""),
    ] {
        let output = read(contents);
        let error = text(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{contents:?}");
        assert!(error.contains(cause) && error.contains(place), "{contents:?}: {error}");
    }
}

#[test]
fn a_side_may_be_1000_and_no_more() {
    let row = "12".repeat(500);
    assert_eq!(rows(&format!("{row}\n")).len(), 1000);
    assert_eq!(rows(&"1\n2\n".repeat(500)).len(), 1999);
    for contents in [format!("{row}1\n"), "1\n".repeat(1001), "1\n".repeat(100_000)] {
        assert!(text(&read(contents).stderr).contains("at most 1000 by 1000"));
    }
}
