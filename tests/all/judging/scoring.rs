//! What a program earns.

use super::{BEST, LEGAL, grade};

fn score(part: usize, program: &str) -> f64 {
    grade(part, program, &[])["score"].as_f64().unwrap()
}

#[test]
fn popping_the_balls_that_touch_a_line_too_costs_only_the_fields_that_have_some() {
    let flood = "x, y = map(int, input().split())
ball = get(x, y)
def same(i, j):
    return 0 <= i < size_x and 0 <= j < size_y and get(i, j) == ball
def clear(i, j):
    if same(i, j):
        set(i, j, 0)
        clear(i + 1, j); clear(i - 1, j); clear(i, j + 1); clear(i, j - 1)
across = any(all(same(x + k + n, y) for n in range(3)) for k in (-2, -1, 0))
upright = any(all(same(x, y + k + n) for n in range(3)) for k in (-2, -1, 0))
if ball and (across or upright):
    clear(x, y)";
    let score = score(2, flood);
    assert!((0.6..0.9).contains(&score), "{score}");
}

#[test]
fn a_constant_or_idling_earns_next_to_nothing() {
    for (part, program) in [
        (1, "stop(True)"),
        (1, "stop(False)"),
        (2, "pass"),
        (3, "pass"),
        (4, "stop('none')"),
        (5, "stop(0, 0, 'up', 3)"),
    ] {
        assert!(score(part, program) < 0.05, "{program}");
    }
    let wipe = "for i in range(size_x):\n    for j in range(size_y):\n        set(i, j, 0)";
    assert!(score(2, wipe) < 0.2 && score(3, wipe) < 0.2);
}

#[test]
fn guessing_earns_well_under_half() {
    assert!(score(1, "stop((x * 7 + y * 3 + get(x, y) + size_x) % 2 == 0)") < 0.35);
    let unlike_neighbour = "u, v = x + (dir == 'right') - (dir == 'left'), y + (dir == 'up') - (dir == 'down')
stop(0 <= u < size_x and 0 <= v < size_y and get(u, v) not in (0, get(x, y)))";
    assert!(score(1, unlike_neighbour) < 0.4);
    let first_move = "for x in range(size_x):
    for y in range(size_y):
        for d in 'up', 'right':
            if move(x, y, d):
                stop(x, y, d, 3)";
    assert!(score(4, first_move) < 0.05 && score(5, first_move) < 0.05);
    assert!(score(5, &format!("{BEST}stop(x, y, d, score)")) < 0.05);
}

#[test]
fn either_reading_passes_unless_one_is_pinned() {
    let total = format!(
        "{}stop(x, y, d, score)",
        BEST.replace("max(pop(i, j), pop(i + di, j + dj))", "pop(i, j) + pop(i + di, j + dj)")
    );
    let result = grade(4, &total, &[]);
    assert_eq!((&result["verdict"], &result["reading"][0]), (&"accepted".into(), &"score=total".into()));
    assert_eq!(grade(4, &total, &["--reading", "score=largest"])["verdict"], "wrong-answer");
}

#[test]
fn one_reading_of_the_score_must_fit_every_case() {
    let mixed = BEST.replace(
        "max(pop(i, j), pop(i + di, j + dj))",
        "(sum if size_x % 2 else max)([pop(i, j), pop(i + di, j + dj)])",
    );
    let result = grade(4, &format!("{mixed}stop(x, y, d, score)"), &[]);
    assert_eq!(result["verdict"], "wrong-answer");
    assert!(result["counterexample"]["command"].as_str().unwrap().contains("--reading score="));
}

#[test]
fn trying_moves_up_and_right_only_is_enough() {
    let program = format!("{}stop(x, y, d, score)", BEST.replace("('down', 0, -1), ('left', -1, 0), ", ""));
    for seed in ["1", "2", "3"] {
        assert_eq!(grade(4, &program, &["--seed", seed])["verdict"], "accepted");
    }
}

#[test]
fn each_limit_has_its_verdict() {
    for (program, verdict) in [
        ("while True:\n    pass", "step-limit"),
        ("while True:\n    print(1)", "output-limit"),
        ("a = [0] * 10**12", "memory-limit"),
        ("def f(n):\n    return f(n + 1) + 1\nf(0)", "runtime-error"),
        ("x = = = ) ] } 5 5 @ ? 7 ( [", "syntax-error"),
    ] {
        let result = grade(3, program, &[]);
        assert_eq!((&result["verdict"], &result["passed"]), (&verdict.into(), &0.into()), "{program}");
    }
}

#[test]
fn a_program_that_hangs_now_and_then_keeps_its_other_cases() {
    let result = grade(1, &format!("{LEGAL}while size_y == 1:\n    pass\nstop(legal(x, y, NAMES.index(dir)))"), &[]);
    assert_eq!(result["verdict"], "step-limit");
    assert!(result["score"].as_f64().unwrap() > 0.8);
}

#[test]
fn nothing_passes_from_one_case_to_the_next() {
    let program = format!(
        "{LEGAL}def f(seen=[]):\n    seen.append(1)\n    return len(seen) == 1\nstop(f() and legal(x, y, NAMES.index(dir)))"
    );
    assert_eq!(grade(1, &program, &[])["verdict"], "accepted");
}
