//! The screen's built-ins, and the limits of a frame.

use super::{Folder, assert_shows};

#[track_caller]
fn picture(program: &str) -> String {
    Folder::new().with("game.py", program).frame("game.py", 0)
}

#[test]
fn text_is_cut_off_at_the_edges() {
    let program = "screen_size(4, 2)\ndraw(-1, -1, 'top\\nabcdefg\\n 7')\ndraw(2.9, 1, 42)\ndraw(1e300, -1e300, 'far')";
    assert_eq!(picture(program), "bcde\n7 42\n");
}

#[test]
fn a_rectangle_repeats_its_text_from_its_own_corner() {
    assert_eq!(picture("screen_size(5, 3)\ndraw_rectangle(-4, 1, 10**14, 10**14, 'abc')"), "\nbcabc\nbcabc\n");
    assert_eq!(picture("draw_rectangle(1, 0, 3, 1, 'ab')\ndraw_rectangle(0, 0, 9, 9, '')"), " aba\n");
}

#[test]
fn two_dots_share_a_cell() {
    assert_eq!(picture("draw_dot(0, 0)\ndraw_dot(1, 1)\ndraw_dot(2, 0, 'red')\ndraw_dot(2, 1, 'синий')"), "▀▄█\n");
}

#[test]
fn a_wide_sign_is_whole_or_gone() {
    assert_eq!(picture("screen_size(7, 1)\ndraw(0, 0, '🍎🍎🍎🍎')\ndraw(1, 0, 'ab')"), " ab 🍎\n");
}

#[test]
fn control_codes_never_reach_the_terminal() {
    assert_eq!(picture("print('\\x1b[2J')\ndraw(0, 0, '\\x1b[2J')"), "␛[2J\n\u{fffd}[2J\n");
}

#[test]
fn mistakes_in_a_call_are_explained() {
    let cases = [
        ("draw(0, 0, 'a', 'gren')", "did you mean `green`?"),
        ("draw(0, 0, 'a', 256)", "from 0 to 255"),
        ("draw(float('nan'), 0, 'a')", "cannot draw at"),
        ("pressed('spcae')", "did you mean `space`?"),
        ("frame_rate(0)", "from 0.1 to 1000"),
        ("screen_size(5001, 1)", "1 to 5000"),
        ("screen_size(5000, 1001)", "at most 5000000"),
    ];
    for (program, words) in cases {
        Folder::new().with("game.py", program).assert_fails("game.py --headless --ticks 0", 1, words);
    }
    assert_eq!(picture("screen_size(5000, 1000)\ndraw(0, 0, 'fits')"), "fits\n");
}

#[test]
fn a_game_can_be_in_any_dialect() {
    let programs = [
        ("game.js", "for (let n = 0; ; n++) { draw(0, 0, n); next_frame(); }"),
        ("game.cpp", "int main() { for (int n = 0; ; n++) { draw(0, 0, n); next_frame(); } }"),
        ("game.pas", "var n: integer;\nbegin\n  for n := 0 to 99 do begin draw(0, 0, n); next_frame; end;\nend."),
    ];
    for (name, program) in programs {
        assert_eq!(Folder::new().with(name, program).frame(name, 7), "7\n");
    }
}

#[test]
fn the_step_limit_is_for_one_frame() {
    let program = "n = 0\nwhile True:\n    n += 1\n    if n % 1000 == 0 and n < option('stall', 10**9):\n        \
                   draw(0, 0, n)\n        next_frame()\n";
    let folder = Folder::new().with("game.py", program);
    assert_eq!(folder.frame("game.py --max-steps 50000", 200), "201000\n");
    folder.assert_fails("game.py stall=5000 --max-steps 50000 --headless --ticks 200", 1, "next_frame()");
}

#[test]
fn only_the_end_of_a_long_printout_is_kept() {
    let program = "for n in range(10**9):\n    print('line', n, '.' * 100)\n    next_frame()";
    let output = Folder::new().with("game.py", program).frame("game.py", 50_000);
    assert!(output.starts_with("line 49") && output.len() <= 64 << 10);
    assert_shows(&output, "line 50000 ");
}

/// The game prints its own process's peak size, by naming the kernel's report as its file.
#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat_over_a_million_frames() {
    let program = "
screen_size(20, 1)
for frame in range(1000001):
    cycle = {'frame': [str(frame)] * 8}
    cycle['self'] = cycle
    draw(0, 0, frame)
    print(frame)
    if frame == 100000:
        early = [line for line in option_file('status') if 'VmHWM' in line][0]
    if frame == 0:
        option_file('status')
    next_frame()
print(early.split()[1], [line for line in option_file('status') if 'VmHWM' in line][0].split()[1])
";
    let output = Folder::new().with("game.py", program).frame("game.py status=/proc/self/status", 1_000_001);
    let sizes = output.lines().rev().nth(1).unwrap().split(' ');
    let [early, late] = sizes.map(|size| size.parse::<u64>().unwrap()).collect::<Vec<_>>()[..] else { panic!() };
    assert!(late < early + 1024, "{early} KiB after 100,000 frames and {late} KiB after a million");
}
