//! Tells one student's work from a class's, and says whose each file is.

use std::collections::{BTreeMap, BTreeSet};

use super::handin::{DATA, Handin, Reading};
use super::names::{self, Meaning, is_among, is_group, meaning, natural_order};
use super::tree::{Content, Node, Role};
use super::{Remark, Waits};
use crate::base::diagnostic::Text;
use crate::base::source::cannot_read;
use crate::class::Concern;
use crate::judge::PartNumber;

/// How many files or folders are looked into when their names leave the matter open.
const MAX_PEEKS: usize = 40;

messages! {
    nobodys(path) => "`{path}` was not graded: it belongs to no student", "файл `{path}` не оценён: непонятно, чей он";
}

pub struct Student {
    /// No other student of the pile has it.
    pub name: String,
    /// Moodle's or Canvas's.
    pub id: Option<String>,
    /// A school class, such as `9А`.
    pub group: Option<String>,
    pub files: Vec<Node>,
}

#[derive(Default)]
pub struct Roll {
    pub students: Vec<Student>,
    /// About files that belong to nobody.
    pub notes: Vec<Remark>,
}

/// A child of the folder under study.
struct Child {
    node: Node,
    name: Meaning,
}

impl Child {
    fn is_container(&self) -> bool {
        self.node.is_folder() || self.node.is_archive()
    }

    fn has_owner(&self) -> bool {
        !self.name.owner.is_empty()
    }

    /// Whether the number in the name is not borne out by what is inside.
    fn holds_other_parts(&self, reading: Reading) -> bool {
        self.parts(reading).into_iter().any(|part| Some(part) != self.name.part)
    }

    fn parts(&self, reading: Reading) -> BTreeSet<PartNumber> {
        Handin::gather(std::slice::from_ref(&self.node), Reading { part: None, ..reading }).parts()
    }
}

impl Roll {
    /// `root` is a folder or an archive.
    pub fn call(root: &Node, reading: Reading) -> Result<Self, Text> {
        let mut roll = Self::default();
        let name = names::moodle(&root.name).map_or(root.stem(), |moodle| moodle.student);
        roll.add(name, root.open_class()?, reading);
        roll.students.sort_by_cached_key(|student| (natural_order(&student.name), student.name.clone()));
        roll.number_namesakes();
        Ok(roll)
    }

    /// Adds what one folder holds. `name` is its student's, if it turns out to hold one.
    fn add(&mut self, name: &str, nodes: Vec<Node>, reading: Reading) {
        if nodes.iter().any(|node| names::moodle(&node.name).is_some()) {
            return self.add_moodle(nodes, reading);
        }
        let mut children = children(nodes, reading);
        if is_class(&children, reading) {
            return self.add_class(children, reading);
        }
        let Some(index) = wrapper(&children, reading) else {
            let owners: BTreeSet<&str> = children.iter().map(|child| child.name.owner.as_str()).collect();
            // `submissions/ivanov.py` is Ivanov's, but `ivanov/check.py` is not Check's.
            let owner =
                owners.first().filter(|owner| owners.len() == 1 && !owner.is_empty() && meaning(name).owner.is_empty());
            let name = owner.map_or(name, |owner| owner).to_owned();
            return self.students.push(Student {
                name,
                id: None,
                group: None,
                files: children.into_iter().map(|child| child.node).collect(),
            });
        };
        let inner = children.remove(index);
        let before = self.students.len();
        match inner.node.open_class() {
            Ok(nodes) => self.add(if inner.has_owner() { inner.node.stem() } else { name }, nodes, reading),
            Err(_) => self.students.push(Student {
                name: inner.node.stem().to_owned(),
                id: None,
                group: None,
                files: vec![inner.node],
            }),
        }
        let beside = children.into_iter().map(|child| child.node);
        match &mut self.students[before..] {
            [only] => only.files.extend(beside),
            _ => beside.for_each(|node| self.add_stray(&node)),
        }
    }

    fn add_moodle(&mut self, nodes: Vec<Node>, reading: Reading) {
        let mut students: BTreeMap<(String, String), Vec<Node>> = BTreeMap::new();
        let mut others = Vec::new();
        for mut node in nodes {
            let given = node.name.clone();
            let Some(moodle) = names::moodle(&given) else {
                others.push(node);
                continue;
            };
            let files = students.entry((moodle.student.to_owned(), moodle.id.to_owned())).or_default();
            if !moodle.file.is_empty() || node.is_folder() {
                node.name = moodle.file.to_owned();
            }
            files.push(node);
        }
        self.students.extend(students.into_iter().map(|((name, _), files)| Student {
            name,
            id: None,
            group: None,
            files,
        }));
        self.add_class(children(others, reading), reading);
    }

    fn add_class(&mut self, children: Vec<Child>, reading: Reading) {
        let mut by_owner: BTreeMap<String, usize> = BTreeMap::new();
        let (folders, files): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|child| child.node.is_folder() && !child.name.is_explicit);
        for Child { node, name } in folders {
            if is_group(&node.name) {
                self.add(&node.name, node.open_class().unwrap_or_default(), reading);
                continue;
            }
            by_owner.insert(name.owner.to_lowercase(), self.students.len());
            self.students.push(Student {
                name: node.name.clone(),
                id: None,
                group: None,
                files: vec![Node { role: Role::Student, ..node }],
            });
        }
        for child in files {
            if !child.has_owner() && !child.is_container() {
                self.add_stray(&child.node);
                continue;
            }
            let name = if child.has_owner() { &child.name.owner } else { child.node.stem() };
            let index = *by_owner.entry(name.to_lowercase()).or_insert(self.students.len());
            if index == self.students.len() {
                self.students.push(Student { name: name.to_owned(), id: None, group: None, files: Vec::new() });
            }
            self.students[index].files.push(child.node);
        }
    }

    fn add_stray(&mut self, node: &Node) {
        let (concern, text) = match &node.content {
            Content::Refused(cause) => (Concern::Unreadable, cannot_read(&node.path, cause.clone())),
            _ => (Concern::Unplaced, nobodys(&node.path)),
        };
        self.notes.push(Remark { concern, part: None, text, waits: Waits::No, digest: None });
    }

    /// The second Ivan Ivanov becomes `Ivan Ivanov (2)`.
    fn number_namesakes(&mut self) {
        let mut seen: BTreeMap<String, usize> = BTreeMap::new();
        for student in &mut self.students {
            let count = seen.entry(student.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                student.name = format!("{} ({count})", student.name);
            }
        }
    }
}

/// Reads the names, and corrects those in which a number is a student's and not a part's.
fn children(nodes: Vec<Node>, reading: Reading) -> Vec<Child> {
    let mut children: Vec<Child> = nodes.into_iter().map(|node| Child { name: meaning(node.stem()), node }).collect();
    let large_numbers =
        children.iter().filter(|child| child.node.stem().parse::<u32>().is_ok_and(|number| number > 5)).count();
    for child in &mut children {
        if is_among(&child.node.extension(), DATA) {
            child.name = Meaning::default();
        } else if child.name.part.is_some() && !child.name.is_explicit {
            let is_numbered = large_numbers > 1 && !child.has_owner();
            let may_hold_more = child.is_container() || child.node.stem().parse::<u32>().is_ok();
            if is_numbered || (may_hold_more && child.holds_other_parts(reading)) {
                child.name = Meaning { owner: child.node.stem().to_owned(), ..Meaning::default() };
                child.node.role = Role::Student;
            }
        }
    }
    children
}

fn count_owners<'a>(children: impl Iterator<Item = &'a Child>) -> usize {
    children.map(|child| child.name.owner.to_lowercase()).collect::<BTreeSet<_>>().len()
}

/// A class is where different owners have handed in the same part.
fn is_class(children: &[Child], reading: Reading) -> bool {
    let owned = || children.iter().filter(|child| child.has_owner());
    if count_owners(owned()) < 2 {
        return false;
    }
    let unowned_parts = children.iter().filter(|child| !child.has_owner() && child.name.part.is_some()).count();
    let containers = count_owners(owned().filter(|child| child.is_container() && child.name.part.is_none()));
    if containers > 1 && unowned_parts == 0 {
        return true;
    }
    let claims = owned().take(MAX_PEEKS).map(|child| (child, child.parts(reading)));
    let claims: Vec<(&Child, BTreeSet<PartNumber>)> = claims.filter(|(_, parts)| !parts.is_empty()).collect();
    let rivals = |part| count_owners(claims.iter().filter(|(_, parts)| parts.contains(part)).map(|(child, _)| *child));
    let most_rivals = PartNumber::up_to(super::PARTS).collect::<Vec<_>>().iter().map(rivals).max().unwrap_or(0);
    let whole_labs = || claims.iter().filter(|(_, parts)| parts.len() > 1);
    if unowned_parts > 0 {
        return most_rivals > unowned_parts || whole_labs().filter(|(child, _)| child.is_container()).count() > 1;
    }
    // In `1_check.py` and `2_pop.py` the words are not owners: each file has its own, and they share the parts out.
    let is_shared_out = match claims.len() {
        0 => false,
        1 => claims[0].0.name.part.is_some(),
        files if most_rivals == 2 => files > 4 && count_owners(claims.iter().map(|(child, _)| *child)) == files,
        _ => most_rivals == 1,
    };
    !is_shared_out || whole_labs().next().is_some()
}

/// The one folder or archive that holds all the work, if the rest is only a note or two beside it.
fn wrapper(children: &[Child], reading: Reading) -> Option<usize> {
    let mut containers = children.iter().enumerate().filter(|(_, child)| child.is_container());
    let (index, inner) = containers.next().filter(|_| containers.next().is_none())?;
    let mut files = children.iter().filter(|child| !child.is_container());
    let is_one_part = inner.name.part.is_some() && inner.parts(reading).len() == 1;
    (!is_one_part && files.all(|file| file.parts(reading).is_empty())).then_some(index)
}
