//! Runs a program on one input after another: a student's, or the task's own solution, generator or checker.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Text, shorten};
use crate::base::source::Source;
use crate::judge::Run;
use crate::lang::bytecode::ErrorKind;
use crate::lang::compile::Options;
use crate::lang::program::{Loaded, Refusal};
use crate::lang::runtime::{FaultKind, Input, Limits, Output};
use crate::lang::stdlib::{Library, Shelf};
use crate::lang::syntax::{ParseOptions, Words};
use crate::lang::vm::{Vm, World};

/// The task's own programs are trusted with more than a student's.
pub const TEACHERS_LIMITS: Limits =
    Limits { steps: 1_000_000_000, memory: 256 << 20, depth: 500_000, output: 16 << 20 };
const RIGHT: [&str; 6] = ["ok", "yes", "true", "accepted", "да", "верно"];
const WRONG: [&str; 6] = ["wrong", "no", "false", "wa", "нет", "неверно"];
const COMMENT_CHARACTERS: usize = 200;

messages! {
    no_verdict(file, said) => "`{file}` must print `ok` or `wrong` first, but it printed `{said}`",
        "`{file}` должен сначала вывести `ok` или `wrong`, а вывел `{said}`";
    refused() => "the checker does not accept this answer", "проверяющая программа не принимает этот ответ";
    refused_because(comment) => "the checker says: {comment}", "проверяющая программа сообщает: {comment}";
    malformed() => "the output does not have the form that the task asks for", "формат вывода не такой, как требует условие";
}

/// Standard input and output belong to the machine, so there is nothing else to act on.
struct Console;

impl World for Console {}

static NO_BUILT_INS: Library = Library::new(Shelf { tables: &[], preludes: &[] });
static WORDS: Words = Words { library: Some(|| &NO_BUILT_INS), ..Words::NONE };

pub fn compile(source: &Arc<Source>, parse: &ParseOptions) -> Result<Loaded, Refusal> {
    Loaded::new(source, &ParseOptions { words: &WORDS, ..parse.clone() }, &Options::default())
}

/// A slip in one of the task's own programs is not mended, since every mark would hang on the guess.
pub fn compile_strictly(source: &Arc<Source>) -> Result<Loaded, Diagnostic> {
    compile(source, &ParseOptions { is_strict: true, ..ParseOptions::default() }).map_err(|(_, error)| error)
}

pub struct Machine(pub Vm);

impl Machine {
    pub fn new(program: &Loaded) -> Self {
        Self(program.machine(Limits::default(), Box::new(Console)))
    }

    pub fn run(&mut self, input: &str, limits: Limits, keeps_prompts: bool) -> Run {
        let vm = &mut self.0;
        vm.limits = limits;
        vm.reset();
        vm.input = Input::new(input);
        let ending = vm.run();
        let mut run = Run::collect(vm, ending);
        if keeps_prompts {
            run.output = Output::with_prompts(&run.output, &vm.output.prompts);
        }
        run
    }
}

/// What a checker made of an output.
pub enum Ruling {
    /// With whether it left some of the output unread.
    Right {
        has_more: bool,
    },
    Wrong(Text),
}

/// A program that reads a test's input, its answer and then the output, and prints `ok` or `wrong`.
pub struct Checker {
    name: String,
    machine: Machine,
}

impl Checker {
    pub fn new(program: &Loaded) -> Self {
        Self { name: program.parsed.source.name.clone(), machine: Machine::new(program) }
    }

    /// An error is the checker's own. Output that it cannot read as a number, or that ends too soon, is wrong.
    pub fn check(&mut self, input: &str, answer: &str, output: &str) -> Result<Ruling, Diagnostic> {
        let whole_lines = [input, answer, output].into_iter().filter(|text| !text.is_empty());
        let text: String = whole_lines.flat_map(|text| [text, if text.ends_with('\n') { "" } else { "\n" }]).collect();
        let run = self.machine.run(&text, TEACHERS_LIMITS, false);
        let unread = self.machine.0.input.pending();
        if let Some(fault) = run.fault {
            let has_reached_output = unread.len() <= output.len() + 1;
            return match fault.kind {
                FaultKind::Error(ErrorKind::Value | ErrorKind::EndOfInput)
                    if has_reached_output && output != answer =>
                {
                    Ok(Ruling::Wrong(malformed()))
                }
                _ => Err(fault.diagnostic),
            };
        }
        let said = run.output.trim();
        let (word, comment) = said.split_at(said.find(|letter: char| !letter.is_alphabetic()).unwrap_or(said.len()));
        let comment = comment.trim_start_matches([':', ',', '.', ' ', '\n']);
        match word.to_lowercase().as_str() {
            word if RIGHT.contains(&word) => Ok(Ruling::Right { has_more: !unread.trim().is_empty() }),
            word if WRONG.contains(&word) && comment.is_empty() => Ok(Ruling::Wrong(refused())),
            word if WRONG.contains(&word) => Ok(Ruling::Wrong(refused_because(shorten(comment, COMMENT_CHARACTERS)))),
            _ => Err(Diagnostic::error(no_verdict(&self.name, shorten(said, 40)))),
        }
    }
}
