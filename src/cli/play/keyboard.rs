//! Which keys are down.
//!
//! Most terminals report no releases. They send a press, then nothing for about half a second, then quick
//! repeats of the latest key alone. So a key is surely down just after a press or a repeat, and possibly down
//! in that first silence. There its pressure is low: a tap moves a paddle a little, and a hold never stalls.

use std::time::{Duration, Instant};

use crate::worlds::screen::{Key, Keys};

/// A press or a repeat shows that the key is down for this long.
const SURE: Duration = Duration::from_millis(100);
/// A key that has been silent for longer than this was let go before the next key came.
const BETWEEN_REPEATS: Duration = Duration::from_millis(70);
const USUAL_REPEAT_DELAY: Duration = Duration::from_millis(660);
const LONGEST_REPEAT_DELAY: Duration = Duration::from_millis(1100);
/// How long a key is taken to stay down after another key has silenced its repeats.
const LONGEST_SILENCED: Duration = Duration::from_millis(1500);
const UNSURE_PRESSURE: f64 = 0.12;

struct Stroke {
    key: Key,
    latest: Instant,
    /// Between the last two reports of this key.
    gap: Option<Duration>,
    /// Whether a later key has taken over the repeats while this one seemed to be down.
    silenced: bool,
}

impl Stroke {
    fn is_repeating(&self) -> bool {
        self.gap.is_some_and(|gap| gap <= SURE)
    }
}

pub struct Keyboard {
    reports_releases: bool,
    /// The silence before the first repeat, measured whenever a key is held.
    repeat_delay: Duration,
    /// The latest is last.
    strokes: Vec<Stroke>,
    pressed: Vec<Key>,
}

impl Keyboard {
    pub fn new(reports_releases: bool) -> Self {
        Self { reports_releases, repeat_delay: USUAL_REPEAT_DELAY, strokes: Vec::new(), pressed: Vec::new() }
    }

    /// A press or a repeat.
    pub fn press(&mut self, key: Key, now: Instant) {
        self.pressed.push(key);
        let earlier = self.strokes.iter().position(|stroke| stroke.key == key).map(|at| self.strokes.remove(at));
        let stroke = Stroke { key, latest: now, gap: earlier.as_ref().map(|old| now - old.latest), silenced: false };
        if let Some(delay) = earlier.filter(|old| stroke.is_repeating() && !old.is_repeating()).and_then(|old| old.gap)
            && delay <= LONGEST_REPEAT_DELAY
        {
            self.repeat_delay = delay;
        }
        if !self.reports_releases {
            self.strokes.retain(|other| opposite(other.key) != Some(key));
            for other in &mut self.strokes {
                let silence = now - other.latest;
                other.silenced |= if other.is_repeating() {
                    silence <= BETWEEN_REPEATS
                } else {
                    silence <= self.repeat_delay && are_rivals(other.key, key)
                };
            }
        }
        self.strokes.push(stroke);
    }

    /// The first release shows that this terminal reports them, and that there is no need to guess.
    pub fn release(&mut self, key: Key) {
        self.reports_releases = true;
        self.strokes.retain(|stroke| stroke.key != key);
    }

    /// For when the window loses focus, and the releases go elsewhere.
    pub fn release_all(&mut self) {
        self.strokes.clear();
        self.pressed.clear();
    }

    /// What a frame that starts at `now` is told.
    pub fn take(&mut self, now: Instant) -> Keys {
        let pressed = std::mem::take(&mut self.pressed);
        if self.reports_releases {
            return Keys { pressed, held: self.strokes.iter().map(|stroke| (stroke.key, 1.0)).collect() };
        }
        let latest_is_down = self.strokes.last().is_some_and(|latest| self.guess(latest, now, false) > 0.0);
        if !latest_is_down {
            self.strokes.iter_mut().for_each(|stroke| stroke.silenced = false);
        }
        self.strokes.retain(|stroke| now - stroke.latest <= LONGEST_SILENCED);
        let held = self.strokes.iter().map(|stroke| (stroke.key, self.guess(stroke, now, stroke.silenced)));
        Keys { pressed, held: held.filter(|&(_, pressure)| pressure > 0.0).collect() }
    }

    fn guess(&self, stroke: &Stroke, now: Instant, silenced: bool) -> f64 {
        let silence = now - stroke.latest;
        if silence <= SURE || (silenced && stroke.is_repeating()) {
            1.0
        } else if silenced || (!stroke.is_repeating() && silence <= self.repeat_delay + BETWEEN_REPEATS) {
            UNSURE_PRESSURE
        } else {
            0.0
        }
    }
}

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];
const LETTERS: [Key; 4] = [Key::Sign('a'), Key::Sign('d'), Key::Sign('w'), Key::Sign('s')];

fn opposite(key: Key) -> Option<Key> {
    [ARROWS, LETTERS].iter().find_map(|keys| Some(keys[keys.iter().position(|&other| other == key)? ^ 1]))
}

/// Whether the keys belong to different players.
fn are_rivals(one: Key, other: Key) -> bool {
    (ARROWS.contains(&one) && LETTERS.contains(&other)) || (LETTERS.contains(&one) && ARROWS.contains(&other))
}

#[cfg(test)]
mod tests {
    use super::*;

    const W: Key = Key::Sign('w');

    /// What a terminal with no releases sends for a key that is held from `start` to `end` milliseconds.
    fn hold(key: Key, start: u64, end: u64) -> Vec<(u64, Key)> {
        std::iter::once(start).chain((start + 500..end).step_by(30)).map(|time| (time, key)).collect()
    }

    /// The pressure of `key` in each of 400 frames of 10 milliseconds.
    fn pressures(mut keyboard: Keyboard, presses: &[(u64, Key)], key: Key) -> Vec<f64> {
        let start = Instant::now();
        let frame = |time| {
            let now = start + Duration::from_millis(time);
            presses.iter().filter(|press| press.0 == time).for_each(|press| keyboard.press(press.1, now));
            keyboard.take(now).pressure(key)
        };
        (0..4000).step_by(10).map(frame).collect()
    }

    fn guessed(presses: &[Vec<(u64, Key)>], key: Key) -> Vec<f64> {
        pressures(Keyboard::new(false), &presses.concat(), key)
    }

    #[test]
    fn a_hold_never_stalls_and_ends_promptly() {
        let frames = guessed(&[hold(Key::Left, 0, 1500)], Key::Left);
        assert!(frames[..50].iter().all(|&pressure| pressure > 0.0));
        assert!(frames[50..150].iter().all(|&pressure| pressure == 1.0));
        assert!(frames[161..].iter().all(|&pressure| pressure == 0.0));
    }

    #[test]
    fn a_tap_is_worth_under_a_fifth_of_a_second() {
        let total: f64 = guessed(&[hold(Key::Left, 0, 50)], Key::Left).iter().sum();
        assert!((10.0..20.0).contains(&total), "{total}");
    }

    #[test]
    fn a_hold_teaches_how_long_a_tap_may_last() {
        let frames = guessed(&[hold(Key::Left, 0, 800), hold(Key::Left, 3000, 3050)], Key::Left);
        assert_eq!((frames[355], frames[360]), (UNSURE_PRESSURE, 0.0));
    }

    #[test]
    fn the_opposite_key_ends_a_hold() {
        assert_eq!(guessed(&[hold(Key::Left, 0, 1000), hold(Key::Right, 1000, 2000)], Key::Left)[100], 0.0);
    }

    #[test]
    fn one_player_does_not_stop_the_other() {
        let frames = guessed(&[hold(W, 0, 1000), hold(Key::Up, 1000, 2000)], W);
        assert!(frames[50..200].iter().all(|&pressure| pressure == 1.0));
        assert_eq!(frames[215], 0.0);
    }

    #[test]
    fn a_key_that_was_let_go_is_not_revived_by_another() {
        assert_eq!(guessed(&[hold(Key::Left, 0, 1000), hold(Key::Space, 1200, 2000)], Key::Left)[125], 0.0);
    }

    #[test]
    fn real_releases_replace_the_guesses() {
        let mut keyboard = Keyboard::new(false);
        keyboard.release(Key::Enter);
        let frames = pressures(keyboard, &[(0, Key::Left), (100, Key::Right)], Key::Left);
        assert!(frames.iter().all(|&pressure| pressure == 1.0));
    }
}
