//! Every container costs what a textbook says: eight times the items take little more than eight times the steps.

use assert_cmd::Command;

const SIZES: [u64; 2] = [1_000, 8_000];
/// Room for a logarithm. Quadratic work would give 64.
const MOST_GROWTH: u64 = 12;

fn steps(name: &str, program: &str, size: u64) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), program.replace('#', &size.to_string())).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    let done = command.current_dir(&folder).args(["run", "--lang", "en", "--json", name]).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
    assert!(report["error"].is_null(), "{program}: {}", report["error"]);
    report["steps"].as_u64().unwrap()
}

/// Each body takes the place of `@` in the frame. `#` stands for the size, `$` for `i` scrambled, and `¤` for a dollar.
fn grow_evenly(name: &str, frame: &str, bodies: &[&str]) {
    let uneven = bodies.iter().filter_map(|body| {
        let program = frame.replace('@', body).replace('$', "(i * 7919 % 100003)").replace('¤', "$");
        let [few, many] = SIZES.map(|size| steps(name, &program, size));
        (many > MOST_GROWTH * few).then(|| format!("{body}: {few} steps, then {many}"))
    });
    assert_eq!(Vec::from_iter(uneven), [""; 0]);
}

#[test]
fn python() {
    let bodies = [
        "q = deque(range(#))\nfor i in range(#): q.appendleft(q.pop()); q.rotate(-1)\nwhile q: q.popleft()",
        "s = ''\nfor i in range(#): s += 'яб'; s[-1]",
        "s = 'яб' * #\nfor i in range(#): s[i] == s[-i]; s[i:i + 2]; s.find('б', i); s.startswith('я', i)",
        "s = set(range(#))\nwhile s: s.pop()",
        "a = list(range(#))\nfor i in range(#): a.index(i, i); random.sample(a, 2); range(#).index(i)",
        "q = deque(range(#))\nfor i in range(#): q.extendleft([i]); q.insert(len(q) // 2, i)",
        "s = set(range(#))\nfor i in range(#): s & {i}; {i} - s; {i}.isdisjoint(s); s.intersection([i])",
        "d = dict.fromkeys(range(#))\nwhile len(d.keys()): next(iter(d.items())); next(reversed(d)); del d[next(iter(d))]",
        "d = OrderedDict((i, i) for i in range(#))\nfor i in range(#): d.move_to_end($ % #, last=i % 3 == 0); next(iter(d)); next(reversed(d))",
        "d = dict.fromkeys(range(#))\nview = d.items()\nfor i in range(#): (i, None) in view; (i, 1) in d.items()",
        "s = 'ab ' * #\nword = re.compile('a')\nfor i in range(#): word.match(s, 3 * i); s.isdigit()",
        "d = dict.fromkeys(range(#))\nview = d.items()\nfor i in range(#): next(iter(view)); next(reversed(d.values())); d.keys() & {i}; d.keys().isdisjoint([i]); not d.values()",
        "s, f, d = 'ab' * 9 * #, frozenset(range(#)), {}\nt = tuple(f)\nfor i in range(#): d[s] = d[f] = i; hash(s); s == s; s.strip(); tuple(t)",
        "s, r, b = 'a' * 9 * #, range(#), bytearray()\nfor i in r: s[:]; next(reversed(s)); r.count(i); random.choice(r); random.choice(s); b += b'a'",
    ];
    grow_evenly("a.py", "import random, re\nfrom collections import OrderedDict, deque\n@\n", &bodies);
}

#[test]
fn pseudo_code() {
    grow_evenly("a.m3", "@\n", &["create(q, queue)\nfor i in 1..#: q.push(i)\nwhile not q.empty: q.pop()"]);
}

#[test]
fn javascript() {
    let bodies = [
        "const q = []; for (let i = 0; i < #; i++) q.unshift(i); while (q.length) q.shift();",
        "let s = ''; for (let i = 0; i < #; i++) { s += 'яб'; s.charCodeAt(i); s.indexOf('б', i); }",
        "const m = new Map(); for (let i = 0; i < #; i++) m.set(i, i); while (m.size) m.delete(m.keys().next().value);",
        "const a = []; for (let i = 0; i < #; i++) { a.push(i); a.lastIndexOf(i); }",
        "const m = new Set(); for (let i = 0; i < #; i++) m.add(i); while (m.size) { const [x] = m; m.delete(x); }",
        "let s = ''; for (let i = 0; i < #; i++) s = s.concat('ab '); const word = /a/g; while (word.exec(s)) {}",
        "const a = Array(#).fill(0), m = new Map(a.entries()); for (let i = 0; i < #; i++) { a.entries().next(); const keys = m.keys(); keys.next(); for (const k of a.keys()) break; }",
        "let s = ''; for (let i = 0; i < #; i++) s = `¤{s}abcdefghijklmnopqrst`;",
        "let s = ''; for (let i = 0; i < #; i++) { s = 'яблоко' + s; s = `(((¤{s})))`; s[i]; } while (s) { s.charCodeAt(s.length >> 1); s = s.slice(1, -1); }",
        "const s = 'a'.repeat(9 * #), a = Array(#).fill(0), m = new Map(a.entries()); for (let i = 0; i < #; i++) { s.trim(); String(s); a.copyWithin(i, 0, 1); const [k] = m.keys(); }",
    ];
    grow_evenly("a.js", "@\n", &bodies);
}

#[test]
fn cpp() {
    let bodies = [
        "deque<int> q; for (int i = 0; i < #; i++) q.push_front(i); while (!q.empty()) q.pop_front();",
        "set<int> t; for (int i = 0; i < #; i++) { t.insert($); t.lower_bound(i); } while (t.size()) t.erase(t.begin());",
        "multiset<int> t; for (int i = 0; i < #; i++) t.insert($); while (t.size()) t.erase(t.begin());",
        "unordered_map<int, int> m; for (int i = 0; i < #; i++) m[i] = i; for (int i = 0; i < #; i++) m.erase(m.find(i));",
        "priority_queue<int> q; for (int i = 0; i < #; i++) q.push($); while (!q.empty()) q.pop();",
        "string s; for (int i = 0; i < #; i++) { s += \"ab\"; s.push_back('c'); s[i] = 'd'; s.substr(i, 2); s.pop_back(); }",
        "vector<int> v; for (int i = 0; i < #; i++) v.push_back($); sort(v.begin(), v.end(), [](int a, int b) { return a > b; });",
        "list<int> l(#, 1); for (auto it = l.begin(); it != l.end(); ++it) { it = l.erase(l.insert(it, 2)); }",
        "set<int> t; for (int i = 0; i < #; i++) { t.insert($); for (int x : t) break; }",
        "vector<int> v(#), w; for (int i = 0; i < #; i++) find(v.begin() + i, v.end(), 0); set_union(v.begin(), v.end(), v.begin(), v.end(), back_inserter(w));",
        "vector<vector<int>> v(2, vector<int>(#)); map<int, string> m; for (int i = 0; i < #; i++) { swap(v[0], v[1]); m[0] += \"ab\"; }",
        "vector<int> v(#); iota(v.begin(), v.end(), 0); for (int i = 0; i < #; i++) next_permutation(v.begin(), v.end());",
        "vector<int> v(#); iota(v.rbegin(), v.rend(), 0); for (int i = 0; i < #; i++) prev_permutation(v.begin(), v.end());",
        "vector<int> a(#), b; string s(#, 'a'); for (int i = 0; i < #; i++) { b = move(a); a = std::move(b); string t = move(s); s = move(t); }",
        "vector<map<int, int>> g(1); for (int i = 0; i < #; i++) { auto m = move(g.back()); m[i] = i; g.push_back(move(m)); }",
        "set<int, greater<int>> t; for (int i = 0; i < #; i++) { t.insert($); t.count(i); }",
        "vector<int> v(#), w(#); v[0] = 1; for (int i = 0; i < #; i++) { is_sorted(v.begin(), v.end()); equal(v.begin(), v.end(), w.begin()); }",
        "string s(9 * #, 'a'); for (int i = 0; i < #; i++) { string_view seen = s; seen[i]; }",
        "stringstream z; for (int i = 0; i < #; i++) z << i << ' '; int x; while (z >> x) {}",
        "string s(#, 'a'); char d[#]; for (int i = 0; i < #; i++) { s.find_first_of(\"a\", i); strlen(d); }",
        "char s[# + 1], t[9]; memset(s, 'a', #); s[#] = 0; for (int i = 0; i < #; i++) { strncmp(s + i, \"a\", 1); strcmp(s + i, \"b\"); strchr(s + i, 'a'); strncpy(t, s + i, 1); }",
        "char s[2 * # + 1]; for (int i = 0; i < #; i++) strcpy(s + 2 * i, \"1 \"); for (char *p = strtok(s, \" \"); p; p = strtok(NULL, \" \")) atoi(p);",
        "vector<int> v(#); array<int, 2> ends; for (int i = 0; i < #; i++) { v = grown(move(v)); Box b{move(v), 1}; Box c = move(b); v = move(c.items); }",
        "vector<int> v(#); for (int i = 0; i < #; i++) { Owner o(move(v)); auto both = make_pair(i, move(o.items)); v = move(both.second); }",
        "string s(9 * #, 'a'), t(9 * #, 'b'); string_view v(s); for (int i = 0; i < #; i++) { string_view(s).substr(i); string_view w(s.data() + i, #); v = v.substr(1); v.remove_prefix(1); v.remove_suffix(1); s < t; }",
        "deque<int> q(9 * #); for (int i = 0; i < #; i++) { q.erase(q.begin() + 1); q.insert(q.end() - 1, 1); }",
        "multiset<int> a, b; for (int i = 0; i < #; i++) { a.insert(i); b = move(a); a = move(b); }",
        "struct Mover { vector<int> items; Mover() = default; ~Mover() {} Mover(Mover &&) = default; vector<int> given() { return move(items); } }; Mover a; a.items.resize(#); for (int i = 0; i < #; i++) { Mover b = move(a); a.items = b.given(); }",
        "vector<int> a(#); for (int i = 0; i < #; i++) { auto give = [kept = move(a)]() mutable { return move(kept); }; a = give(); }",
        "struct Ending { ~Ending() {} }; Box a, b; a.items.resize(#); for (int i = 0; i < #; i++) { b = move(a); a = move(b); }",
    ];
    grow_evenly(
        "a.cpp",
        "using namespace std;
        struct Box { vector<int> items; int count; };
        struct Owner { vector<int> items; Owner(vector<int> given) : items(move(given)) {} };
        vector<int> grown(vector<int> items) { items.push_back(1); return items; }
        int main() { @ }",
        &bodies,
    );
}

#[test]
fn java() {
    let bodies = [
        "TreeMap<Integer, Integer> m = new TreeMap<>(); for (int i = 0; i < #; i++) { m.put($, i); m.lastKey(); m.floorKey(i); }",
        "PriorityQueue<Integer> q = new PriorityQueue<>(); for (int i = 0; i < #; i++) q.add($); while (!q.isEmpty()) q.poll();",
        "Deque<Integer> q = new ArrayDeque<>(); for (int i = 0; i < #; i++) q.push(i); while (!q.isEmpty()) q.poll();",
        "StringBuilder b = new StringBuilder(); for (int i = 0; i < #; i++) { b.append(\"яб\"); b.setCharAt(i, b.charAt(i / 2)); }",
        "String s = \"\"; for (int i = 0; i < #; i++) { s += \"ab\"; s.substring(i, i + 1); }",
        "List<Integer> l = new LinkedList<>(); for (int i = 0; i < #; i++) l.add(i); for (var it = l.listIterator(); it.hasNext();) it.add(it.next());",
        "var m = new TreeMap<Integer, Integer>(); for (int i = 0; i < #; i++) { m.put($, i); m.keySet().contains(i); for (var e : m.entrySet()) break; }",
        "var m = new LinkedHashMap<Integer, Integer>(); for (int i = 0; i < #; i++) m.put(i, i); while (m.values().size() > 0) m.remove(m.keySet().iterator().next());",
        "var t = new TreeSet<Integer>(); for (int i = 0; i < #; i++) { t.add($); t.iterator().next(); t.removeAll(List.of(-1)); }",
        "var t = new HashSet<java.awt.Point>(); var l = new ArrayList<Integer>(); for (int i = 0; i < #; i++) { t.add(new java.awt.Point(i, 1)); l.add(i); l.stream().findFirst(); }",
        "var t = new TreeSet<Integer>(Collections.reverseOrder()); for (int i = 0; i < #; i++) t.add(i); while (t.size() > 1) { t.pollFirst(); t.remove(t.last()); }",
        "var t = new StringTokenizer(\"a \".repeat(#)); while (t.hasMoreTokens()) t.nextToken();",
        "var m = new HashMap<Integer, Integer>(); for (int i = 0; i < #; i++) { m.put($, i); for (int k : m.keySet()) break; }",
        "var t = new HashSet<Integer>(); for (int i = 0; i < #; i++) { t.add($); t.add(-$); t.remove(t.iterator().next()); }",
        "var l = new ArrayList<>(Collections.nCopies(#, 1)); for (int i = 0; i < #; i++) { var rest = l.subList(i, #); rest.subList(0, rest.size()).get(0); Collections.nCopies(#, 1).size(); }",
        "var t = new TreeSet<Integer>((x, y) -> y - x); for (int i = 0; i < #; i++) { t.add($); t.floor(i); t.iterator().next(); for (int x : t) break; }",
        "var m = new TreeMap<Integer, Integer>(Collections.reverseOrder()); for (int i = 0; i < #; i++) { m.put($, i); m.keySet().size(); for (var e : m.entrySet()) break; }",
        "var m = new TreeMap<Integer, Integer>(); for (int i = 0; i < #; i++) { m.put($, i); m.headMap(i).size(); m.tailMap(0).firstKey(); m.descendingMap().firstEntry(); m.lowerEntry(i); }",
        "var t = new TreeSet<Integer>(); for (int i = 0; i < #; i++) { t.add($); t.subSet(0, i).isEmpty(); t.descendingIterator().next(); t.stream().findFirst(); }",
        "var m = new HashMap<Integer, Integer>(); for (int i = 0; i < #; i++) m.put(i, i); for (int i = 0; i < #; i++) { var keys = m.keySet(); keys.contains(i); var it = m.entrySet().iterator(); it.next(); it.next(); }",
        "var b = new StringBuilder(\"a\".repeat(9 * #)); for (int i = 0; i < #; i++) { b.setCharAt(i, i % 3 == 0 ? 'z' : 'я'); b.charAt(i); b.append('a'); }",
        "String s = \"ab\".repeat(9 * #); var t = new HashSet<String>(); for (int i = 0; i < #; i++) { t.add(s); s.hashCode(); s.equals(s); s.compareTo(\"b\"); s.trim(); s.toString(); }",
    ];
    grow_evenly("Main.java", "public class Main { public static void main(String[] a) { @ } }\n", &bodies);
}

#[test]
fn csharp() {
    let bodies = [
        "var q = new Queue<int>(); for (int i = 0; i < #; i++) q.Enqueue(i); while (q.Count > 0) q.Dequeue();",
        "var t = new SortedSet<int>(); for (int i = 0; i < #; i++) t.Add($); while (t.Count > 0) { t.First(); t.Remove(t.Min); }",
        "var b = new StringBuilder(); for (int i = 0; i < #; i++) { b.Append(\"abc\"); b.Remove(b.Length - 1, 1); }",
        "var l = new List<int>(); for (int i = 0; i < #; i++) { l.Add(i); l.Add(i); l.RemoveRange(i, 1); l.GetRange(i, 1); l.LastIndexOf(i); l.Count(); l.ElementAt(i); }",
        "var d = new SortedDictionary<int, int>(); for (int i = 0; i < #; i++) { d[$] = d.Keys.Count; d.Keys.First(); foreach (var p in d) break; }",
        "var s = new HashSet<int>(); for (int i = 0; i < #; i++) { s.Add(i); s.ExceptWith(new[] { -1 }); s.Overlaps(new[] { 1 }); }",
        "var x = new int[#]; for (int i = 0; i < #; i++) { Array.Copy(x, 0, x, i, 1); Array.Clear(x, i, 1); }",
        "var s = new Stack<int>(); var l = new List<int>(); for (int i = 0; i < #; i++) { s.Push(i); s.Any(); s.First(); l.Add(i); l.Skip(i).First(); }",
        "var m = new SortedList<int, int>(); for (int i = 0; i < #; i++) { m[$] = i; var keys = m.Keys; m.IndexOfKey(keys[keys.Count / 2] + m.Values[0]); }",
        "var t = new SortedSet<int>(); for (int i = 0; i < #; i++) { t.Add($); var least = t.GetViewBetween(i, 2 * i).Min + t.Reverse().First(); }",
        "var s = new string('a', 9 * #); for (int i = 0; i < #; i++) { s.Last(); s.Count(); s.Trim(); string.IsNullOrWhiteSpace(s); }",
    ];
    grow_evenly("a.cs", "class P { static void Main() { @ } }\n", &bodies);
}

#[test]
fn pascal() {
    let bodies = [
        "for i := 1 to # do begin s := s + 'я' + 'б'; s[i] := s[i div 2 + 1]; t := copy(s, i, 2); at(s, i) end",
        "for i := 1 to # do begin Insert('ябв', s, Length(s) + 1); Delete(s, Length(s), 1); SetLength(s, Length(s) - 1) end",
        "for i := 1 to # do begin SetLength(a, i); a[i - 1] := i end; while Length(a) > 0 do SetLength(a, High(a))",
        "SetLength(g, 2); for i := 1 to # do begin push(g[1], i); push(a, i); Copy(a, i - 1, 1) end",
        "for i := 1 to # do begin SetLength(r.items, i); push(a, i) end; r.items := a",
        "for i := 1 to # do begin z := z + [i]; r.marks := [i] + r.marks; if z * [i] = [] then s := '' end; for i := 1 to # do z := z - [i]",
        "for i := 1 to # do begin r.name := r.name + 'abcdefghijklmnop'; s := Concat(s, 'abcdefghijklmnop') end; for i := 1 to # do t := s",
        "s := 'a' * (9 * #); for i := 1 to # do s[i] := 'я'",
        "o := new Reader; for i := 1 to # do begin SetLength(a, i); o.head(a); head(a) end; writeln(a.Max); g := Arr(Lst(a).ToArray)",
    ];
    let frame = "type Row = array of integer; Reader = class function head(a: Row): integer; begin result := a[0] end; end;
        var s, t: string; i: integer; a: Row; g: array of Row; o: Reader;
        z: set of integer; r: record items: Row; marks: set of integer; name: string end;
        function at(text: string; k: integer): char; begin at := text[k] end;
        function head(a: Row): integer; begin head := a[0] end;
        procedure push(var items: Row; k: integer); begin SetLength(items, Length(items) + 1); items[High(items)] := k end;
        begin at('a', 1); push(a, 1); head(a); @ end.";
    grow_evenly("a.pas", frame, &bodies);
}

#[test]
fn kumir() {
    let bodies = ["нц для i от 1 до #\ns := s + \"яб\"\nc := s[i]\nкц"];
    grow_evenly("a.kum", "алг\nнач\nлит s\nсим c\nцел i\ns := \"\"\n@\nкон\n", &bodies);
}

/// Calls of a comparator would take several times as many.
#[test]
fn a_comparator_of_keys_is_read_rather_than_called() {
    let programs = [
        (
            "a.cpp",
            "struct P { int x, y; }; int main() { std::vector<P> v; for (int i = 0; i < #; i++) v.push_back({i * 37 % 101, i}); @ }",
            "sort(v.begin(), v.end(), [](const P &a, const P &b) { return a.x != b.x ? a.x > b.x : a.y < b.y; });",
        ),
        (
            "Main.java",
            "class Main { public static void main(String[] z) { List<int[]> v = new ArrayList<>(); for (int i = 0; i < #; i++) v.add(new int[] {i * 37 % 101, i}); @ } }",
            "v.sort(Comparator.<int[]>comparingInt(p -> p[0]).thenComparing((a, b) -> Integer.compare(b[1], a[1])));",
        ),
        (
            "a.js",
            "const v = []; for (let i = 0; i < #; i++) v.push({ x: i * 37 % 101, y: i }); @",
            "v.sort((a, b) => b.x - a.x || a.y - b.y);",
        ),
    ];
    for (name, frame, sorting) in programs {
        let [with, without] = [sorting, ""].map(|body| steps(name, &frame.replace('@', body), 4096));
        assert!(with - without < 4096 * 12 * 5, "{sorting}: {}", with - without);
    }
}

#[test]
fn a_bitset_is_counted_by_words() {
    let frame = "int main() { std::bitset<#> b; b[# - 1] = 1; for (int i = 0; i < 100; i++) { @ } }";
    for work in ["b.count();", "b.any();", "b.none();", "b.reset();"] {
        let [with, without] = [work, ""].map(|body| steps("a.cpp", &frame.replace('@', body), 64_000));
        assert!(with - without < 100 * 1_100, "{work}: {}", with - without);
    }
}

/// A view spares a copy where few of its items are wanted, and must not lose much where all are.
#[test]
fn a_view_that_is_used_whole_costs_about_what_a_copy_does() {
    let java = "class Main { static List<Integer> kept[] = new List[1]; public static void main(String[] z) {
        var l = new ArrayList<Integer>(); for (int i = 0; i < #; i++) l.add(i); var v = @; kept[0] = v;
        for (int r = 0; r < 30; r++) for (int i = 0; i < kept[0].size(); i++) kept[0].get(i); } }";
    let node = "const m = new Map(Array(#).fill(1).entries()); for (let r = 0; r < 30; r++) { const a = @; [...a]; const b = @; for (const k of b) {} }";
    let python = "d = dict.fromkeys(range(#), 1)\nfor r in range(30):\n    v = @\n    sum(v)\n    for i in v: len(v)\n";
    let programs = [
        ("Main.java", java, ["l.subList(0, #)", "new ArrayList<>(l)"]),
        ("a.js", node, ["m.keys()", "[...m.keys()]"]),
        ("a.py", python, ["d.values()", "list(d.values())"]),
    ];
    for (name, frame, ways) in programs {
        let [view, copy] = ways.map(|way| steps(name, &frame.replace('@', way), 4096));
        assert!(view < copy + copy / 5, "{}: {view} steps against {copy}", ways[0]);
    }
}
