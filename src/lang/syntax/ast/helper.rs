//! The hidden built-ins that front ends call for constructs which the tree has no node for.

macro_rules! helpers {
    ($($variant:ident => $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Helper {
            $($variant,)*
        }

        impl Helper {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that a library's row or a prelude's header gives it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

helpers! {
    // Several languages.
    FilledFrom => "__filled_from",
    FirstTime => "__first_time",
    InCodeUnits => "__in_code_units",
    Keys => "__keys",
    Long => "__long",
    Reversed => "__reversed",
    WithoutEmoji => "__without_emoji",
    // Static types.
    Decimal => "__decimal",
    DecimalOperation => "__decimal_operation",
    DecimalOrNull => "__decimal_or_null",
    DecimalReal => "__decimal_real",
    DecimalWhole => "__decimal_whole",
    ReadAs => "__read_as",
    NamedType => "__named_type",
    Repeatable => "__repeatable",
    ResizedInLoop => "__resized_in_loop",
    ShortSingle => "__short_single",
    StaleView => "__stale_view",
    LiveView => "__live_view",
    TableView => "__table_view",
    SubList => "__sub_list",
    ReversedList => "__reversed_list",
    ArrayAsList => "__array_as_list",
    RepeatedItem => "__repeated_item",
    LazyEntries => "__lazy_entries",
    ViewedTable => "__viewed_table",
    StartOfView => "__start_of_view",
    Unequal => "__unequal",
    UnlessNumber => "__unless_number",
    Unsupported => "__unsupported",

    // C++, C# and Java.

    CAnchor => "__c_anchor",
    CAnchored => "__c_anchored",
    CBackwards => "__c_backwards",
    CBits => "__c_bits",
    CBlank => "__c_blank",
    CClone => "__c_clone",
    CCombined => "__c_combined",
    CCopyTable => "__c_copy_table",
    CDefault => "__c_default",
    CDuration => "__c_duration",
    CEachMade => "__c_each_made",
    CEngine => "__c_engine",
    CEnumMember => "__c_enum_member",
    CEnumParse => "__c_enum_parse",
    CEnumTryParse => "__c_enum_try_parse",
    CExtract => "__c_extract",
    CFillTable => "__c_fill_table",
    CFilled => "__c_filled",
    CFirst => "__c_first",
    CFirstValue => "__c_first_value",
    CFollow => "__c_follow",
    CFromEnd => "__c_from_end",
    CGetChar => "__c_get_char",
    CGetline => "__c_getline",
    CGood => "__c_good",
    CGuard => "__c_guard",
    CIdentical => "__c_identical",
    CItem => "__c_item",
    CItems => "__c_items",
    CLast => "__c_last",
    CList => "__c_list",
    CManipulate => "__c_manipulate",
    CMoved => "__c_moved",
    CNamed => "__c_named",
    CNewString => "__c_new_string",
    COrdinal => "__c_ordinal",
    COwnOrder => "__c_own_order",
    CPointer => "__c_pointer",
    CPresent => "__c_present",
    CPriorityQueue => "__c_priority_queue",
    CRealloc => "__c_realloc",
    CRemoveValue => "__c_remove_value",
    CSameBox => "__c_same_box",
    CSizeof => "__c_sizeof",
    CSliced => "__c_sliced",
    CSortedList => "__c_sorted_list",
    CSpread => "__c_spread",
    CStepped => "__c_stepped",
    CStream => "__c_stream",
    CStreamMethod => "__c_stream_method",
    CString => "__c_string",
    CSwap => "__c_swap",
    CText => "__c_text",
    CUniform => "__c_uniform",
    CUnmatched => "__c_unmatched",
    CUntypedNew => "__c_untyped_new",
    CWord => "__c_word",
    CWrite => "__c_write",
    Hashed => "__hashed",

    // JavaScript.
    Arguments => "__arguments",
    Async => "__async",
    Await => "__await",
    Construct => "__construct",
    Resumed => "__resumed",
    Bound => "__bound",
    CreatedArray => "__created_array",
    CreatedQueue => "__created_queue",
    Delete => "__delete",
    Fs => "__fs",
    Global => "__global",
    In => "__in",
    Instanceof => "__instanceof",
    IsCollection => "__is_map_or_set",
    Iterator => "__iterator",
    KeptIterator => "__kept_iterator",
    LiveEntries => "__live_entries",
    ObjectPrototype => "__object_prototype",
    Process => "__process",
    PromptSync => "__prompt_sync",
    Readline => "__readline",
    ReadlineSync => "__readline_sync",
    RunCallbacks => "__run_callbacks",
    Stepped => "__stepped",
    StillThere => "__still_there",
    StrictStore => "__strict_store",
    Tag => "__tag",
    Template => "__template",
    WithHoles => "__with_holes",
    Typeof => "__typeof",

    // Pascal.
    ClassicSingle => "__classic_single",
    ClassicText => "__classic_text",
    CountedFromZero => "__counted_from_zero",
    Deleted => "__deleted",
    Difference => "__difference",
    FillBytes => "__fill_bytes",
    FromEnd => "__from_end",
    Inserted => "__inserted",
    Intersection => "__intersection",
    Joined => "__joined",
    Letters => "__letters",
    MemberName => "__member_name",
    NewRandom => "__new_random",
    Numbered => "__numbered",
    OpenScreen => "__open_screen",
    ReadAny => "__read_any",
    ReadMember => "__read_member",
    ReadToLineEnd => "__read_to_line_end",
    Renumber => "__renumber",
    Repeated => "__repeated",
    Resized => "__resized",
    ResizedInPlace => "__resized_in_place",
    SameArray => "__same_array",
    Lent => "__lent",
    IsLargeSet => "__is_large_set",
    Set => "__set",
    SkipLine => "__skip_line",
    Slice => "__slice",
    Subset => "__subset",
    SymmetricDifference => "__symmetric_difference",
    Text => "__text",
    Union => "__union",
    Val => "__val",
    Xor => "__xor",

    // KuMir.
    KumirAssert => "__утв",
    KumirPadded => "__ширина",
    KumirSpliced => "__замена_вырезки",
    KumirWrite => "__вывод",

    // Pseudo-code.
    Added => "__added",
    Copied => "__copied",
    Dictionary => "__dictionary",
    Filled => "__filled",
    Gains => "__gains",
    HasField => "__has_field",
    Holds => "__holds",
    ItemOrNil => "__item_or_nil",
    Labelled => "__labelled",
    LuaLength => "__lua_length",
    LuaTable => "__lua_table",
    Magnitude => "__magnitude",
    Pairs => "__pairs",
    Removed => "__removed",
    Row => "__row",
    Rows => "__rows",
    VectorSum => "__vector_sum",

    // Python.
    Attributes => "__attributes",
    Bytes => "__bytes",
    Enumeration => "__enumeration",
    HasHooks => "__has_hooks",
    Hooked => "__hooked",
    Instantiate => "__instantiate",
    Leave => "__leave",
    NameAttributes => "__name_attributes",
    LoopedView => "__looped_view",
    MatchedField => "__matched_field",
    OneWay => "__one_way",
    Percent => "__percent",
    Steps => "__steps",
    View => "__view",
}

impl AsRef<str> for Helper {
    fn as_ref(&self) -> &str {
        self.name()
    }
}
