//! Seeded classes whose truth is known.

use std::collections::{BTreeMap, BTreeSet};

use super::{five_parts, lab, plan};
use crate::base::dice::Dice;
use crate::base::files::MemoryFiles;
use crate::class::intake::overview::Overview;

const CLASSES: u64 = 600;

const SURNAMES: [(&str, &str); 21] = [
    ("Учеников", "Uchenikov"),
    ("Ученикова", "Uchenikova"),
    ("Школьников", "Shkolnikov"),
    ("Лицеистова", "Litseistova"),
    ("Ходов", "Khodov"),
    ("Новиков", "Novikov"),
    ("Старых", "Starykh"),
    ("Ли", "Li"),
    ("Ким", "Kim"),
    ("Партин", "Partin"),
    ("Шульц", "Shultz"),
    ("Гусь", "Adams"),
    ("Мельник", "Brown"),
    ("Тестова", "Newton"),
    ("Заяц", "Okafor"),
    ("Мороз", "Mbeki"),
    ("Шило", "Haddad"),
    ("Бойко", "Tanaka"),
    ("Дуб", "Quigley"),
    ("Швец", "Dubois"),
    ("Лучший", "Best"),
];
const NAMES: [(&str, &str); 10] = [
    ("Анна", "Anna"),
    ("Иван", "Ivan"),
    ("Ева", "Eva"),
    ("Яна", "Yana"),
    ("Зоя", "Zoya"),
    ("Вера", "Vera"),
    ("Лев", "Lev"),
    ("Пётр", "Petr"),
    ("Марк", "Mark"),
    ("Тимур", "Timur"),
];
const TOPICS: [[&str; 5]; 3] = [
    ["ход", "удаление", "очистка", "поиск", "каскад"],
    ["check", "remove", "clear", "search", "cascade"],
    ["Проверка", "Удаление", "Очистка", "Поиск", "Каскад"],
];
/// `#` is the part, `$` its letter and `%` its topic.
const FILES: [&str; 18] = [
    "part#.py",
    "Часть #.txt",
    "#.py",
    "z#.pas",
    "lab3_#.cpp",
    "Задание #.py",
    "task_0#.py",
    "#_%.py",
    "Задание 3.#.py",
    "Часть #/main.py",
    "src/p#.py",
    "лаба 3/задача#.kum",
    "#-я часть.txt",
    "Project/Task#/Program.cs",
    "venv/part#.py",
    "Part $.py",
    "main (#).py",
    "три в ряд #.py",
];
const FLAT: [&str; 11] = [
    "@ 20261214101#11 задача #.py",
    "@_#.py",
    "@ часть #.txt",
    "#_@.py",
    "@_lab3_#.cpp",
    "@_#_%.py",
    "Часть #/@.py",
    "Задание # - @.py",
    "@ (задача #).py",
    "@ - Oct 1#, 2026 930 PM - part#.py",
    "@ match3 part #.py",
];
const WHOLE: [&str; 5] = ["@.py", "@ лаба 3.txt", "Отчёт @.txt", "lab3_@.py", "@ - Задание 3.py"];
const LITTER: [&str; 7] =
    [".DS_Store", "Thumbs.db", "__pycache__/a.pyc", "part1.exe", "readme.txt", "~$отчёт.docx", "Схема.png"];
const TEACHERS: [&str; 13] = [
    "Resources/board.png",
    "Картинки/поле.png",
    "Handouts/Lab 3.pdf",
    "System Volume Information/WPSettings.dat",
    "Моё решение/1.py",
    "My solution/part1.py",
    "Инструкция.txt",
    "Условие.pdf",
    "список класса.xlsx",
    "эталон/part1.py",
    "tests/part1/1.in",
    "README.md",
    "Критерии.txt",
];

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Folders,
    Flat(&'static str),
    Whole(&'static str),
    Mixed,
    Moodle,
    Canvas,
}

#[derive(Default)]
struct Class {
    files: MemoryFiles,
    /// For each program, its student and its parts.
    truth: BTreeMap<String, (usize, Vec<usize>)>,
}

impl Class {
    fn put(&mut self, path: String, student: usize, parts: Vec<usize>, is_headed: bool) {
        let mark = format!("{student} {}", self.truth.len());
        let text = if is_headed { lab(parts.iter().copied(), &mark) } else { format!("print({mark:?})\n") };
        self.files.insert(format!("pile/{path}"), text);
        self.truth.insert(path, (student, parts));
    }
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    dice.pick(choices).unwrap()
}

fn signature(dice: &mut Dice, style: usize, place: usize) -> String {
    let ((surname, latin), (name, latin_name), (father, _)) =
        (pick(dice, &SURNAMES), pick(dice, &NAMES), pick(dice, &NAMES));
    let initial = |name: &str| name.chars().next().unwrap();
    match style {
        0 => format!("{surname} {name}"),
        1 => format!("{surname} {}.{}.", initial(name), initial(father)),
        2 => format!("{latin_name} {latin}"),
        3 => format!("{latin}_{}", initial(latin_name)),
        4 => format!("{latin}.{}", initial(latin_name)).to_lowercase(),
        5 => surname.to_owned(),
        6 => format!("{latin}{latin_name}"),
        7 => format!("{place}. {surname} {name}"),
        8 => format!("student{place}"),
        9 => format!("s{place:02}"),
        10 => format!("{surname}_{name}_9{}", pick(dice, &['А', 'Б'])),
        _ => ["ab", "mk", "js", "ob", "cs", "rd", "hw", "ls", "ak", "pt", "sb", "tv"][place - 1].to_owned(),
    }
}

fn class(seed: u64) -> Class {
    let dice = &mut Dice::new(seed, 0);
    let (flat, whole) = (Layout::Flat(pick(dice, &FLAT)), Layout::Whole(pick(dice, &WHOLE)));
    let layout = pick(
        dice,
        &[Layout::Folders, Layout::Folders, flat, flat, whole, Layout::Mixed, Layout::Moodle, Layout::Canvas],
    );
    let groups =
        pick(dice, &[&[""][..], &[""], &["9А/", "9Б/"], &["9-1/", "9-2/"], &["Лаба 3/"], &["", "", "Опоздавшие/"]]);
    // Initials that spell a word show only beside others.
    let is_one_row = groups.len() == 1 && matches!(layout, Layout::Folders | Layout::Flat("@_#.py" | "@ часть #.txt"));
    let (style, topics, count) = (dice.below(11 + usize::from(is_one_row)), pick(dice, &TOPICS), dice.between(2, 12));
    let (mut class, mut taken) = (Class::default(), BTreeSet::new());
    for student in 0..count {
        let (group, name) = (pick(dice, groups), signature(dice, style, student + 1));
        let is_by_site = matches!(layout, Layout::Moodle | Layout::Canvas);
        // Only a site or a class can tell two students of one name apart.
        if !is_by_site && !taken.insert((name.clone(), group.starts_with('9').then_some(group))) {
            continue;
        }
        let parts: Vec<usize> = (1..=dice.between(2, 5)).filter(|&part| part < 3 || !dice.one_in(5)).collect();
        let own = pick(dice, &FILES);
        let form = if layout == Layout::Mixed {
            pick(dice, &[Layout::Folders, Layout::Flat("@_#.py"), whole])
        } else {
            layout
        };
        let pattern = match form {
            Layout::Flat(pattern) | Layout::Whole(pattern) => pattern.to_owned(),
            Layout::Moodle => format!("@_{}_assignsubmission_file/{own}", 100 + student),
            Layout::Canvas => {
                let login: String = name.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
                let (prefix, quiz) = (pick(dice, &["", "", "o'"]), if style % 3 == 0 { "question_88#_" } else { "" });
                format!("{prefix}{login}_{}_{quiz}7{student}#1_{}", 4000 + student, own.replace('/', "-"))
            }
            Layout::Folders | Layout::Mixed => format!("@/{own}"),
        };
        let path = |part: usize| {
            format!("{group}{pattern}")
                .replace('@', &name)
                .replace('#', &part.to_string())
                .replace('$', &"ABCDE"[part - 1..part])
                .replace('%', topics[part - 1])
        };
        if matches!(form, Layout::Whole(_)) {
            class.put(path(1), student, parts, true);
            continue;
        }
        parts.iter().for_each(|&part| class.put(path(part), student, vec![part], false));
        if dice.one_in(4) && form != Layout::Canvas && !pattern.ends_with("(#).py") {
            let marks = ["_v2", " исправленная", "_final", " - копия", " способ 1", " 16 октября", "_v1.2"];
            let (again, mark) = (path(2), pick(dice, &marks));
            let (stem, extension) = again.rsplit_once('.').unwrap();
            class.put(format!("{stem}{mark}.{extension}"), student, vec![2], false);
        }
        // The rest of the work comes later, under the name and a remark, or in a folder of its own.
        if layout == Layout::Folders && !parts.contains(&5) && groups.len() == 1 && dice.one_in(12) {
            let place = pick(dice, &["@ доделка", "@ (extension)", "Makeup/@"]).replace('@', &name);
            class.put(format!("{group}{place}/part5.py"), student, vec![5], false);
        }
        if form == Layout::Folders && dice.one_in(3) {
            class.files.insert(format!("pile/{group}{name}/{}", pick(dice, &LITTER)), "words");
        }
    }
    // Those who were away, or wrote on paper, lie on a shelf with a name of its own.
    if !matches!(layout, Layout::Moodle | Layout::Canvas) && style < 7 && dice.one_in(8) {
        let shelf = pick(dice, &["Scans", "Тетради", "С почты", "To check", "Library"]);
        let file = pick(dice, &["@.pdf", "@.jpg", "@_#.py", "@/part#.py"]);
        let names = BTreeSet::from_iter((0..3).map(|_| signature(dice, style, 0)));
        let newcomers = Vec::from_iter(names.into_iter().filter(|name| taken.iter().all(|(other, _)| other != name)));
        for (student, name) in (count..).zip(&newcomers).filter(|_| newcomers.len() > 1) {
            let part = dice.between(1, 2);
            let path = format!("{shelf}/{}", file.replace('@', name).replace('#', &part.to_string()));
            class.put(path, student, Vec::from_iter(file.contains('#').then_some(part)), false);
        }
    }
    for _ in 0..dice.below(3) {
        let path = pick(dice, &TEACHERS);
        class.files.insert(format!("pile/{path}"), if path.ends_with(".py") { "print(0)" } else { "words" });
    }
    class
}

/// What is wrong with a plan, and whether it is right with no question asked.
fn faults(class: &Class, plan: &Overview) -> (Vec<String>, bool) {
    let (mut faults, mut students, mut names) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for row in &plan.files {
        let Some((student, parts)) = class.truth.get(&row.path) else {
            faults.extend((!row.parts.is_empty()).then(|| format!("{} is graded", row.path)));
            continue;
        };
        let Some(name) = &row.student else {
            faults.push(format!("{} is nobody's", row.path));
            continue;
        };
        faults.extend((row.parts != *parts).then(|| format!("{} is taken for {:?}", row.path, row.parts)));
        students.entry(name).or_insert_with(BTreeSet::new).insert(student);
        names.entry(student).or_insert_with(BTreeSet::new).insert(name);
    }
    faults.extend(
        students.iter().filter(|(_, merged)| merged.len() > 1).map(|(name, _)| format!("{name} is two students")),
    );
    let is_asked = |name: &&String| plan.review.iter().any(|question| question.student == **name);
    let unasked = names.values().filter(|split| split.len() > 1 && !split.iter().all(is_asked));
    faults.extend(unasked.map(|split| format!("{split:?} are one student")));
    let invented = plan.students.iter().filter(|student| !students.contains_key(&student.name));
    faults.extend(invented.map(|student| format!("{} is no student", student.name)));
    (faults, students.len() == names.len() && plan.review.iter().all(|question| !question.pending))
}

#[test]
fn nobody_is_merged_lost_or_split_unasked() {
    let (mut settled, mut wrong) = (0, Vec::new());
    for seed in 0..CLASSES {
        let class = class(seed);
        let (faults, is_settled) = faults(&class, &plan(&class.files, "pile", five_parts()));
        settled += u64::from(is_settled);
        wrong.extend(faults.first().map(|fault| format!("seed {seed}: {fault}, among {:?}", class.truth.keys())));
    }
    assert!(wrong.is_empty(), "{} classes:\n{}", wrong.len(), wrong[..wrong.len().min(20)].join("\n"));
    println!("{settled} of {CLASSES} classes needed no question");
    // Asking about everybody would pass the check above.
    assert!(settled * 100 >= CLASSES * 97, "only {settled} classes needed no question");
}

#[test]
fn a_whole_lab_keeps_the_number_that_its_last_part_shares() {
    for seed in [10560, 11360, 12525] {
        let class = class(seed);
        let (faults, _) = faults(&class, &plan(&class.files, "pile", five_parts()));
        assert!(faults.is_empty(), "seed {seed}: {faults:?}");
    }
}
