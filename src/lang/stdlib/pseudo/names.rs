//! The names, in English and Russian. An operation on a structure is both a function and a method.

use super::{input, structures as s};
use crate::lang::bytecode::{Intrinsic, Kinds};
use crate::lang::stdlib::common::{self, io, lists, maths, numbers, random, tables, text};
use crate::lang::stdlib::{Builtin, MANY, constant, function, method, property};
use crate::lang::syntax::ast::Helper;

const LIST: Kinds = Kinds::LIST;
const GROWABLE: Kinds = LIST.or(Kinds::SET).or(Kinds::DICT);
const SIZED: Kinds = Kinds::SEQUENCE.or(GROWABLE).or(Kinds::STRING);
const ORDERED: Kinds = Kinds::SEQUENCE.or(Kinds::STRING);
const NOT_FUNCTION: Kinds = Kinds::FUNCTION.complement();

const SIZE: &[&str] = &["size", "length", "count", "len", "Size", "Length", "Count", "размер", "длина", "количество"];
const EMPTY: &[&str] = &["empty", "is_empty", "isEmpty", "isempty", "IsEmpty", "пуст", "пуста", "пусто", "пустой"];
const PEEK: &[&str] = &["top", "peek", "вершина", "верх"];
const FRONT: &[&str] = &["front", "head", "first", "первый"];
const BACK: &[&str] = &["back", "last", "последний"];

/// A function row with its help and a method row for each operation.
macro_rules! operations {
    ($($kinds:expr, $names:expr, $arity:expr, $native:expr $(, $usage:literal, $en:literal, $ru:literal)?;)*) => {
        &[$(
            function($names, $arity, $native).takes(&[$kinds, NOT_FUNCTION]) $(.help($usage, $en, $ru))?,
            method($kinds, $names, $arity, $native).takes(&[NOT_FUNCTION]),
        )*]
    };
}

#[rustfmt::skip]
pub const STRUCTURES: &[Builtin] = operations! {
    SIZED, SIZE, 1..=1, common::length,
        "size(items)", "The number of items.", "Количество элементов.";
    SIZED.or(Kinds::INT), EMPTY, 1..=1, s::is_empty,
        "empty(items)", "Whether there are no items.", "Проверяет, что элементов нет.";
    GROWABLE, &["push", "add", "append", "enqueue", "put", "Add", "Push", "добавить", "положить", "поместить"], 2..=MANY, s::add,
        "push(items, value)", "Adds a value at the end.", "Добавляет значение в конец.";
    LIST.or(Kinds::SET), &["insert", "вставить"], 2..=2, s::add;
    LIST, &["insert", "вставить"], 3..=3, lists::insert,
        "insert(list, index, value)", "Puts a value before an index.", "Вставляет значение перед индексом.";
    LIST.or(Kinds::SET), &["pop", "take", "remove", "extract", "get", "Pop", "извлечь", "достать", "взять", "снять", "вынуть", "удалить"], 1..=1, s::take,
        "pop(items)", "Removes and gives a stack's newest item or a queue's oldest.",
        "Извлекает последний элемент стека или первый элемент очереди.";
    LIST, &["dequeue", "pop_front", "pop_first", "popleft", "shift"], 1..=1, lists::pop_first,
        "dequeue(items)", "Removes and gives the first item.", "Извлекает первый элемент.";
    LIST, &["pop_back", "pop_last"], 1..=1, lists::pop_last;
    LIST, &["push_front", "prepend", "unshift"], 2..=2, lists::prepend,
        "push_front(items, value)", "Adds a value at the start.", "Добавляет значение в начало.";
    LIST, &["push_back"], 2..=MANY, s::add;
    GROWABLE, &["extend", "add_all", "addAll"], 2..=2, lists::extend,
        "extend(items, others)", "Adds all the other items.", "Добавляет все элементы другого списка.";
    LIST.or(Kinds::SET), PEEK, 1..=1, s::peek,
        "top(items)", "The item that `pop` would give.", "Элемент, который извлёк бы `pop`.";
    ORDERED, FRONT, 1..=1, lists::first, "first(items)", "The first item.", "Первый элемент.";
    ORDERED, BACK, 1..=1, lists::last, "last(items)", "The last item.", "Последний элемент.";
    GROWABLE, &["remove", "delete", "удалить", "убрать"], 2..=3, s::remove,
        "remove(items, value)", "Removes a value or a key, if it is there.", "Удаляет значение или ключ, если они есть.";
    LIST, &["remove_at", "removeAt", "delete_at"], 2..=2, lists::remove_at,
        "remove_at(list, index)", "Removes and gives the item at an index.", "Извлекает элемент по индексу.";
    SIZED, &["contains", "has", "includes", "has_key", "exists", "содержит", "есть"], 2..=MANY, s::contains,
        "contains(items, value)", "Whether a value or a key is there.", "Проверяет, есть ли значение или ключ.";
    ORDERED, &["find", "index_of", "indexOf", "найти", "индекс"], 2..=2, s::find,
        "find(items, value)", "The index of a value, or -1.", "Индекс значения или -1.";
    Kinds::SEQUENCE, &["count", "количество"], 2..=2, lists::count,
        "count(items, value)", "How many items equal a value.", "Сколько элементов равны значению.";
    GROWABLE, &["clear", "очистить"], 1..=1, common::clear, "clear(items)", "Removes all items.", "Удаляет все элементы.";
    GROWABLE.or(Kinds::TUPLE), &["copy", "clone", "deepcopy", "deep_copy", "копия", "копировать", "скопировать"], 1..=1, s::deep_copy,
        "copy(items)", "A full copy, rows included.", "Полная копия, вместе со строками.";
    LIST, &["sort", "сортировать", "отсортировать"], 1..=1, s::sort,
        "sort(list)", "Puts a list in rising order.", "Сортирует список по возрастанию.";
    Kinds::SEQUENCE, &["reverse", "развернуть", "перевернуть"], 1..=1, s::reverse,
        "reverse(list)", "Turns a list round.", "Разворачивает список.";
    LIST, &["fill", "заполнить"], 2..=2, s::fill,
        "fill(list, value)", "Writes a value into every cell.", "Записывает значение во все ячейки.";
    LIST, &["resize"], 2..=3, s::resize;
    LIST, &["swap", "поменять"], 3..=3, lists::swap_items;
    LIST.or(Kinds::TUPLE), &["get", "at", "получить"], 2..=3, s::item_at;
    LIST.or(Kinds::DICT), &["set", "установить"], 3..=4, s::set_item;
    Kinds::DICT, &["keys", "ключи"], 1..=1, tables::keys, "keys(dict)", "The list of keys.", "Список ключей.";
    Kinds::DICT, &["values", "значения"], 1..=1, tables::values, "values(dict)", "The list of values.", "Список значений.";
};

#[rustfmt::skip]
pub const PROPERTIES: &[Builtin] = &[
    property(SIZED, SIZE, common::length).inlined(Intrinsic::Length),
    property(SIZED, EMPTY, common::is_empty),
    property(LIST, &["pop"], s::take),
    property(LIST, PEEK, s::peek),
    property(ORDERED, FRONT, lists::first),
    property(ORDERED, BACK, lists::last),
    property(Kinds::DICT, &["keys", "ключи"], tables::keys),
    property(Kinds::DICT, &["values", "значения"], tables::values),
    // A cell or a move kept as a tuple.
    property(Kinds::SEQUENCE, &["x", "х"], |vm, cell| vm.index(cell[0], 0i64.into())),
    property(Kinds::SEQUENCE, &["y", "у", "second", "второй"], |vm, cell| vm.index(cell[0], 1i64.into())),
];

#[rustfmt::skip]
pub const OTHERS: &[Builtin] = &[
    function(&["input", "ввод", "ввести", "readln", "prompt"], 0..=1, input::input)
        .help("input()", "Reads a line; a number comes as a number.", "Читает строку; число приходит числом."),
    function(&["read", "scan", "считать", "прочитать", "читать"], 0..=1, input::read)
        .help("read(x, y, dir)", "Reads one word or number into each variable.", "Читает по слову или числу в каждую переменную."),
    function(&["tonumber"], 1..=1, input::to_number),
    function(&["read_line"], 0..=1, input::read_line),
    function(&["read_int", "readInt", "input_int"], 0..=1, io::read_int),
    function(&["read_string", "readString", "read_word"], 0..=1, io::read_word),
    function(&["println", "output", "display", "echo", "вывод", "вывести", "выведи", "печать", "напечатать"], 0..=MANY, io::print),
    function(&["writeln"], 0..=MANY, io::print),

    function(&[Helper::Filled.name()], 2..=MANY, s::filled),
    function(&[Helper::LuaTable.name()], 1..=1, s::lua_table),
    function(&["__copied"], 1..=1, s::copied),
    function(&["io.read"], 0..=MANY, input::lua_read),
    function(&[Helper::Pairs.name()], 1..=1, s::pairs),
    function(&[Helper::VectorSum.name()], 2..=2, s::vector_sum),
    function(&[Helper::Magnitude.name()], 1..=1, s::magnitude),
    function(&[Helper::Dictionary.name()], 0..=1, s::dictionary),
    function(&["array", "массив", "zeros"], 0..=3, s::array)
        .help("array(size)", "A new list of zeros.", "Новый список из нулей."),
    function(&["matrix", "Matrix", "матрица"], 2..=3, s::matrix)
        .help("matrix(width, height)", "A new table of zeros.", "Новая таблица из нулей."),
    function(&["stack", "Stack", "стек"], 0..=1, s::stack).help("stack()", "A new stack.", "Новый стек."),
    function(&["queue", "Queue", "очередь"], 0..=1, s::queue).help("queue()", "A new queue.", "Новая очередь."),
    function(&["List", "список"], 0..=1, lists::to_list),
    function(&["Set", "множество"], 0..=1, tables::to_set),
    function(&["Dict", "dictionary", "словарь"], 0..=1, s::dictionary),
    function(&["pair", "пара"], 2..=2, |vm, items| vm.new_tuple(items.to_vec())),

    function(&["макс", "максимум"], 1..=MANY, numbers::max).inlined(Intrinsic::Max),
    function(&["мин", "минимум"], 1..=MANY, numbers::min).inlined(Intrinsic::Min),
    function(&["модуль"], 1..=1, numbers::abs).inlined(Intrinsic::Abs),
    function(&["сумма"], 1..=1, numbers::sum),
    function(&["корень"], 1..=1, maths::sqrt),
    function(&["floor"], 1..=1, numbers::floor).help("floor(x)", "Rounds down.", "Округляет вниз."),
    function(&["ceil"], 1..=1, numbers::ceil).help("ceil(x)", "Rounds up.", "Округляет вверх."),
    function(&["sign", "знак"], 1..=1, numbers::sign).help("sign(x)", "-1, 0 or 1.", "-1, 0 или 1."),
    function(&["integer", "to_int", "цел", "целое", "число"], 1..=1, numbers::to_int),
    function(&["string", "to_string", "tostring", "строка"], 1..=1, text::to_text),
    function(&["split", "разбить"], 1..=2, text::split).takes(&[Kinds::STRING]),
    function(&["randint", "случайное"], 2..=2, random::int_between)
        .help("randint(a, b)", "A random whole number from a to b.", "Случайное целое число от a до b."),
    function(&["random"], 0..=0, random::real)
        .help("random()", "A random real from 0 up to 1.", "Случайное дробное число от 0 до 1."),
    function(&["uniform"], 2..=2, |vm, ends| {
        let (from, to, share) = (vm.real(ends[0])?, vm.real(ends[1])?, random::real(vm, &[])?);
        Ok((from + (to - from) * vm.real(share)?).into())
    })
        .help("uniform(a, b)", "A random real from a to b.", "Случайное дробное число от a до b."),
    function(&["choice"], 1..=1, random::choice).help("choice(items)", "A random item.", "Случайный элемент."),
    function(&["shuffle", "перемешать"], 1..=1, random::shuffle)
        .help("shuffle(list)", "Puts a list in random order.", "Перемешивает список."),

    constant(&["inf", "infinity", "INF", "math.huge", "бесконечность"], maths::infinity),
    constant(&["pi"], maths::pi),
    constant(&["нс"], |vm, _| vm.new_text("\n")),
];
