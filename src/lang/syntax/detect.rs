//! Which dialects a text may be in, likeliest first.

use super::Dialect;
use crate::base::diagnostic::Text;
use crate::base::source::Source;

messages! {
    by_request() => "as asked", "как указано";
    by_extension(extension) => "by the extension `.{extension}`", "по расширению `.{extension}`";
    by_mark(mark) => "it has `{mark}`", "в тексте есть `{mark}`";
    by_default() => "no other language fits better", "другие языки подходят не лучше";
}

/// A dialect to try, and why.
pub struct Candidate {
    pub dialect: Dialect,
    pub reason: Text,
    /// The extension names it, or the text has something that only real programs in it have.
    pub is_claimed: bool,
    pub by_extension: bool,
    /// The text itself looks like it.
    pub is_marked: bool,
    /// It does so in more than one way.
    pub is_well_marked: bool,
}

pub fn requested(dialect: Dialect) -> Candidate {
    Candidate {
        dialect,
        reason: by_request(),
        is_claimed: true,
        by_extension: true,
        is_marked: true,
        is_well_marked: true,
    }
}

const SURE: u32 = 4;
const LIKELY: u32 = 2;

/// What each language's programs contain, and how much that says. `\n` anchors a mark to a line's start.
fn marks(dialect: Dialect) -> &'static [(&'static str, u32)] {
    match dialect {
        Dialect::Pseudo => &[],
        Dialect::Python => &[
            ("__name__", SURE),
            ("\ndef ", LIKELY),
            ("int(input(", LIKELY),
            ("input().split(", LIKELY),
            ("\nfrom ", LIKELY),
            ("```py", SURE),
            ("\nimport ", 1),
            (" in range(", LIKELY),
            ("\nelif ", 1),
            ("lambda ", 1),
            (".append(", 1),
        ],
        Dialect::Cpp => &[
            ("#include", SURE),
            ("using namespace", SURE),
            ("int main(", SURE),
            ("int main (", SURE),
            ("std::", SURE),
            ("```c", SURE),
            ("cin >>", LIKELY),
            ("cin>>", LIKELY),
            ("cout <<", LIKELY),
            ("vector<", LIKELY),
            ("scanf(", LIKELY),
            ("\nvoid ", 1),
            ("\nint ", 1),
        ],
        Dialect::CSharp => &[
            ("using system", 2 * SURE),
            ("using unityengine", 2 * SURE),
            ("console.readline", SURE),
            ("console.write", SURE),
            ("void main(", LIKELY),
            ("```cs", 2 * SURE),
            ("int.parse", SURE),
            ("[,]", LIKELY),
            ("new list<", LIKELY),
            ("\nstatic ", 1),
            ("foreach (var", 1),
        ],
        Dialect::Java => &[
            ("import java", 2 * SURE),
            ("system.out", 2 * SURE),
            ("system.in", 2 * SURE),
            ("void main(", LIKELY),
            ("```java\n", SURE),
            ("arraylist<", LIKELY),
            ("boolean ", 1),
            ("\npublic class", 1),
            ("\nstatic ", 1),
        ],
        Dialect::JavaScript => &[
            ("console.log", SURE),
            ("require('", SURE),
            ("require(\"", SURE),
            ("use strict", SURE),
            ("```js", SURE),
            ("```javascript", SURE),
            ("===", LIKELY),
            ("!==", LIKELY),
            ("prompt(", LIKELY),
            ("array.from", LIKELY),
            ("parseint(", LIKELY),
            ("\nconst ", 1),
            ("\nlet ", 1),
            ("(let ", 1),
            ("(var ", 1),
            ("\nvar ", 1),
            ("=>", 1),
            ("math.", 1),
            ("\nfunction ", 1),
        ],
        Dialect::Pascal => &[
            ("end.", SURE),
            ("\n##\n", SURE),
            ("\n###\n", SURE),
            ("```pas", SURE),
            ("readinteger", SURE),
            (": integer", 1),
            (":integer", 1),
            ("\nbegin", 1),
            ("end;", 1),
        ],
        Dialect::Kumir => {
            &[("\nалг ", LIKELY), ("\nалг\n", LIKELY), ("\nнач\n", 1), ("\nнач ", 1), ("\nкон\n", 1), ("\nнц", 1)]
        }
    }
}

/// The dialects worth trying. Pseudo-code is always among them, after every likelier one.
pub fn candidates(source: &Source) -> Vec<Candidate> {
    let lines =
        source.text.lines().map(|line| line.trim_matches(|blank: char| blank.is_whitespace() || blank == '\u{FEFF}'));
    let text = format!("\n{}\n", lines.collect::<Vec<_>>().join("\n")).to_lowercase().replace('\u{A0}', " ");
    let extension = source.name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let named = Dialect::from_extension(extension);

    let mut ranked = Vec::new();
    for dialect in Dialect::ALL {
        // Pascal has only one `end.`, so more are the closers of some other notation.
        let is_shown = |mark: &str| text.contains(mark) && (mark != "end." || text.matches("end.\n").count() < 3);
        let found = || marks(dialect).iter().filter(|(mark, _)| is_shown(mark));
        let score: u32 = found().map(|(_, weight)| weight).sum();
        let is_sure = found().any(|(_, weight)| *weight >= SURE);
        let is_named = named == Some(dialect);
        let reason = match found().rev().max_by_key(|(_, weight)| weight) {
            _ if is_named => by_extension(extension.to_lowercase()),
            Some((mark, _)) => by_mark(mark.trim()),
            None => by_default(),
        };
        let rank = match dialect {
            _ if is_named => u32::MAX,
            Dialect::Pseudo => 2 * LIKELY - 1,
            _ if named == Some(Dialect::Pseudo) && !is_sure => continue,
            // A file named for another language is not moved on a hint.
            _ if named.is_some() && !is_sure => score.min(1),
            _ => 2 * score,
        };
        if rank > 0 || dialect == Dialect::Python {
            ranked.push((
                rank,
                Candidate {
                    dialect,
                    reason,
                    is_claimed: is_named || is_sure,
                    by_extension: is_named,
                    is_marked: score >= LIKELY,
                    is_well_marked: score >= SURE,
                },
            ));
        }
    }
    ranked.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}
