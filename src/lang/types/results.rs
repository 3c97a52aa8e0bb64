//! What the library's functions and members give. A name that is not here gives something dynamic.

use super::ty::Holder;
use crate::lang::syntax::Dialect;

/// "The first" is the receiver, or else the first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Bool,
    Char,
    /// With its bits, and whether it has a sign.
    Whole(u8, bool),
    /// Java's object for a whole number of this many bits.
    Boxed(u8),
    Big,
    Single,
    Real,
    Decimal,
    Text,
    Texts,
    Chars,
    Wholes,
    /// The type of the first.
    First,
    /// An item of the first.
    Item,
    /// The same, or its type's default where there is none.
    ItemOrDefault,
    /// What a fold starts from, or else an item.
    Folded,
    /// The type of the third.
    Third,
    /// Items of this type.
    Numbers(&'static Gives),
    /// The items of the first, or what the callback makes of them, in Java's boxes.
    Boxes,
    /// Java's `Optional` of an item, or of this type.
    Optional(Option<&'static Gives>),
    /// An item, which may be a number that was given in its place.
    ItemOrOther,
    /// What an index into the first gives.
    Indexed,
    /// An item of the first, which is a pair.
    Part(usize),
    /// Some items of the first.
    Items,
    /// The same, with no positions.
    Queued,
    /// A size, if the first is a container.
    Count,
    Key,
    Keys,
    Values,
    /// An iterator over the first.
    Cursor,
    /// An iterator, or a position in a string.
    Found,
    /// What the callback makes of each item.
    Mapped,
    /// An item, or what the callback makes of one.
    Extreme,
    Total,
    Mean,
    /// The common type of the arguments.
    Widest,
    /// A real of the same precision as the arguments.
    Floating,
    /// A whole number, unless a count of digits is given.
    Rounded,
    Square,
    /// A part of a string or of an array.
    Cut,
    /// A container of the arguments, or of the items of the only one.
    Listed(Holder),
    /// Java's collection of the arguments, if those are numbers, characters or strings of one type.
    Constants(Holder),
    /// A container of the items of the arguments.
    Combined(Holder),
    /// An array of the last argument, with the others as its sizes.
    Filled,
}

const INT: Gives = Gives::Whole(32, true);
const LONG: Gives = Gives::Whole(64, true);
const UNSIGNED: Gives = Gives::Whole(32, false);
const SIZE: Gives = Gives::Whole(64, false);

type Table = &'static [(Gives, &'static str)];

#[rustfmt::skip]
const CONSTANTS: Table = &[
    (INT, "INT_MAX INT_MIN INT32_MAX INT32_MIN RAND_MAX EOF Integer.MAX_VALUE Integer.MIN_VALUE int.MaxValue \
           int.MinValue Int32.MaxValue Int32.MinValue MaxInt integer.MaxValue integer.MinValue МАКСЦЕЛ"),
    (LONG, "LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN INT64_MAX INT64_MIN Long.MAX_VALUE Long.MIN_VALUE long.MaxValue \
            long.MinValue Int64.MaxValue Int64.MinValue"),
    (UNSIGNED, "UINT_MAX UINT32_MAX uint.MaxValue"),
    (SIZE, "ULLONG_MAX ULONG_MAX UINT64_MAX SIZE_MAX ulong.MaxValue"),
    (Gives::Big, "BigInteger.One BigInteger.Zero"),
    (Gives::Single, "FLT_MAX FLT_MIN FLT_EPSILON Float.MAX_VALUE Float.MIN_VALUE float.MaxValue float.MinValue"),
    (Gives::Real, "M_PI M_E DBL_MAX Double.MAX_VALUE Math.PI Math.E double.MaxValue double.MinValue Pi"),
    (Gives::Decimal, "decimal.MaxValue decimal.MinValue"),
    (Gives::Text, "string.Empty String.Empty"),
    (Gives::Bool, "Eoln SeekEof SeekEoln"),
];

#[rustfmt::skip]
const CPP_FUNCTIONS: Table = &[
    (INT, "rand getchar toupper tolower atoi stoi strcmp __builtin_popcount __builtin_popcountll __builtin_ctz \
           __builtin_clz"),
    (LONG, "atol atoll stol stoll llabs labs lround llround distance count count_if"),
    (SIZE, "strlen stoul stoull size"),
    (Gives::Single, "sqrtf powf fabsf floorf ceilf roundf sinf cosf logf expf fmodf stof"),
    (Gives::Real, "atof stod sqrtl powl"),
    (Gives::Floating, "sqrt cbrt pow exp log log2 log10 sin cos tan asin acos atan atan2 hypot floor ceil trunc \
                       round fabs fmod fmax fmin"),
    (Gives::Widest, "abs min max gcd __gcd lcm"),
    (Gives::Text, "to_string __c_string"),
    (Gives::Cursor, "begin end next prev find min_element max_element lower_bound upper_bound __c_pointer \
                     __c_first __c_last"),
    (Gives::First, "__c_filled"),
    (Gives::Third, "accumulate"),
];

#[rustfmt::skip]
const CPP_MEMBERS: Table = &[
    (SIZE, "size length"),
    (Gives::Count, "count"),
    (Gives::Bool, "empty"),
    (Gives::Text, "substr"),
    (Gives::Item, "front back top"),
    (Gives::Indexed, "at"),
    (Gives::Cursor, "begin end cbegin cend lower_bound upper_bound"),
    (Gives::Found, "find rfind find_first_of find_last_of find_first_not_of find_last_not_of"),
];

#[rustfmt::skip]
const JAVA_FUNCTIONS: Table = &[
    (INT, "Integer.parseInt Integer.compare Integer.bitCount Integer.signum Character.getNumericValue \
           Math.toIntExact Collections.binarySearch Collections.frequency Arrays.binarySearch"),
    (LONG, "Long.parseLong Math.round"),
    (Gives::Boxed(32), "Integer.valueOf"),
    (Gives::Boxed(64), "Long.valueOf"),
    (Gives::Single, "Float.parseFloat Float.valueOf"),
    (Gives::Real, "Double.parseDouble Math.sqrt Math.cbrt Math.pow Math.exp Math.log Math.log10 Math.sin Math.cos \
                   Math.tan Math.floor Math.ceil Math.hypot Math.random"),
    (Gives::Widest, "Math.abs Math.min Math.max Math.floorMod Math.floorDiv Integer.min Integer.max"),
    (Gives::Text, "String.valueOf String.format String.join Integer.toString Arrays.toString __c_new_string"),
    (Gives::Char, "Character.toUpperCase Character.toLowerCase"),
    (Gives::Item, "Collections.max Collections.min"),
    (Gives::First, "Arrays.copyOf Arrays.copyOfRange Arrays.stream"),
    (Gives::Constants(Holder::List), "List.of Arrays.asList"),
    (Gives::Constants(Holder::Set), "Set.of"),
    (Gives::Wholes, "IntStream.range IntStream.rangeClosed IntStream.of"),
    (Gives::Numbers(&LONG), "LongStream.range LongStream.rangeClosed LongStream.of"),
];

#[rustfmt::skip]
const JAVA_MEMBERS: Table = &[
    (INT, "length size indexOf lastIndexOf nextInt intValue compareTo hashCode ordinal getAsInt"),
    (LONG, "nextLong longValue count getAsLong"),
    (Gives::Single, "nextFloat floatValue"),
    (Gives::Real, "nextDouble doubleValue getAsDouble"),
    (Gives::Bool, "isEmpty contains containsKey equals"),
    (Gives::Char, "charAt"),
    (Gives::Text, "nextLine readLine nextToken substring trim toString toUpperCase toLowerCase"),
    (Gives::Texts, "split"),
    (Gives::Chars, "toCharArray"),
    (Gives::Indexed, "get getOrDefault"),
    (Gives::Item, "peek poll pop peekFirst peekLast pollFirst pollLast getFirst getLast removeFirst removeLast \
                   next previous element first last floor ceiling higher lower firstEntry lastEntry floorEntry \
                   ceilingEntry higherEntry lowerEntry pollFirstEntry pollLastEntry"),
    (Gives::Key, "firstKey lastKey floorKey ceilingKey higherKey lowerKey"),
    (Gives::Part(0), "getKey"),
    (Gives::Part(1), "getValue"),
    (Gives::Items, "entrySet subList stream filter sorted distinct limit skip toList toArray"),
    (Gives::Queued, "iterator listIterator"),
    (Gives::Wholes, "chars mapToInt"),
    (Gives::Numbers(&LONG), "mapToLong asLongStream"),
    (Gives::Numbers(&Gives::Real), "mapToDouble asDoubleStream"),
    (Gives::Boxes, "boxed mapToObj"),
    (Gives::Mapped, "map"),
    (Gives::Folded, "reduce"),
    (Gives::Optional(None), "findFirst findAny max min"),
    (Gives::Optional(Some(&Gives::Real)), "average"),
    (Gives::ItemOrOther, "orElse orElseGet orElseThrow"),
    (Gives::Keys, "keySet"),
    (Gives::Values, "values"),
    (Gives::First, "clone"),
    (Gives::Total, "sum"),
];

#[rustfmt::skip]
const DOTNET_FUNCTIONS: Table = &[
    (INT, "int.Parse Int32.Parse Convert.ToInt32 Math.Sign Console.Read Array.IndexOf"),
    (LONG, "long.Parse Int64.Parse Convert.ToInt64"),
    (UNSIGNED, "uint.Parse UInt32.Parse Convert.ToUInt32"),
    (SIZE, "ulong.Parse UInt64.Parse Convert.ToUInt64"),
    (Gives::Whole(16, true), "short.Parse Int16.Parse Convert.ToInt16"),
    (Gives::Whole(8, false), "byte.Parse Byte.Parse Convert.ToByte"),
    (Gives::Big, "BigInteger.Parse BigInteger.Pow BigInteger.ModPow BigInteger.Abs"),
    (Gives::Single, "float.Parse Single.Parse Convert.ToSingle"),
    (Gives::Real, "double.Parse Double.Parse Convert.ToDouble Math.Sqrt Math.Pow Math.Exp Math.Log Math.Log10 \
                   Math.Sin Math.Cos Math.Tan char.GetNumericValue"),
    (Gives::Decimal, "decimal.Parse Decimal.Parse Convert.ToDecimal decimal.Round Decimal.Round"),
    (Gives::Floating, "Math.Round Math.Floor Math.Ceiling Math.Truncate"),
    (Gives::Widest, "Math.Abs Math.Min Math.Max"),
    (Gives::Char, "char.Parse Convert.ToChar char.ToUpper char.ToLower"),
    (Gives::Text, "Console.ReadLine string.Format String.Format string.Join String.Join Convert.ToString \
                   __c_new_string"),
    (Gives::Wholes, "Enumerable.Range"),
    (Gives::First, "__c_clone __c_moved __c_list"),
    (Gives::Indexed, "__c_item"),
];

#[rustfmt::skip]
const DOTNET_MEMBERS: Table = &[
    (INT, "Length Count GetLength IndexOf LastIndexOf CompareTo Next"),
    (Gives::Bool, "Contains ContainsKey Any All"),
    (Gives::Text, "ToString Substring Trim PadLeft PadRight"),
    (Gives::Texts, "Split"),
    (Gives::Chars, "ToCharArray"),
    (Gives::Item, "Peek Pop Dequeue ElementAt First Last Single"),
    (Gives::ItemOrDefault, "FirstOrDefault LastOrDefault SingleOrDefault ElementAtOrDefault"),
    (Gives::Folded, "Aggregate"),
    (Gives::Items, "ToArray ToList Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct Skip Take \
                    SkipWhile TakeWhile FindAll GetRange"),
    (Gives::Indexed, "GetValueOrDefault"),
    (Gives::Keys, "Keys"),
    (Gives::Values, "Values"),
    (Gives::Mapped, "Select ConvertAll"),
    (Gives::Extreme, "Min Max"),
    (Gives::Total, "Sum"),
    (Gives::Mean, "Average"),
];

#[rustfmt::skip]
const PASCAL_FUNCTIONS: Table = &[
    (INT, "ReadInteger ReadlnInteger Length Ord Pos Sign StrToInt"),
    (LONG, "ReadInt64 ReadlnInt64 StrToInt64"),
    (Gives::Big, "ReadBigInteger ReadlnBigInteger"),
    (Gives::Real, "ReadReal ReadlnReal Sqrt Sin Cos Exp Ln"),
    (Gives::Widest, "Abs Min Max"),
    (Gives::Rounded, "Round Trunc Floor Ceil"),
    (Gives::Square, "Sqr"),
    (Gives::Bool, "Odd Eof Eoln __subset"),
    (Gives::Char, "Chr ReadChar ReadlnChar"),
    (Gives::Text, "ReadString ReadlnString IntToStr Trim Format __text __classic_text __member_name"),
    (Gives::Wholes, "ReadArrInteger ReadSeqInteger ArrRandomInteger ReadInteger2 ReadInteger3 ReadlnInteger2 \
                     ReadlnInteger3"),
    (Gives::Chars, "__letters"),
    (Gives::First, "UpCase LowerCase UpperCase __xor __repeated"),
    (Gives::Item, "__from_end"),
    (Gives::Cut, "Copy __slice"),
    (Gives::Listed(Holder::List), "Arr Lst Seq Range"),
    (Gives::Listed(Holder::Set), "HSet SSet SetOf __set"),
    (Gives::Combined(Holder::List), "__joined"),
    (Gives::Combined(Holder::Set), "__union __difference __intersection __symmetric_difference"),
    (Gives::Filled, "ArrFill MatrFill"),
];

#[rustfmt::skip]
const PASCAL_MEMBERS: Table = &[
    (INT, "RowCount ColCount High Low ToInteger"),
    (Gives::Bool, "InRange Between"),
    (Gives::Texts, "ToWords"),
    (Gives::Item, "First Last"),
    (Gives::Items, "AsEnumerable"),
    (Gives::Combined(Holder::Set), "ToHashSet"),
];

#[rustfmt::skip]
const KUMIR_FUNCTIONS: Table = &[
    (INT, "div mod iabs imin imax int sign длин код юникод irand irnd лит_в_цел позиция поз"),
    (Gives::Real, "sqrt exp ln lg sin cos tg rnd rand лит_в_вещ"),
];

pub fn lists(names: &str, dialect: Dialect, name: &str) -> bool {
    let ignores_case = dialect == Dialect::Pascal;
    names.split_ascii_whitespace().any(|known| known == name || ignores_case && known.eq_ignore_ascii_case(name))
}

fn find(tables: &[Table], dialect: Dialect, name: &str) -> Option<Gives> {
    tables.iter().copied().flatten().find(|(_, names)| lists(names, dialect, name)).map(|(gives, _)| *gives)
}

pub fn of_constant(dialect: Dialect, path: &str) -> Option<Gives> {
    // Pascal's `Eof` is a test, and C's is a number.
    let is_test = dialect == Dialect::Pascal && path.eq_ignore_ascii_case("eof");
    if is_test { Some(Gives::Bool) } else { find(&[CONSTANTS], dialect, path) }
}

pub fn of_function(dialect: Dialect, path: &str) -> Option<Gives> {
    let tables: &[Table] = match dialect {
        Dialect::Cpp => &[CPP_FUNCTIONS],
        Dialect::Java => &[JAVA_FUNCTIONS],
        Dialect::CSharp => &[DOTNET_FUNCTIONS],
        Dialect::Pascal => &[PASCAL_FUNCTIONS, DOTNET_FUNCTIONS],
        _ => &[KUMIR_FUNCTIONS],
    };
    find(tables, dialect, path)
}

/// Of a method or a property.
pub fn of_member(dialect: Dialect, name: &str) -> Option<Gives> {
    let tables: &[Table] = match dialect {
        Dialect::Cpp => &[CPP_MEMBERS],
        Dialect::Java => &[JAVA_MEMBERS],
        Dialect::CSharp => &[DOTNET_MEMBERS],
        Dialect::Pascal => &[PASCAL_MEMBERS, DOTNET_MEMBERS],
        _ => &[],
    };
    find(tables, dialect, name)
}

/// Whether a function or a method turns its operands into text.
pub fn shows(dialect: Dialect, name: &str) -> bool {
    let names = match dialect {
        Dialect::Cpp => "__c_write",
        Dialect::Java => "print println valueOf toString deepToString append",
        _ => "Write WriteLine Format ToString Append AppendFormat Join Concat Print Println",
    };
    lists(names, dialect, name)
}

/// Whether a method stores its last argument as an item.
pub fn adds(dialect: Dialect, name: &str) -> bool {
    lists("push_back push_front push Add Push Enqueue", dialect, name)
}

/// Whether a method of a C++ string takes positions or lengths.
pub fn takes_positions(name: &str) -> bool {
    lists("substr erase replace find rfind find_first_of find_last_of find_first_not_of", Dialect::Cpp, name)
}
