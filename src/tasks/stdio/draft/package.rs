//! A Kattis or ICPC problem package, in the legacy format or that of 2025-09.

use std::path::Path;
use std::sync::Arc;

use yaml_rust2::{Yaml, YamlLoader};

use super::folder::Folder;
use super::{Draft, Group, POINTS, Part, Test, is_within};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Source;
use crate::judge::Limits;
use crate::tasks::stdio::compare::{Case, Comparison, Spacing};

pub const MANIFEST: &str = "problem.yaml";
/// A time limit is set for compiled code, so a second is given about as many steps as that would make.
const STEPS_A_SECOND: f64 = 500_000_000.0;
const MOST_MEMORY_MIB: f64 = 256.0;
const CALL_DEPTH: usize = 500_000;

messages! {
    not_yaml(file, cause) => "`{file}` is not valid YAML: {cause}", "ошибка в записи YAML в `{file}`: {cause}";
    repeats(file) => "`{file}` is too long, or repeats its parts too often, to be read", "`{file}` слишком велик или слишком часто повторяет свои части";
    other_kind(file, kind) => "`{file}` describes a problem of the kind `{kind}`, which sharik cannot judge",
        "`{file}` описывает задачу вида `{kind}`, а такие sharik не проверяет";
    custom_validator(path) => "the package has its own output validator, `{path}`, which sharik cannot run",
        "в пакете своя проверяющая программа, `{path}`, а её sharik запустить не может";
    write_a_checker() =>
        "put a `checker.py` beside `problem.yaml` in its place: it reads the input, the answer and the output, and prints `ok` or `wrong`",
        "положите вместо неё `checker.py` рядом с `problem.yaml`: он читает ввод, ответ и вывод и печатает `ok` или `wrong`";
    own_code(path) => "the package needs the code in `{path}`, which sharik cannot use",
        "пакету нужен код из `{path}`, а его sharik использовать не может";
    unknown_flag(file, flag) => "`{file}` gives the validator the flag `{flag}`, which the default validator does not have",
        "в `{file}` проверке передан флаг `{flag}`, которого у стандартной проверки нет";
    needs_number(file, flag) => "in `{file}`, `{flag}` must be followed by a number", "в `{file}` после `{flag}` должно стоять число";
    no_tests(folder) => "`{folder}` has no tests such as `data/secret/1.in`", "в `{folder}` нет тестов вида `data/secret/1.in`";
}

/// A YAML file, which need not exist.
struct Sheet {
    name: String,
    keys: Yaml,
}

impl Sheet {
    fn read(source: Option<Arc<Source>>) -> Result<Self, Diagnostic> {
        let Some(source) = source else { return Ok(Self { name: String::new(), keys: Yaml::Null }) };
        // Each alias may double what a document unfolds to.
        if source.text.len() > 1 << 16 || (source.text.contains('&') && source.text.matches('*').count() > 12) {
            return Err(Diagnostic::error(repeats(&source.name)));
        }
        let documents = YamlLoader::load_from_str(&source.text.replace('\u{a0}', " "));
        let documents = documents.map_err(|cause| Diagnostic::error(not_yaml(&source.name, cause)))?;
        Ok(Self { name: source.name.clone(), keys: documents.into_iter().next().unwrap_or(Yaml::Null) })
    }

    /// The comparison with the flags under `key`, if there are any.
    fn flags(&self, key: &str, mut comparison: Comparison) -> Result<Option<Comparison>, Diagnostic> {
        let mut flags = words(&self.keys[key]).into_iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let number = flags.next().and_then(|number| number.parse().ok()).filter(|number: &f64| *number >= 0.0);
                number.map(Some).ok_or_else(|| Diagnostic::error(needs_number(&self.name, &flag)))
            };
            match flag.as_str() {
                "case_sensitive" => comparison.case = Case::Kept,
                "space_change_sensitive" => comparison.spacing = Spacing::Exact,
                "float_absolute_tolerance" => comparison.absolute = tolerance()?,
                "float_relative_tolerance" => comparison.relative = tolerance()?,
                "float_tolerance" => {
                    comparison.absolute = tolerance()?;
                    comparison.relative = comparison.absolute;
                }
                _ => return Err(Diagnostic::error(unknown_flag(&self.name, &flag))),
            }
        }
        Ok((!self.keys[key].is_badvalue()).then_some(comparison))
    }
}

/// A text's words, or a list's items.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.split_whitespace().map(str::to_owned).collect(),
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

fn number(value: &Yaml) -> Option<f64> {
    words(value).first()?.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

pub fn read(folder: &Folder, draft: &mut Draft) -> Result<(), Diagnostic> {
    let problem = Sheet::read(folder.source(MANIFEST)?)?;
    let checker = folder.program("checker")?;
    refuse_what_we_cannot_judge(folder, &problem, checker.is_some())?;
    draft.title = title(&problem.keys["name"]).unwrap_or(draft.title.clone());
    draft.statement = statement(folder)?;

    let plain = Comparison { case: Case::IgnoredInAscii, ..Comparison::default() };
    let mut walk = Walk { base: plain, takes_flags: checker.is_none(), tests: Vec::new(), groups: Vec::new() };
    walk.base = walk.comparison(&problem, "validator_flags")?.unwrap_or(plain);
    let nothing = || Diagnostic::error(no_tests(folder.path.display()));
    let data = folder.folder("data")?.ok_or_else(nothing)?;
    for name in ["sample", "secret"] {
        let tests = data.folder(name)?.map(|tests| tests.tests(walk.base, &mut draft.warnings)).transpose()?;
        let placed = |test: Test| Test { name: format!("{name}/{}", test.name), is_sample: name == "sample", ..test };
        walk.tests.extend(tests.into_iter().flatten().map(placed));
    }
    if walk.tests.is_empty() {
        return Err(nothing());
    }
    walk.enter(&data, "", Inherited { comparison: walk.base, accept_score: 1.0, is_min: false, is_mean: false })?;

    let is_scored = words(&problem.keys["type"]).iter().any(|word| word == "scoring");
    let is_scored = is_scored && walk.groups.iter().any(|group| group.points > 0.0);
    let examples = folder.examples()?;
    let accepted = examples.iter().filter(|example| example.stated == "accepted");
    let mut part = Part {
        title: draft.title.clone(),
        weight: POINTS,
        pacers: accepted.filter_map(|example| example.source.clone()).collect(),
        groups: if is_scored { walk.groups } else { Vec::new() },
        tests: walk.tests,
        checker,
        examples,
        ..Part::default()
    };
    (part.rules.limits, part.rules.comparison) = (limits(&problem.keys["limits"]), part.tests[0].comparison);
    draft.parts = vec![part];
    Ok(())
}

fn refuse_what_we_cannot_judge(folder: &Folder, problem: &Sheet, has_checker: bool) -> Result<(), Diagnostic> {
    let kinds = [words(&problem.keys["type"]), words(&problem.keys["validation"])].concat();
    let is_known = |kind: &&String| ["pass-fail", "scoring", "default", "custom"].contains(&kind.as_str());
    // The first thing in such a folder, if it holds anything.
    let within = |name: &str| -> Result<Option<String>, Diagnostic> {
        let first = |inner: Folder| {
            let first = inner.folder_names().first().or(inner.file_names().first())?;
            Some(inner.path.join(first).display().to_string())
        };
        Ok(folder.folder(name)?.and_then(first))
    };
    if let Some(kind) = kinds.iter().find(|kind| !is_known(kind) && *kind != "score") {
        return Err(Diagnostic::error(other_kind(&problem.name, kind)));
    }
    let is_legacy =
        words(&problem.keys["problem_format_version"]).first().is_none_or(|name| name.starts_with("legacy"));
    let is_custom = kinds.iter().any(|kind| kind == "custom");
    let validator = match within("output_validator")?.or(within("output_validators")?) {
        found if is_custom => found.or(Some(folder.path.join("output_validators").display().to_string())),
        found => found.filter(|_| !is_legacy),
    };
    if let Some(path) = validator.filter(|_| !has_checker) {
        return Err(Diagnostic::error(custom_validator(path)).with_hint(write_a_checker()));
    }
    within("graders")?.or(within("include")?).map_or(Ok(()), |path| Err(Diagnostic::error(own_code(path))))
}

fn title(name: &Yaml) -> Option<Text> {
    let any = name.as_str().or_else(|| name["en"].as_str()).or_else(|| name.as_hash()?.values().next()?.as_str())?;
    Some(Text::new(any, name["ru"].as_str().unwrap_or(any)))
}

/// As it is written, in Markdown or TeX.
fn statement(package: &Folder) -> Result<Option<String>, Diagnostic> {
    let Some(folder) = package.folder("statement")?.or(package.folder("problem_statement")?) else { return Ok(None) };
    let is_text = |name: &&String| Path::new(name).extension().is_some_and(|kind| kind == "md" || kind == "tex");
    let texts = folder.file_names().iter().filter(|name| name.starts_with("problem.")).filter(is_text);
    let best = texts.min_by_key(|name| (!name.contains(".ru."), !name.contains(".en.")));
    Ok(best.and_then(|name| folder.named_source(name).ok()).map(|source| source.text.clone()))
}

fn limits(limits: &Yaml) -> Limits {
    let positive = |key: &str| number(&limits[key]).filter(|number| *number > 0.0);
    let bytes = |mib: f64| (mib.min(MOST_MEMORY_MIB) * f64::from(1 << 20)) as usize;
    Limits {
        steps: positive("time_limit").map(|seconds| (seconds.min(60.0) * STEPS_A_SECOND) as u64),
        memory_bytes: Some(bytes(positive("memory").unwrap_or(MOST_MEMORY_MIB))),
        call_depth: Some(CALL_DEPTH),
        output_bytes: Some(bytes(positive("output").unwrap_or(8.0))),
    }
}

/// What a folder of tests takes over from the one above it.
#[derive(Clone, Copy)]
struct Inherited {
    comparison: Comparison,
    accept_score: f64,
    is_min: bool,
    is_mean: bool,
}

/// Goes through `data/`, giving the tests their flags and their groups.
struct Walk {
    base: Comparison,
    /// Flags meant for a validator that a checker has replaced are not ours to read.
    takes_flags: bool,
    tests: Vec<Test>,
    groups: Vec<Group>,
}

impl Walk {
    fn comparison(&self, sheet: &Sheet, key: &str) -> Result<Option<Comparison>, Diagnostic> {
        if self.takes_flags { sheet.flags(key, self.base) } else { Ok(None) }
    }

    fn flags_in(&self, sheet: &Sheet) -> Result<Option<Comparison>, Diagnostic> {
        Ok(self.comparison(sheet, "output_validator_args")?.or(self.comparison(sheet, "output_validator_flags")?))
    }

    fn enter(&mut self, folder: &Folder, name: &str, mut rules: Inherited) -> Result<(), Diagnostic> {
        let sheet = Sheet::read(folder.source("test_group.yaml")?.or(folder.source("testdata.yaml")?))?;
        let keys = &sheet.keys;
        rules.comparison = self.flags_in(&sheet)?.unwrap_or(rules.comparison);
        rules.accept_score = number(&keys["accept_score"]).unwrap_or(rules.accept_score);
        if !keys["grader_flags"].is_badvalue() {
            let has = |mode: &str| words(&keys["grader_flags"]).iter().any(|flag| flag == mode);
            (rules.is_min, rules.is_mean) = (has("min"), has("avg"));
        }
        let mut own = Vec::new();
        for at in 0..self.tests.len() {
            let Some((_, stem)) = self.tests[at].name.rsplit_once('/').filter(|(parent, _)| *parent == name) else {
                continue;
            };
            let flags = self.flags_in(&Sheet::read(folder.source(&format!("{stem}.yaml"))?)?)?;
            self.tests[at].comparison = flags.unwrap_or(rules.comparison);
            own.push(self.tests[at].name.clone());
        }

        let groups_before = self.groups.len();
        for inner in folder.folder_names() {
            let path = if name.is_empty() { inner.to_lowercase() } else { format!("{name}/{inner}") };
            if self.tests.iter().any(|test| is_within(&test.name, &path)) {
                self.enter(&folder.at(inner)?, &path, rules)?;
            }
        }
        if !is_within(name, "secret") {
            return Ok(());
        }
        let needs = words(&keys["require_pass"]);
        let group =
            |tests: &str, points, is_whole| Group { tests: tests.to_owned(), points, is_whole, needs: needs.clone() };
        let stated = number(&keys["max_score"]).or(number(&keys["scoring"]["score"]));
        let aggregation = keys["score_aggregation"].as_str().or(keys["scoring"]["aggregation"].as_str());
        let has_inner_groups = name == "secret" && own.is_empty();
        match stated {
            Some(points) if !has_inner_groups => {
                self.groups.truncate(groups_before);
                self.groups.push(group(name, points, aggregation.map_or(name != "secret", |mode| mode != "sum")));
            }
            _ if (rules.is_min || rules.is_mean) && !has_inner_groups => {
                self.groups.truncate(groups_before);
                self.groups.push(group(name, rules.accept_score, rules.is_min));
            }
            _ => self.groups.extend(own.iter().map(|test| group(test, rules.accept_score, true))),
        }
        Ok(())
    }
}
