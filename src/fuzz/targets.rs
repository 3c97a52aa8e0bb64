//! What is fuzzed, and how its inputs are made.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{calls, mutate};
use crate::base::diagnostic::{Diagnostic, Lang};
use crate::base::dice::Dice;
use crate::base::source::{Source, decode};
use crate::class::{Intake, Pile};
use crate::lang::compile::{self, Entry, Options};
use crate::lang::runtime::{self, Limits};
use crate::lang::syntax::{self, Dialect, ParseOptions, Parsed};
use crate::lang::vm::{Ending, Given, Vm};
use crate::tasks::match3::grade::{LabSettings, Launch, Scene};
use crate::tasks::match3::suite;
use crate::worlds::field::{self, FieldWorld};
use crate::worlds::field::{Field, Part};

pub struct Input {
    /// A file name, whose extension or stem may matter.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Target {
    pub name: &'static str,
    /// Of a long run's time.
    pub share: u32,
    pub make: fn(&Seeds, &mut Dice) -> Input,
    pub run: fn(&Input),
}

pub const TARGETS: [Target; 6] = [
    Target { name: "programs", share: 10, make: program, run: run_program },
    Target { name: "built-ins", share: 5, make: calls::make, run: calls::run },
    Target { name: "decoders", share: 1, make: encoded, run: run_program },
    Target { name: "fields", share: 1, make: field_file, run: read_field },
    Target { name: "answers", share: 1, make: answer, run: judge_answer },
    Target { name: "archives", share: 2, make: archive, run: open_archive },
];

/// The project's own test programs, each with its file name.
pub struct Seeds(Vec<(String, String)>);

impl Seeds {
    pub fn load() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (mut pending, mut files) = (
            ["tests/corpus", "tests/language", "tests/differential"].map(|folder| root.join(folder)).to_vec(),
            Vec::new(),
        );
        while let Some(path) = pending.pop() {
            match path.extension().and_then(|extension| extension.to_str()) {
                _ if path.is_dir() => pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path())),
                Some(extension) if extension == "txt" || Dialect::from_extension(extension).is_some() => {
                    files.push(path)
                }
                _ => {}
            }
        }
        files.sort();
        let read = |path: &std::path::PathBuf| {
            (path.file_name().unwrap().display().to_string(), decode(&std::fs::read(path).unwrap(), None).unwrap())
        };
        Self(files.iter().map(read).collect())
    }

    fn pick(&self, dice: &mut Dice) -> &(String, String) {
        &self.0[dice.below(self.0.len())]
    }
}

fn program(seeds: &Seeds, dice: &mut Dice) -> Input {
    let (name, text) = seeds.pick(dice);
    let extension = name.rsplit('.').next().unwrap_or_default();
    let donor = (0..20)
        .map(|_| seeds.pick(dice))
        .find(|(other, _)| other.ends_with(extension))
        .map_or(text, |(_, donor)| donor);
    let name = if dice.one_in(8) { "unnamed.txt" } else { name };
    Input { name: name.to_owned(), bytes: mutate::text(text, donor, dice).into_bytes() }
}

fn encoded(seeds: &Seeds, dice: &mut Dice) -> Input {
    let (name, text) = seeds.pick(dice);
    let bytes = match dice.below(4) {
        0 => encoding_rs::WINDOWS_1251.encode(text).0.into_owned(),
        1 => encoding_rs::IBM866.encode(text).0.into_owned(),
        2 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.clone().into_bytes(),
    };
    Input { name: name.clone(), bytes: mutate::bytes(&bytes, dice) }
}

fn show(diagnostic: &Diagnostic) {
    assert!(!diagnostic.render(Lang::Ru, false).contains('\x1b'), "a message holds an escape code");
}

fn source(input: &Input) -> Option<Arc<Source>> {
    Some(Arc::new(Source::new(&input.name, decode(&input.bytes, None).inspect_err(show).ok()?)))
}

/// A machine that is ready to run the program, if that compiles.
pub fn machine(parsed: &Parsed, limits: Limits) -> Option<Vm> {
    static FIELD: LazyLock<Field> = LazyLock::new(|| suite::sample(Part::Four, 1).field);

    let options = Options { world: Some(&field::LIBRARY), entry: Entry::Task, ..Options::default() };
    let compiled = compile::compile(parsed, &options).inspect_err(show).ok()?;
    parsed.warnings.iter().chain(&compiled.warnings).take(3).for_each(show);
    let mut vm = Vm::new(compiled.program, limits, Box::new(FieldWorld::new(FIELD.clone(), None, Default::default())));
    vm.input = runtime::Input::new("1 2 up\n2\nup\n");
    vm.given = vec![Given::Int(1), Given::Int(2), Given::Text("up".to_owned())];
    Some(vm)
}

pub fn execute(parsed: &Parsed) {
    let limits = Limits { steps: 200_000, memory: 1 << 20, depth: 500, output: 1 << 16 };
    if let Some(Ending::Failed(fault)) = machine(parsed, limits).map(|mut vm| vm.run()) {
        show(&fault.diagnostic);
    }
}

fn run_program(input: &Input) {
    if let Some(Ok(parsed)) =
        source(input).map(|source| syntax::parse(&source, &ParseOptions::default()).inspect_err(show))
    {
        syntax::traps::find(&parsed).iter().take(3).for_each(show);
        execute(&parsed);
    }
}

fn mutated(samples: &[&str], dice: &mut Dice) -> String {
    mutate::text(samples[dice.below(samples.len())], samples[dice.below(samples.len())], dice)
}

fn field_file(_: &Seeds, dice: &mut Dice) -> Input {
    let samples = [
        "553235\n112251\n452453\n",
        "Поле\n3 2\n1;2;3\r\n4;5;0\r\n",
        "[[1, 2, 3],\n [4, 5, 0]]",
        "\"1\",\"2\"\n\n3\t4\n",
        "2x2\n1 2\n3 4",
    ];
    Input { name: "field.txt".to_owned(), bytes: mutated(&samples, dice).into_bytes() }
}

fn read_field(input: &Input) {
    if let Some(Ok(field)) = source(input).map(|source| Field::read(&source, &mut Vec::new()).inspect_err(show)) {
        assert_eq!(Field::from_rows("again", &field.rows().join("/")).ok(), Some(field));
    }
}

fn answer(_: &Seeds, dice: &mut Dice) -> Input {
    let samples = [
        "Сдвинуть нельзя",
        "YES, можно",
        "(2, 4, 'up'), 5 очков",
        "x=1 y=2 dir=up score=5",
        "{'x': 1, 'y': 2, 'куда': 'вверх'}\n7",
        "ходов нет",
    ];
    let program = format!("print({})\n", serde_json::Value::from(mutated(&samples, dice)));
    Input { name: format!("part{}.py", [1, 4, 5][dice.below(3)]), bytes: program.into_bytes() }
}

fn judge_answer(input: &Input) {
    let scene = Scene::new(Part::parse(&input.name[4..5]).ok(), None, None, 1).expect("a seeded scene is valid");
    if let Some(Ok(mut launch)) = source(input).map(|source| Launch::new(&source, scene, LabSettings::default())) {
        let run = launch.run();
        launch
            .judge(&run)
            .expect("the case is small")
            .iter()
            .filter_map(|judgement| judgement.actual.as_ref().err())
            .for_each(show);
    }
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        if zip.start_file(*name, zip::write::SimpleFileOptions::default()).is_ok() {
            zip.write_all(bytes).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn archive(seeds: &Seeds, dice: &mut Dice) -> Input {
    let code = &seeds.pick(dice).1;
    let report = mutate::text(&format!("# Часть 1\n```\n{code}```\n## Задание 2\n\n    stop(1)\n"), code, dice);
    let xml = "<w:document><w:body><w:p><w:r><w:t>Часть 1</w:t></w:r></w:p><w:p><w:r><w:tab/><w:t>stop(1 &lt; 2)</w:t><w:br/></w:r></w:p></w:body></w:document>";
    let document = zipped(&[("word/document.xml", mutate::text(xml, xml, dice).as_bytes())]);
    let path = mutated(&["Иванов Иван_12_assignsubmission_file/lab3_1.py", "a/../../z1.txt", "__MACOSX/._1.py"], dice);
    let inner = zipped(&[(&path, code.as_bytes()), ("отчёт.md", report.as_bytes())]);
    let (name, bytes) = match dice.below(4) {
        0 => ("report.md", report.into_bytes()),
        1 => ("report.docx", document),
        _ => (
            "class.zip",
            zipped(&[
                (&path, code.as_bytes()),
                ("b/work.zip", &mutate::bytes(&inner, dice)),
                ("c/report.docx", &document),
            ]),
        ),
    };
    Input { name: name.to_owned(), bytes: if dice.one_in(2) { mutate::bytes(&bytes, dice) } else { bytes } }
}

fn open_archive(input: &Input) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(&input.name);
    std::fs::write(&path, &input.bytes).unwrap();
    Pile::open(&crate::cli::disk::Disk, std::slice::from_ref(&path), Intake::default()).err().iter().for_each(show);
    for inside in ["", "c/report.docx", "b/work.zip/отчёт.md"] {
        let path = if inside.is_empty() { path.clone() } else { path.join(inside) };
        Intake { part: Some(crate::judge::PartNumber::FIRST), ..Intake::default() }
            .program(&crate::cli::disk::Disk, &path)
            .err()
            .iter()
            .for_each(show);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "reading wrote a file");
}
